core_sources += files(
  'novelty.c',
  'own_builds.c',
  'resume.c',
  'save.c',
  'select.c',
  'session.c',
)
