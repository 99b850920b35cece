"""From a template and a file to edits: the entry to every strategy."""

from collections.abc import Callable, Mapping, Sequence
from dataclasses import replace
from itertools import pairwise

from healbot.detectors.ignores import count_ignores
from healbot.diagnostics import Applicability, Code, Diagnostic
from healbot.fixes.checks.dependencies import undeclared_packages
from healbot.fixes.checks.import_cycles import check_loading
from healbot.fixes.checks.partly_known import lost_markup_names, unchecked_meaning
from healbot.fixes.checks.pragmas import is_generated, sliding_directive
from healbot.fixes.checks.structure import validate_and_parenthesize
from healbot.fixes.fix import Fix
from healbot.fixes.imports.add import complete
from healbot.fixes.imports.resolve import reaching
from healbot.fixes.imports.update import import_edits
from healbot.fixes.plan import DeclinedError, Plan
from healbot.fixes.reading import reading_of, why_not_code
from healbot.fixes.strategies.attribute import add_attributes
from healbot.fixes.strategies.infer.inference import infer_pieces
from healbot.fixes.strategies.recipe import follow_recipe
from healbot.fixes.strategies.remove.matches import remove_matches
from healbot.fixes.strategies.replace import replace_text, replace_unparsed
from healbot.fixes.strategies.rewrite import rewrite_matches
from healbot.fixes.strategies.wrap.calls import wrap_matches
from healbot.fixes.target import Target
from healbot.fixes.template import AddAttribute, AddImport, Remove, Replace, Rewrite, Template, Wrap
from healbot.syntax.edits import Edit, Lines, Span, apply_edits, edits_between, in_order
from healbot.syntax.languages.language import Language
from healbot.syntax.registry import grammar_of, language_named, language_of, syntax_verdict
from healbot.syntax.scopes import scopes_of
from healbot.syntax.tree import ParsedFile, is_comment, parse, span

_GENERATED = "the file is generated, so the fix belongs in what it is generated from"


def propose(template: Template, target: Target) -> Fix:
    """One pass over the target's violations. Raises HintError for a template that cannot be followed."""
    if is_generated(target.text):
        return _declined(target, "generated-file", _GENERATED)
    grammar, meant = grammar_of(target.path), language_named(template.language or "")
    if meant and (grammar is None or grammar.family != meant.family):
        return _declined(target, "other-language", f"the fix is for {meant.name} files")
    language, target = reading_of(template, target)
    if language is None and (replacement := template.as_text):
        plan = Plan(target.path, Lines(target.text))
        replace_unparsed(replacement, target, plan)
        plan.drop_overlaps()
        return _fix(target, plan, template, [change.edit for change in plan.changes])

    def strategy(source: ParsedFile, plan: Plan) -> None:
        _follow(source, template, target, plan)

    fix = _planned(language, target, template, strategy)
    if isinstance(template, Rewrite) and fix.applicability == "rejected" and language and language.inner:
        inner = _planned(language.inner, target, template, strategy)
        return inner if inner.applicability != "rejected" else fix
    return fix


def infer(target: Target) -> Fix:
    """Add the piece that a required pattern asks for, as the rule's compliant example has it."""
    if is_generated(target.text):
        return _declined(target, "generated-file", _GENERATED)
    language = language_of(target.path)
    return _planned(language, target, Template(), lambda source, plan: infer_pieces(source, target, plan))


def _follow(source: ParsedFile, template: Template, target: Target, plan: Plan) -> None:
    match template:
        case Rewrite():
            rewrite_matches(source, template, target, plan)
        case Replace() if template.recipe:
            follow_recipe(source, template.recipe, target, plan)
        case Replace():
            replace_text(source, template, target, plan)
        case Remove():
            remove_matches(source, template, target, plan)
        case Wrap():
            wrap_matches(source, template, target, plan)
        case AddAttribute():
            add_attributes(source, template, target, plan)
        case AddImport():
            plan.summary = "add an import"


