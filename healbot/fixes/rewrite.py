"""`replace_with` in its structural form, and recipes."""

import re
from collections.abc import Callable

from tree_sitter import Node

from healbot.fixes.edits import Edit, Span, Spans
from healbot.fixes.effects import has_effects
from healbot.fixes.matcher import Found, find_all, is_pattern
from healbot.fixes.names import names_of
from healbot.fixes.plan import Change, Plan, UnsafeError, brief
from healbot.fixes.recipes import Recipe
from healbot.fixes.snippets import Capture, Piece, fill
from healbot.fixes.source import Source, lineage, parse_snippet, span, walk
from healbot.fixes.string_parts import check_landing
from healbot.fixes.syntax import LANGUAGES
from healbot.fixes.target import Target
from healbot.fixes.template import VARIABLE, HintError, Template


def rewrite_matches(source: Source, template: Template, target: Target, plan: Plan) -> None:
    match, rewrite = template.match or "", template.rewrite or ""
    _check(source, template)
    plan.summary = f"use {brief(VARIABLE.sub(lambda found: found[0].lstrip('$').lower(), rewrite))}"
    wanted = Spans((violation.start, violation.end) for violation in target.violations)
    is_vetoed = vetoes(source, template, wanted)
    covered = []
    for found in find_all(source, match, template.selector, template.constraints):
        if (target.lacks_pattern or _touches(found, wanted)) and not is_vetoed(*span(found.node)):
            covered.append(span(found.node))
            with plan.attempt(found.node.start_byte):
                plan.changes.append(rewritten(source, found, match, rewrite))
    reached = Spans(covered)
    for violation in target.violations:
        if not target.lacks_pattern and not reached.overlap(violation.start, violation.end):
            plan.decline(violation.start, f"the code does not have the form `{brief(match)}`")


def follow_recipe(source: Source, recipe: Recipe, target: Target, plan: Plan) -> None:
    plan.summary = f"use {recipe.replace}"
    wanted = Spans((violation.start, violation.end) for violation in target.violations)
    covered: list[Span] = []
    for match, rewrite in recipe.moves:
        for pattern in (match, *(f"{owner}.{match}" for owner in recipe.owners if owner in source.words)):
            for found in filter(lambda found: _touches(found, wanted), find_all(source, pattern)):
                covered += map(span, found.literal)
                with plan.attempt(found.node.start_byte):
                    plan.changes.append(rewritten(source, found, pattern, rewrite))
    reached = Spans(covered)
    for violation in target.violations:
        if not reached.overlap(violation.start, violation.end):
            plan.decline(violation.start, f"this use of {recipe.find} cannot be moved: {recipe.caveat}")
    if plan.declined:
        plan.changes.clear()


def vetoes(source: Source, template: Template, wanted: Spans) -> Callable[[int, int], bool]:
    """Whether one of the template's `unless` patterns holds at a span."""
    found = [each for pattern in template.unless for each in find_all(source, pattern) if _touches(each, wanted)]
    literal = Spans(span(token) for each in found for token in each.literal if wanted.overlap(*span(token)))
    nodes = {each.node for each in found}
    return lambda start, end: literal.overlap(start, end) and not nodes.isdisjoint(lineage(source.covering(start, end)))


def _touches(found: Found, wanted: Spans) -> bool:
    """The rule matched what the pattern spells out, and not merely something in a variable."""
    return any(wanted.overlap(*span(token)) for token in found.literal or [found.node])


def _check(source: Source, template: Template) -> None:
    match = template.match or ""
    languages = (source.language, *(() if template.language else LANGUAGES[:-2]))
    if not any(is_pattern(language, match, template.selector) for language in languages):
        raise HintError("match", f"is not one expression or statement in {source.language.name}")
    bound = set(VARIABLE.findall(match))
    for name in VARIABLE.findall(template.rewrite or ""):
        if name not in bound or name == "$$$" or name.lstrip("$").startswith("_"):
            raise HintError("rewrite", f"uses {name}, which `match` does not capture")


