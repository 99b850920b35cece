"""Holds every language to each capability that it claims. A new language needs a row in languages.yml."""

from pathlib import Path

import pytest
import yaml

from healbot.model import Query
from healbot.syntax.effects import has_effects
from healbot.syntax.query import fault, find_query, query_spans
from healbot.syntax.registry import GRAMMARS, grammar_of, language_of
from healbot.syntax.scopes import scopes_of
from healbot.syntax.tree import ParsedFile, parse_snippet
from tests.fixes.harness import run

TABLE = yaml.safe_load(Path(__file__).with_name("languages.yml").read_text("utf-8"))
CLAIMS = {
    "grammar": lambda language: True,
    "scopes": lambda language: bool(language.scoping.binders),
    "imports": lambda language: bool(language.imports.kinds),
    "effects": lambda language: bool(language.effects.writes),
}


def rows(capability):
    return pytest.mark.parametrize("suffix", [suffix for suffix, row in TABLE.items() if capability in row])


def parsed(suffix, text):
    source = ParsedFile(grammar_of(f"a.{suffix}"), text)
    assert not source.errors
    return source


def test_each_language_has_a_row_with_exactly_the_capabilities_that_it_claims():
    shown = {grammar_of(f"a.{suffix}"): set(row) for suffix, row in TABLE.items()}
    assert shown == {each: {name for name, claims in CLAIMS.items() if claims(each)} for each in GRAMMARS}
    extensions = [extension for language in GRAMMARS for extension in language.extensions]
    assert len(extensions) == len(set(extensions))


@rows("grammar")
def test_every_kind_that_it_names_is_in_its_grammar(suffix):
    language = grammar_of(f"a.{suffix}")
    kinds = language.kinds.strings | language.kinds.interpolations | language.kinds.expressions
    unknown = {kind for kind in kinds if fault(language, Query({"kind": kind}))}
    assert unknown <= {"jsx_text", "jsx_expression", "jsx_element", "jsx_self_closing_element"}


@rows("grammar")
def test_a_pattern_matches_code_and_not_its_copies_in_comments_and_strings(suffix):
    row = TABLE[suffix]["grammar"]
    source, query = parsed(suffix, row["code"]), Query(row["match"])
    [(start, end)] = query_spans(source, query)
    [found] = find_query(source, query)
    assert (source.text[start:end].rstrip(";"), found.is_exact) == (row["found"], True)
    copies = [at for at in range(len(source.text)) if source.text.startswith(row["found"], at)]
    assert len(copies) > 1
    assert [at for at in copies if source.is_code(at, at + len(row["found"]))] == [start]


@rows("grammar")
def test_a_syntax_error_is_seen(suffix):
    row = TABLE[suffix]["grammar"]
    if "broken" in row:  # any text is Markdown
        assert ParsedFile(grammar_of(f"a.{suffix}"), row["broken"]).errors


@rows("grammar")
def test_a_rewrite_is_applied_unless_the_language_has_a_grammar_alone(suffix):
    row, path = TABLE[suffix]["grammar"], f"src/a.{suffix}"
    rule = {"id": "R", "scope": ["src/**"], "forbidden_patterns": [{"match": row["match"]}]}
    [result] = run([rule | {"auto_fix": {"rewrite": row["rewrite"]}}], {path: row["code"]})[0].results
    assert result.outcome == ("fixed" if language_of(path) else "suggested"), result.rca
    before, _, after = row["code"].rpartition(row["found"])
    assert result.after.decode() == before + row["written"] + after


@rows("scopes")
def test_a_name_resolves_to_its_nearest_declaration(suffix):
    source = parsed(suffix, TABLE[suffix]["scopes"])
    outer, inner, inner_use, outer_use = source.occurrences("item")
    scopes = scopes_of(source)
    assert [binding.node for binding in scopes.resolve("item", inner_use)] == [inner]
    assert [binding.node for binding in scopes.resolve("item", outer_use)] == [outer]
    assert scopes.resolve("absent", outer_use) == []


@rows("imports")
def test_an_import_binds_its_name_and_can_be_written_again(suffix):
    row = TABLE[suffix]["imports"]
    source = parsed(suffix, row["code"])
    [imported] = scopes_of(source).imports
    [use] = scopes_of(source).uses(imported.name)
    assert [imported.name, imported.module] == row["binds"]
    assert [binding.imported for binding in scopes_of(source).resolve(imported.name, use)] == [imported]
    [again] = scopes_of(parse_snippet(source.language, imported.line)[0]).imports
    assert again[:3] == imported[:3]


@rows("effects")
def test_code_that_may_do_something_is_told_from_code_that_cannot(suffix):
    row = TABLE[suffix]["effects"]
    verdicts = []
    for code in (row["acts"], row["idle"]):
        source, start = parse_snippet(grammar_of(f"a.{suffix}"), code)
        verdicts.append(has_effects(source, source.covering(start, start + len(code))))
    assert verdicts == [True, False]
