# The rules of healbot's own code that ruff, mypy and import-linter cannot see. `make lint` checks them.
rules:
  non_negotiable:
    - id: OWN-001
      title: Only the command line reads the environment
      scope: ["healbot/**/*.py", "!healbot/cli/**"]
      behavior:
        forbidden_patterns:
          - pattern: /\bos\.(environ|getenv)\b/
            message: Take the value as an argument, so that a run depends only on what it is given
        example_violation: token = os.environ["GITHUB_TOKEN"]
        example_compliant: token = environ["GITHUB_TOKEN"]

    - id: OWN-002
      title: Fixes, scores and the monitor are pure
      scope: ["healbot/{fixes,patterns,monitor}/**/*.py"]
      behavior:
        forbidden_patterns:
          - pattern: /\b(datetime\.now|date\.today|time\.time)\(/
            message: Take the time as an argument
          - pattern: /\.write_(text|bytes)\(/
            message: Return the new content, and let the caller write it
        example_violation: today = date.today()
        example_compliant: today = now.date()

    - id: OWN-003
      title: Users' YAML is never run as code
      scope: ["healbot/**/*.py"]
      behavior:
        forbidden_patterns:
          - pattern: /\byaml\.(unsafe|full)_load\(/
            message: Use yaml.safe_load
        example_violation: yaml.full_load(content)
        example_compliant: yaml.safe_load(content)
      auto_fix:
        strategy: replace_with
        find: /yaml\.(unsafe|full)_load/
        replace: yaml.safe_load

    - id: OWN-004
      title: Users' commands run only through process.run_shell
      scope: ["healbot/**/*.py"]
      behavior:
        forbidden_patterns:
          - pattern: /\bshell=True\b|\bos\.system\(/
            message: Use run_shell, which has a deadline and ends the command's children
        example_violation: subprocess.run(command, shell=True)
        example_compliant: run_shell(command, folder, timeout)
