"""The ways to a checked fix: from a template, a rule's example, a file's new text or a tool's edits."""

import json
from collections.abc import Callable, Mapping, Sequence
from dataclasses import replace
from itertools import pairwise

from healbot.diagnostics import Code, Diagnostic
from healbot.fixes.checks.change import Change
from healbot.fixes.checks.registry import PROJECT_CHECKS, run_checks
from healbot.fixes.fix import Fix
from healbot.fixes.imports.add import complete
from healbot.fixes.imports.follow import where_it_is_now
from healbot.fixes.imports.resolve import as_the_file_has_it, reaching
from healbot.fixes.imports.update import import_edits
from healbot.fixes.plan import DeclinedError, Plan, SiteEdit, extra_edits
from healbot.fixes.reading import reading_of, why_not_code
from healbot.fixes.repair import validate_and_parenthesize
from healbot.fixes.sifting import sift
from healbot.fixes.strategies.attribute import add_attributes
from healbot.fixes.strategies.context.rewrite import needs_context, rewrite_in_context
from healbot.fixes.strategies.infer.inference import infer_pieces
from healbot.fixes.strategies.recipe import follow_recipe
from healbot.fixes.strategies.remove.matches import remove_matches
from healbot.fixes.strategies.rename_local import rename_locals
from healbot.fixes.strategies.replace import replace_text, replace_unparsed
from healbot.fixes.strategies.rewrite import rewrite_matches
from healbot.fixes.strategies.wrap.calls import wrap_matches
from healbot.fixes.target import Target
from healbot.fixes.template import AddAttribute, AddImport, Remove, Rename, Replace, Rewrite, Template, Wrap
from healbot.syntax.edits import Edit, Lines, Span, edits_between, in_order
from healbot.syntax.generated import is_generated
from healbot.syntax.languages.language import Language
from healbot.syntax.registry import grammar_of, language_named, language_of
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
        return _finished(target, template, plan, sift(plan, lambda: Change(target, _edits_of(plan), is_text=True)))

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
        case Rewrite() if needs_context(template, source.language):
            rewrite_in_context(source, template, target, plan)
        case Rewrite():
            rewrite_matches(source, template, target, plan)
        case Replace() if template.recipe:
            follow_recipe(source, template.recipe, target, plan)
        case Replace():
            replace_text(source, template, target, plan)
        case Rename():
            rename_locals(source, template, target, plan)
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
    plan.drop_overlaps()
    sought = _sought(template)

    def change() -> Change:
        edits = _with_imports(source, target, template, plan, validate_and_parenthesize(source, plan))
        return Change(target, edits, sought, template.needs)

    try:
        # Half of a move would break the code, and a file that is half protected would pass its required pattern.
        fix = sift(plan, change, all_or_none=target.lacks_pattern or template.whole_scope)
    except DeclinedError as error:
        return Fix(declined=(Diagnostic(error.code, "rejected", str(error), target.path), *plan.declined))
    # The checks have asked the language's parser about the new text already, so a sound file is not read again.
    accepts = language.compiler.accepts
    if not (accepts and accepts(fix.applied_to(target.path, source.text))) and language.compiler.misread(source.text):
        return _declined(target, "unparsed-file", "the file does not parse")
    fix = replace(fix, declined=tuple(_naming_comment(source, target, each) for each in fix.declined))
    return _finished(target, template, plan, fix)


def _sought(template: Template) -> str:
    """What the template looks for, as it is written."""
    if isinstance(template, Replace) and template.recipe:
        return " ".join(match for match, _ in template.recipe.moves)
    match = template.match if isinstance(template, Rewrite) else None
    return match if isinstance(match, str) else json.dumps(match) if match else template.find or ""


def _naming_comment(source: ParsedFile, target: Target, declined: Diagnostic) -> Diagnostic:
    """A comment has no syntax to match, which is a truer cause than the form of the code in it."""
    start = (
        source.trim(declined.span[0], len(source.text))[0] if declined.span and declined.code == "no-match" else None
    )
    prose = None if start is None else source.enclosing_string_or_comment(source.at(start))
    if prose is None or not is_comment(prose):
        return declined
    why = f"the match is in a comment (delete it, or put `healbot: ignore {target.rule.id}` on its line)"
    return declined._replace(code="match-in-comment", message=why)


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
    if target.origin == "pattern":
        lines = [where_it_is_now(language, target, line, template.import_from) for line in lines]
    lines = [as_the_file_has_it(source, line, template.or_imports) for line in lines]
    lines = list(dict.fromkeys((*lines, *plan.imports.values())))
    imports = import_edits(source, target, lines, template.drop_imports, edits, uses)
    if not edits and not imports:
        raise DeclinedError("no-change", "the import is already there")
    together = in_order([*imports, *edits])
    if any(first.end > second.start for first, second in pairwise(together)):
        raise DeclinedError("import-placement", "the fix rewrites the very lines where its import would go")
    return together


def _finished(target: Target, template: Template, plan: Plan, fix: Fix) -> Fix:
    path = target.path
    if not fix.edits and plan.broken:  # a template that writes broken code has failed, which counts against its pattern
        error = Diagnostic("syntax-error", "rejected", "the edited file does not parse", path)
        return Fix({path: tuple(in_order(plan.broken))}, plan.summary, (error,), fix.declined)
    if not fix.edits:
        return fix if fix.declined else _declined(target, "no-match", "the fix finds no place to change")
    if template.review:
        return fix.with_diagnostics(Diagnostic("review-requested", "needs_review", "the hint asks for a review", path))
    return fix


def _edits_of(plan: Plan) -> list[Edit]:
    return in_order([*(site.edit for site in plan.changes), *extra_edits(plan.changes)])


def _declined(target: Target, code: Code, why: str, place: Span | None = None) -> Fix:
    return Fix(declined=(Diagnostic(code, "rejected", why, target.path, place),))


def fix_from_text(target: Target, text: str, summary: str) -> Fix:
    """The checked fix that turns the target's file into this text, as a proposer or a model wrote it."""
    if is_generated(target.text):
        return _declined(target, "generated-file", _GENERATED)
    edits = tuple(edits_between(target.text, text))
    return Fix({target.path: edits}, summary, tuple(run_checks(Change(target, edits))))


def fix_from_edits(target: Target, groups: Sequence[Sequence[Edit]], summary: str) -> Fix:
    """The checked fix from edits that another tool made. Each group is taken whole or declined, and none overlap."""
    if is_generated(target.text):
        return _declined(target, "generated-file", _GENERATED)
    sites = [SiteEdit(group[0], extra=tuple(group[1:])) for group in groups if group]
    plan = Plan(target.path, Lines(target.text), summary, sites)
    return sift(plan, lambda: Change(target, _edits_of(plan)))


def check_fix(fix: Fix, targets: Mapping[str, Target]) -> Fix:
    """Fixes of single files, joined: the checks that look at other files run again, with every edit in place."""
    texts = {path: fix.applied_to(path, targets[path].text) for path in fix.edits}
    changes = (Change(targets[path], fix.edits[path], other_files=texts) for path in fix.edits)
    found = (diagnostic for change in changes for diagnostic in run_checks(change, PROJECT_CHECKS))
    said = {(each.code, each.path, each.message) for each in fix.diagnostics}
    return fix.with_diagnostics(*(each for each in found if (each.code, each.path, each.message) not in said))
