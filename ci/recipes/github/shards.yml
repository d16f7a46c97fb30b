# Splits a large suite over four machines, and judges the parts as one report.
# Expects benchgate as a submodule or a copy at tools/benchgate.
name: Sharded benchmarks
on: [pull_request]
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
      - uses: actions/checkout@v4
        with:
          fetch-depth: 0
          submodules: true
          persist-credentials: false
      - uses: ./tools/benchgate
        continue-on-error: true # the gate job decides, and names an absent shard
        with:
          args: run --base-ref origin/${{ github.base_ref }} --shard ${{ matrix.shard }}/4 --save benchgate-results
          token: ""
      - uses: actions/upload-artifact@v4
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
      - uses: actions/checkout@v4
        with:
          submodules: true
          persist-credentials: false
      - uses: actions/download-artifact@v4
        with:
          pattern: shard-*
          merge-multiple: true
          path: benchgate-results
      - run: mkdir -p benchgate-results/baseline # if no shard got as far as saving, the report says so
      - uses: ./tools/benchgate
        with:
          args: compare benchgate-results
      - if: ${{ !cancelled() }}
        uses: actions/upload-artifact@v4
        with:
          name: benchgate-report
          path: |
            benchgate-junit.xml
            benchgate-report.html
