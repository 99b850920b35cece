from healbot.demo.double import events
from tests.scenarios.usual import files, open_usual_pull


def test_the_queue_gets_nothing_delivered_and_fails_only_for_new_violations_when_asked_to(github):
    github.grant_as_init()
    broken = events.merge_group(github, open_usual_pull(github, {"src/old.ts": files("feature")["src/receipt.ts"]}))
    clean = events.merge_group(github, github.open_pull({"README.md": "Next\n"}, head="docs"))
    push = events.on_branch(github, branch=broken.ref.removeprefix("refs/heads/"))

    github.heal(broken)
    github.heal(push)
    github.heal(clean, fail_on_violation=True)
    for event in (broken, push):
        github.heal(event, status=1, fail_on_violation=True)

    assert github.writes == []
