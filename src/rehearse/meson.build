core_sources += files(
  'plan.c',
  'sameness.c',
  'validate.c',
)
