assets = files(
  '../../ci/recipes/github/same-job.yml',
  '../../ci/recipes/gitlab/gitlab-ci.yml',
  '../../ci/recipes/jenkins/Jenkinsfile',
  '../init/command.ini',
  '../init/example.ini',
  '../init/harness.ini',
  '../init/head.ini',
  'compile-flags.cmake',
)
core_sources += custom_target(
  input: assets,
  output: 'assets.inc',
  command: [find_program('embed'), files('../../plugins/html/embed'), '@INPUT@'],
  capture: true,
)
core_sources += files('assets.c')
