# A tag such as v0.3.0 makes a draft release with a binary for each system. A run by hand only builds them.
name: Release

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
  build:
    strategy:
      fail-fast: false
      matrix:
        runner: [ubuntu-24.04, ubuntu-24.04-arm, macos-15, macos-15-intel, windows-2025]
    runs-on: ${{ matrix.runner }}
    timeout-minutes: 60
    env:
      RUSTUP_TOOLCHAIN: "1.95"
    steps:
      - uses: actions/checkout@v6
        with:
          persist-credentials: false
      - run: rustup toolchain install "$RUSTUP_TOOLCHAIN" --profile minimal
      - run: .ci/release
      - name: Check that the tag is the binary's version
        if: github.ref_type == 'tag'
        run: test "$(target/release/bullpen --version)" = "bullpen ${GITHUB_REF_NAME#v}"
      - name: Play a game
        run: |
          printf '5678\n0123\n/resign\n' | target/release/bullpen play --bot --first me --language en | grep 'You: 0123'
      - if: runner.os == 'Linux'
        run: sudo .ci/play-in-empty-root target/release/bullpen
      - uses: actions/upload-artifact@v6
        with:
          name: ${{ matrix.runner }}
          path: target/release/archives/*
          if-no-files-found: error

  publish:
    if: github.ref_type == 'tag'
    needs: build
    runs-on: ubuntu-24.04
    permissions:
      contents: write
    steps:
      - uses: actions/download-artifact@v7
        with:
          merge-multiple: true
      - run: sha256sum bullpen-* > SHA256SUMS
      - run: gh release create "$GITHUB_REF_NAME" bullpen-* SHA256SUMS --draft --verify-tag --title "bullpen ${GITHUB_REF_NAME#v}" --notes 'CHANGELOG.md says what is new.'
        env:
          GH_REPO: ${{ github.repository }}
          GH_TOKEN: ${{ github.token }}
