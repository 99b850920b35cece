"""Finds mistakes in the contracts. It writes nothing in the repository."""

import re
from collections.abc import Iterator, Sequence, Set
from functools import cache, partial

from healbot.commands.lint_examples import Fault, example_faults, hint_faults
from healbot.commands.lint_keys import misspelt_keys
from healbot.contracts.dialects import Problem, is_scanned
from healbot.contracts.load import join_contracts, load_contracts, read_contract_files
from healbot.contracts.scope import Selector
from healbot.detectors.matcher import matchers_of
from healbot.model import Rule
from healbot.process import TimedOut, Worker
from healbot.render.lint_report import LintReport, Mistake
from healbot.repo.tree import Tree
from healbot.settings import Settings

_LAST_SENTENCE = re.compile(r"(.+?[^.]\.) ((?:[A-Z][a-z]+ )(?:(?!\. [A-Z]).)*\.)", re.DOTALL)
_SLOW = Fault(
    "slow_regex", "pattern", "a regex did not finish on the rule's own examples.", "Remove its nested repetition."
)


def lint_contracts(tree: Tree, settings: Settings) -> LintReport:
    files = read_contract_files(tree, settings)
    contracts = join_contracts(files)
    selector = Selector(tree.paths)
    lines_of = cache(lambda name: tree.text(name).split("\n"))
    findings = [_from_problem(problem) for file in files for problem in file.problems]
    findings += _repeated_ids(contracts.rules, {(finding.file, finding.rule_id) for finding in findings})
    findings += [each for file in files if file.rules for each in misspelt_keys(file.name, tree.read(file.name) or b"")]
    with Worker(partial(_try_examples, contracts.rules, selector, settings)) as worker:
        for index, rule in enumerate(contracts.rules):
            faults = list(_empty_scopes(rule, selector))
            # With a pattern missing, the examples would be blamed for a mistake that is already reported.
            sound = rule.id not in contracts.broken_rules
            faults += _unknown_linter(rule, settings) if sound else ()
            try:
                faults += worker.call(index, settings.discovery_timeout) if sound else ()
            except TimedOut:
                faults.append(_SLOW)
                sound = False
            faults += hint_faults(rule, selector.select(rule.scope), settings, try_it=sound)
            for check, key, message, remedy in faults:
                line = _key_line(lines_of(rule.contract), rule, key)
                findings.append(Mistake(rule.contract, line, check, rule.id, message, remedy))
    if not findings:
        load_contracts(tree, settings)  # raises if there is no usable rule, and says where it looked
    ordered = sorted(dict.fromkeys(findings), key=lambda finding: (finding.file, finding.line))
    return LintReport(tuple(ordered), len(files), len(contracts.rules), sum(map(is_scanned, contracts.rules)))


def _try_examples(rules: Sequence[Rule], selector: Selector, settings: Settings, index: int) -> list[Fault]:
    return list(example_faults(rules[index], selector.select(rules[index].scope), settings))


def _from_problem(problem: Problem) -> Mistake:
    """The loader's messages end in their remedy, apart from those that end in a parser's own words."""
    text = problem.text.removeprefix(f"{problem.rule_id}: ")
    text = text.removesuffix(" Correct it and run again.")  # lint can be more exact
    if parts := _LAST_SENTENCE.fullmatch(text):
        message, remedy = parts.groups()
    elif problem.rule_id:
        message, remedy = text, "Correct it as JavaScript would need it. Until then it checks nothing."
    else:
        message, remedy = text, "Correct the YAML. A regex, a glob or a value with `: ` in it needs single quotes."
    return Mistake(problem.file, problem.line, "invalid", problem.rule_id, message, remedy)


def _repeated_ids(rules: Sequence[Rule], damaged: Set[tuple[str, str | None]]) -> Iterator[Mistake]:
    """An entry with no pattern may list an id that is defined elsewhere, unless both are in one file."""
    firsts: dict[tuple[str, str], Rule] = {}
    for rule in rules:
        has_patterns = is_scanned(rule) or (rule.contract, rule.id) in damaged
        first = firsts.setdefault((rule.id, "" if has_patterns else rule.contract), rule)
        if first is not rule:
            message = f"this id is also used at {first.contract}:{first.line}."
            remedy = "Give one of them another id, or merge them: reports and settings cannot tell them apart."
            yield Mistake(rule.contract, rule.line, "repeated_id", rule.id, message, remedy)


def _empty_scopes(rule: Rule, selector: Selector) -> Iterator[Fault]:
    for scope in dict.fromkeys(matcher.scope for matcher in matchers_of([(0, rule)])):
        if scope and not selector.select(scope):
            remedy = "Correct the globs, which start at the repository's root, or remove the rule."
            wanted = tuple(glob for glob in scope if not glob.startswith("!"))
            exclusions_are_the_cause = not wanted or selector.select(wanted)
            globs = ", ".join(scope if exclusions_are_the_cause else wanted)
            message = f"the scope {globs} matches no file, so nothing is checked there."
            yield Fault("empty_scope", "scope|files|in_files", message, remedy)


def _unknown_linter(rule: Rule, settings: Settings) -> Iterator[Fault]:
    """A hint with no pattern is meant for a linter's rule."""
    name, slash, _ = rule.id.partition("/")
    is_listed = slash and any(linter.name == name for linter in settings.linters)
    if rule.auto_fix and not is_scanned(rule) and (slash or settings.linters) and not is_listed:
        message = "this hint is never used, since the rule has no pattern and its id starts with no linter's name."
        yield Fault("unknown_linter", "id", message, "Write the id as NAME/RULE, with a NAME from the linters setting.")


def _key_line(lines: Sequence[str], rule: Rule, key: str) -> int:
    """The line of one of the rule's keys, or the rule's own line if it is written somewhere else."""
    block = lines[rule.line - 1 :]
    indent = len(block[0]) - len(block[0].lstrip(" -")) if block else 0
    for offset, line in enumerate(block):
        if offset and line[:indent].strip() and not line.lstrip().startswith("#"):
            break
        if re.match(rf"[\s-]*(?:{key})\s*:", line):
            return rule.line + offset
    return rule.line
