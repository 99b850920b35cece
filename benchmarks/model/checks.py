"""Puts the authors' fix of every site through the checks for a model's edit, with no template to spare it that."""

from collections.abc import Iterator, Mapping
from pathlib import Path
from typing import Literal, NamedTuple

from benchmarks.episodes.episode import Episode, Versions
from benchmarks.model.authors import Authors
from healbot.contracts.load import load_contracts
from healbot.detectors.build import build_detectors
from healbot.detectors.linters.rules import with_linter_rules
from healbot.fixes.target import Target
from healbot.heal.providers.model.sites import answer_fix
from healbot.llm.answer import CAUSES, read_answer
from healbot.model import Rule
from healbot.repo.tree import Tree, working_tree
from healbot.settings import SETTINGS_FILE, load_settings
from healbot.syntax.edits import Span


class Checked(NamedTuple):
    # unreached: the authors did not fix the site, or not within its function
    verdict: Literal["passed", "rejected", "not sent", "unreached"]
    place: str
    causes: tuple[tuple[str, str], ...] = ()  # each code, with its message
    reply: str = ""


class Project(NamedTuple):
    tree: Tree
    rule: Rule
    authors: Mapping[str, Authors]  # by path


def open_project(episode: Episode, versions: Versions, root: Path) -> Project:
    tree = working_tree(root)
    settings = load_settings({}, {}, tree.read(SETTINGS_FILE))
    contracts = load_contracts(tree, settings)
    scanner, linters = build_detectors(tree, contracts, settings)
    contracts, found = with_linter_rules(contracts, (linters.run(root) if linters else scanner.scan(tree)).violations)
    authors = {
        path: Authors(path, tree.text(path), versions.after[path].decode("utf-8-sig"), own)
        for path in episode.test
        if (own := [each for each in found if each.file == path and each.line])
    }
    return Project(tree, contracts.rules[0], authors)


def check_real_fixes(project: Project) -> Iterator[Checked]:
    for authors in project.authors.values():
        yield from (_check(project, authors, statement) for statement in authors.sites)


def _check(project: Project, authors: Authors, statement: Span) -> Checked:
    """As in a heal, the function gets a try after the statement."""
    file = authors.old
    checked = Checked("unreached", f"{file.path}:{file.lines.number(statement[0])}")
    if file.is_near_secret(statement):
        return checked._replace(verdict="not sent")
    for span in dict.fromkeys((statement, file.function(statement))):
        if file.is_near_secret(span) or (reply := authors.reply(span)) is None:
            continue
        inside = [each for (start, _), own in authors.sites.items() if span[0] <= start < span[1] for each in own]
        target = Target(file.path, file.text, project.rule, inside, project.tree, lambda: project.tree.paths, "model")
        if (answer := read_answer(reply)).kind in CAUSES:
            causes = ((answer.kind, CAUSES[answer.kind]),)
        else:
            fix = answer_fix(target, file.at(span), answer)
            found = (each for each in (*fix.diagnostics, *fix.declined) if each.applicability == "rejected")
            causes = tuple(dict.fromkeys((each.code, each.message) for each in found))
        if not causes:
            return checked._replace(verdict="passed", causes=(), reply=reply)
        checked = checked._replace(verdict="rejected", causes=causes, reply=reply)
    return checked
