"""Following a recipe: every use in the rule's scope moves, or none does."""

from collections.abc import Iterator
from functools import lru_cache

from healbot.contracts.matching import spans_in
from healbot.fixes.plan import Plan
from healbot.fixes.recipes import Recipe
from healbot.fixes.strategies.rewrite import rewritten, touches
from healbot.fixes.target import Target
from healbot.model import Rule
from healbot.repo.tree import Tree
from healbot.syntax.edits import Spans
from healbot.syntax.pattern import Found, find_all
from healbot.syntax.registry import language_of
from healbot.syntax.tree import ParsedFile, parse, span


def follow_recipe(source: ParsedFile, recipe: Recipe, target: Target, plan: Plan) -> None:
    plan.summary = f"use {recipe.replace}"
    wanted = target.matched
    moves = list(_moves(source, recipe, wanted))
    for found, match, rewrite in moves:
        with plan.attempt(found.node.start_byte):
            plan.changes.append(rewritten(source, found, match, rewrite))
    reached = Spans(span(token) for found, _, _ in moves for token in found.literal)
    unreached = [each.start for each in target.violations if not reached.overlap(each.start, each.end)]
    for start in sorted({*unreached, *_stuck(source, recipe, target.rule)}):
        plan.decline("no-match", start, f"this use of {recipe.find} cannot be moved: {recipe.caveat}")
    stuck = _stuck_files(target.tree, tuple(target.scope_paths()), recipe, target.rule)
    if other := next((path for path in stuck if path != target.path), None):
        plan.decline("moves-together", None, f"every use must move together, and one in {other} cannot")
    if plan.declined:
        plan.changes.clear()


def _moves(source: ParsedFile, recipe: Recipe, wanted: Spans) -> Iterator[tuple[Found, str, str]]:
    for match, rewrite in recipe.moves:
        for pattern in (match, *(f"{owner}.{match}" for owner in recipe.owners if owner in source.words)):
            yield from ((found, pattern, rewrite) for found in find_all(source, pattern) if touches(found, wanted))


def _stuck(source: ParsedFile, recipe: Recipe, rule: Rule) -> list[int]:
    """The uses that would stay behind, since the rule or the recipe does not match them."""
    wanted = Spans(match for pattern in rule.forbidden for match in spans_in(pattern, source))
    reached = Spans(span(token) for found, _, _ in _moves(source, recipe, wanted) for token in found.literal)
    uses = (
        start for start in source.words.get(recipe.find, ()) if not source.enclosing_string_or_comment(source.at(start))
    )
    return [start for start in uses if not reached.overlap(start, start + 1)]


@lru_cache(maxsize=2)
def _stuck_files(tree: Tree, paths: tuple[str, ...], recipe: Recipe, rule: Rule) -> list[str]:
    texts = ((path, text) for path in paths if recipe.find in (text := tree.text(path)))
    return [
        path for path, text in texts if (language := language_of(path)) and _stuck(parse(language, text), recipe, rule)
    ]
