# Posts what fork-measure.yml measured. This job can write, so it runs only the default branch's code, and only reads
# the artifact.
# Expects benchgate as a submodule or a copy at tools/benchgate.
name: Comment on benchmarks
on:
  workflow_run:
    workflows: [Measure benchmarks]
    types: [completed]
permissions:
  actions: read
  contents: read
  pull-requests: write
jobs:
  comment:
    runs-on: ubuntu-latest
    steps:
      - uses: actions/checkout@v4
        with:
          submodules: true
          persist-credentials: false
      # Outside the checkout, so that the artifact cannot replace benchgate or its configuration.
      - uses: actions/download-artifact@v4
        continue-on-error: true # an absent artifact becomes a problem in the report
        with:
          name: benchgate-results
          path: ${{ runner.temp }}/results
          run-id: ${{ github.event.workflow_run.id }}
          github-token: ${{ github.token }}
      - run: mkdir -p "$RUNNER_TEMP/results/baseline"
      - uses: ./tools/benchgate
        with:
          args: compare "${{ runner.temp }}/results"
      - if: ${{ !cancelled() }}
        uses: actions/upload-artifact@v4
        with:
          name: benchgate-report
          path: |
            benchgate-junit.xml
            benchgate-report.html
