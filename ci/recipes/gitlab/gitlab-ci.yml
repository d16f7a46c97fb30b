# For the note, store a token with the api scope as the masked variable BENCHGATE_GITLAB_TOKEN.
# Expects benchgate as a submodule or a copy at tools/benchgate.
benchmarks:
  image: debian:12
  rules:
    - if: $CI_PIPELINE_SOURCE == "merge_request_event"
  variables:
    GIT_DEPTH: 0 # the merge base must be there
    GIT_SUBMODULE_STRATEGY: recursive
  before_script:
    - apt-get update -qq && apt-get install -qq git ca-certificates
  script:
    - >-
      tools/benchgate/ci/benchgate run --base-ref "$CI_MERGE_REQUEST_DIFF_BASE_SHA"
      -o gitlab -o junit=benchgate-junit.xml -o html=benchgate-report.html
  artifacts:
    when: always
    paths: [benchgate-report.html]
    reports:
      junit: benchgate-junit.xml
