import json

import yaml

from healbot.demo.double import events
from tests.scenarios.usual import STATE, STORE, ledger
from tests.support.model import swapping
from tests.support.repos import forbid

KEY = "plainmadeupkey"
CONTRACT = {"docs/contracts/a.yml": yaml.safe_dump({"rules": {"non_negotiable": [forbid(r"/\beval\(/", "SEC-004")]}})}
BROKEN = {f"src/{name}.js": f"export const read = ({name}) => eval({name})\n" for name in ("a", "b")}
PARSE = swapping("eval(", "JSON.parse(")


def patterns(github):
    stored = json.loads(github.read(STATE, STORE))["patterns"]
    return [(each.get("model"), each["success_count"]) for each in stored]


def test_suggestions_name_the_model_are_remembered_and_teach_once_a_person_commits_one(github, model, tmp_path):
    github.commit(CONTRACT)
    pull = github.open_pull(BROKEN)
    inputs = model.replies(PARSE).settings | {"model_key": KEY}

    # In a process of its own, which is what withholds and masks the key.
    step = github.step(pull, **inputs, verify_command=f"env >> {tmp_path}/env")
    step.env["COPY"] = f"Bearer {KEY}"
    outcome = step.run()

    assert [each.headers["Authorization"] for each in model.requests] == [f"Bearer {KEY}"]
    posts = [each.body for each in (*pull.comments, *pull.review_comments)]
    assert ["the model `tiny-1`" in each for each in posts] == [True] * 3
    assert "1 call, 320 tokens, 0 remembered answers, 1 site served by templates" in outcome.summary
    assert (outcome.outputs["suggested"], github.fix_pulls, patterns(github)) == ("2", [], [])
    seen = "".join([*posts, outcome.log, outcome.summary, json.dumps(ledger(github)), (tmp_path / "env").read_text()])
    assert ("PATH=" in seen, KEY in seen, "PROSE" in seen) == (True, False, False)

    assert "0 calls, 0 tokens, 1 remembered answer" in github.heal(pull, **inputs).summary
    github.commit({"src/b.js": BROKEN["src/b.js"].replace("eval", "JSON.parse")}, pull)
    github.heal(pull, **inputs)

    assert (patterns(github), len(model.requests)) == ([("tiny-1", 1)], 1)
    assert "a stored pattern" in pull.comments[0].body


def test_apply_delivers_the_remembered_answer_and_stores_its_pattern(github, model):
    github.commit(CONTRACT)
    pull = github.open_pull(BROKEN)
    github.heal(pull, **model.replies(PARSE, "DECLINE").settings)

    github.say(pull, "/healbot apply", **model.settings)

    [fix] = github.fix_pulls
    assert github.read(fix.head_sha, "src/b.js") == BROKEN["src/b.js"].replace("eval", "JSON.parse")
    assert "`tiny-1`" in fix.body
    assert (patterns(github), len(model.requests)) == ([("tiny-1", 1)], 1)


def test_nothing_is_sent_for_a_fork_or_in_a_dry_run(github, model):
    github.commit(CONTRACT)
    fork, own = github.open_pull(BROKEN, fork=True), github.open_pull(BROKEN, head="own")
    settings = model.replies(PARSE).settings

    forked = github.heal(
        events.workflow_run(github, github.add_run(fork, {"out": {"a.txt": "CONTRACT VIOLATION: SEC-004"}})), **settings
    )
    dry = github.heal(own, **settings, dry_run=True)

    assert (forked.outputs["escalated"], dry.outputs["escalated"], model.requests) == ("2", "2", [])
