core_sources += files(
  'novelty.c',
  'resume.c',
  'save.c',
  'select.c',
  'session.c',
)
