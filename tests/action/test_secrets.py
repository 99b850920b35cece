"""No secret of the job's environment reaches anything that the Action posts, pushes or leaves with the runner."""

import base64
import json

from tests.scenarios.usual import STATE, open_usual_pull

TOKEN = "made_up*9Zx81/value"  # with characters that Markdown and URLs escape
QUERY_KEY = "madeup7Qp42value"


def test_what_a_test_prints_is_masked_in_the_comment_and_in_the_state_branchs_history(github):
    pull = open_usual_pull(github)
    said = f"401 for $DEPLOY_TOKEN $(printf $DEPLOY_TOKEN | base64) at /v1?api_key={QUERY_KEY}"
    for command in (f'echo "{{rule}} {{files}}: {said}"; false', f'echo "{said}"; exit 127'):
        step = github.step(pull, test_command=command)
        step.env["DEPLOY_TOKEN"] = TOKEN
        outcome = step.run()

        comment = pull.comments[0].body
        history = github.bare.git("log", "--patch", "--text", "--format=%B", STATE)
        result = (step.temp / outcome.outputs["result-file"]).read_text()
        assert "401 for *** *** at /v1?api_key=***" in json.dumps(json.loads(result))
        for text in (comment, history, result, outcome.log, outcome.summary):
            assert "401 for" in text
            assert not [
                part for part in ("9Zx81", QUERY_KEY, base64.b64encode(TOKEN.encode()).decode()) if part in text
            ]
