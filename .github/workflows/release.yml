# Builds and tries a wheel and an archive for each system. A tag also makes a draft release of them.
# Nothing goes to a package index.
name: release

on:
  push:
    tags: ["v*"]
  workflow_dispatch:

permissions:
  contents: read

defaults:
  run:
    shell: bash

jobs:
  test:
    uses: ./.github/workflows/test.yml

  build:
    strategy:
      fail-fast: false
      matrix:
        system: [windows-2025, macos-15, macos-15-intel, ubuntu-24.04]
    runs-on: ${{ matrix.system }}
    steps:
      - uses: actions/checkout@v5
      - uses: actions/setup-python@v6
        with:
          python-version: "3.13"
      - if: runner.os == 'Linux'
        uses: mamba-org/setup-micromamba@v3
        with:
          init-shell: none
      - run: |
          rustup toolchain install
          rustup component add llvm-tools
      - run: release/build
      - uses: actions/upload-artifact@v6
        with:
          name: ${{ matrix.system }}
          path: dist/

  gather:
    needs: [test, build]
    runs-on: ubuntu-24.04
    permissions:
      contents: write
    steps:
      - uses: actions/download-artifact@v7
        with:
          path: dist
          merge-multiple: true
      - name: Every system wrote the same tables
        run: diff --from-file dist/x86_64-unknown-linux-gnu.hashes dist/*.hashes
      - if: github.ref_type == 'tag'
        env:
          GH_TOKEN: ${{ github.token }}
          GH_REPO: ${{ github.repository }}
        run: gh release create "$GITHUB_REF_NAME" --draft --notes "" dist/*.whl dist/*.zip dist/*.tar.gz
