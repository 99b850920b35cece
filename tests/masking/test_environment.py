import base64
import json
from urllib.parse import quote, quote_plus

import pytest
from hypothesis import given
from hypothesis import strategies as st

from healbot.masking import mask, mask_environment
from healbot.masking.environment import register_environment
from tests.support.repos import forbid
from tests.support.rules import BROKEN, BUFFER, HINTED

VALUE = "madeup9Zx81value"


@pytest.fixture(autouse=True)
def _forget():
    yield
    register_environment({})


@pytest.mark.parametrize(
    ("name", "value"),
    [
        *((name, VALUE) for name in ("DEPLOY_TOKEN", "npm_config__authToken", "INPUT_API-KEY", "STRIPE_KEY", "GH_PAT")),
        *((name, "swordfish") for name in ("PGPASSWORD", "DB_PASS", "MYSQL_PWD", "CLIENT_SECRET_2", "OPENAI_APIKEY")),
        ("AWS_SECRET_ACCESS_KEY", "/madeUpMadeUp/K7MadeUp+madeUp"),
        ("SLACK_WEBHOOK_URL", "https://hooks.example/T01/B02/madeup"),
    ],
)
def test_the_value_of_a_secret_variable_is_masked_anywhere(name, value):
    register_environment({name: f"{value}\n"})
    assert mask(f"401 for x{value}y") == mask_environment(f"401 for x{value}y") == "401 for x***y"


@pytest.mark.parametrize(
    ("name", "value"),
    [
        ("USE_TOKEN", "true"),
        ("HAS_SECRET", "1"),
        ("SECRET_SCANNING", "enabled"),
        ("POSTGRES_PASSWORD", "postgres"),
        ("TOKENIZERS_PARALLELISM", "sometimes"),
        ("GOOGLE_APPLICATION_CREDENTIALS", "/home/Runner/work/key1.json"),
        ("TOKEN_FILE", "config/token.txt"),
        ("SSH_AUTH_SOCK", "agent1234.sock"),
        ("PWD", "/home/runner/work"),
        ("SORT_KEY", "created_at"),
        ("MAX_OUTPUT_TOKENS", "128000"),
        ("GIT_AUTHOR_EMAIL", "developer1@example.test"),
        ("TOKEN_URL", "https://login.example/oauth2"),
    ],
)
def test_switches_paths_and_plain_settings_are_left_alone(name, value):
    register_environment({name: value})
    assert mask(f"saw {value} here") == f"saw {value} here"


def test_each_line_and_each_secret_part_of_a_value_counts_alone():
    register_environment(
        {
            "SIGNING_KEY": "-----BEGIN KEY-----\r\nfirstMadeUpLine\r\nsecondMadeUpLine\r\n-----END KEY-----",
            "DATABASE_URL": "postgres://shop:made%40up77@db.example/shop",
            "SERVICE_CREDENTIALS": '{"user": "shop-user", "client_secret": "madeUpField"}',
            "AUTH_HEADER": f"Bearer {VALUE}",
        }
    )
    assert mask(f"secondMadeUpLine made@up77 madeUpField {VALUE} db.example") == "*** *** *** *** db.example"


def test_a_secret_that_is_json_leaves_other_json_whole():
    register_environment({"DOCKER_AUTH_CONFIG": json.dumps({"version": 1, "auth": VALUE}, indent=2)})
    assert json.loads(mask_environment(json.dumps({"version": 1, "a": VALUE}, indent=2))) == {"version": 1, "a": "***"}


@given(st.text(min_size=12).filter(lambda text: text == text.strip()), st.binary(max_size=5), st.binary(max_size=5))
def test_an_encoded_secret_is_masked(tail, before, after):
    secret = f"m4{tail}"
    register_environment({"DEPLOY_TOKEN": secret})
    for spelling in (quote(secret), quote_plus(secret), json.dumps(secret)[1:-1]):
        assert mask_environment(spelling) == "***"
    for encode in (base64.b64encode, base64.urlsafe_b64encode):
        shown = mask_environment(encode(before + secret.encode() + after).decode()).replace("***", "").rstrip("=")
        assert len(shown) <= (len(before) + len(after)) * 8 / 6 + 3


def test_a_heal_prints_stores_and_briefs_no_secret_that_a_command_printed(repo):
    repo.rules(HINTED)
    repo.write({"src/a.ts": BROKEN})
    done = repo.healbot(
        *("heal", "--format", "json", "--propose-command", f"cat >> {repo.root}/../brief; false"),
        *("--test-command", 'echo "NODE-001 src/a.ts: 401 for $DEPLOY_TOKEN"; false'),
        env={"DEPLOY_TOKEN": VALUE},
    )
    stored = "".join(path.read_text() for path in (repo.root / ".specflow").rglob("*.json*"))
    for text in (done.stdout, done.stderr, repo.read("../brief")):
        assert "401 for ***" in text
    assert VALUE not in done.stdout + done.stderr + repo.read("../brief") + stored


def test_check_masks_a_match_that_holds_a_secret_of_the_environment(repo):
    repo.rules(BUFFER, forbid(r"/login\(.*\)/"))
    repo.write({"src/a.ts": f"login('{VALUE}')\n"})
    done = repo.healbot("check", "--format", "json", env={"DEPLOY_TOKEN": VALUE})
    assert json.loads(done.stdout)["violations"][0]["match"] == "login('***')"
