- id: healbot-check
  name: healbot check
  description: Checks the staged files against the repository's contracts.
  entry: healbot check
  language: python
  types: [text]
  # healbot shares the files among its own workers.
  require_serial: true
