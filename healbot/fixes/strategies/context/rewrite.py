"""Follows a `match` and `rewrite` that span statements or a header, or have `at`, `inside`, `around` or `types`."""

from collections.abc import Iterator

from healbot.errors import HintError
from healbot.fixes.codegen.interpolate import fill
from healbot.fixes.context_keys import STATEMENT
from healbot.fixes.plan import DeclinedError, Plan, SiteEdit, brief
from healbot.fixes.strategies.context.around import with_code_around
from healbot.fixes.strategies.context.headers import (
    Enclosing,
    captures_of,
    enclosing_header,
    filled,
    header_site,
)
from healbot.fixes.strategies.context.own_names import check_own_names
from healbot.fixes.strategies.context.statements import Match, are_patterns, find_runs, split_statements
from healbot.fixes.strategies.rewrite import pieces_of, rewritten, summary_of, touches, vetoes
from healbot.fixes.target import Target
from healbot.fixes.template import Rewrite
from healbot.model import Query, Violation
from healbot.syntax.edits import Edit, Spans
from healbot.syntax.languages.language import Language
from healbot.syntax.parts.headers import headers_around, is_header, match_header
from healbot.syntax.parts.shown_types import is_among, shown_type
from healbot.syntax.pattern import Found
from healbot.syntax.query import fault, find_query, rewrite_for
from healbot.syntax.registry import LANGUAGES
from healbot.syntax.tree import ParsedFile, span
from healbot.syntax.variables import VARIABLE, named_variables


def needs_context(template: Rewrite, language: Language) -> bool:
    match = template.match
    if not isinstance(match, str):
        return False
    has_keys = template.at or template.inside or template.around or template.types
    is_code = language.kinds.functions and not template.selector
    return bool(has_keys or (is_code and (is_header(match) or _is_run(language, match))))


def rewrite_in_context(source: ParsedFile, template: Rewrite, target: Target, plan: Plan) -> None:
    match, covered = str(template.match), []
    _check(source.language, template)
    plan.summary = summary_of(match, (template.around or template.rewrite).replace(STATEMENT, "..."))
    is_vetoed = vetoes(source, template, target.matched)
    for each in _matches(source, template, target):
        if _is_meant(source, each, template, target) and not is_vetoed(*each.span):
            covered.append(each.span)
            with plan.attempt(each.span[0]):
                plan.changes.append(_site(source, each, template, target))
    reached = Spans(covered)
    for violation in () if target.lacks_pattern else target.violations:
        if not reached.overlap(violation.start, violation.end):
            plan.decline("no-match", violation.start, f"the code does not have the form `{brief(match)}`")


def _is_run(language: Language, match: str) -> bool:
    return "\n" in match and len(split_statements(language, match)) > 1


def _check(language: Language, template: Rewrite) -> None:
    match = str(template.match)
    known = {*named_variables(match), *named_variables(template.inside or "")}
    used = named_variables(template.rewrite) if is_header(match) else VARIABLE.findall(template.rewrite)
    if unknown := [name for name in used if name not in known]:
        raise HintError("rewrite", f"uses {unknown[0]}, which `match` does not capture")
    if template.around and (is_header(match) or _is_run(language, match)):
        raise HintError("around", "needs a `match` of one expression")
    languages = [language, *(each for each in LANGUAGES if each.kinds.calls and not template.language)]
    if _is_run(language, match) and not is_header(match):
        if not any(are_patterns(each, split_statements(each, match)) for each in languages):
            raise HintError("match", f"is not a list of statements in {language.name}, each starting on a new line")
    elif not is_header(match) and all(fault(each, _query(template)) for each in languages):
        raise HintError("match", f"is refused by ast-grep: {fault(language, _query(template))}")


def _query(template: Rewrite) -> Query:
    return Query(str(template.match), template.selector, template.constraints)


