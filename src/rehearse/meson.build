core_sources += files(
  'sameness.c',
  'validate.c',
)
