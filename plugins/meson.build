common_library = static_library(
  'common',
  'common/calibration.c',
  'common/markdown_calibration.c',
  'common/markdown_comparison.c',
  'common/markdown_table.c',
  'common/markdown_text.c',
  'common/markup.c',
  'common/report.c',
  dependencies: base,
  pic: true,
)
common = declare_dependency(link_with: common_library, dependencies: base)

plugins = {
  'exit-code': {'sources': ['exit-code/plugin.c']},
  'json': {'sources': ['json/plugin.c', 'json/calibration.c', 'json/comparison.c']},
  'junit': {'sources': ['junit/plugin.c', 'junit/suite.c']},
  'markdown': {'sources': ['markdown/plugin.c']},
  'terminal': {'sources': ['terminal/plugin.c', 'terminal/calibration.c', 'terminal/comparison.c', 'terminal/screen.c']},
}

foreach name, plugin : plugins
  shared_module(
    name,
    plugin['sources'],
    name_prefix: '',
    dependencies: [common] + plugin.get('dependencies', []),
    link_args: '-Wl,--exclude-libs,ALL',
    install: true,
    install_dir: plugin_dir,
  )
endforeach

# It lies beside the plugins, built or installed, so that the program finds both in the same way.
executable('benchgate-launch', launcher_sources, include_directories: includes, install: true, install_dir: plugin_dir,
           override_options: ['b_sanitize=none'])