def _matches(source: ParsedFile, template: Rewrite, target: Target) -> Iterator[Match]:
    match = str(template.match)
    if is_header(match):
        yield from {each.span: each for v in target.violations for each in _header_at(source, match, v)}.values()
    elif _is_run(source.language, match):
        yield from find_runs(source, split_statements(source.language, match), template)
    elif match == template.at and not template.constraints:  # every node would match, and only these are meant
        for violation in target.violations:
            for node in source.exactly(*source.trim(violation.start, violation.end))[:1]:
                yield Match(Found(node, {match: span(node)}, [], [], match), span(node))
    else:
        found = (each for each in find_query(source, _query(template)) if each.is_exact)
        yield from (Match(each, span(each.node)) for each in found)


def _header_at(source: ParsedFile, match: str, violation: Violation) -> Iterator[Match]:
    start = source.trim(violation.start, len(source.text))[0]
    for holder, header in headers_around(source, source.at(start)):
        if start < header[-1].end_byte and (matched := match_header(source, header, match)):
            places = (source.root.descendant_for_byte_range(*each.code) for each in matched if not each.variable)
            found = Found(holder, captures_of(matched), list(filter(None, places)), [], match)
            yield Match(found, (header[0].start_byte, header[-1].end_byte))
            return


def _is_meant(source: ParsedFile, match: Match, template: Rewrite, target: Target) -> bool:
    """With `at`, a violation must be just the code that this variable holds, at any of its places."""
    if template.at is None:
        return target.lacks_pattern or touches(match.found, target.matched)
    if not target.matched.overlap(*match.span):
        return False
    captures = match.found.captures
    for violation in target.violations:
        start, end = source.trim(violation.start, violation.end)
        is_nested = any(a <= start <= end <= b and (a, b) != (start, end) for a, b in captures.values())
        is_inside = match.span[0] <= start and end <= match.span[1] and not is_nested
        if is_inside and source.text[start:end] == source.text[slice(*captures[template.at])]:
            return True
    return False


def _site(source: ParsedFile, match: Match, template: Rewrite, target: Target) -> SiteEdit:
    found, pattern = match.found, str(template.match)
    review = _unconfirmed_type(source, found, template, target)
    enclosing = enclosing_header(source, template, found.node) if template.inside else Enclosing({})
    shared = enclosing.values.keys() & found.captures.keys()
    if any(source.text[slice(*found.captures[name])] != enclosing.values[name] for name in shared):
        raise DeclinedError("no-match", f"the code is not inside `{brief(template.inside or '')}`")
    rewrite = rewrite_for(source, found, filled(template.rewrite, enclosing.values))
    if rewrite is None:
        raise DeclinedError("unfit-capture", "the rewrite cannot keep this string's quotes")
    if template.around or _is_run(source.language, pattern):
        place = span(source.statement(found.node)) if template.around else match.span
        check_own_names(source, template, place)
    if is_header(pattern):
        site = header_site(source, found.node, pattern, rewrite)
    elif _is_run(source.language, pattern):
        site = SiteEdit(_run_edit(source, match, rewrite))
    elif template.around:
        start = match.span[0]
        inner = Edit(start, source.code_span(found.node)[1], fill(source, pieces_of(source, found, rewrite), start))
        site = with_code_around(source, found, inner, filled(template.around, enclosing.values))
    else:
        site = rewritten(source, found, found.pattern, rewrite)
    site.extra, site.review = enclosing.edits, review
    return site


def _run_edit(source: ParsedFile, match: Match, rewrite: str) -> Edit:
    start, end = match.span
    code = fill(source, pieces_of(source, match.found, rewrite), start)
    keeps_semicolon = source.text[end - 1] == ";" and not code.endswith((";", "}"))
    return Edit(start, end - keeps_semicolon, code)


def _unconfirmed_type(source: ParsedFile, found: Found, template: Rewrite, target: Target) -> str | None:
    """Why the fix needs a review. It is declined unless `verify-command` can judge what the code does not show."""
    for name, types in template.types.items():
        node = source.covering(*found.captures[f"${name.lstrip('$')}"])
        if not is_among(shown_type(source, node), types):
            why = f"the code does not show that `{brief(source.of(node))}` has the type that the fix needs"
            if not target.is_verified:
                raise DeclinedError("unconfirmed-type", f"{why}; a `verify-command` that checks types could tell")
            return why
    return None
