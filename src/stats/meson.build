core_sources += files(
  'describe.c',
  'mann_whitney.c',
  'paired.c',
  'peaks.c',
  'pooled.c',
  'sequential.c',
  'shares.c',
  'shift.c',
  'steps.c',
  'trend.c',
)
