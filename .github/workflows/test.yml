name: Test and bundle

on: [push, pull_request, workflow_dispatch]

permissions:
  contents: read

jobs:
  test:
    strategy:
      fail-fast: false
      matrix:
        os: [ubuntu-latest, windows-latest, macos-latest]
    runs-on: ${{ matrix.os }}
    timeout-minutes: 45
    steps:
      - uses: actions/checkout@v5
      - uses: astral-sh/setup-uv@v6
        with:
          activate-environment: true
      - run: uv pip install --torch-backend cpu -e ".[train,dev]"
      - run: pytest

  wheels:
    runs-on: ubuntu-latest
    timeout-minutes: 10
    steps:
      - uses: actions/checkout@v5
      - uses: astral-sh/setup-uv@v6
      - run: uv run --no-project --with uv python -m tools.check_wheels

  bundle:
    strategy:
      fail-fast: false
      matrix:
        # A bundle runs on the Linux that built it and on newer ones.
        os: [ubuntu-22.04, windows-latest, macos-latest]
    runs-on: ${{ matrix.os }}
    timeout-minutes: 20
    steps:
      - uses: actions/checkout@v5
      - uses: astral-sh/setup-uv@v6
      - run: uv run --isolated --no-project --with-editable ".[bundle]" python -m tools.bundle
      - uses: actions/upload-artifact@v4
        with:
          name: Janken-${{ runner.os }}
          path: |
            dist/*.zip
            dist/*.tar.xz
          if-no-files-found: error
