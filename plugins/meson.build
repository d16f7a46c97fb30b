common_library = static_library(
  'common',
  'common/calibration.c',
  'common/history.c',
  'common/markdown_bisection.c',
  'common/markdown_calibration.c',
  'common/markdown_comparison.c',
  'common/markdown_history.c',
  'common/markdown_table.c',
  'common/markdown_text.c',
  'common/markup.c',
  'common/report.c',
    'common/row_notes.c',
  dependencies: base,
  pic: true,
)
common = declare_dependency(link_with: common_library, dependencies: base)

posting_library = static_library(
  'posting',
  'posting/comment.c',
  'posting/http.c',
  dependencies: [common, libcurl],
  pic: true,
)
posting = declare_dependency(link_with: posting_library, dependencies: libcurl)

subdir('html')

plugins = {
  'github': {'sources': ['github/plugin.c', 'github/runner.c', 'github/target.c'], 'dependencies': [posting]},
  'gitlab': {'sources': ['gitlab/plugin.c'], 'dependencies': [posting]},
  'html': {'sources': html_sources},
  'exit-code': {'sources': ['exit-code/plugin.c']},
  'json': {'sources': ['json/plugin.c', 'json/bisection.c', 'json/calibration.c', 'json/comparison.c', 'json/history.c']},
  'junit': {'sources': ['junit/plugin.c', 'junit/suite.c']},
  'markdown': {'sources': ['markdown/plugin.c']},
  'terminal': {
    'sources': [
      'terminal/plugin.c',
      'terminal/bisection.c',
      'terminal/calibration.c',
      'terminal/comparison.c',
      'terminal/history.c',
      'terminal/screen.c',
    ],
  },
}

foreach name, plugin : plugins
  shared_module(
    name,
    plugin['sources'],
    name_prefix: '',
    dependencies: [common] + plugin.get('dependencies', []),
    install: true,
    install_dir: plugin_dir,
  )
endforeach

# These lie beside the plugins, built or installed, so that the program finds them all in the same way.
executable('benchgate-launch', launcher_sources, include_directories: includes, install: true, install_dir: plugin_dir,
           link_args: cc.get_supported_link_arguments('-static'), override_options: ['b_sanitize=none'])
executable('benchgate-trace', tracer_sources, include_directories: includes, dependencies: [glib, libseccomp],
           install: true, install_dir: plugin_dir, override_options: ['b_sanitize=none'])
