name: Pull request

on: pull_request

permissions:
  contents: read

defaults:
  run:
    shell: bash

jobs:
  test:
    runs-on: ubuntu-24.04
    timeout-minutes: 90
    steps:
      - uses: actions/checkout@v4
      - run: .ci/run

  compare:
    runs-on: ubuntu-24.04
    timeout-minutes: 60
    steps:
      - uses: actions/checkout@v4
        with:
          fetch-depth: 2
      - run: make setup
      # HEAD is the merge, and its first parent the target branch.
      - run: .venv/bin/sigbench compare --revs HEAD^ HEAD --format markdown | tee "$GITHUB_STEP_SUMMARY"
