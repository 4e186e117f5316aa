# Lints every crate and runs its tests, on each push and pull request, and for each release.
name: test

on:
  push:
    branches: [main]
  pull_request:
  workflow_call:

permissions:
  contents: read

jobs:
  test:
    runs-on: ubuntu-24.04
    steps:
      - uses: actions/checkout@v5
      # It installs the version in rust-toolchain.toml.
      - run: |
          rustup toolchain install
          rustup component add clippy rustfmt
      # With a Japanese font, the chart tests check real glyphs.
      - run: |
          sudo apt-get update
          sudo apt-get install --yes --no-install-recommends fonts-noto-cjk
      - run: cargo fmt --all --check
      - run: cargo clippy --locked --workspace --all-targets -- -D warnings
      - run: cargo test --locked
