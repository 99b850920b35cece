from healbot.demo.double import events
from healbot.demo.double.web import ApiError
from tests.scenarios.usual import STORE, SUGGESTING, files, scores

FILLER = "".join(f"step({number});\n" for number in range(12))
SILVER = {STORE: files("main")[STORE].replace("0.85", "0.75").replace("gold", "silver")}


def test_a_suggestion_inside_the_diff_is_posted_once_and_one_outside_only_in_the_comment(github):
    github.commit(files("main") | SUGGESTING | SILVER | {"src/old.ts": FILLER})
    # The second needs an import, far above the lines that changed.
    pull = github.open_pull({"src/new.ts": "start();\nDate.now();\n", "src/old.ts": FILLER + "console.error(1);\n"})
    github.heal(pull)
    github.commit({"README.md": "Next\n"}, pull)

    github.heal(pull)

    [posted] = pull.review_comments
    assert (posted.path, posted.start_line, posted.line) == ("src/new.ts", None, 2)
    assert "```suggestion\nperformance.now();\n```" in posted.body
    assert "+logger.error(1);" in pull.comments[0].body


def test_one_that_github_rejects_does_not_sink_the_others(github):
    github.commit(files("main") | SUGGESTING)
    pull = github.open_pull({"src/a.ts": "Date.now();\n", "src/large.ts": "Date.now();\n"})
    github.server.intercept = lambda request, respond: (
        ApiError(422, "Unprocessable Entity").response
        if request.path.endswith("/reviews") and b"large.ts" in request.body
        else respond(request)
    )

    github.heal(pull)

    assert [comment.path for comment in pull.review_comments] == ["src/a.ts"]


def test_suggestions_are_scored_by_what_people_did_with_them(github):
    github.commit(files("main") | SILVER)
    taken = "import { logger } from '@/lib/logger';\n\nstart();\nlogger.error(1);\n"
    reactions = [(taken, (0.8, 9, 0)), ("start();\n", (0.8, 9, 0)), ("start();\nalertTeam(1);\n", (0.7, 9, 1))]
    for number, (reaction, score) in enumerate(reactions):
        path = f"src/a{number}.ts"
        pull = github.open_pull({path: "start();\nconsole.error(1);\n"}, head=f"feature-{number}")
        github.heal(pull)
        github.commit({path: reaction}, pull)

        github.heal(events.pull_request(github, pull))

        assert scores(github)["LOG-001"] == score
