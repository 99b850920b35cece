"""From a template and a file to edits: the entry to every strategy."""

from collections.abc import Callable, Sequence
from itertools import pairwise

from healbot.fixes.checks.import_cycles import check_loading
from healbot.fixes.checks.pragmas import is_generated, sliding_directive
from healbot.fixes.checks.structure import validate_and_parenthesize
from healbot.fixes.imports.add import add_imports, complete
from healbot.fixes.imports.resolve import reaching
from healbot.fixes.imports.unused import drop_unused
from healbot.fixes.plan import Plan, UnsafeError, sentence
from healbot.fixes.strategies.attribute import add_attributes
from healbot.fixes.strategies.infer.inference import infer_pieces
from healbot.fixes.strategies.recipe import follow_recipe
from healbot.fixes.strategies.remove.matches import remove_matches
from healbot.fixes.strategies.replace import replace_text, replace_unparsed
from healbot.fixes.strategies.rewrite import rewrite_matches
from healbot.fixes.strategies.wrap.calls import wrap_matches
from healbot.fixes.target import Proposal, Target
from healbot.fixes.template import Template
from healbot.syntax.edits import Edit, Lines, apply_edits, in_order
from healbot.syntax.languages.language import Language
from healbot.syntax.registry import language_named, language_of
from healbot.syntax.scopes import scopes_of
from healbot.syntax.tree import ParsedFile, is_comment, parse

_GENERATED = Proposal(declined=("The file is generated, so the fix belongs in what it is generated from.",))


def propose(template: Template, target: Target) -> Proposal:
    """One pass over the target's violations. Raises HintError for a template that cannot be followed."""
    if is_generated(target.text):
        return _GENERATED
    language, meant = language_of(target.path), language_named(template.language or "")
    if meant and (language is None or language.family != meant.family):
        return Proposal(declined=(f"The fix is for {meant.name} files.",))
    if language is None and template.replace is not None and not (template.import_lines or template.recipe):
        plan = Plan(Lines(target.text))
        replace_unparsed(template, target, plan)
        plan.drop_overlaps()
        return _proposal(plan, template, [change.edit for change in plan.changes])

    def strategy(source: ParsedFile, plan: Plan) -> None:
        _STRATEGIES[template.strategy](source, template, target, plan)

    proposal = _planned(language, target, template, strategy)
    if template.match and not proposal.edits and language and language.inner:
        inner = _planned(language.inner, target, template, strategy)
        return inner if inner.edits else proposal
    return proposal


def infer(target: Target) -> Proposal:
    """Add the piece that a required pattern asks for, as the rule's compliant example has it."""
    if is_generated(target.text):
        return _GENERATED
    language = language_of(target.path)
    return _planned(language, target, Template("inference"), lambda source, plan: infer_pieces(source, target, plan))


def _replace_with(source: ParsedFile, template: Template, target: Target, plan: Plan) -> None:
    if template.match is not None:
        rewrite_matches(source, template, target, plan)
    elif recipe := template.recipe:
        follow_recipe(source, recipe, target, plan)
    else:
        replace_text(source, template, target, plan)


def _add_import(source: ParsedFile, template: Template, target: Target, plan: Plan) -> None:
    plan.summary = "add an import"


_STRATEGIES = {
    "add_import": _add_import,
    "replace_with": _replace_with,
    "remove_pattern": remove_matches,
    "wrap_with": wrap_matches,
    "add_attribute": add_attributes,
}


def _planned(
    language: Language | None, target: Target, template: Template, strategy: Callable[[ParsedFile, Plan], None]
) -> Proposal:
    if language is None:
        return Proposal(declined=("healbot has no grammar for this kind of file, so it can only replace plain text.",))
    source = parse(language, target.text)
    plan = Plan(source.lines)
    if source.errors:
        return Proposal(declined=(plan.sentence(source.errors[0].start_byte, "the file does not parse"),))
    strategy(source, plan)
    _check_needs(source, template, plan)
    plan.drop_overlaps()
    edits = validate_and_parenthesize(source, plan)
    try:
        edits = _with_imports(source, target, template, plan, edits)
        doubt = check_loading(source, target, edits) if edits else None
    except UnsafeError as error:
        return Proposal(declined=(sentence(error), *plan.declined))
    # Gate 2 needs the first answer anyway, so a sound file is not read once more.
    is_sound = edits and language.compiler.accepts and language.compiler.accepts(apply_edits(source.text, edits))
    if not is_sound and language.compiler.misread(source.text):
        return Proposal(declined=("The file does not parse.",))
    return _proposal(plan, template, edits, doubt or _directive_doubt(source, plan))


def _directive_doubt(source: ParsedFile, plan: Plan) -> str | None:
    for change in plan.changes:
        if directive := sliding_directive(source, change.edit):
            return plan.sentence(change.edit.start, f"the `{directive}` above it would pass to other code")
    return None


def _check_needs(source: ParsedFile, template: Template, plan: Plan) -> None:
    changes, plan.changes = plan.changes, []
    for change in changes:
        place = source.at(change.edit.start)
        if name := next((name for name in template.needs if not scopes_of(source).resolve(name, place)), None):
            plan.decline(change.edit.start, f"the fix uses `{name}`, which is not defined here")
        else:
            plan.changes.append(change)


def _with_imports(source: ParsedFile, target: Target, template: Template, plan: Plan, edits: list[Edit]) -> list[Edit]:
    language = source.language
    uses = [edit for edit in edits if not is_comment(source.at(edit.start)) or edit.start == edit.end]
    if not uses and template.strategy != "add_import":
        return edits
    lines = [complete(language, line) for line in template.import_lines]
    if origin := template.import_from:
        lines = [language.imports.rebase(line, origin, target.path) for line in lines]
    else:
        lines = [reaching(language, target, line) for line in lines]
    added = add_imports(source, target.path, list(dict.fromkeys((*lines, *plan.imports.values()))), uses)
    if not edits and not added:
        raise UnsafeError("the import is already there")
    dropped = drop_unused(source, edits, template.drop_imports, added)
    together = in_order([*added, *edits, *dropped])
    if any(first.end > second.start for first, second in pairwise(together)):
        raise UnsafeError("the fix rewrites the very lines where its import would go")
    return together


def _proposal(plan: Plan, template: Template, edits: Sequence[Edit], doubt: str | None = None) -> Proposal:
    doubts = (plan.sentence(change.edit.start, change.review) for change in plan.changes if change.review)
    review = next(doubts, "The hint asks for a review." if template.review else doubt)
    declined = tuple(dict.fromkeys(plan.declined)) or (() if edits else ("The fix finds no place to change.",))
    return Proposal(tuple(edits), plan.summary, review if edits else None, declined, tuple(plan.broken))
