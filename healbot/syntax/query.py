"""Finds the matches of a structural query: an ast-grep pattern or rule object, with its conditions."""

import json
import re
from collections import defaultdict
from collections.abc import Iterable, Iterator
from functools import lru_cache
from typing import Any, NamedTuple

from ast_grep_py import SgNode, SgRoot
from tree_sitter import Node

from healbot.model import Query
from healbot.syntax.edits import Span, Spans
from healbot.syntax.languages.language import Language
from healbot.syntax.pattern import Found, exact_match, span_of, whole_match
from healbot.syntax.queries.origins import Origins, has_origin, read_origins, words_needed
from healbot.syntax.queries.rule_object import RuleError, always_bound, prepare, rarity
from healbot.syntax.queries.spellings import Pattern, Word, refusal, requoted
from healbot.syntax.queries.values import values_of
from healbot.syntax.registry import language_named
from healbot.syntax.tree import ParsedFile, ancestors, parse, span
from healbot.syntax.variables import VARIABLE

_FEWEST_TOGETHER = 3
_NODE_COST = 1500  # testing one node costs about as much as walking the tree of so many characters


class _Compiled(NamedTuple):
    config: Any  # for ast-grep
    needs: list[frozenset[Word]]  # a file with a match holds one word of each set
    patterns: tuple[Pattern, ...]
    vetoes: tuple[Query, ...]  # the `unless` entries that are plain patterns
    kinds: frozenset[str] | None
    origins: dict[str, Origins]  # by name or variable
    values: dict[str, Any]  # by variable, a rule for ast-grep

    def can_match(self, text: str) -> bool:
        """A file that lacks one of the query's words need not be parsed."""
        return all(any(word.is_in(text) for word in words) for words in self.needs)


def fault(language: Language, query: Query) -> str | None:
    """Why the query does not compile for this language, if it does not."""
    compiled = _compile(language, query)
    return compiled if isinstance(compiled, str) else None


def variables(query: Query) -> frozenset[str]:
    """The variables that a rewrite may use."""
    names = VARIABLE.findall(json.dumps([query.match, query.constraints]))
    return frozenset(name for name in names if name != "$$$" and not name.lstrip("$").startswith("_"))


def search_together(source: ParsedFile, queries: Iterable[Query]) -> None:
    """Walks the tree once for all these queries, so that asking for each one's matches afterwards costs little."""
    live: dict[Query, _Compiled] = {}
    for query in (each for each in queries if each not in source.ast_grep_matches):
        compiled = _compile(source.language, query)
        if isinstance(compiled, str) or not compiled.can_match(source.text):
            source.ast_grep_matches[query] = []
        elif compiled.kinds is not None:
            live[query] = compiled
    if len(live) < _FEWEST_TOGETHER:
        return
    by_kind = defaultdict(list)
    for node in source.ast_grep_root.find_all(any=[compiled.config["rule"] for compiled in live.values()]):
        by_kind[node.kind()].append(node)
    for query, compiled in live.items():
        nodes = [node for kind in compiled.kinds or () for node in by_kind[kind]]
        if len(nodes) * _NODE_COST < len(source.text):  # or else a walk of its own is quicker
            tested = (node for node in nodes if node.matches(**compiled.config["rule"]))
            found = [match for node in tested if (match := node.find(compiled.config)) is not None and match == node]
            source.ast_grep_matches[query] = sorted(found, key=lambda node: (span_of(node)[0], -span_of(node)[1]))


def query_spans(source: ParsedFile, query: Query) -> list[Span]:
    """Where the query matches. Unless it has a condition that ast-grep cannot test, only ast-grep parses the file."""
    compiled = _compile(source.language, query)
    if isinstance(compiled, str):
        return []
    if query.names or query.values or compiled.vetoes or any(pattern.strings for pattern in compiled.patterns):
        spans = [span(found.node) for found in find_query(source, query)]
    else:
        spans = [span_of(match) for match in _matches(source, query, compiled)]
    spans += _inner_spans(source, query)
    return sorted({source.trim(*each) for each in spans})


def find_query(source: ParsedFile, query: Query) -> list[Found]:
    """Each match with its captures. There is none where the query does not compile, which `fault` explains."""
    compiled = _compile(source.language, query)
    if isinstance(compiled, str):
        return []
    names = variables(query)
    matches = [match for match in _matches(source, query, compiled) if _has_origins(source, match, compiled)]
    read = filter(None, (_read(source, match, compiled.patterns, names) for match in matches))
    found = _with_values(source, [each for each in read if _spelt_names_fit(source, each, compiled)], compiled)
    vetoes = [veto for shape in compiled.vetoes for veto in find_query(source, shape) if veto.is_exact] if found else []
    spelt = {veto.node: Spans(map(span, veto.literal)) for veto in vetoes}
    return [each for each in found if not spelt or not _is_vetoed(each, spelt)]


def rewrite_for(source: ParsedFile, found: Found, rewrite: str) -> str | None:
    """Parts of a string must land between the same quotes as they came from. None if the rewrite cannot follow."""
    if not found.is_requoted:
        return rewrite
    if "`" in rewrite or not requoted(source.language, (requoted(source.language, found.pattern) or "") + rewrite):
        return None
    return requoted(source.language, rewrite) or rewrite


