name: healbot on the runner
description: healbot without a container, so that test-command can use the job's own toolchain. Linux and macOS.

# Only the token has a default: an input beats the environment and .specflow/healbot.yml, so a default would hide them.
inputs:
  github-token:
    description: Token for the API and for pushes. With an App's token, fix pull requests start their checks.
    default: ${{ github.token }}
  contracts:
    description: Folders or files that hold the contracts.
  linters:
    description: Linters whose findings are violations, such as ruff or eslint.
  report:
    description: Files, folders, globs or zips of test output; - is standard input.
  artifact:
    description: Name or glob of the run's artifacts to read as reports.
  test-command:
    description: Shell command that runs one rule's test; {rule} and {files} are filled in.
  verify-command:
    description: Shell command, such as a type check, that must not start failing.
  format-command:
    description: Shell command that formats the edited files in place; {files} is filled in.
  test-timeout:
    description: Seconds for one test, verify, format or lint command.
  max-iterations:
    description: Rounds for one violation.
  discovery-timeout:
    description: Seconds to search for one fix, or to run one regex on one file.
  propose-command:
    description: Shell command that proposes an edit where healbot has none.
  propose-timeout:
    description: Seconds for one propose command, or one call to the model.
  model:
    description: The language model that suggests edits where healbot has none.
  model-url:
    description: The model's OpenAI-compatible endpoint, as in https://HOST/v1. It has no default.
  model-key:
    description: The key for model-url. No command can read it.
  model-max-calls:
    description: Calls to the model in one run.
  model-max-tokens:
    description: Tokens for the model's prompts and replies in one run.
  matching:
    description: Test patterns on the whole file, or on each line alone.
  required:
    description: A required pattern must be in any file of its scope, or every one.
  fix:
    description: Fix all violations, or only those that the merge base lacks.
  disabled-patterns:
    description: Ids of patterns that are never used or learnt again.
  patterns-file:
    description: Where the fix patterns are kept.
  shared-patterns:
    description: Stores of other repositories, whose patterns start here as suggestions.
  monitor-dir:
    description: Where the monitor files are kept.
  persist-resolved:
    description: Keep the last 50 resolutions in monitor_issues.json too.
  state-branch:
    description: The branch that holds the patterns and monitor files.
  labels:
    description: Labels for fix pull requests.
  reviewers:
    description: Users or org/teams asked to review fixes.
  group-by:
    description: Set to rule for one rule in each pull request of a branch's clean-up.
  max-files:
    description: The most files in one pull request of a branch's clean-up.
  max-pull-requests:
    description: The most open pull requests of a branch's clean-up.
  ignored-authors:
    description: Bots whose commits on a fix branch do not stop healbot from updating it.
  sign-commits:
    description: Make commits through the API, so that GitHub signs them.
  signoff:
    description: Add a Signed-off-by trailer to commits.
  merge-on-approval:
    description: Merge a fix pull request when someone with write access approves it.
  fail-on-violation:
    description: Exit 1 while the head holds a new violation.
  dry-run:
    description: Show what would happen; change nothing and run no command.

outputs:
  outcome:
    description: One of clean, fixed, partial and escalated.
    value: ${{ steps.healbot.outputs.outcome }}
  fixed:
    description: How many results were fixed; a result is one rule in one file.
    value: ${{ steps.healbot.outputs.fixed }}
  suggested:
    description: How many results have a suggestion.
    value: ${{ steps.healbot.outputs.suggested }}
  escalated:
    description: How many results need a person.
    value: ${{ steps.healbot.outputs.escalated }}
  pull-request-number:
    description: The fix pull request's number, if there is one.
    value: ${{ steps.healbot.outputs.pull-request-number }}
  pull-request-url:
    description: The fix pull request's address, if there is one.
    value: ${{ steps.healbot.outputs.pull-request-url }}
  branch:
    description: The fix branch, if there is one.
    value: ${{ steps.healbot.outputs.branch }}
  result-file:
    description: The results as JSON, relative to RUNNER_TEMP.
    value: ${{ steps.healbot.outputs.result-file }}
  patch-file:
    description: The fixes as a patch, relative to RUNNER_TEMP.
    value: ${{ steps.healbot.outputs.patch-file }}

