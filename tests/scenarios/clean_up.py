"""A branch with old violations of several rules, and a team that merges its slices in a random order."""

import random

from healbot.demo.double import events
from healbot.demo.double.records import Pull
from tests.scenarios.usual import SETTINGS


def old_code(rules, folders, files_each, settings="group-by: rule\nmax-files: 10\nmax-pull-requests: 3\n"):
    """Every file breaks every rule, on neighbouring lines, and every fix adds an import at the same spot."""
    contract = "rules:\n  non_negotiable:\n" + "".join(
        f"""\
    - id: OLD-{rule}
      scope: ["src/**/*.js"]
      behavior:
        forbidden_patterns:
          - {{pattern: /old{rule}/, message: Use new{rule}}}
      auto_fix:
        strategy: replace_with
        find: old{rule}
        replace: new{rule}
        import_line: "import {{ new{rule} }} from '../../lib.js';"
"""
        for rule in range(rules)
    )
    code = "".join(f"old{rule}();\n" for rule in range(rules))
    sources = {f"src/part{folder}/file{file}.js": code for folder in range(folders) for file in range(files_each)}
    library = "".join(f"export function new{rule}() {{}}\n" for rule in range(rules))
    return sources | {"docs/contracts/old.yml": contract, "lib.js": library, SETTINGS: settings}


def tracking_issue(github):
    [issue] = [issue for issue in github.issues.values() if not isinstance(issue, Pull)]
    return issue


def merge_all(github, seed):
    """Raises AssertionError on a conflict, or if an open slice is pushed again. Gives each run's API calls."""
    order, calls, opened = random.Random(seed), [], {}
    event = events.on_branch(github, "schedule")
    while True:
        github.server.requests.clear()
        github.heal(event)
        calls.append(len(github.calls))
        if not (fixes := github.open_fixes):
            return calls
        assert all(fix.merge_sha for fix in fixes), "a slice has a conflict"
        assert len(fixes) <= 3
        assert all(len(github.changed(fix)) <= 10 for fix in fixes)
        fix = order.choice(fixes)
        if github.subjects(f"{fix.head_sha}..main")[15:] == []:
            assert opened.setdefault(fix.number, fix.head_sha) == fix.head_sha, "a slice was pushed again"
        opened |= {each.number: each.head_sha for each in fixes if each.number not in opened}
        github.merge(fix, squash=order.random() < 0.5, delete_branch=order.random() < 0.5)
        event = events.pull_request(github, fix)
