"""The imports that come and go with a fix."""

EQUAL = r"assert\.equal\("


def test_only_the_import_of_the_new_name_comes_along(pupil):
    after = "import { it, expect } from 'vitest'\nimport other from 'other'\nexpect(a).toBe(1)"
    taught = pupil(EQUAL).sees(("assert.equal(a, 1)", after))
    assert taught.templates[0]["add_import"] == "import { expect } from 'vitest'"


def test_an_import_that_the_file_already_had_counts_too(pupil):
    head = "from six import PY3, text_type\n"
    taught = pupil(r"\bunicode\b", "py").sees((head + "unicode(a)", head + "text_type(a)"))
    assert taught.fixes("import os\nx = unicode") == "import os\n\nfrom six import text_type\nx = text_type"


def test_a_relative_import_is_rebased(pupil):
    taught = pupil(r"console\.log\(").sees(("console.log(a)", "import { log } from './log'\nlog(a)"), path="src/a.ts")
    assert "import { log } from '../log'" in taught.fixes("console.log(b)", "src/deep/b.ts")


def test_the_old_import_goes_once_nothing_uses_it(pupil):
    def go(module, call):
        return f'package a\n\nimport "{module}"\n\nvar x = {call}'

    taught = pupil(r"\bioutil\.", "go").sees((go("io/ioutil", "ioutil.ReadAll(a)"), go("io", "io.ReadAll(a)")))
    assert taught.fixes(go("io/ioutil", "ioutil.ReadAll(b)")).split() == go("io", "io.ReadAll(b)").split()


def test_a_later_example_adds_the_import(pupil):
    taught = pupil(EQUAL).sees(("assert.equal(a, 1)", "expect(a).toBe(1)"))
    taught.sees(("assert.equal(b, 2)", "import { expect } from 'vitest'\nexpect(b).toBe(2)"))
    assert [template["add_import"] for template in taught.templates] == ["import { expect } from 'vitest'"]


def test_imports_that_disagree_need_review(pupil):
    pairs = (("assert.equal(a, 1)", f"import {{ expect }} from '{name}'\nexpect(a).toBe(1)") for name in ("x", "y"))
    assert pupil(EQUAL).sees_each(*pairs).templates[0]["review"] is True


def test_a_name_that_the_file_defines_is_used_only_where_it_is_defined(pupil):
    taught = pupil(r"console\.log\(").sees(("function f(log) { console.log(a) }", "function f(log) { log.info(a) }"))
    assert taught.fixes("x = log => console.log(b)\nconsole.log(c)") == "x = log => log.info(b)\nconsole.log(c)"
    assert taught.templates[0]["review"] is True


def test_one_member_of_a_go_standard_package_says_nothing_of_the_rest(pupil):
    before = 'package a\n\nimport "io/ioutil"\n\nvar x = ioutil.{}(a)'
    taught = pupil(r"\bioutil\.", "go").sees(
        (before.format("ReadAll"), before.replace("/ioutil", "").replace("ioutil", "io").format("ReadAll"))
    )
    assert "io.ReadAll" in taught.fixes(before.format("ReadAll"))
    assert taught.fixes(before.format("ReadFile")) == before.format("ReadFile")


def test_a_name_that_only_leaves_an_import_teaches_nothing(pupil):
    taught = pupil(r"\bold\b", "py").sees(("from a import old, b", "from a import b"))
    assert (taught.templates, taught.store.pending) == ([], {})
