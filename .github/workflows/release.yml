# A tag such as v0.2.0 makes a release on GitHub, with a wheel and a binary for each system.
# A run that is started by hand builds and tries them, and releases nothing.
name: Release

on:
  push:
    tags: ["v[0-9]*"]
  workflow_dispatch:

permissions:
  contents: read

defaults:
  run:
    shell: bash

env:
  # The end of the name of the wheel that a site's workflow installs.
  LINUX_WHEEL: py3-none-manylinux2014_x86_64.manylinux_2_17_x86_64.whl

jobs:
  build:
    strategy:
      fail-fast: false
      matrix:
        include:
          # Zig links against glibc 2.17, which is CentOS 7's, whatever the runner has.
          - { system: linux-x86_64, runner: ubuntu-24.04, options: --zig --compatibility manylinux2014 }
          - { system: linux-aarch64, runner: ubuntu-24.04-arm, options: --zig --compatibility manylinux2014 }
          - { system: macos-x86_64, runner: macos-26-intel }
          - { system: macos-aarch64, runner: macos-26 }
          # With the C runtime linked in, it needs no Visual C++ Redistributable.
          - { system: windows-x86_64, runner: windows-2025, rustflags: -C target-feature=+crt-static }
    runs-on: ${{ matrix.runner }}
    timeout-minutes: 60
    steps:
      - uses: actions/checkout@v7
        with:
          persist-credentials: false
      - uses: actions/setup-python@v6
        with:
          python-version: "3.13"
      - run: rustup toolchain install 1.95 --profile minimal --no-self-update && rustup default 1.95
      - run: pip install maturin==1.17.3
      - if: runner.os == 'Linux'
        run: pip install ziglang==0.17.1
      - name: Tell `init` where this release will be
        if: github.event_name == 'push'
        run: |
          release=$GITHUB_SERVER_URL/$GITHUB_REPOSITORY/releases/download/$GITHUB_REF_NAME
          echo "COURSEBOOK_RELEASED_WHEEL=$release/coursebook-${GITHUB_REF_NAME#v}-$LINUX_WHEEL" >> "$GITHUB_ENV"
      - run: maturin build --profile dist --out dist ${{ matrix.options }}
        env:
          RUSTFLAGS: ${{ matrix.rustflags }}
      - run: bash .ci/try-wheel dist/*.whl
      - name: Pack the wheel's binary
        run: |
          python -m zipfile --extract dist/*.whl wheel
          mkdir "$NAME"
          install -m 755 wheel/*.data/scripts/* "$NAME"
          cp README.md LICENSE-* "$NAME"
          if [[ $RUNNER_OS == Windows ]]; then
            python -m zipfile --create "dist/$NAME.zip" "$NAME"
          else
            tar -czf "dist/$NAME.tar.gz" "$NAME"
          fi
        env:
          NAME: coursebook-${{ matrix.system }}
      - uses: actions/upload-artifact@v7
        with:
          name: ${{ matrix.system }}
          path: dist
          if-no-files-found: error

  release:
    if: github.event_name == 'push'
    needs: build
    runs-on: ubuntu-latest
    timeout-minutes: 15
    permissions:
      contents: write
    steps:
      - uses: actions/download-artifact@v8
        with:
          merge-multiple: true
      - name: The tag names the version in Cargo.toml
        run: ls "coursebook-${GITHUB_REF_NAME#v}-$LINUX_WHEEL"
      - run: sha256sum coursebook-* > SHA256SUMS
      - run: gh release create "$GITHUB_REF_NAME" coursebook-* SHA256SUMS --verify-tag --notes "See CHANGELOG.md before you upgrade."
        env:
          GH_TOKEN: ${{ github.token }}
          GH_REPO: ${{ github.repository }}
