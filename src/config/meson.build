core_sources += files(
  'acceptance.c',
  'ini.c',
  'policy.c',
  'rule_index.c',
  'rules.c',
  'suite.c',
  'values.c',
)
