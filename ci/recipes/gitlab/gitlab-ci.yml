# Measures the base and the change in one job. The merge request shows the report, and needs no token for that.

# Without these rules, a push to a merge request's branch starts a second pipeline for your other jobs.
workflow:
  rules:
    - if: $CI_PIPELINE_SOURCE == "merge_request_event"
    - if: $CI_COMMIT_BRANCH && $CI_OPEN_MERGE_REQUESTS && $CI_PIPELINE_SOURCE == "push"
      when: never
    - when: always

benchmarks:
  image: debian:12
  rules:
    - if: $CI_PIPELINE_SOURCE == "merge_request_event"
  variables:
    # A git URL with a tag, branch or commit, or the URL of a released .tar.gz with its SHA-256.
    BENCHGATE_SOURCE: https://example.org/OWNER/benchgate.git
    BENCHGATE_REF: HEAD
    BENCHGATE_SHA256: ""
    GIT_DEPTH: 0 # the merge base must be there
  cache:
    key: benchgate
    paths: [.benchgate-program, .benchgate-cache]
    when: always
  before_script:
    - apt-get update -qq && apt-get install -qq git curl ca-certificates linux-perf valgrind >/dev/null
    # Install your project's toolchain here.
    - |
      download=$(mktemp -d)
      case $BENCHGATE_SOURCE in
      *.tar.gz)
        curl -fsSL -o "$download/tarball" "$BENCHGATE_SOURCE"
        echo "$BENCHGATE_SHA256  $download/tarball" | sha256sum --check --quiet
        rm -rf .benchgate-program
        mkdir .benchgate-program
        tar -xzf "$download/tarball" -C .benchgate-program --strip-components=1
        ;;
      *)
        git init -q "$download"
        git -C "$download" fetch -q --depth 1 "$BENCHGATE_SOURCE" "$BENCHGATE_REF"
        git -C "$download" checkout -q FETCH_HEAD
        "$download/ci/install" .benchgate-program "${BENCHGATE_SOURCE%.git}/releases/download"
        ;;
      esac
  script:
    # GitLab caches only what is inside the checkout, but a build tool would take the base's files there for your own.
    - mkdir -p .benchgate-cache ~/.cache && mv -T .benchgate-cache ~/.cache/benchgate
    - >-
      .benchgate-program/bin/benchgate run --save benchgate-results
      -o junit=benchgate-junit.xml -o html=benchgate-report.html
  after_script:
    - mv -T ~/.cache/benchgate .benchgate-cache
  artifacts:
    when: always
    expose_as: Benchmark report
    paths: [benchgate-report.html, benchgate-results/]
    reports:
      junit: benchgate-junit.xml
