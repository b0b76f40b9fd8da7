# GitHub turns off a scheduled workflow after 60 quiet days. In a file of its own, that cannot stop the tests of a change.
name: Weekly

on:
  schedule:
    - cron: "17 4 * * 1"
  workflow_dispatch:

permissions:
  contents: read

jobs:
  newest:
    runs-on: ubuntu-latest
    timeout-minutes: 90
    steps:
      - uses: actions/checkout@v4
        with:
          fetch-depth: 0
      - uses: actions/setup-python@v5
        with:
          python-version: "3.14"
      - name: Install bubblewrap, for the sandbox
        uses: ./.github/actions/sandbox
      - run: python -m pip install uv
      - name: Drop every pin
        run: |
          sed -i -E '/^\[dependency-groups\]/,/^\[tool/ s/==([0-9])/>=\1/' pyproject.toml
          : > requirements.txt
          echo '-e .' | uv pip compile - --no-header --no-annotate -o requirements.txt
      - name: Test all but the pins
        run: uv run --group test pytest --ignore tests/test_systems.py

  slow:
    name: The USB stick, and the lessons of the last release
    strategy:
      fail-fast: false
      matrix:
        os: [ubuntu-latest, windows-latest, macos-latest]
    runs-on: ${{ matrix.os }}
    timeout-minutes: 45
    steps:
      - uses: actions/checkout@v4
        with:
          fetch-depth: 0
      - uses: actions/setup-python@v5
        with:
          python-version: "3.14"
      - run: python -m pip install uv
      - run: uv run --group test pytest -m weekly
