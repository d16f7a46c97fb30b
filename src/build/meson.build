core_sources += files(
  'batches.c',
  'building.c',
  'cache.c',
  'cache_key.c',
  'digest.c',
  'execute.c',
  'inputs.c',
  'pool.c',
  'script.c',
  'service.c',
  'side.c',
  'steps.c',
)
