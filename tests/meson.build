cmocka = dependency('cmocka', required: get_option('tests'))
if not cmocka.found()
  subdir_done()
endif

unit_tests = ['evidence', 'stats', 'units']
foreach name : unit_tests
  test(
    name,
    executable(
      'test_' + name,
      'unit/test_@0@.c'.format(name),
      c_args: '-DFIXTURES="@0@"'.format(meson.project_source_root() / 'fixtures'),
      dependencies: [core, cmocka],
    ),
    env: {'UBSAN_OPTIONS': 'halt_on_error=1', 'G_SLICE': 'always-malloc'},
    timeout: 600,
  )
endforeach
