# Measures the base and the pull request in one job, and comments. The one to start with.
# Expects benchgate as a submodule or a copy at tools/benchgate.
name: Benchmarks
on: [pull_request]
permissions:
  contents: read
  pull-requests: write
concurrency:
  group: benchmarks-${{ github.ref }}
  cancel-in-progress: true
jobs:
  gate:
    runs-on: ubuntu-latest
    steps:
      - uses: actions/checkout@v4
        with:
          fetch-depth: 0 # the merge base must be there
          submodules: true
          persist-credentials: false
      - uses: ./tools/benchgate
        with:
          args: run --base-ref origin/${{ github.base_ref }}
      - if: ${{ !cancelled() }}
        uses: actions/upload-artifact@v4
        with:
          name: benchgate-report
          path: |
            benchgate-junit.xml
            benchgate-report.html
