"""What holds for any file: only the edit's bytes change, and a second run changes nothing."""

import ast
import random

from hypothesis import given, settings
from hypothesis import strategies as st

from tests.fixes.harness import rule_of, run

RULES = [
    rule_of({"forbid": r"/\bold\(/", "fix": {"strategy": "replace_with", "find": "old", "replace": "fresh"}}, "R-1"),
    rule_of({"forbid": r"/trace\(/", "fix": {"strategy": "remove_pattern"}}, "R-2"),
    rule_of({"forbid": r"/sum\(/", "fix": {"strategy": "replace_with", "match": "sum($A, $B)", "rewrite": "$A + $B"}}),
]
# The top and bottom of a file, and what ends a statement.
FRAMES = {
    "js": ("function f() {\n", "}\n", ""),
    "tsx": ("const f = <T,>(a: T) => {\n", "}\n", ";"),
    "py": ("def f():\n", "", ""),
    "go": ("package a\n\nfunc f() {\n", "}\n", ""),
    "rs": ("fn f() {\n", "}\n", ";"),
    "java": ("class A { void f() {\n", "} }\n", ";"),
}
# A statement, and what healing makes of it.
STATEMENTS = [
    ("keep({})", "keep({})"),
    ("old({})", "fresh({})"),
    ("keep({}, old(old(1)))", "keep({}, fresh(fresh(1)))"),
    ("keep({}, sum(a, b) * 2)", "keep({}, (a + b) * 2)"),
    ("keep(sum(\n{},\n1))", "keep({} + 1)"),
    ("trace({})", None),
]
UNFIXABLE = ["keep(trace(1))", "keep(sum(1))"]

texts = st.text("ab é日😀\u00a0(;'#/", max_size=6).map(lambda text: f'"{text}"')


@st.composite
def files(draw):
    """A path, a text and the text that it must become."""
    extension = draw(st.sampled_from(sorted(FRAMES)))
    top, bottom, end = FRAMES[extension]
    indent, newline = draw(st.sampled_from(["  ", "    ", "\t"])), draw(st.sampled_from(["\n", "\r\n"]))
    bom, has_final = "\ufeff" * draw(st.booleans()), draw(st.booleans())
    chosen = [(STATEMENTS[0], '""'), *draw(st.lists(st.tuples(st.sampled_from(STATEMENTS), texts), max_size=6))]
    chosen = draw(st.permutations(chosen))

    def text(side):
        body = "".join(f"{indent}{pair[side].format(value)}{end}\n" for pair, value in chosen if pair[side])
        whole = top + body + bottom
        return bom + (whole if has_final else whole[:-1]).replace("\n", newline)

    return f"src/a.{extension}", text(0), text(1)


@given(files())
def test_only_the_edits_change_and_only_once(file):
    path, before, after = file

    assert run(RULES, {path: before})[1] == {path: after}
    assert run(RULES, {path: after})[0].results == ()


@given(files(), st.sampled_from(UNFIXABLE))
@settings(max_examples=30)
def test_a_file_with_one_place_that_cannot_be_fixed_stays_as_it_was(file, statement):
    path, before, _ = file
    before = before.replace('keep("")', statement, 1)
    [rule] = [rule for rule in RULES if rule["id"] == ("R-2" if "trace" in statement else "RULE-001")]
    done, healed = run([rule], {path: before})

    assert ([result.outcome for result in done.results], healed) == (["escalated"], {path: before})
    assert ("value-used" if "trace" in statement else "no-match") in [each.code for each in done.results[0].diagnostics]


def expression(draw, depth):
    if depth == 0:
        return draw.choice("ab1")
    forms = ["sum({}, {})", "sum({}, {})", "{} * {}", "{} - {}", "{} ** {}", "-{}", "({} < {})", "({} or {})"]
    forms += ["sum({} if {} else c, lambda: 1)", "sum(not {}, {} in c)", "sum({}, {}).real", "f({})[{}]"]
    return draw.choice(forms).format(*(expression(draw, draw.randrange(depth)) for _ in range(2)))


class Summed(ast.NodeTransformer):
    def visit_Call(self, node):
        self.generic_visit(node)
        return ast.BinOp(node.args[0], ast.Add(), node.args[1]) if getattr(node.func, "id", "") == "sum" else node


def test_a_rewrite_gives_the_tree_that_python_itself_would():
    draw = random.Random(1)
    lines = [f"x = {expression(draw, 4)}" for _ in range(200)]
    _, healed = run(RULES[2:], {"src/a.py": "\n".join(lines)})

    for before, after in zip(lines, healed["src/a.py"].split("\n"), strict=True):
        assert ast.dump(ast.parse(after)) == ast.dump(Summed().visit(ast.parse(before))), (before, after)
