# Measures the same commit on ten runners each night, and shows which benchmarks are too noisy to gate.
name: Benchmark noise
on:
  schedule:
    - cron: "17 3 * * *"
  workflow_dispatch:
permissions:
  contents: read
jobs:
  measure:
    runs-on: ubuntu-latest
    strategy:
      fail-fast: false
      matrix:
        job: [1, 2, 3, 4, 5, 6, 7, 8, 9, 10]
    steps:
      - uses: actions/checkout@v5
      # Your own harness goes here, with as many processes as a stored baseline has.
      - run: for _ in 1 2 3 4 5; do go test -run '^$' -bench . ./...; done >results.txt
      - uses: actions/upload-artifact@v6
        with:
          name: job-${{ matrix.job }}
          path: results.txt
  calibrate:
    needs: measure
    if: ${{ !cancelled() }}
    runs-on: ubuntu-latest
    steps:
      - uses: actions/checkout@v5
      - uses: actions/download-artifact@v7
        with:
          pattern: job-*
          path: jobs
      - uses: OWNER/benchgate@REF # puts benchgate on PATH
        with:
          args: --version
      - run: >-
          benchgate calibrate jobs/* --save benchgate-noise.json
          -o github -o junit=benchgate-junit.xml -o html=benchgate-report.html
      - if: ${{ !cancelled() }}
        uses: actions/upload-artifact@v6
        continue-on-error: true # GitHub Enterprise Server lacks this service
        with:
          name: benchgate-report
          path: |
            benchgate-junit.xml
            benchgate-report.html
            benchgate-noise.json
