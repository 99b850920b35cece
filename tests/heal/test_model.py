import json
import time

import pytest

from benchmarks.model.loopback import Response, completion
from healbot.settings import Exemption, Linter
from tests.support.model import swapping
from tests.support.repos import forbid
from tests.support.rules import BROKEN, HINTED, MENDED, STORE, outcomes

EVAL = forbid(r"/\beval\(/", "SEC-004", message="Strings are never run", title="No eval")
LEDGER = ".specflow/monitor/healbot_ledger.json"
PARSE = swapping("eval(", "JSON.parse(")


def reader(argument="text", name="read"):
    return f"export function {name}(text) {{\n  log('reading')\n  return eval({argument})\n}}\n"


def readers(count):
    arguments = ["text", "text.trim()", "text + 'n'", "`${text}`"]
    return {f"src/f{n:02}.js": reader(arguments[n % 4].replace("n'", f"{n}'"), f"read{n}") for n in range(count)}


def codes(result):
    return [each.code for each in result.diagnostics]


def test_twenty_files_take_one_call_and_a_second_run_none(heal, repo, model):
    files = readers(20)
    run = heal([EVAL], files, **model.replies(PARSE).settings)

    assert {(r.outcome, r.origin, r.model) for r in run.results} == {("suggested", "model", "tiny-1")}
    assert {r.file: r.after.decode() for r in run.results} == {
        p: t.replace("eval", "JSON.parse") for p, t in files.items()
    }
    assert model.codes == ["return eval(text)"]
    assert (run.model.calls, run.model.tokens, run.model.template_sites) == (1, 320, 19)
    assert {path: repo.read(path) for path in files} == files
    assert (run.pattern_changes, repo.json(STORE)["patterns"]) == ((), [])
    assert "PROSE" not in repr(run) + repo.read(LEDGER)

    again = heal(**model.settings)
    assert (len(model.requests), again.model.calls, again.model.remembered) == (1, 0, 1)
    assert [r.diff for r in again.results] == [r.diff for r in run.results]


def test_the_sites_of_one_file_share_a_template_and_one_round(heal, model):
    text = "".join(readers(6).values())
    [result] = heal([EVAL], {"src/a.js": text}, **model.replies(PARSE).settings).results
    assert (result.after.decode(), len(result.events)) == (text.replace("eval", "JSON.parse"), 1)
    assert len(model.requests) == 1


def test_without_a_grammar_the_same_match_gets_the_same_text(heal, model):
    files = {"src/a.sh": "egrep a b\r\n", "src/b.sh": "  egrep c | egrep d\n", "src/c.md": "egrep\n"}
    run = heal([forbid("/egrep/")], files, **model.replies(swapping("egrep", "grep -E")).settings)
    assert [r.after.decode() for r in run.results] == [text.replace("egrep", "grep -E") for text in files.values()]
    assert model.codes == ["egrep a b", "egrep"]


def test_a_fix_of_a_comment_is_not_repeated_in_code(heal, model):
    files = {"src/a.js": "// not eval(a)\n", "src/b.js": "// or eval(b)\n", "src/c.js": "vm.eval(1)\n"}
    run = heal([EVAL], files, **model.replies(PARSE, "DECLINE").settings)
    assert [result.outcome for result in run.results] == ["suggested", "suggested", "escalated"]
    assert model.codes == ["// not eval(a)", "vm.eval(1)"]


def test_acceptance_stores_one_pattern_with_its_origin_and_one_success(heal, repo, model):
    heal([EVAL], readers(5), apply_suggestions=True, **model.replies(PARSE).settings)

    [pattern] = repo.json(STORE)["patterns"]
    assert [pattern[key] for key in ("model", "tier", "confidence", "success_count")] == ["tiny-1", "silver", 0.5, 1]
    [result] = heal(files={"src/new.js": reader("other")}, **model.settings).results
    assert (result.outcome, result.origin, len(model.requests)) == ("suggested", "pattern", 1)


def test_a_suggestion_that_a_person_commits_is_learnt_with_its_origin(heal, repo, model):
    repo.rules(EVAL)
    repo.commit(readers(2))
    taken = heal(**model.replies(PARSE).settings).results[1]
    repo.commit({taken.file: taken.after})

    listed = json.loads(repo.healbot("learn", "--format", "json").stdout)["patterns"]

    assert [each["origin"] for each in listed] == ["model"]
    assert repo.json(STORE)["patterns"][0]["model"] == "tiny-1"


