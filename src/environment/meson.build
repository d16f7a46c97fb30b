core_sources += files(
  'ci.c',
  'ci_base.c',
  'default_base.c',
  'git.c',
  'machine.c',
  'variables.c',
)
