name: healbot
description: Turns a failed contract check into a small, proven fix pull request, and explains what needs a person.
branding:
  icon: git-pull-request
  color: green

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
  fixed:
    description: How many results were fixed; a result is one rule in one file.
  suggested:
    description: How many results have a suggestion.
  escalated:
    description: How many results need a person.
  pull-request-number:
    description: The fix pull request's number, if there is one.
  pull-request-url:
    description: The fix pull request's address, if there is one.
  branch:
    description: The fix branch, if there is one.
  result-file:
    description: The results as JSON, relative to RUNNER_TEMP.
  patch-file:
    description: The fixes as a patch, relative to RUNNER_TEMP.

runs:
  using: docker
  image: Dockerfile
