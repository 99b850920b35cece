"""`replace_with` in its structural form."""

import json
import re
from collections import defaultdict
from collections.abc import Callable
from dataclasses import replace

from healbot.errors import HintError
from healbot.fixes.codegen.carried import with_carried_layout
from healbot.fixes.codegen.interpolate import Capture, Piece, fill
from healbot.fixes.codegen.landing import bare_in_slots, check_landing, with_free_quotes
from healbot.fixes.codegen.layout import without_item
from healbot.fixes.codegen.line_breaks import with_line_breaks
from healbot.fixes.plan import DeclinedError, Plan, SiteEdit, brief
from healbot.fixes.strategies.string_forms import other_string_forms, with_string_form
from healbot.fixes.target import Target
from healbot.fixes.template import Rewrite, Template
from healbot.model import Query, Rule, Violation
from healbot.syntax.edits import Edit, Span, Spans
from healbot.syntax.parts.roles import has_field
from healbot.syntax.pattern import Found, find_all, is_pattern
from healbot.syntax.query import fault, find_query, has_unnamed_code, rewrite_for
from healbot.syntax.registry import LANGUAGES
from healbot.syntax.tree import ParsedFile, ancestors, items, span
from healbot.syntax.variables import VARIABLE


def rewrite_matches(source: ParsedFile, template: Rewrite, target: Target, plan: Plan) -> None:
    queries = _queries(template, target)
    _check(source, template, target.rule, [query for query, _ in queries])
    is_vetoed = vetoes(source, template, target.matched)
    for query, violations in queries:
        wanted, covered = Spans((each.start, each.end) for each in violations), []
        own = {(each.start, each.end) for each in violations} if template.match is None else None
        for found in find_query(source, query):
            is_meant = touches(found, wanted) if own is None else source.trim(*span(found.node)) in own
            rewrite = rewrite_for(source, found, template.rewrite) if is_meant or target.lacks_pattern else None
            if rewrite is not None and _fits(found, rewrite) and not is_vetoed(*span(found.node)):
                covered.append(span(found.node))
                plan.summary = summary_of(found.pattern if found.is_written else "", template.rewrite)
                with plan.attempt(found.node.start_byte):
                    change = rewritten(source, found, found.pattern, rewrite)
                    if has_unnamed_code(source, found, query):
                        change.review = "the rewrite drops code that the rule neither captures nor spells out"
                    plan.changes.append(change)
        is_plain = isinstance(template.match, str) and not (template.selector or template.constraints)
        for found in other_string_forms(source, str(template.match), template.rewrite) if is_plain else ():
            if touches(found, wanted) and not is_vetoed(*span(found.node)):
                covered.append(span(found.node))
                plan.summary = summary_of(found.pattern, template.rewrite)
                with plan.attempt(found.node.start_byte):
                    plan.changes.append(with_string_form(source, found, template.rewrite, target.tree))
        reached = Spans(covered)
        form = (
            f"the form `{brief(template.match)}`" if isinstance(template.match, str) else "the form that the fix needs"
        )
        for violation in () if target.lacks_pattern else violations:
            if not reached.overlap(violation.start, violation.end):
                plan.decline("no-match", violation.start, f"the code does not have {form}")


def _queries(template: Rewrite, target: Target) -> list[tuple[Query, list[Violation]]]:
    """What to look for at which violations: the hint's own `match`, or else the pattern that each one violates."""
    if template.match is not None:
        return [(Query(template.match, template.selector, template.constraints), list(target.violations))]
    queries = defaultdict(list)
    for violation in target.violations:
        if query := violation.pattern and violation.pattern.query:
            both = {
                name: {"all": [query.constraints[name], rule]} if name in query.constraints else rule
                for name, rule in template.constraints.items()
            }
            queries[replace(query, constraints={**query.constraints, **both})].append(violation)
    return list(queries.items())


def _fits(found: Found, rewrite: str) -> bool:
    """A rule's patterns may capture different variables, so a rewrite may fit only some of them."""
    return found.is_exact and all(name in found.captures for name in VARIABLE.findall(rewrite))


def summary_of(match: str, rewrite: str) -> str:
    is_removal = match and VARIABLE.fullmatch(rewrite)
    verb, code = ("remove", VARIABLE.sub("...", match)) if is_removal else ("use", rewrite)
    return f"{verb} {brief(VARIABLE.sub(lambda found: found[0].lstrip('$').lower(), code))}"


def vetoes(source: ParsedFile, template: Template, wanted: Spans) -> Callable[[int, int], bool]:
    """Whether one of the template's `unless` patterns holds at a span."""
    found = [each for pattern in template.unless for each in find_all(source, pattern) if touches(each, wanted)]
    literal = Spans(span(token) for each in found for token in each.literal if wanted.overlap(*span(token)))
    nodes = {each.node for each in found}
    return lambda start, end: (
        literal.overlap(start, end) and not nodes.isdisjoint(ancestors(source.covering(start, end)))
    )