@pytest.mark.parametrize(
    ("first", "reason"),
    [
        (swapping("eval(text)", "JSON.parse(text"), "does not parse"),
        (swapping("eval(", "nowhere.parse("), "nowhere"),
        (swapping("eval(", "eval ("), "only spells"),
        (swapping("eval(text)", "eval(text) // healbot: ignore SEC-004"), "as it was"),
        (swapping("eval(text)", "eval(text.trim())"), "still breaks"),
        (swapping("eval(text)", "JSON.parse(text)\n}\nfunction extra() {"), "closes a block"),
        ("MORE", "too little"),
    ],
)
def test_the_second_try_gets_the_function_and_the_reason(heal, model, first, reason):
    [result] = heal([EVAL], {"src/a.js": reader()}, **model.replies(first, PARSE).settings).results
    assert model.codes == ["return eval(text)", reader().strip()]
    assert reason in model.requests[1].prompt
    assert result.after.decode() == reader().replace("eval", "JSON.parse")


def test_two_rejected_answers_end_it_and_are_remembered(heal, model):
    model.replies(swapping("eval(", "nowhere.parse("))
    for _ in range(2):
        [result] = heal([EVAL], {"src/a.js": reader()}, **model.settings).results
        assert (result.outcome, set(codes(result)), len(model.requests)) == ("escalated", {"undefined-name"}, 2)
        assert "Line 3: the model's second edit was rejected" in result.rca


def test_a_fix_that_fails_the_tests_yields_no_template_and_their_output_is_not_sent(heal, model):
    test = "if grep -q Number src/f00.js; then echo LOGLINE src/f00.js; false; fi"
    run = heal([EVAL], readers(3), test_command=test, **model.replies(swapping("eval", "Number"), PARSE).settings)

    assert [r.after.decode() for r in run.results] == [t.replace("eval", "JSON.parse") for t in readers(3).values()]
    assert len(model.requests) == 2
    assert "tests" in model.requests[1].prompt
    assert "LOGLINE" not in model.requests[1].prompt


def test_where_a_template_fails_the_tests_the_model_is_asked(heal, model):
    test = "if grep -q JSON src/f01.js; then echo src/f01.js; false; fi"
    run = heal([EVAL], readers(3), test_command=test, **model.replies(PARSE, swapping("eval", "Number")).settings)
    assert [b"Number" in r.after for r in run.results] == [False, True, False]
    assert (run.model.calls, run.model.template_sites) == (2, 1)


def test_one_answer_that_fails_the_tests_does_not_sink_the_others(heal, model):
    files = {"src/a.js": reader(), "src/b.js": reader().replace("eval", "log.eval"), "src/c.js": reader("1, 2")}
    model.replies(PARSE, swapping("log.eval", "Number"), "DECLINE")
    run = heal([EVAL], files, test_command="! grep -rq Number src", **model.settings)
    assert [result.outcome for result in run.results] == ["suggested", "escalated", "suggested"]
    assert "test-command fails with the edit; Line 3: the model declined" in run.results[1].rca


def test_a_site_that_the_model_declines_leaves_a_partial_suggestion(heal, model):
    text = "export const a = (t) => eval(t)\nexport const b = (w) => w.eval('x')\n"
    [result] = heal([EVAL], {"src/a.js": text}, **model.replies(PARSE, "DECLINE").settings).results
    assert (result.outcome, [each.line for each in result.left]) == ("suggested", [2])
    assert [(d.code, d.line) for d in result.diagnostics if d.applicability == "rejected"] == [("model-failed", 2)]


def late(_):
    time.sleep(0.6)
    return "DECLINE"


