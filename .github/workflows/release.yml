# For a tag such as v2.0.0, builds the tarball and the .deb for x86-64 and arm64, tries them, and attaches them to a release.
name: Release
on:
  push:
    tags: ["v*"]
permissions:
  contents: read
jobs:
  package:
    strategy:
      matrix:
        runner: [ubuntu-24.04, ubuntu-24.04-arm]
    runs-on: ${{ matrix.runner }}
    steps:
      - uses: actions/checkout@v5
        with:
          persist-credentials: false
      - uses: mamba-org/setup-micromamba@v2
      - run: ci/package --portable
      - name: Try the packages, and keep them from the build that the test makes
        run: cp -r dist release && ci/test-install --portable
      - name: Check that the tag is the program's version
        run: ls release/"benchgate-${GITHUB_REF_NAME#v}"-linux-*.tar.gz
      - uses: actions/upload-artifact@v6
        with:
          name: packages-${{ matrix.runner }}
          path: release

  publish:
    needs: package
    runs-on: ubuntu-latest
    permissions:
      contents: write
    steps:
      - uses: actions/download-artifact@v7
        with:
          merge-multiple: true
          path: dist
      - run: sha256sum -- *.tar.gz *.deb >SHA256SUMS
        working-directory: dist
      - run: gh release create "$GITHUB_REF_NAME" dist/* --verify-tag --generate-notes
        env:
          GH_TOKEN: ${{ github.token }}
          GH_REPO: ${{ github.repository }}