def has_unnamed_code(source: ParsedFile, found: Found, query: Query) -> bool:
    """Whether a match of a rule with no pattern holds a name or value that the query neither captures nor mentions."""
    if found.is_written:
        return False
    regexes = [text for key, text in query.texts if key == "regex"]
    if any(_has_match(rf"\A(?:{regex})\z", source.of(found.node)) for regex in regexes):
        return False
    texts = (source.of(token) for token in found.literal if token.is_named and re.search(r"\w", source.of(token)))
    return any(text not in query.words and not any(_has_match(regex, text) for regex in regexes) for text in texts)


def _has_match(regex: str, text: str) -> bool:
    """By ast-grep's own regex engine, for which the rule was written. To the HTML grammar, any code is text."""
    return SgRoot(text, "html").root().matches(regex=regex)


@lru_cache(maxsize=4096)
def _compile(language: Language, query: Query) -> _Compiled | str:
    meant = language_named(query.language or "")
    if meant and meant.family != language.family:
        return f"it is for {meant.name}"
    objects = [{"not": each} for each in query.unless if not isinstance(each, str)]
    vetoes = tuple(Query(each) for each in query.unless if isinstance(each, str))
    try:
        match = prepare(language, query.match, query.selector)
        rules = [match.rule, *(prepare(language, each).rule for each in objects)]
        constraints = {
            name.lstrip("$"): prepare(language, each, is_own=False) for name, each in query.constraints.items()
        }
        values = {
            f"${name.lstrip('$')}": prepare(language, each, is_own=False).rule for name, each in query.values.items()
        }
        others = [prepare(language, each).rule for each in (*(veto.match for veto in vetoes), *query.unless_file_has)]
    except RuleError as error:
        return str(error)
    config = {"rule": {"all": rules}, "constraints": {name: each.rule for name, each in constraints.items()}}
    if cause := match.lacks or refusal(language, config):
        return cause
    if cause := next(filter(None, (refusal(language, {"rule": each}) for each in (*values.values(), *others))), None):
        return cause
    origins = {name: read_origins(written) for name, written in query.names.items()}
    # A condition on a variable says something about the file only if every match has that variable.
    bound = frozenset() if query.selector else always_bound(query.match)
    needs = match.needs.union(*(each.needs for name, each in constraints.items() if f"${name}" in bound))
    needs |= {words for name in bound & origins.keys() for words in words_needed(origins[name])}
    return _Compiled(
        config, sorted(needs, key=rarity, reverse=True), match.patterns, vetoes, match.kinds, origins, values
    )


def _matches(source: ParsedFile, query: Query, compiled: _Compiled) -> list[SgNode]:
    if query not in source.ast_grep_matches:
        can_match = compiled.can_match(source.text)
        source.ast_grep_matches[query] = source.ast_grep_root.find_all(compiled.config) if can_match else []
    found = source.ast_grep_matches[query]
    return [] if found and any(query_spans(source, Query(each)) for each in query.unless_file_has) else found


def _has_origins(source: ParsedFile, match: SgNode, compiled: _Compiled) -> bool:
    """Tests the variables under `names`. One that this match lacks may belong to another branch of the rule."""
    captures = (
        (match.get_match(name[1:]), each) for name, each in compiled.origins.items() if VARIABLE.fullmatch(name)
    )
    return all(node is None or has_origin(source, source.covering(*span_of(node)), each) for node, each in captures)


def _spelt_names_fit(source: ParsedFile, found: Found, compiled: _Compiled) -> bool:
    """Tests the names under `names` that the pattern spells out."""
    captures = Spans((start, end) for start, end in found.captures.values() if start < end)
    for name, origins in compiled.origins.items():
        spelt = (node for node in source.occurrences(name, *span(found.node)) if not captures.overlap(*span(node)))
        if (node := next(spelt, None)) and not has_origin(source, node, origins, name):
            return False
    return True


def _with_values(source: ParsedFile, found: list[Found], compiled: _Compiled) -> list[Found]:
    """The matches in which every value of each variable under `values` meets its rule."""
    for name, rule in compiled.values.items():
        if any(name in each.captures for each in found):
            fitting = {span_of(node) for node in source.ast_grep_root.find_all(**rule)}
            found = [
                each
                for each in found
                if name not in each.captures
                or all(span(end) in fitting for end in values_of(source).ends(source.covering(*each.captures[name])))
            ]
    return found


def _read(source: ParsedFile, match: SgNode, patterns: tuple[Pattern, ...], names: frozenset[str]) -> Found | None:
    """None where a pattern with variables inside a string matched some other string."""
    fitting = [pattern for pattern in patterns if match.matches(**pattern.rule)]
    if exact := next(filter(None, (exact_match(source, match, pattern, names) for pattern in fitting)), None):
        return exact
    if fitting and all(pattern.strings for pattern in fitting):
        return None
    whole = whole_match(source, match, names)
    return whole._replace(is_exact=False, pattern=fitting[0].text) if fitting else whole


def _is_vetoed(found: Found, spelt: dict[Node, Spans]) -> bool:
    """An `unless` pattern matches this code, or code around it whose spelt-out part reaches into it."""
    return found.node in spelt or any(
        node in spelt and spelt[node].overlap(*span(found.node)) for node in ancestors(found.node)
    )


def _inner_spans(source: ParsedFile, query: Query) -> Iterator[Span]:
    """The matches that only a second reading of the file shows, such as those in the arguments of a Rust macro."""
    inner = source.language.inner
    if inner and re.search(inner.hidden, source.text):
        for found in find_query(parse(inner, source.text), query):
            around = ancestors(source.at(found.node.start_byte))
            if found.is_exact and any(node.type in source.kinds.token_lists for node in around):
                yield span(found.node)
