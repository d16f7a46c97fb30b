project(
  'benchgate',
  'c',
  version: '2.0.0',
  license: 'GPL-3.0-or-later',
  meson_version: '>=0.63',
  default_options: ['c_std=gnu11', 'buildtype=release', 'warning_level=2'],
)

cc = meson.get_compiler('c')
plugin_dir = get_option('libdir') / 'benchgate'

add_project_arguments(
  '-D_GNU_SOURCE',
  '-DHAVE_INLINE',
  '-DBENCHGATE_VERSION="@0@"'.format(meson.project_version()),
  # Relative, so that an installed tree can be moved.
  '-DINSTALLED_PLUGINS_FROM_BIN="../@0@"'.format(plugin_dir),
  cc.get_supported_arguments(
    '-fvisibility=hidden',
    '-ffp-contract=off', # the same numbers on every processor
    '-Wconversion',
    '-Wformat=2',
    '-Wmissing-prototypes',
    '-Wpointer-arith',
    '-Wshadow',
    '-Wstrict-prototypes',
    '-Wundef',
    '-Wvla',
    '-Wwrite-strings',
  ),
  language: 'c',
)

# A function with this mark is also compiled for AVX2, and the loader picks the version that the processor can run.
wide_vectors = '__attribute__((target_clones("avx2", "default")))'
can_clone = cc.links(
  wide_vectors + ' static int f(int x) { return x; } int main(int n, char **v) { return f(n) + !v; }',
  args: '-Werror',
  name: 'target_clones',
)
add_project_arguments('-DWIDE_VECTORS=' + (can_clone ? wide_vectors : ''), language: 'c')

glib = dependency('glib-2.0', version: '>=2.70', include_type: 'system')
jansson = dependency('jansson', version: '>=2.14', include_type: 'system')
gsl = dependency('gsl', include_type: 'system')
zlib = dependency('zlib')
threads = dependency('threads')
libcurl = dependency('libcurl', include_type: 'system')
libcsv = cc.find_library('csv', has_headers: 'csv.h')
libelf = dependency('libelf', include_type: 'system')
libseccomp = dependency('libseccomp', include_type: 'system')
libm = cc.find_library('m')
libdl = dependency('dl')

includes = include_directories('include', 'src')
subdir('src')
if get_option('fuzzer')
  subdir('tests')
  subdir_done()
endif
subdir('plugins')

program = executable('benchgate', cli_sources, dependencies: core, install: true)

subdir('packaging')
subdir('tests')
