# Splits a large suite over four machines, and judges the parts as one report.
name: Sharded benchmarks
on: [pull_request, merge_group]
permissions:
  contents: read
jobs:
  measure:
    runs-on: ubuntu-latest
    strategy:
      fail-fast: false
      matrix:
        shard: [1, 2, 3, 4]
    steps:
      - uses: actions/checkout@v5
        with:
          fetch-depth: 0
          persist-credentials: false
      # Install your project's toolchain here.
      - uses: OWNER/benchgate@REF
        continue-on-error: true # the gate job decides, and names an absent shard
        with:
          args: run --shard ${{ matrix.shard }}/4 --save benchgate-results
          token: ""
      - uses: actions/upload-artifact@v6
        with:
          name: shard-${{ matrix.shard }}
          path: benchgate-results
  gate:
    needs: measure
    if: ${{ !cancelled() }}
    runs-on: ubuntu-latest
    permissions:
      contents: read
      pull-requests: write
    steps:
      - uses: actions/checkout@v5
        with:
          fetch-depth: 0 # for --rules-from-base
          persist-credentials: false
      - uses: actions/download-artifact@v7
        with:
          pattern: shard-*
          merge-multiple: true
          path: benchgate-results
      - run: mkdir -p benchgate-results/baseline # if no shard got as far as saving, the report says so
      - uses: OWNER/benchgate@REF
        with:
          args: compare benchgate-results
      - if: ${{ !cancelled() }}
        uses: actions/upload-artifact@v6
        continue-on-error: true # GitHub Enterprise Server lacks this service
        with:
          name: benchgate-report
          path: |
            benchgate-junit.xml
            benchgate-report.html
