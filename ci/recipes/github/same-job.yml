# Measures the base and the change in one job, and comments on the pull request.
name: Benchmarks
on: [pull_request, merge_group]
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
      - uses: actions/checkout@v5
        with:
          fetch-depth: 0 # the merge base must be there
          persist-credentials: false
      # Install your project's toolchain here.
      - uses: OWNER/benchgate@REF
        with:
          args: run
      - if: ${{ !cancelled() }}
        uses: actions/upload-artifact@v6
        continue-on-error: true # GitHub Enterprise Server lacks this service
        with:
          name: benchgate-report
          path: |
            benchgate-junit.xml
            benchgate-report.html
