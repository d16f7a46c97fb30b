fuzz_sources = files('fuzz/targets.c', '../src/cli/arguments.c', '../src/cli/config.c', '../src/cli/flags.c')
if get_option('fuzzer')
  executable('fuzzer', 'fuzz/main.c', fuzz_sources, dependencies: core, link_args: '-fsanitize=fuzzer')
endif

cmocka = dependency('cmocka', required: get_option('tests'))
if not cmocka.found()
  subdir_done()
endif

unit_tests = ['fuzz_inputs', 'looks', 'evidence', 'saving', 'series_stats', 'stats', 'units']
foreach name : unit_tests
  test(
    name,
    executable(
      'test_' + name,
      'unit/test_@0@.c'.format(name),
      name == 'fuzz_inputs' ? fuzz_sources : [],
      c_args: '-DFIXTURES="@0@"'.format(meson.project_source_root() / 'fixtures'),
      dependencies: [core, cmocka],
    ),
    env: {'UBSAN_OPTIONS': 'halt_on_error=1', 'G_SLICE': 'always-malloc'},
    timeout: 600,
  )
endforeach
