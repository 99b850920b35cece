"""A fork's code is data, the token stays in, and text stays text."""

import re

from healbot.demo.double import events
from healbot.demo.double.smart_http import basic_credentials
from tests.scenarios.usual import CONTRACT, FIX, SETTINGS, STATE, files, open_usual_pull, report_of, scores

SECRET = "hunter2-very-private"
SECRET_RULE = """\
rules:
  non_negotiable:
    - id: SEC-001
      title: No hardcoded secrets
      scope: ["src/**"]
      behavior:
        forbidden_patterns: [{pattern: '/"hunter[^"]*"/', message: Read it from the environment}]
      auto_fix: {strategy: replace_with, find: '/"hunter[^"]*"/', replace: process.env.LOGIN}
"""


def everything_said(github, outcome):
    threads = github.issues.values()
    posts = [text for t in threads for text in (t.title, t.body, *(comment.body for comment in t.comments))]
    state = github.bare.ask("log", "--patch", STATE) or ""
    return "\n".join([outcome.log, outcome.summary, *posts, state, github.bare.git("log", "--all", "--format=%B")])


def test_a_forks_own_run_pushes_nothing_and_leaves_the_patch(github):
    pull = open_usual_pull(github, fork=True)
    step = github.step(pull)

    outcome = step.run()

    assert outcome.status == 0, outcome.log
    assert [request for request in github.writes if request.kind == "git"] == []
    assert "+    logger.error(" in outcome.summary
    assert "+    logger.error(" in (step.temp / outcome.outputs["patch-file"]).read_text()


def test_a_fork_sets_no_rule_runs_nothing_and_teaches_nothing(github, tmp_path):
    pull = open_usual_pull(github, fork=True)
    github.commit({CONTRACT: "rules: {}\n", SETTINGS: f"verify-command: touch {tmp_path}/theirs\n"}, pull)
    artifacts = {"report": {"out.txt": report_of("LOG-001", "PRICE-001"), "pr-number.txt": "99"}}
    commands = {"test_command": f"touch {tmp_path}/test", "propose_command": f"touch {tmp_path}/propose"}

    github.heal(events.workflow_run(github, github.add_run(pull, artifacts)), **commands)

    assert "+    logger.error(" in pull.comments[0].body
    github.commit(files("fix-by-hand"), pull)
    github.heal(events.workflow_run(github, github.add_run(pull, artifacts)), **commands)
    assert sorted(github.branches()) == [STATE, "main"]
    assert scores(github) == {"LOG-001": (0.85, 8, 0)}
    assert [path.name for path in tmp_path.iterdir()] == ["github"]


def test_the_token_reaches_no_command_and_no_output(github, tmp_path):
    pull = open_usual_pull(github)
    step = github.step(pull, test_command=f"env >> {tmp_path}/env; grep extraheader .git/config; exit 1")
    step.env["GITHUB_TOKEN"] = step.env["NPM_AUTH"] = github.token

    outcome = step.run()

    said = everything_said(github, outcome) + (step.temp / "healbot-result.json").read_text()
    assert "extraheader" in said
    said += (tmp_path / "env").read_text()
    assert github.token not in said
    assert basic_credentials(github.token)[:40] not in said


def test_one_authorization_header_is_sent_whatever_git_is_configured_with(github):
    step = github.step(open_usual_pull(github))
    config = step.temp / "global"
    config.write_text(f'[http "{github.server_url}/"]\nextraheader = AUTHORIZATION: basic c3RhbGU=\n')
    step.env["GIT_CONFIG_GLOBAL"] = str(config)

    assert step.run().status == 0
    assert {len(r.headers.get_all("Authorization")) for r in github.server.requests} == {1}


def test_a_secret_is_only_in_the_patch_file(github):
    github.commit({CONTRACT: SECRET_RULE})
    pull = github.open_pull({"src/a.ts": f'connect("{SECRET}");\n'})
    step = github.step(pull)
    delivered = step.run()
    github.permissions["contents"] = "read"
    github.commit({"README.md": "Next\n"}, pull)

    as_patch = github.heal(pull)

    assert "rotate it" in github.fix_pulls[0].body
    assert "has a secret masked" in pull.comments[0].body
    assert SECRET not in everything_said(github, delivered) + everything_said(github, as_patch)
    assert SECRET in (step.temp / "healbot.patch").read_text()


def test_odd_names_and_messages_stay_text(github, tmp_path):
    message = "Fixes #1 [skip ci] @all <img src=x> ##[error]x\\n::error::forged"
    contract = SECRET_RULE.replace("Read it from the environment", f'"{message}"').replace("No hardcoded secrets", "T")
    github.commit({CONTRACT: contract})
    path = "src/$(touch pwned) `a`|b, c:@team é.ts"
    pull = github.open_pull({path: 'say("hunter");\n'}, head="a$(b);c")

    outcome = github.heal(pull, test_command=f"printf %s {{files}} > {tmp_path}/files; ! grep -q hunter {{files}}")

    assert github.read(FIX, path) == "say(process.env.LOGIN);\n"
    assert (tmp_path / "files").read_text() == path
    assert "<img" not in github.fix_pulls[0].body
    obeyed = re.sub(r"(?s)::stop-commands::(\w+)\n.*?::\1::\n", "", outcome.log)
    assert [line.split()[0] for line in obeyed.splitlines()] == ["::notice"]
    assert "##[" not in obeyed
