# Keeps a history of the default branch on the branch benchmark-history, and publishes its page with GitHub Pages.
# A pull request's job can fetch that branch and use: compare --history benchmark-history results.txt
# Expects benchgate as a submodule or a copy at tools/benchgate.
name: Benchmark history
on:
  push:
    branches: [main]
permissions:
  contents: write
  pages: write
  id-token: write
jobs:
  record:
    runs-on: ubuntu-latest
    environment: github-pages
    steps:
      - uses: actions/checkout@v4
        with:
          submodules: true
      # Your own harness goes here.
      - run: for _ in 1 2 3 4 5; do go test -run '^$' -bench . ./...; done >results.txt
      - run: tools/benchgate/ci/keep-history results.txt
      - run: tools/benchgate/ci/benchgate history report benchmark-history -o html=public/index.html -o github
      - uses: actions/upload-pages-artifact@v3
        with:
          path: public
      - uses: actions/deploy-pages@v4
