# Keeps a history of the default branch on the branch benchmark-history, and publishes its page with GitHub Pages.
# A pull request's job can fetch that branch and use: compare --history benchmark-history results.txt
name: Benchmark history
on:
  push:
    branches: [main]

# One run at a time, so that an older page cannot replace a newer one.
concurrency:
  group: benchmark-history
  cancel-in-progress: false

jobs:
  record:
    runs-on: ubuntu-latest
    permissions:
      contents: write
    steps:
      - uses: actions/checkout@v5
        with:
          fetch-depth: 0 # the history is ordered by ancestry
      # Your own harness goes here.
      - run: for _ in 1 2 3 4 5; do go test -run '^$' -bench . ./...; done >results.txt
      - uses: OWNER/benchgate@REF
        with:
          args: keep-history results.txt
      - run: benchgate history report benchmark-history -o html=public/index.html -o github
      - uses: actions/upload-pages-artifact@v5
        with:
          path: public

  # A Pages site is public even if its repository is not, and the page shows the subjects of commits.
  # To publish it all the same, set the repository's variable BENCHGATE_PUBLISH to true.
  publish:
    needs: record
    if: github.event.repository.visibility == 'public' || vars.BENCHGATE_PUBLISH == 'true'
    runs-on: ubuntu-latest
    environment: github-pages
    permissions:
      pages: write
      id-token: write
    steps:
      - uses: actions/deploy-pages@v5
