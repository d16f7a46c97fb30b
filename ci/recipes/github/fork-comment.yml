# Posts what fork-measure.yml measured. This job can write, so it runs only the default branch's code, and only reads
# the artifact.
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
    # A workflow that was skipped, or that waits for approval, has measured nothing yet.
    if: >-
      github.event.workflow_run.event == 'pull_request' &&
      !contains(fromJSON('["skipped", "action_required"]'), github.event.workflow_run.conclusion)
    runs-on: ubuntu-latest
    steps:
      - uses: actions/checkout@v5
        with:
          fetch-depth: 0 # for --rules-from-base
          persist-credentials: false
      # Outside the checkout, so that the artifact cannot replace benchgate or its configuration.
      - uses: actions/download-artifact@v7
        continue-on-error: true # an absent artifact becomes a problem in the report
        with:
          name: benchgate-results
          path: ${{ runner.temp }}/results
          run-id: ${{ github.event.workflow_run.id }}
          github-token: ${{ github.token }}
      - run: mkdir -p "$RUNNER_TEMP/results/baseline"
      - uses: OWNER/benchgate@REF
        id: gate
        continue-on-error: true # a failed gate shows in the comment and in the measuring workflow
        with:
          args: compare "${{ runner.temp }}/results"
      - name: Fail if benchgate itself did
        if: steps.gate.outcome == 'failure' && steps.gate.outputs.passed != 'false'
        run: exit 1
      - if: ${{ !cancelled() }}
        uses: actions/upload-artifact@v6
        continue-on-error: true # GitHub Enterprise Server lacks this service
        with:
          name: benchgate-report
          path: |
            benchgate-junit.xml
            benchgate-report.html
