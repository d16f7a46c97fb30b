# Measures a pull request, also from a fork, with a token that cannot write. fork-comment.yml posts the result.
# Expects benchgate as a submodule or a copy at tools/benchgate.
name: Measure benchmarks
on: [pull_request]
permissions:
  contents: read
jobs:
  measure:
    runs-on: ubuntu-latest
    steps:
      - uses: actions/checkout@v4
        with:
          fetch-depth: 0
          submodules: true
          persist-credentials: false
      - uses: ./tools/benchgate
        with:
          args: run --base-ref origin/${{ github.base_ref }} --save benchgate-results
          token: ""
      - if: ${{ !cancelled() }}
        uses: actions/upload-artifact@v4
        with:
          name: benchgate-results
          path: benchgate-results
      - if: ${{ !cancelled() }}
        uses: actions/upload-artifact@v4
        with:
          name: benchgate-report
          path: |
            benchgate-junit.xml
            benchgate-report.html
