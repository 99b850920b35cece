"""From a template and a file to edits: the entry to every strategy."""

from collections.abc import Callable, Sequence
from itertools import pairwise

from healbot.fixes.attribute import add_attributes
from healbot.fixes.edits import Edit, Lines, in_order
from healbot.fixes.imports import add_imports, complete
from healbot.fixes.inference import infer_pieces
from healbot.fixes.leftovers import drop_unused
from healbot.fixes.moves import follow_recipe
from healbot.fixes.plan import Plan, UnsafeError
from healbot.fixes.remove import remove_matches
from healbot.fixes.replace import replace_text, replace_unparsed
from healbot.fixes.rewrite import rewrite_matches
from healbot.fixes.shape import settle
from healbot.fixes.source import Source, is_comment, parse
from healbot.fixes.syntax import language_named, language_of
from healbot.fixes.target import Proposal, Target
from healbot.fixes.template import Template
from healbot.fixes.wrap import wrap_matches


def propose(template: Template, target: Target) -> Proposal:
    """One pass over the target's violations. Raises HintError for a template that cannot be followed."""
    language, meant = language_of(target.path), language_named(template.language or "")
    if meant and (language is None or language.family != meant.family):
        return Proposal(declined=(f"The fix is for {meant.name} files.",))
    if language is None and template.replace is not None and not (template.import_lines or template.recipe):
        plan = Plan(Lines(target.text))
        replace_unparsed(template, target, plan)
        plan.drop_overlaps()
        return _proposal(plan, template, [change.edit for change in plan.changes])
    return _planned(
        target, template, lambda source, plan: _STRATEGIES[template.strategy](source, template, target, plan)
    )


def infer(target: Target) -> Proposal:
    """Add the piece that a required pattern asks for, as the rule's compliant example has it."""
    return _planned(target, Template("inference"), lambda source, plan: infer_pieces(source, target, plan))


def _replace_with(source: Source, template: Template, target: Target, plan: Plan) -> None:
    if template.match is not None:
        rewrite_matches(source, template, target, plan)
    elif recipe := template.recipe:
        follow_recipe(source, recipe, target, plan)
    else:
        replace_text(source, template, target, plan)


def _add_import(source: Source, template: Template, target: Target, plan: Plan) -> None:
    plan.summary = "add an import"


_STRATEGIES = {
    "add_import": _add_import,
    "replace_with": _replace_with,
    "remove_pattern": remove_matches,
    "wrap_with": wrap_matches,
    "add_attribute": add_attributes,
}


def _planned(target: Target, template: Template, strategy: Callable[[Source, Plan], None]) -> Proposal:
    language = language_of(target.path)
    if language is None:
        return Proposal(declined=("healbot has no grammar for this kind of file, so it can only replace plain text.",))
    source = parse(language, target.text)
    plan = Plan(source.lines)
    if source.errors:
        return Proposal(declined=(plan.sentence(source.errors[0].start_byte, "the file does not parse"),))
    strategy(source, plan)
    plan.drop_overlaps()
    edits = settle(source, plan)
    try:
        edits = _with_imports(source, target.path, template, plan, edits)
    except UnsafeError as error:
        return Proposal(declined=(f"{str(error)[0].upper()}{str(error)[1:]}.", *plan.declined))
    return _proposal(plan, template, edits)


def _with_imports(source: Source, path: str, template: Template, plan: Plan, edits: list[Edit]) -> list[Edit]:
    language = source.language
    uses = [edit for edit in edits if not is_comment(source.at(edit.start)) or edit.start == edit.end]
    if not uses and template.strategy != "add_import":
        return edits
    lines = [language.rebase(line, template.import_from or path, path) for line in template.import_lines]
    added = add_imports(
        source, path, [complete(language, line) for line in dict.fromkeys((*lines, *plan.imports.values()))], uses
    )
    if not edits and not added:
        raise UnsafeError("the import is already there")
    dropped = drop_unused(source, edits, template.drop_imports, added)
    together = in_order([*added, *edits, *dropped])
    if any(first.end > second.start for first, second in pairwise(together)):
        raise UnsafeError("the fix rewrites the very lines where its import would go")
    return together


def _proposal(plan: Plan, template: Template, edits: Sequence[Edit]) -> Proposal:
    doubts = (plan.sentence(change.edit.start, change.review) for change in plan.changes if change.review)
    review = next(doubts, "The hint asks for a review." if template.review else None)
    declined = tuple(dict.fromkeys(plan.declined)) or (() if edits else ("The fix finds no place to change.",))
    return Proposal(tuple(edits), plan.summary, review if edits else None, declined, tuple(plan.broken))
