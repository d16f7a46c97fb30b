core_sources += files(
  'building.c',
  'cache.c',
  'cache_key.c',
  'digest.c',
  'execute.c',
  'inputs.c',
  'service.c',
  'side.c',
)
