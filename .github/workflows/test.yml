name: Test

on:
  push:
    branches: [main]
  pull_request:

permissions:
  contents: read

concurrency:
  group: ${{ github.workflow }}-${{ github.ref }}
  cancel-in-progress: true

env:
  CARGO_INCREMENTAL: 0
  CARGO_PROFILE_DEV_DEBUG: false

defaults:
  run:
    shell: bash

jobs:
  test:
    strategy:
      fail-fast: false
      matrix:
        os: [ubuntu-24.04, windows-latest, macos-latest]
    runs-on: ${{ matrix.os }}
    timeout-minutes: 90
    env:
      # The scripts would choose a folder that the cache doesn't know.
      CARGO_TARGET_DIR: ${{ github.workspace }}/target
    steps:
      - uses: actions/checkout@v4
      - name: Install Rust
        run: |
          rustup toolchain install 1.95 --profile minimal --component clippy --component rustfmt
          rustup default 1.95
      - uses: Swatinem/rust-cache@v2
      - name: Lint and test, the real window too
        if: runner.os == 'Linux'
        run: .ci/run
      - name: Lint and test
        if: runner.os != 'Linux'
        run: |
          cargo clippy --locked --all-targets -- -D warnings
          scripts/test