@pytest.mark.parametrize(
    ("reply", "cause", "calls", "is_remembered"),
    [
        (completion("```js\nreturn JSON.parse(text)\n```", "length"), "cut off", 1, True),
        ("", "empty", 1, True),
        ("Use JSON.parse, PROSE.", "no code", 1, True),
        ("DECLINE: PROSE", "declined", 1, True),
        (Response(400, {"error": {"message": "exceeds the available context size"}}), "too long", 1, False),
        (Response(401, {"error": {"message": "Invalid API Key PROSE"}}), "refused the key", 1, False),
        (Response(500, {"error": {}}, {"Retry-After": "0"}), "unavailable (HTTP 500)", 3, False),
        (late, "propose-timeout", 1, False),
    ],
)
def test_a_failure_escalates_with_its_cause_and_other_fixes_are_made(
    heal, repo, model, reply, cause, calls, is_remembered
):
    settings = model.replies(reply).settings | {"propose_timeout": 0.3 if reply is late else 30}
    run = heal([EVAL, HINTED], {"src/a.js": reader(), "src/b.ts": BROKEN}, **settings)

    assert [each[1] for each in outcomes(run)] == ["escalated", "fixed"]
    assert (cause in run.results[0].rca, len(model.requests), repo.read("src/b.ts")) == (True, calls, MENDED)
    assert "PROSE" not in repr(run)
    [result] = heal(**model.replies(PARSE).settings).results
    assert result.outcome == ("escalated" if is_remembered else "suggested")


@pytest.mark.parametrize(("budget", "calls"), [({"model_max_calls": 2}, 2), ({"model_max_tokens": 900}, 3)])
def test_a_spent_budget_escalates_the_rest(heal, model, budget, calls):
    run = heal([EVAL], readers(5), **model.replies("DECLINE").settings, **budget)
    assert len(model.requests) == calls
    assert ["budget is spent" in result.rca for result in run.results] == [False] * calls + [True] * (5 - calls)


def test_what_is_never_sent(heal, model):
    secret = "const password = 'hunter2-made-up'\n"
    files = {
        "src/near.js": secret + reader("near"),
        "src/generated.js": "// Code generated by a tool. DO NOT EDIT.\n" + reader("generated"),
        "src/ignored.js": reader("ignored"),
        "src/minified.js": "export const a = [" + "1," * 5000 + "eval(minified)]\n",
        ".github/workflows/a.js": reader("protected"),
        "src/far.js": "export function f(far) {\n  " + secret + "  step()\n" * 5 + "  return eval(far)\n}\n",
    }
    rule = EVAL | {"scope": ["src/**", ".github/**"]}
    rule["behavior"] = rule["behavior"] | {"example_violation": secret + "eval(password)"}
    ignore = (Exemption("*", "src/ignored.js"),)
    run = heal([rule], files, ignore=ignore, **model.replies(swapping("eval(", "((")).settings)

    assert model.codes == ["return eval(far)"] * 2
    assert not any("hunter2" in each.prompt or "***" in each.prompt for each in model.requests)
    assert [r.file for r in run.results if "not-sent" in codes(r)] == [
        "src/generated.js",
        "src/minified.js",
        "src/near.js",
    ]


def test_the_prompt_shows_the_rule_the_imports_and_three_accepted_fixes(heal, repo, model):
    rule = EVAL | {"behavior": EVAL["behavior"] | {"example_compliant": "JSON.parse(body)"}}
    heal([rule], readers(5), apply_suggestions=True, **model.replies(PARSE).settings)
    text = "import { log } from './log'\nconst unsent = 1\nexport const a = vm.eval()\n"

    heal(files={"src/new.js": text}, **model.replies("DECLINE").settings)

    prompt = model.requests[-1].prompt
    for part in ("SEC-004: No eval", "Strings are never run", "JSON.parse(body)", "import { log } from './log'"):
        assert part in prompt
    assert (prompt.count("This team accepted"), "unsent" in prompt) == (3, False)
    assert prompt.endswith("```js\nexport const a = vm.eval()\n```")


def test_a_linters_finding_is_proven_by_the_linter(heal, model):
    body = "def f{0}(row):\n    try:\n        return row['{0}']\n    except:\n        return None\n"
    files = {"ruff.toml": "lint.select = ['E722']\n"} | {f"m{n}.py": body.format(n) for n in range(4)}
    model.replies(swapping("None", "0"), swapping("except:", "except Exception:"))

    run = heal(files=files, linters=(Linter("ruff"),), **model.settings)

    assert [r.after.decode() for r in run.results] == [body.format(n).replace("t:", "t Exception:") for n in range(4)]
    assert "still breaks" in model.requests[1].prompt
    assert len(model.requests) <= 3
