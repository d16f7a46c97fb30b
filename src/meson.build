core_sources = []
subdir('base')
subdir('assets')
subdir('stats')
subdir('model')
subdir('config')
subdir('environment')
subdir('read')
subdir('judge')
subdir('process')
subdir('profile')
subdir('harness')
subdir('checkout')
subdir('build')
subdir('rehearse')
subdir('measure')
subdir('session')
subdir('calibrate')
subdir('history')
subdir('bisect')
subdir('report')
subdir('output')
subdir('init')
subdir('cli')

# The plugins link `base` too, each with a copy of its own.
base_library = static_library(
  'base',
  base_sources,
  include_directories: includes,
  dependencies: [glib, jansson, threads, zlib],
  pic: true,
)
base = declare_dependency(link_with: base_library, include_directories: includes, dependencies: [glib, jansson, libm])

core_dependencies = [base, gsl, libdl, libcsv, libelf]
core_library = static_library('core', core_sources, dependencies: core_dependencies)
core = declare_dependency(link_with: core_library, dependencies: core_dependencies)
