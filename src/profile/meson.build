core_sources += files(
  'callgrind.c',
  'causes.c',
  'flame.c',
  'folded.c',
  'perf_script.c',
  'pprof.c',
  'profile.c',
  'symbols.c',
)
