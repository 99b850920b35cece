# Copy this file to .github/workflows/, and replace PUT_OWNER_HERE with the owner of your copy of healbot.
# docs/workflows.md has the other set-ups.
name: Contracts

on:
  pull_request:
    types: [opened, synchronize, reopened, closed]

permissions: {}

concurrency:
  group: contracts-${{ github.event.pull_request.number }}

jobs:
  contracts:
    if: github.event.action != 'closed'
    runs-on: ubuntu-latest
    permissions:
      contents: write
      issues: write
      pull-requests: write
    steps:
      - uses: actions/checkout@v7
        with:
          persist-credentials: false
      - run: npm ci
      - id: tests
        shell: bash # turns pipefail on, so that tee does not hide a failure
        run: npx vitest run contracts 2>&1 | tee contract-report.txt
      - if: ${{ !cancelled() && steps.tests.outcome != 'skipped' }}
        uses: PUT_OWNER_HERE/healbot@v1
        with:
          report: contract-report.txt
          test-command: npx vitest run contracts -t {rule}

  # Records what became of a fix, and closes the fix of a pull request that has ended.
  closed:
    if: github.event.action == 'closed'
    runs-on: ubuntu-latest
    permissions:
      contents: write
      issues: write
      pull-requests: write
    steps:
      - uses: PUT_OWNER_HERE/healbot@v1