runs:
  using: composite
  steps:
    # By commit, since a policy that requires that also covers the steps of a composite action.
    - id: python
      uses: actions/setup-python@ece7cb06caefa5fff74198d8649806c4678c61a1 # v6.3.0
      with:
        python-version: "3.12"
        update-environment: false # the job's own Python stays the one that test-command finds
    - id: locate
      shell: bash
      env:
        PYTHON: ${{ steps.python.outputs.python-path }}
      run: '"$PYTHON" -I "$GITHUB_ACTION_PATH/install.py" locate >> "$GITHUB_OUTPUT"'
    - id: cache
      uses: actions/cache/restore@27d5ce7f107fe9357f9df03efb73ab90386fccae # v5.0.5
      with:
        key: ${{ steps.locate.outputs.key }}
        path: ${{ steps.locate.outputs.folder }}
    - name: Install healbot
      shell: bash
      env:
        PYTHON: ${{ steps.python.outputs.python-path }}
      run: '"$PYTHON" -I "$GITHUB_ACTION_PATH/install.py" install'
    # Now and not at the job's end, so that a job which fails saves it too, and no test has written to it.
    - if: steps.cache.outputs.cache-hit != 'true'
      uses: actions/cache/save@27d5ce7f107fe9357f9df03efb73ab90386fccae # v5.0.5
      with:
        key: ${{ steps.locate.outputs.key }}
        path: ${{ steps.locate.outputs.folder }}
    - id: healbot
      name: Run healbot
      shell: bash
      # exec, so that a cancelled job's signal reaches healbot, which then restores the checkout.
      run: exec "$HEALBOT_PYTHON" -I -m healbot action
      env:
        HEALBOT_PYTHON: ${{ steps.locate.outputs.python }}
        INPUT_GITHUB_TOKEN: ${{ inputs.github-token }}
        INPUT_CONTRACTS: ${{ inputs.contracts }}
        INPUT_LINTERS: ${{ inputs.linters }}
        INPUT_REPORT: ${{ inputs.report }}
        INPUT_ARTIFACT: ${{ inputs.artifact }}
        INPUT_TEST_COMMAND: ${{ inputs.test-command }}
        INPUT_VERIFY_COMMAND: ${{ inputs.verify-command }}
        INPUT_FORMAT_COMMAND: ${{ inputs.format-command }}
        INPUT_TEST_TIMEOUT: ${{ inputs.test-timeout }}
        INPUT_MAX_ITERATIONS: ${{ inputs.max-iterations }}
        INPUT_DISCOVERY_TIMEOUT: ${{ inputs.discovery-timeout }}
        INPUT_PROPOSE_COMMAND: ${{ inputs.propose-command }}
        INPUT_PROPOSE_TIMEOUT: ${{ inputs.propose-timeout }}
        INPUT_MODEL: ${{ inputs.model }}
        INPUT_MODEL_URL: ${{ inputs.model-url }}
        INPUT_MODEL_KEY: ${{ inputs.model-key }}
        INPUT_MODEL_MAX_CALLS: ${{ inputs.model-max-calls }}
        INPUT_MODEL_MAX_TOKENS: ${{ inputs.model-max-tokens }}
        INPUT_MATCHING: ${{ inputs.matching }}
        INPUT_REQUIRED: ${{ inputs.required }}
        INPUT_FIX: ${{ inputs.fix }}
        INPUT_DISABLED_PATTERNS: ${{ inputs.disabled-patterns }}
        INPUT_PATTERNS_FILE: ${{ inputs.patterns-file }}
        INPUT_SHARED_PATTERNS: ${{ inputs.shared-patterns }}
        INPUT_MONITOR_DIR: ${{ inputs.monitor-dir }}
        INPUT_PERSIST_RESOLVED: ${{ inputs.persist-resolved }}
        INPUT_STATE_BRANCH: ${{ inputs.state-branch }}
        INPUT_LABELS: ${{ inputs.labels }}
        INPUT_REVIEWERS: ${{ inputs.reviewers }}
        INPUT_GROUP_BY: ${{ inputs.group-by }}
        INPUT_MAX_FILES: ${{ inputs.max-files }}
        INPUT_MAX_PULL_REQUESTS: ${{ inputs.max-pull-requests }}
        INPUT_IGNORED_AUTHORS: ${{ inputs.ignored-authors }}
        INPUT_SIGN_COMMITS: ${{ inputs.sign-commits }}
        INPUT_SIGNOFF: ${{ inputs.signoff }}
        INPUT_MERGE_ON_APPROVAL: ${{ inputs.merge-on-approval }}
        INPUT_FAIL_ON_VIOLATION: ${{ inputs.fail-on-violation }}
        INPUT_DRY_RUN: ${{ inputs.dry-run }}
