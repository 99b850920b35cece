import json

from benchmarks.model.loopback import Response
from tests.support.rules import BROKEN, BUFFER


def test_show_prompts_prints_exactly_what_is_then_sent_and_the_key_stays_hidden(repo, model):
    repo.rules(BUFFER)
    repo.commit({"src/a.ts": BROKEN, ".specflow/healbot.yml": "model: tiny-1\n"})
    env = {"HEALBOT_MODEL_URL": model.url, "HEALBOT_MODEL_KEY": "plainmadeupkey"}
    model.replies(Response(401, {"error": {"message": "Bad key plainmadeupkey"}}))

    shown = repo.healbot("heal", "--show-prompts", env=env)
    assert (model.requests, repo.git("status", "--porcelain")) == ([], "")
    done = repo.healbot(
        "heal",
        "--format",
        "json",
        "--propose-command",
        "env | grep -i -e key -e madeup; echo plainmadeupkey; false",
        env=env,
    )

    [request] = model.requests
    assert f"PROMPT 1 OF 1\n{request.prompt}\n" in shown.stdout
    assert request.headers["Authorization"] == "Bearer plainmadeupkey"
    assert json.loads(done.stdout)["model"] == {
        "name": "tiny-1",
        "calls": 1,
        "tokens": 0,
        "remembered": 0,
        "template_sites": 0,
    }
    assert (done.returncode, "madeup" in done.stdout + done.stderr, "***" in done.stdout) == (1, False, True)


def test_a_model_with_no_address_is_an_error_when_typed_and_a_warning_from_the_file(repo):
    repo.rules(BUFFER)
    repo.commit({"src/a.ts": "", ".specflow/healbot.yml": "model: tiny-1\n"})
    typed, filed = repo.healbot("heal", "--model", "tiny-1"), repo.healbot("heal")
    assert [(each.returncode, "model-url" in each.stderr) for each in (typed, filed)] == [(2, True), (0, True)]
