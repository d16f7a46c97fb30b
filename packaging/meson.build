install_subdir('../include/benchgate', install_dir: get_option('includedir'))

import('pkgconfig').generate(
  name: 'benchgate',
  description: 'The interface for output plugins of benchgate',
  subdirs: '.',
  variables: {'plugindir': '${prefix}' / plugin_dir},
)

custom_target(
  output: 'benchgate.1',
  command: [find_program('manual'), program],
  capture: true,
  install: true,
  install_dir: get_option('mandir') / 'man1',
)

install_data(
  'completion.bash',
  rename: 'benchgate',
  install_dir: get_option('datadir') / 'bash-completion' / 'completions',
)

foreach shell, place : {
  'zsh': ['_benchgate', 'site-functions'],
  'fish': ['benchgate.fish', 'vendor_completions.d'],
}
  custom_target(
    output: place[0],
    command: [find_program('completions.py'), program, shell],
    capture: true,
    install: true,
    install_dir: get_option('datadir') / shell / place[1],
  )
endforeach

documentation = get_option('datadir') / 'doc' / 'benchgate'
install_data('../README.md', '../CHANGELOG.md', '../LICENSE', install_dir: documentation)
install_subdir('../docs', install_dir: documentation)