def _planned(
    language: Language | None, target: Target, template: Template, strategy: Callable[[ParsedFile, Plan], None]
) -> Fix:
    if language is None:
        return _declined(target, "no-grammar", why_not_code(target.path))
    source = parse(language, target.text)
    plan = Plan(target.path, source.lines)
    if source.errors:
        return _declined(target, "unparsed-file", "the file does not parse", span(source.errors[0]))
    strategy(source, plan)
    _check_needs(source, template, plan)
    plan.drop_overlaps()
    edits = validate_and_parenthesize(source, plan)
    try:
        edits = _with_imports(source, target, template, plan, edits)
        doubt = check_loading(source, target, edits) if edits else None
    except DeclinedError as error:
        return Fix(declined=(Diagnostic(error.code, "rejected", str(error), target.path), *plan.declined))
    # Gate 2 needs the first answer anyway, so a sound file is not read once more.
    is_sound = edits and language.compiler.accepts and language.compiler.accepts(apply_edits(source.text, edits))
    if not is_sound and language.compiler.misread(source.text):
        return _declined(target, "unparsed-file", "the file does not parse")
    fix = _fix(target, plan, template, edits, doubt or _directive_doubt(source, plan))
    return replace(fix, diagnostics=(*fix.diagnostics, *unchecked_meaning(target.path, source))) if edits else fix


def _directive_doubt(source: ParsedFile, plan: Plan) -> str | None:
    for change in plan.changes:
        if directive := sliding_directive(source, change.edit):
            return f"the `{directive}` above it would pass to other code"
    return None


def _check_needs(source: ParsedFile, template: Template, plan: Plan) -> None:
    changes, plan.changes = plan.changes, []
    for change in changes:
        place = source.at(change.edit.start)
        if name := next((name for name in template.needs if not scopes_of(source).resolve(name, place)), None):
            plan.decline("undefined-name", change.edit.start, f"the fix uses `{name}`, which is not defined here")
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
    lines = list(dict.fromkeys((*lines, *plan.imports.values())))
    imports = import_edits(source, target, lines, template.drop_imports, edits, uses)
    if not edits and not imports:
        raise DeclinedError("no-change", "the import is already there")
    together = in_order([*imports, *edits])
    if any(first.end > second.start for first, second in pairwise(together)):
        raise DeclinedError("import-placement", "the fix rewrites the very lines where its import would go")
    return together


def _fix(target: Target, plan: Plan, template: Template, edits: Sequence[Edit], doubt: str | None = None) -> Fix:
    path, declined = target.path, tuple(dict.fromkeys(plan.declined))
    if not edits and not plan.broken:
        return Fix(declined=declined) if declined else _declined(target, "no-match", "the fix finds no place to change")
    if not edits:  # a template that writes broken code has failed, and that counts against its pattern
        error = Diagnostic("syntax-error", "rejected", "the edited file does not parse", path)
        return Fix({path: tuple(in_order(plan.broken))}, plan.summary, (error,), declined)
    found = [Diagnostic("needs-review", "needs_review", c.review, path, c.region) for c in plan.changes if c.review]
    found += [Diagnostic("review-requested", "needs_review", "the hint asks for a review", path)] * template.review
    found += [Diagnostic("needs-review", "needs_review", doubt, path)] if doubt else []
    return check_fix(Fix({path: tuple(edits)}, plan.summary, tuple(found), declined), {path: target})


def _declined(target: Target, code: Code, why: str, place: Span | None = None) -> Fix:
    return Fix(declined=(Diagnostic(code, "rejected", why, target.path, place),))


def fix_from_text(target: Target, text: str, summary: str) -> Fix:
    """The checked fix that turns the target's file into this text, as a proposer or a model wrote it."""
    return fix_from_edits(target, [edits_between(target.text, text)], summary)


def fix_from_edits(target: Target, groups: Sequence[Sequence[Edit]], summary: str) -> Fix:
    """The checked fix from edits that another tool made. Each group is taken whole or declined, and none overlap."""
    edits = tuple(in_order(edit for group in groups for edit in group))
    return check_fix(Fix({target.path: edits}, summary), {target.path: target})


def check_fix(fix: Fix, targets: Mapping[str, Target]) -> Fix:
    """The fix with the diagnostics of every check. `targets` has each file that it edits."""
    found = list(fix.diagnostics)
    for path in fix.edits:
        before, after = targets[path].text, fix.applied_to(path, targets[path].text)
        notes: list[tuple[Code, Applicability, str]] = []
        if syntax_verdict(path, before, after) == "broken":
            notes.append(("syntax-error", "rejected", "the edited file does not parse"))
        if count_ignores(after) > count_ignores(before):
            notes.append(("added-suppression", "rejected", "the edit silences the rule with an ignore comment"))
        if packages := ", ".join(undeclared_packages(targets[path].tree, path, before, after)):
            why = f"it imports {packages}, which the project does not declare: install {packages} first"
            notes.append(("undeclared-package", "needs_review", why))
        found += (Diagnostic(*note, path) for note in notes)
        found += lost_markup_names(path, before, after)
    return replace(fix, diagnostics=tuple(found))