def rewritten(source: Source, found: Found, match: str, rewrite: str) -> Change:
    start, end = span(found.node)
    if found.comments:
        raise UnsafeError("the rewrite would lose a comment")
    for token in filter(source.is_name, found.literal):
        names_of(source).check_not_shadowed(source.of(token), token)
    for name in set(re.findall(r"(?<![\w$.])[A-Za-z]\w*(?=[.(])", rewrite)) & source.language.global_names:
        names_of(source).check_not_shadowed(name, found.node)
    check_landing(source, found.captures, rewrite)
    code = fill(source, _pieces(source, found, rewrite), start)
    if source.text[end - 1] == ";" and code and not match.endswith(";") and not code.endswith(";"):
        end = source.trim(start, end - 1)[1]
    if code == source.text[start:end]:
        raise UnsafeError("the rewrite changes nothing")
    return Change(Edit(start, end, code), found.node, _doubt(source, found, match, rewrite))


def _pieces(source: Source, found: Found, rewrite: str) -> list[Piece]:
    for name, (start, end) in found.captures.items():
        if start == end and name.startswith("$$$"):
            empty = re.escape(name) + r"(?!\w)"
            rewrite = re.sub(rf",\s*{empty}|{empty}(?:\s*,\s*)?", "", rewrite)
        elif not name.startswith("$$$") and source.covering(start, end).type in source.language.spreads:
            raise UnsafeError(f"{name} is a spread here, which may stand for any number of values")
    parts = re.split(f"({VARIABLE.pattern})", rewrite)
    return [Capture(*found.captures[part]) if index % 2 else part for index, part in enumerate(parts)]


def _doubt(source: Source, found: Found, match: str, rewrite: str) -> str | None:
    """Why the rewrite might not do what the old code did, with these captures."""
    old, new = VARIABLE.findall(match), VARIABLE.findall(rewrite)
    nodes = {name: _nodes(source, *found.captures[name]) for name in old if name in found.captures}
    for name in nodes:
        if any(_is_optional(node) for node in nodes[name]) and _chain(match, name) != _chain(rewrite, name):
            return "an optional chain would skip a different part of the expression"
    active = {name for name in nodes if any(has_effects(source, node) for node in nodes[name])}
    if any(old.count(name) != new.count(name) for name in active):
        return "code that may have effects would run a different number of times"
    if [name for name in old if name in active] != [name for name in new if name in active]:
        return "code that may have effects would run in another order"
    if any(_is_lazy(source, match, name) != _is_lazy(source, rewrite, name) for name in active):
        return "code that may have effects would run under another condition"
    return None


def _nodes(source: Source, start: int, end: int) -> list[Node]:
    holder = source.covering(start, end)
    if start == end or span(holder) == (start, end):
        return [holder] * (start < end)
    return [child for child in holder.children if start <= child.start_byte < end]


def _is_optional(node: Node) -> bool:
    links = walk(node, lambda each: each.start_byte == node.start_byte and each.type != "parenthesized_expression")
    return any(each.type in ("optional_chain", "?.") for each in links)


def _chain(template: str, name: str) -> str:
    """What a variable's `?.` would skip: nothing, the whole template, or a part of it."""
    if not re.search(re.escape(name) + r"[.(\[]", template):
        return "nothing"
    outline = re.sub(r"\([^()]*\)|\[[^][]*\]", "", template)
    return "all" if re.fullmatch(re.escape(name) + r"[\w.$]*", outline) else template


def _is_lazy(source: Source, template: str, name: str) -> bool:
    """The variable stands where it may be skipped: behind `&&`, in a branch or in a function."""
    parsed = parse_snippet(source.language, template.replace("$", "V"))
    if parsed is None:
        return False
    snippet, offset = parsed[0], parsed[1] + template.find(name)
    for node in lineage(snippet.at(offset)):
        if node.start_byte < parsed[1]:
            break
        kinds = {node.type, *(child.type for child in node.children if not child.is_named)}
        branches = kinds & source.language.lazy and node.named_children[0].end_byte <= offset
        if branches or node.type in source.language.functions:
            return True
    return False