def touches(found: Found, wanted: Spans) -> bool:
    """The rule matched what the pattern spells out, and not merely something in a variable."""
    return any(wanted.overlap(*span(token)) for token in found.literal or [found.node])


def _check(source: ParsedFile, template: Rewrite, rule: Rule, queries: list[Query]) -> None:
    match = template.match
    languages = [source.language, *(each for each in LANGUAGES if each.kinds.calls and not template.language)]
    if isinstance(match, str) and not any(is_pattern(language, match, template.selector) for language in languages):
        raise HintError("match", f"is not one expression or statement in {source.language.name}")
    for query in queries:
        if all(fault(language, query) for language in languages):
            key = "match" if fault(source.language, replace(query, constraints={})) else "constraints"
            raise HintError(key, f"is refused by ast-grep: {fault(source.language, query)}")
    written = [match, template.constraints] if match else [each.written for each in rule.forbidden if each.query]
    bound = set(VARIABLE.findall(json.dumps(written, default=str)))
    for name in VARIABLE.findall(template.rewrite):
        if name not in bound or name == "$$$" or name.lstrip("$").startswith("_"):
            raise HintError("rewrite", f"uses {name}, which `match` does not capture")


def rewritten(source: ParsedFile, found: Found, match: str, rewrite: str) -> SiteEdit:
    start, end = source.code_span(found.node)
    if any(token.parent and source.language.compiler.misparses(token.parent) for token in found.literal):
        raise DeclinedError(
            "misparsed", "healbot's grammar cannot tell where the operands of this expression begin and end"
        )
    found = found._replace(captures=bare_in_slots(source, found.captures, rewrite))
    rewrite = with_free_quotes(source, found.captures, rewrite)
    check_landing(source, found.captures, rewrite)
    code = fill(source, pieces_of(source, found, rewrite), start)
    if source.text[end - 1] == ";" and code and not match.endswith(";") and not code.endswith(";"):
        end = source.trim(start, end - 1)[1]
    if code == source.text[start:end]:
        raise DeclinedError("no-change", "the rewrite changes nothing")
    if not code and found.node.parent and found.node.parent.type in source.kinds.lists:
        return SiteEdit(without_item(source, found.node))
    return SiteEdit(Edit(start, end, code), found.node)


def pieces_of(source: ParsedFile, found: Found, rewrite: str) -> list[Piece]:
    for name, (start, end) in found.captures.items():
        if start == end and name.startswith("$$$"):
            empty = re.escape(name) + r"(?!\w)"
            rewrite = re.sub(rf",\s*{empty}|{empty}(?:\s*,\s*)?", "", rewrite)
        elif not name.startswith("$$$") and source.covering(start, end).type in source.kinds.spreads:
            raise DeclinedError("unfit-capture", f"{name} is a spread here, which may stand for any number of values")
        elif not name.startswith("$$$") and _is_misplaced_pair(source, name, (start, end), rewrite):
            raise DeclinedError("unfit-capture", f"{name} has a keyword here, and the rewrite needs a plain value")
    parts = re.split(f"({VARIABLE.pattern})", rewrite)
    pieces: list[Piece] = [
        _capture(source, found, part, parts[index - 1], parts[index + 1]) if index % 2 else part
        for index, part in enumerate(parts)
    ]
    pieces = with_carried_layout(source, pieces, source.code_span(found.node))
    return pieces if "\n" in rewrite else with_line_breaks(source, pieces, source.code_span(found.node))


def _capture(source: ParsedFile, found: Found, name: str, preceding: str, following: str) -> Capture:
    """The `$A` of `$A => b` may hold a list of parameters, which only another arrow function can take."""
    start, end = found.captures[name]
    node = source.covering(start, end)
    is_list = span(node) == (start, end) and has_field(node, "parameters") and source.text[start] == "("
    if not is_list or name.startswith("$$$") or re.match(r"\s*(=>|->|\{|:)", following):
        return Capture(start, end)
    # A declaration can take a value apart just as a parameter does.
    patterns = ("object_pattern", "array_pattern") if re.search(r"\b(const|let|var) $", preceding) else ()
    match items(node):
        case [only] if source.of(only).isidentifier() or any(n.type in patterns for n in source.exactly(*span(only))):
            return Capture(*span(only))
    raise DeclinedError("unfit-capture", f"{name} is a list of parameters here, and the rewrite needs one name")


def _is_misplaced_pair(source: ParsedFile, name: str, capture: Span, rewrite: str) -> bool:
    is_pair = any(node.type in source.kinds.pairs for node in source.exactly(*capture))
    return is_pair and not re.search(rf"[({{,]\s*{re.escape(name)}\s*[,)}}]|\s{re.escape(name)}\s*/?>", rewrite)
