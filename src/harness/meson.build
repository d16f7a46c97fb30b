core_sources += files(
  'command.c',
  'go.c',
  'harnesses.c',
  'project.c',
  'site.c',
  'survey.c',
)
