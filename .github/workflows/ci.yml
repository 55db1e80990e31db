name: CI

on:
  push:
    branches: [main]
  pull_request:

permissions:
  contents: read

jobs:
  host:
    runs-on: ubuntu-24.04
    outputs:
      targets: ${{ steps.table.outputs.targets }}
    steps:
      - uses: actions/checkout@v4
      - run: rustup update stable
      - run: cargo fmt --all --check
      - run: cargo clippy --workspace --all-targets -- -D warnings
      - run: cargo matrix --install
      - run: cargo test --workspace
      - id: table
        shell: bash
        run: |
          targets=$(cargo matrix --list --format json | jq -c 'map(select(.platform != "host") | {target, order, platform})')
          echo "targets=$targets" >> "$GITHUB_OUTPUT"

  endianness:
    needs: host
    name: ${{ matrix.target }} (${{ matrix.order }})
    runs-on: ubuntu-24.04
    strategy:
      fail-fast: false
      matrix:
        include: ${{ fromJSON(needs.host.outputs.targets) }}
    env:
      TARGET: ${{ matrix.target }}
    steps:
      - uses: actions/checkout@v4
      - run: rustup update stable
      - run: cargo matrix --install --target "$TARGET"
      - if: matrix.platform == 'linux'
        run: cargo matrix test --target "$TARGET"
