core_sources += files(
  'cache_space.c',
  'checkout.c',
  'data.c',
  'lfs.c',
  'overlay.c',
  'scratch.c',
  'submodules.c',
  'workspace.c',
)
