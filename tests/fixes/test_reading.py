"""Components, and languages that have a grammar alone, through the heal loop."""

import pytest

from tests.fixes.harness import run

IMPORT = "import { log } from '@/log'"
TO_LOG = {"rewrite": "log.error($$$A)", "import_line": IMPORT}
RENAME = {"strategy": "replace_with", "find": "oldName", "replace": "newName"}


def healed(path, text, pattern, fix):
    """The outcome, and the new text or else each diagnostic's code and message."""
    rule = {"id": "R", "scope": ["src/**"], "forbidden_patterns": [pattern], "auto_fix": fix}
    results = run([rule], {f"src/{path}": text})[0].results
    if not results:
        return None
    [result] = results
    told = " ".join(f"{each.code}: {each.message}" for each in result.diagnostics)
    return result.outcome, told if result.after is None else result.after.decode()


@pytest.mark.parametrize("newline", ["\n", "\r\n"])
@pytest.mark.parametrize(
    ("path", "marked"),
    [
        ("A.vue", "<template>\n  <p>console.error(1)</p>\n</template>\n\n<script>\nIMPORT\nCALL(1)\n</script>\n"),
        (
            "A.vue",
            "<script lang='ts'>\nimport a from 'a'\nexport default a\n</script>\n<script setup lang=ts>\n"
            "IMPORT\nCALL(<T>a)\n</script>\n",
        ),
        (
            "A.vue",
            '<script setup lang="tsx" generic="T extends A<B>">\nimport a from \'a\'\n'
            "IMPORT\n\nCALL(<p>{a as T}</p>)\n</script>",
        ),
        (
            "A.vue",
            "<!-- <script>\nconsole.error(1)\n</script> -->\n<script>\n// @ts-check\n"
            "IMPORT\nCALL(<p />) // why</script>\n",
        ),
        ("A.vue", "<docs>\n<script>\nconsole.error(1)\n</script>\n</docs>\n<script>\nIMPORT\nCALL('é')\n</script>\n"),
        (
            "A.svelte",
            "<script module>\n\timport a from 'a'\n</script>\n\n<script>\n\tIMPORT\n\t$: CALL(a)\n</script>\n{a < 1}\n",
        ),
        (
            "A.svelte",
            "<svelte:head><script>console.error(1)</script></svelte:head>\n<script>\n  IMPORT\n  CALL(1)\n</script>\n",
        ),
    ],
)
def test_only_scripts_are_code_and_the_import_goes_into_the_block_of_its_use(path, marked, newline):
    before = "".join(line for line in marked.splitlines(True) if "IMPORT" not in line).replace("CALL", "console.error")
    after = marked.replace("IMPORT", IMPORT).replace("CALL", "log.error")
    result = healed(path, before.replace("\n", newline), {"match": "console.error($$$A)"}, TO_LOG)
    assert result == ("fixed", after.replace("\n", newline))


@pytest.mark.parametrize(
    "script", ["<script>console.error(1)</script>\n", "<script>import a from 'a'; console.error(a)</script>\n<p />\n"]
)
def test_a_script_on_one_line_has_no_place_for_an_import(script):
    assert healed("A.vue", script, {"match": "console.error($$$A)"}, TO_LOG)[1].startswith("import-placement:")


@pytest.mark.parametrize(
    "text", ['<script lang="coffee">\nconsole.error(1)\n</script>\n', "<template>console.error(1)</template>\n"]
)
def test_a_component_with_no_javascript_has_no_code(text):
    assert healed("A.vue", text, {"match": "console.error($$$A)"}, TO_LOG) is None


@pytest.mark.parametrize(
    ("path", "text"),
    [
        ("A.vue", "<template>\n  <p>{{ oldName }}</p>\n</template>\n"),
        (
            "A.vue",
            "<template>{{ oldName() }}</template>\n<script setup>\nimport { oldName } from 'a'\noldName()\n</script>\n",
        ),
        ("A.vue", "<script>\nif (( a.oldName\n</script>\n"),
        ("A.svelte", "<script>\n  a.oldName()\n</script>\n<p>{a.oldName}</p>\n"),
        ("a.html", "<p <<< onclick='oldName()'>\n"),
        ("a.rb", "def (( oldName\n"),
        ("a.c", "int a = oldName();\n"),
    ],
)
def test_a_text_hint_is_applied_in_markup_and_where_there_is_a_grammar_alone(path, text):
    assert healed(path, text, "/oldName/", RENAME) == ("fixed", text.replace("oldName", "newName"))


@pytest.mark.parametrize(
    ("markup", "is_kept"), [("<old-card />", True), ("{{ OldCard }}", True), ("<!-- OldCard --><p />", False)]
)
def test_an_import_that_the_markup_uses_is_kept(markup, is_kept):
    line = "import OldCard from 'old'\n"
    text = f"<script setup>\n{line}show(OldCard)\n</script>\n<template>{markup}</template>\n"
    _, after = healed("A.vue", text, {"match": "show(OldCard)"}, {"rewrite": "show()", "drop_import": line})
    assert after == text.replace("show(OldCard)", "show()").replace(line, line * is_kept)


def test_a_declaration_that_the_markup_uses_is_not_renamed():
    text = "<script setup>\nconst oldName = 1\n</script>\n<template>{{ oldName }}</template>\n"
    outcome, why = healed("A.vue", text, "/const oldName/", RENAME)
    assert outcome == "escalated"
    assert "lost-declaration: the markup still uses `oldName`" in why


def test_a_strategy_that_needs_code_leaves_markup_alone():
    text = "<script>\nlet a\n</script>\n<p>\ndebugger\n</p>\n"
    outcome, why = healed("A.svelte", text, "/debugger/", {"strategy": "remove_pattern"})
    assert outcome == "escalated"
    assert "no-grammar: outside a component's scripts" in why


@pytest.mark.parametrize(
    ("path", "before", "after"),
    [
        ("a.rb", "x = twice(a + b)\n", "x = (a + b) * 2\n"),
        ("a.rb", "x = twice(a).abs\n", "x = (a * 2).abs\n"),
        ("a.c", "int f() { return 1 / twice(a + b); }\n", "int f() { return 1 / ((a + b) * 2); }\n"),
        ("a.kt", "val x = twice(a + b)\n", "val x = (a + b) * 2\n"),
        ("a.php", "<?php\necho twice($a . $b);\n", "<?php\necho ($a . $b) * 2;\n"),
        ("a.cs", "class A { int x = twice(twice(a)); }\n", "class A { int x = a * 2 * 2; }\n"),
    ],
)
def test_a_suggested_rewrite_keeps_its_operands_together(path, before, after):
    assert healed(path, before, {"match": "twice($A)"}, {"rewrite": "$A * 2"}) == ("suggested", after)


def test_a_rewrite_that_breaks_the_syntax_is_not_suggested():
    assert "syntax-error:" in healed("a.rb", "old(1)\n", {"match": "old($A)"}, {"rewrite": "new($A"})[1]
