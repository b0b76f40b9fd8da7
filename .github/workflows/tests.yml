name: Tests

on:
  push:
    branches: [main]
  pull_request:
  workflow_dispatch:

permissions:
  contents: read

jobs:
  pinned:
    strategy:
      fail-fast: false
      matrix:
        include:
          - { os: ubuntu-latest, python: "3.11" }
          - { os: windows-latest, python: "3.11" }
          - { os: windows-latest, python: "3.14" }
          - { os: macos-latest, python: "3.14" }
          - { os: macos-15-intel, python: "3.13" }
    runs-on: ${{ matrix.os }}
    timeout-minutes: 90
    env:
      UV_PYTHON: ${{ matrix.python }}
    steps:
      - uses: actions/checkout@v4
        with:
          fetch-depth: 0 # some tests read the lessons of the last release
      - uses: actions/setup-python@v5
        with:
          python-version: ${{ matrix.python }}
      - if: runner.os == 'Linux'
        uses: ./.github/actions/sandbox
      - name: The README's test command
        if: runner.os != 'Windows'
        run: python3 -m pip install -qU --target .uv uv && .uv/bin/uv run --group test pytest
      - name: The README's test command, in PowerShell 5.1
        if: runner.os == 'Windows'
        shell: powershell
        run: |
          py -m pip install -qU --target .uv uv
          .\.uv\bin\uv run --group test pytest
