name: wheels

on:
  push:
    branches: [main]
    tags: ["v*"]
  pull_request:
  workflow_dispatch:

permissions:
  contents: read

jobs:
  checks:
    runs-on: ubuntu-latest
    steps:
      - uses: actions/checkout@v5
      - uses: actions/setup-python@v6
        with:
          python-version: "3.13"
      - run: bash .ci/run

  shipping:
    runs-on: ubuntu-latest
    # The tests are written for Debian 12's Wine and MinGW, and Ubuntu has Chromium only as a snap.
    container:
      image: python:3.11-bookworm
      # ThreadSanitizer turns address randomization off, which Docker's default profile refuses.
      options: --init --security-opt seccomp=unconfined
    steps:
      - uses: actions/checkout@v5
      - run: git config --global --add safe.directory "*"
      - run: >-
          apt-get update && apt-get install -y chromium clang g++-aarch64-linux-gnu
          g++-mingw-w64-x86-64-posix graphviz qemu-user wine wine64
      - uses: mamba-org/setup-micromamba@v2
        with:
          init-shell: none
      - run: pip install -e ".[dev]"
      - run: pytest -m shipping
      - run: python -m build --sdist
      - uses: actions/upload-artifact@v6
        with:
          name: sdist
          path: dist/*.tar.gz

  wheels:
    strategy:
      fail-fast: false
      matrix:
        os: [ubuntu-latest, ubuntu-24.04-arm, macos-15-intel, macos-latest, windows-latest]
    runs-on: ${{ matrix.os }}
    steps:
      - uses: actions/checkout@v5
      - uses: actions/setup-python@v6
        with:
          python-version: "3.13"
      - run: pip install "cibuildwheel>=3"
      - run: cibuildwheel --output-dir wheelhouse
      - uses: actions/upload-artifact@v6
        with:
          name: wheels-${{ matrix.os }}
          path: wheelhouse/*.whl
