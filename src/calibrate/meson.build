core_sources += files(
  'estimate.c',
  'file.c',
  'power.c',
  'repeat.c',
  'replay.c',
  'sharing.c',
  'study.c',
)
