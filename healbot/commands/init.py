"""Sets a repository up for healbot. It overwrites nothing."""

import json
import os
import re
from collections.abc import Sequence
from pathlib import Path

import jinja2
import yaml
from msgspec.structs import replace

from healbot.commands.check import check_tree
from healbot.commands.init_action import PLACEHOLDER, ActionRef, installed_from, parse_action
from healbot.commands.init_formatters import FoundFormatter, find_formatters, formatter_steps
from healbot.commands.init_linters import find_linters, install_steps, try_linters, written_entry
from healbot.commands.init_packs import Pack, load_packs, pack_names
from healbot.commands.init_survey import WORKFLOWS, Workflow, contract_folders, read_workflows
from healbot.contracts.dialects import is_scanned
from healbot.contracts.load import DEFAULT_FOLDERS, contract_places, join_contracts, read_contract_files
from healbot.contracts.scope import Selector
from healbot.detectors.matcher import matchers_of
from healbot.errors import HealbotError
from healbot.render.check.report import CheckReport
from healbot.render.init_text import InitReport
from healbot.repo.tree import Tree, working_tree
from healbot.settings import SETTINGS_FILE, Settings, find_settings_file, load_settings

WORKFLOW_FILE = f"{WORKFLOWS}/healbot.yml"
_FOLLOW_UP = (
    "It also obeys `/healbot` comments, and opens pull requests for old violations each night. "
    "Remove its `schedule` to start those only by hand."
)
_TEMPLATES = Path(__file__).parent.parent / "data" / "init"
_NOTHING_CHECKED = CheckReport((), (), (), frozenset(), has_files=False)


def init_project(root: Path, settings: Settings, packs: Sequence[str], named_action: str | None = None) -> InitReport:
    action = (installed_from() or PLACEHOLDER) if named_action is None else parse_action(named_action)
    tree = working_tree(root)
    chosen = load_packs(packs, tree.paths)
    settings, pack_folder = _settle_contracts(tree, settings, bool(packs))
    workflows, unreadable = read_workflows(tree)
    notes = [f"{path} is not valid YAML, so it was not looked at." for path in unreadable]
    entries = settings.linters or find_linters(tree, workflows)
    if not packs and not entries:
        _require_rules(tree, settings)
    has_contracts = bool(packs) or _has_rules(tree, settings)
    working, failures = try_linters(tree, settings, entries)
    can_check = has_contracts or working
    # A linter that cannot run here would stop every run, so it stays only if it was asked for or nothing else runs.
    left_out = () if settings.linters or not can_check else tuple(each for each in entries if each not in working)
    settings = replace(settings, linters=tuple(each for each in entries if each not in left_out))
    notes += failures
    notes += [f"Once {each.name} runs, add `{written_entry(each)}` to the linters setting." for each in left_out]
    formatters = find_formatters(tree)
    settings = replace(settings, format_command=settings.format_command or _format_command(formatters))
    for each in (each for each in formatters if each.command in settings.format_command):
        missing = f" Install {each.program} before you heal." * (not each.is_installed(tree))
        notes.append(f"Fixes are formatted with `{each.command}`.{missing}")
    if specflow := next((workflow for workflow in workflows if workflow.runs_specflow_cli), None):
        settings = replace(settings, matching="line")
        notes.append(f"{specflow.path} runs specflow-cli, which tests each line alone, so healbot should too.")

    files, pack_notes = _pack_files(
        tree, {f"{pack_folder}/{name}.yml": pack for name, pack in chosen.items()}, settings
    )
    notes += pack_notes
    files[find_settings_file(tree.read).path] = _render("settings.yml", settings=settings, schemas=action.schemas)
    notes += _unsaved(tree, settings)
    written = {path: _create(root / path, text) for path, text in files.items()}

    check = check_tree(working_tree(root), replace(settings, linters=working)) if can_check else _NOTHING_CHECKED
    if healing := next((workflow for workflow in workflows if workflow.runs_healbot(action.repository)), None):
        notes.append(f"{healing.path} already runs healbot. A second workflow would heal each push twice.")
    elif not check.has_files and not settings.linters:
        notes.append("No workflow was written. Run `healbot init` again once a rule has a file in its scope.")
    else:
        # The tests of an existing workflow know nothing of a pack's rules.
        checking = (each for each in workflows if each.checks_contracts and each.on_pull_request and not packs)
        text, note = _workflow(next(checking, None), tree, settings, has_contracts, action)
        written[WORKFLOW_FILE] = _create(root / WORKFLOW_FILE, text)
        taken = f"{WORKFLOW_FILE} exists and does not run healbot. Rename it and run `healbot init` again."
        notes += [note, _FOLLOW_UP] if written[WORKFLOW_FILE] else [taken]
    report = _report(working_tree(root), settings, written, notes, check)
    return report._replace(action_step=_action_step(action, written)) if named_action is None else report


def _action_step(action: ActionRef, written: dict[str, bool]) -> str:
    """What to do about an Action that the user did not name."""
    if action != PLACEHOLDER:
        found = f"Check that the workflow should run {action.uses()}, which this healbot was installed from."
        return found if written.get(WORKFLOW_FILE) else ""
    files = [path for path, is_new in written.items() if is_new and path in (WORKFLOW_FILE, SETTINGS_FILE)]
    unknown = (
        f"Replace the placeholder {action.repository} and its tag {action.ref} in {' and '.join(files)} with the "
        "repository and tag of your copy of healbot on GitHub. `--action OWNER/REPO@REF` would have filled them in."
    )
    return unknown if files else ""


def _format_command(formatters: Sequence[FoundFormatter]) -> str:
    return "\n".join(each.command for each in formatters)


