- id: healbot-check
  name: healbot check
  description: Checks the staged files against the repository's contracts.
  entry: healbot check
  language: python
  types: [text]
  # Otherwise it would also run at every other installed stage, such as on the commit message.
  stages: [pre-commit, pre-merge-commit, pre-push, manual]
  minimum_pre_commit_version: "3.2.0" # for those names
  # healbot shares the files among its own workers.
  require_serial: true
