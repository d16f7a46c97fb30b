core_sources += files(
  'go.c',
  'harnesses.c',
  'project.c',
  'site.c',
)
