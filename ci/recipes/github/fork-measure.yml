# Measures a pull request, also from a fork, with a token that cannot write. fork-comment.yml posts the result.
name: Measure benchmarks
on: [pull_request, merge_group]
permissions:
  contents: read
jobs:
  measure:
    runs-on: ubuntu-latest
    steps:
      - uses: actions/checkout@v5
        with:
          fetch-depth: 0
          persist-credentials: false
      # Install your project's toolchain here.
      - uses: OWNER/benchgate@REF
        with:
          args: run --save benchgate-results
          token: ""
      - if: ${{ !cancelled() }}
        uses: actions/upload-artifact@v6
        with:
          name: benchgate-results
          path: benchgate-results
      - if: ${{ !cancelled() }}
        uses: actions/upload-artifact@v6
        continue-on-error: true # GitHub Enterprise Server lacks this service
        with:
          name: benchgate-report
          path: |
            benchgate-junit.xml
            benchgate-report.html