def _report(
    tree: Tree, settings: Settings, written: dict[str, bool], notes: list[str], check: CheckReport
) -> InitReport:
    rules = join_contracts(read_contract_files(tree, settings)).rules
    selector = Selector(tree.paths)
    active = {each.rule.id for each in matchers_of(enumerate(rules)) if selector.select(each.scope)}
    hinted = {rule.id for rule in rules if rule.auto_fix}
    places = contract_places(tree, settings)
    return InitReport(written, places, tuple(notes), check, hinted, active)


def _pack_files(tree: Tree, packs: dict[str, Pack], settings: Settings) -> tuple[dict[str, str], list[str]]:
    """The text for each pack's path, and what to say of it."""
    # A repository with no code yet gets its packs whole: with no rule at all, healbot could not run.
    fit = any(pack.has_work for pack in packs.values()) or _has_rules(tree, settings)
    notes = []
    for path, pack in packs.items():
        existing = tree.read(path)
        if existing not in (None, pack.whole.encode(), pack.fitted.encode()):
            notes.append(
                f"{path} differs from healbot's pack. To add the pack anew, rename that file and run init again."
            )
        elif existing is None and fit and pack.idle:
            notes.append(f"Commented out in {path}, since no file here is in their scope: {', '.join(pack.idle)}.")
    return {path: pack.fitted if fit else pack.whole for path, pack in packs.items()}, notes


def _has_rules(tree: Tree, settings: Settings) -> bool:
    # The folder for new packs may not exist yet.
    places = tuple(place for place in contract_places(tree, settings) if (tree.root / place).exists())
    files = read_contract_files(tree, replace(settings, contracts=places)) if places else []
    return any(is_scanned(rule) for file in files for rule in file.rules)


def _settle_contracts(tree: Tree, settings: Settings, adding: bool) -> tuple[Settings, str]:
    """Settings under which every contract is read, and the folder for new ones."""
    usual = contract_places(tree, settings)
    places = usual or contract_folders(tree)
    folder = next((place for place in places if not (tree.root / place).is_file()), DEFAULT_FOLDERS[0])
    if adding and places and folder not in places:
        places = (*places, folder)
    return (settings if places == usual else replace(settings, contracts=places)), folder.rstrip("/")


def _require_rules(tree: Tree, settings: Settings) -> None:
    contracts = join_contracts(read_contract_files(tree, settings))
    if not any(map(is_scanned, contracts.rules)):
        places = " or ".join(contract_places(tree, settings) or DEFAULT_FOLDERS)
        lint = " `healbot lint` shows what is wrong with the contracts there." if contracts.warnings else ""
        raise HealbotError(
            f"Found no linter, and no rule with a pattern in {places}, so nothing was written.{lint} "
            "Name the contracts' folder with --contracts or a linter with --linters, "
            f"or start with `healbot init --pack NAME`: {', '.join(pack_names())}."
        )


def _unsaved(tree: Tree, settings: Settings) -> list[str]:
    """What an existing settings file would have to say."""
    if (file := find_settings_file(tree.read)).content is None:
        return []
    saved = load_settings({}, {}, *file)
    lines = []
    if saved.matching != settings.matching:
        lines.append(f"matching: {settings.matching}")
    if saved.contracts != settings.contracts:
        lines.append(f"contracts: {_quote(settings.contracts)}")
    if saved.linters != settings.linters:
        lines.append(f"linters: [{', '.join(map(written_entry, settings.linters))}]")
    if saved.format_command != settings.format_command:
        lines.append(f"format-command: {_quote(settings.format_command)}")
    return [f"Add `{line}` to {file.path}." for line in lines]


def _workflow(
    ci: Workflow | None, tree: Tree, settings: Settings, has_contracts: bool, action: ActionRef
) -> tuple[str, str]:
    """A project's linters already have a job that fails for them, and its contracts may have none."""
    linters, formatters = settings.linters, find_formatters(tree)
    is_found = settings.format_command == _format_command(formatters)
    installs = install_steps(tree, linters)
    installs += [step for step in formatter_steps(tree, formatters) if is_found and step not in installs]
    runs_tools = settings.format_command or any(not each.report for each in linters)
    steps = yaml.safe_dump(installs or None, sort_keys=False, width=10_000)
    values = {
        # The image holds no linter or formatter, so the action must run on the runner itself.
        "healer": action.uses(on_host=bool(runs_tools)),
        "installs": steps.splitlines() if steps.startswith("-") else [],
        "by_hand": [each.name for each in linters if each.command] + ["the formatter"] * (not is_found),
        "fails": has_contracts,
    }
    if ci is None:
        ending = ", and fails while it holds a new violation." if has_contracts else " and fixes its new findings."
        return _render("workflow.yml", ci=None, **values), f"The workflow scans each pull request{ending}"
    # GitHub reads the names of workflows as filter patterns.
    name = re.sub(r"[*+?!\[\]\\]", r"\\\g<0>", ci.name)
    note = f"{ci.path} checks the contracts. healbot runs after it, once its workflow is on the default branch."
    return _render("workflow.yml", ci=name, **values), note


def _render(name: str, **values: object) -> str:
    # The workflow has ${{ }} of its own.
    environment = jinja2.Environment(
        variable_start_string="<<", variable_end_string=">>", trim_blocks=True, keep_trailing_newline=True
    )
    environment.filters.update(quote=_quote, entry=written_entry)
    template = environment.from_string((_TEMPLATES / f"{name}.jinja").read_text("utf-8"))
    return template.render(**values)


def _quote(value: object) -> str:
    return json.dumps(value, ensure_ascii=False)


def _create(path: Path, text: str) -> bool:
    if os.path.lexists(path):
        return False
    path.parent.mkdir(parents=True, exist_ok=True)
    with path.open("x", encoding="utf-8") as file:
        file.write(text)
    return True
