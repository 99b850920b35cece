"""The one settings model behind flags, Action inputs, the environment and `.specflow/healbot.yml`."""

import ipaddress
import re
from collections.abc import Callable, Mapping
from pathlib import PurePosixPath
from typing import Annotated, Any, Literal, NamedTuple, get_args, get_origin

import msgspec
import yaml
from msgspec import Meta

from healbot.errors import HealbotError

SETTINGS_FILE = ".specflow/healbot.yml"
STATE_BRANCH = "healbot/state"
FILE_ONLY = ("rules", "ignore")
# Whoever can edit the repository could send the key and the code to an address of their own.
NOT_IN_FILE = ("model-url",)
VARIABLES = {
    "max-iterations": "HEAL_LOOP_MAX_ITERATIONS",
    "persist-resolved": "MONITOR_PERSIST_RESOLVED",
    "model": "HEALBOT_MODEL",
    "model-url": "HEALBOT_MODEL_URL",
}
# Inputs that are no settings, so that nothing prints them, and the variable for each.
CREDENTIALS = {"github-token": "GITHUB_TOKEN", "model-key": "HEALBOT_MODEL_KEY"}

_SWITCHES = dict.fromkeys(("1", "true", "yes", "on"), True) | dict.fromkeys(("0", "false", "no", "off"), False)
# Paths and globs may hold commas, so only lists of names are split on them.
_NAME_LISTS = ("disabled-patterns", "labels", "reviewers", "ignored-authors")
_DAY = 86_400
_Limit = Annotated[int, Meta(ge=1)] | None
_IN_WORDS: dict[Any, str] = {
    int: "it must be a whole number, 1 or more",
    _Limit: "it must be a whole number, 1 or more",
    float: f"it must be a number above 0 and at most {_DAY}",
    str: "it must be text, so put it in quotes",
    tuple[str, ...]: "it must be text, or a list of texts",
}
# The rules of git-check-ref-format.
_NOT_IN_A_BRANCH = r"[\x00-\x20\x7f~^:?*\[\\]|\.\.|@\{|//|^[-/]|[./]$|(?:^|/)\.|\.lock(?:/|$)|^HEAD$"
# So strict that no parser of URLs can see another host in it.
_URL = r"(?ai)(?P<scheme>https?)://(?P<host>\w[\w.-]*|\[[\da-f:.]+\])(?::(?P<port>\d{1,5}))?(?:[/?][!$-\[\]-~]*)?"
_YAML_MISTAKES = {
    r"^ *\t": "Indent with spaces, not tabs.",
    "\xa0": "Replace the no-break space with a plain one.",
    "^```": "Remove the Markdown fence.",
    r"""\bpattern: +(?:/|".*\\)""": "Put the regex in single quotes.",
}


class Exemption(msgspec.Struct, frozen=True, forbid_unknown_fields=True):
    rule: Annotated[str, Meta(description="A rule id, or * for every rule.")]
    paths: Annotated[tuple[str, ...] | str, Meta(description="Globs, read as a scope is.")] = ("**",)
    reason: Annotated[str, Meta(description="Why, for the people who read this file.")] = ""

    @property
    def globs(self) -> tuple[str, ...]:
        return (self.paths,) if isinstance(self.paths, str) else self.paths


class Linter(msgspec.Struct, frozen=True, forbid_unknown_fields=True):
    name: Annotated[
        str, Meta(pattern=r"^\w[\w.-]*$", description="A preset, or your own name. Its rules have the ids NAME/RULE.")
    ]
    command: Annotated[str, Meta(description="Shell command that prints a report; {files} is filled in.")] = ""
    report: Annotated[str, Meta(description="File, folder, glob or zip of reports, for a tool that cannot run.")] = ""
    directory: Annotated[str, Meta(description="The folder that it runs in and answers for.")] = "."
    files: Annotated[tuple[str, ...] | str, Meta(description="Globs, read as a scope is, that narrow its files.")] = ()

    def __post_init__(self) -> None:
        if not self.command and not self.report:  # a preset, whose rules have the same ids however it is spelt
            msgspec.structs.force_setattr(self, "name", self.name.lower())

    @property
    def globs(self) -> tuple[str, ...]:
        return (self.files,) if isinstance(self.files, str) else self.files


class Settings(msgspec.Struct, frozen=True, forbid_unknown_fields=True, rename="kebab"):
    """healbot's settings. Paths are relative to the repository root."""

    contracts: Annotated[tuple[str, ...], Meta(description="Folders or files that hold the contracts.")] = ()
    linters: Annotated[
        tuple[Linter, ...], Meta(description="Linters whose findings are violations, such as ruff or eslint.")
    ] = ()
    report: Annotated[
        tuple[str, ...], Meta(description="Files, folders, globs or zips of test output; - is standard input.")
    ] = ()
    artifact: Annotated[str, Meta(description="Name or glob of the run's artifacts to read as reports.")] = ""
    test_command: Annotated[
        str, Meta(description="Shell command that runs one rule's test; {rule} and {files} are filled in.")
    ] = ""
    verify_command: Annotated[
        str, Meta(description="Shell command, such as a type check, that must not start failing.")
    ] = ""
    format_command: Annotated[
        str, Meta(description="Shell command that formats the edited files in place; {files} is filled in.")
    ] = ""
    test_timeout: Annotated[
        float, Meta(gt=0, le=_DAY, description="Seconds for one test, verify, format or lint command.")
    ] = 600
    max_iterations: Annotated[int, Meta(ge=1, description="Rounds for one violation.")] = 3
    discovery_timeout: Annotated[
        float, Meta(gt=0, le=_DAY, description="Seconds to search for one fix, or to run one regex on one file.")
    ] = 30
    propose_command: Annotated[str, Meta(description="Shell command that proposes an edit where healbot has none.")] = (
        ""
    )
    propose_timeout: Annotated[
        float, Meta(gt=0, le=_DAY, description="Seconds for one propose command, or one call to the model.")
    ] = 600
    model: Annotated[str, Meta(description="The language model that suggests edits where healbot has none.")] = ""
    model_url: Annotated[
        str, Meta(description="The model's OpenAI-compatible endpoint, as in https://HOST/v1. It has no default.")
    ] = ""
    model_max_calls: Annotated[int, Meta(ge=1, description="Calls to the model in one run.")] = 20
    model_max_tokens: Annotated[
        int, Meta(ge=1, description="Tokens for the model's prompts and replies in one run.")
    ] = 100_000
    matching: Annotated[
        Literal["file", "line"], Meta(description="Test patterns on the whole file, or on each line alone.")
    ] = "file"
    required: Annotated[
        Literal["any", "every"], Meta(description="A required pattern must be in any file of its scope, or every one.")
    ] = "any"
    fix: Annotated[
        Literal["new", "all"] | None, Meta(description="Fix all violations, or only those that the merge base lacks.")
    ] = None
    rules: Annotated[
        dict[str, Literal["suggest", "report", "disabled"]], Meta(description="The most that healbot does, by rule.")
    ] = msgspec.field(default_factory=dict)
    disabled_patterns: Annotated[
        tuple[str, ...], Meta(description="Ids of patterns that are never used or learnt again.")
    ] = ()
    ignore: Annotated[tuple[Exemption, ...], Meta(description="Paths that are exempt from a rule.")] = ()
    patterns_file: Annotated[str, Meta(description="Where the fix patterns are kept.")] = ".specflow/fix-patterns.json"
    shared_patterns: Annotated[
        tuple[str, ...], Meta(description="Stores of other repositories, whose patterns start here as suggestions.")
    ] = ()
    monitor_dir: Annotated[str, Meta(description="Where the monitor files are kept.")] = ".specflow/monitor"
    persist_resolved: Annotated[bool, Meta(description="Keep the last 50 resolutions in monitor_issues.json too.")] = (
        False
    )
    state_branch: Annotated[str, Meta(description="The branch that holds the patterns and monitor files.")] = (
        STATE_BRANCH
    )
    labels: Annotated[tuple[str, ...], Meta(description="Labels for fix pull requests.")] = ("healbot",)
    reviewers: Annotated[tuple[str, ...], Meta(description="Users or org/teams asked to review fixes.")] = ()
    group_by: Annotated[
        Literal["rule"] | None,
        Meta(description="Set to rule for one rule in each pull request of a branch's clean-up."),
    ] = None
    max_files: Annotated[_Limit, Meta(description="The most files in one pull request of a branch's clean-up.")] = None
    max_pull_requests: Annotated[_Limit, Meta(description="The most open pull requests of a branch's clean-up.")] = None
    ignored_authors: Annotated[
        tuple[str, ...], Meta(description="Bots whose commits on a fix branch do not stop healbot from updating it.")
    ] = ("autofix-ci[bot]", "pre-commit-ci[bot]")
    sign_commits: Annotated[bool, Meta(description="Make commits through the API, so that GitHub signs them.")] = False
    signoff: Annotated[bool, Meta(description="Add a Signed-off-by trailer to commits.")] = False
    merge_on_approval: Annotated[
        bool, Meta(description="Merge a fix pull request when someone with write access approves it.")
    ] = False
    fail_on_violation: Annotated[bool, Meta(description="Exit 1 while the head holds a new violation.")] = False
    dry_run: Annotated[bool, Meta(description="Show what would happen; change nothing and run no command.")] = False


# Each setting's attribute and annotation, by its public name.
FIELDS = {name.replace("_", "-"): (name, kind) for name, kind in Settings.__annotations__.items()}


def description(name: str) -> str:
    return str(get_args(FIELDS[name][1])[1].description)


def base_type(name: str) -> Any:
    return get_args(FIELDS[name][1])[0]


class SettingsFile(NamedTuple):
    content: bytes | None  # None: there is no such file
    path: str


def find_settings_file(read: Callable[[str], bytes | None]) -> SettingsFile:
    """The settings file under either of YAML's extensions. `read` gives a path's content, or None."""
    files = (SettingsFile(read(path), path) for path in (SETTINGS_FILE, SETTINGS_FILE.replace(".yml", ".yaml")))
    found = [file for file in files if file.content is not None]
    if len(found) > 1:
        raise HealbotError(f"Both {found[0].path} and {found[1].path} exist. Merge them, and keep only one.")
    return found[0] if found else SettingsFile(None, SETTINGS_FILE)


def load_settings(
    given: Mapping[str, Any], environ: Mapping[str, str], file: bytes | None, path: str = SETTINGS_FILE
) -> Settings:
    """Merge flags or inputs (`given`, by public name) over the environment, and that over the file's content."""
    variables = {name: environ.get(variable) for name, variable in VARIABLES.items()}
    if switch := (variables["persist-resolved"] or "").strip():
        # The variable is shared with other tools, for which any other word means off.
        variables["persist-resolved"] = str(switch.lower() in ("1", "true", "yes"))
    layers = [
        *((name, value, f"{path}: {name}") for name, value in _read_file(file or b"", path).items()),
        *((name, value, VARIABLES[name]) for name, value in variables.items()),
        *((name, value, f"The setting {name}") for name, value in given.items()),
    ]
    values: dict[str, Any] = {}
    for name, value, place in layers:
        if not _is_unset(value):
            entries = _linter_entries(value, values.get("linters", ())) if name == "linters" else value
            values[FIELDS[name][0]] = _convert(name, entries, place)
    return Settings(**values)


def action_inputs(environ: Mapping[str, str]) -> dict[str, str]:
    """The Action's inputs by public name. Shells drop names with hyphens, so underscores are read too."""
    inputs = {}
    for name in [*FIELDS, *CREDENTIALS]:
        variable = f"INPUT_{name.upper()}"
        value = environ.get(variable, "").strip() or environ.get(variable.replace("-", "_"), "").strip()
        if value and name not in FILE_ONLY:
            inputs[name] = value
    return inputs


def yaml_remedy(content: bytes, error: Exception) -> str:
    """The usual mistake behind a YAML error, which the parser's words do not name and an editor may not show."""
    mark = getattr(error, "problem_mark", None)
    lines = content.decode("utf-8-sig", "replace").split("\n")[max(mark.line - 1, 0) : mark.line + 1] if mark else []
    found = (remedy for line in reversed(lines) for shape, remedy in _YAML_MISTAKES.items() if re.search(shape, line))
    return next(found, "Correct it and run again.")


def _is_unset(value: object) -> bool:
    return value is None or value == () or (isinstance(value, str) and not value.strip())


def _read_file(content: bytes, path: str) -> dict[str, Any]:
    try:
        node, document = yaml.compose(content, yaml.SafeLoader), yaml.safe_load(content) or {}
    except (yaml.YAMLError, ValueError, RecursionError) as error:
        cause = " ".join(str(error).replace('in "<byte string>", ', "at ").split())
        raise HealbotError(f"{path} is not valid YAML ({cause}). {yaml_remedy(content, error)}") from None
    if not isinstance(document, dict):
        raise HealbotError(f"{path} must hold settings as `name: value` lines.")
    values = {_public_name(key): value for key, value in document.items()}
    # YAML keeps only the last, so a second `rules:` would silently lift the caps of the first.
    written = [_public_name(key.value) for key, _ in node.value] if node and values else []
    if repeated := next((name for name in values if written.count(name) > 1), None):
        raise HealbotError(f"{path} sets {repeated} twice. Merge the two.")
    if unknown := [name for name in values if name not in FIELDS or name in NOT_IN_FILE]:
        raise HealbotError(_unknown_setting(unknown[0], path))
    return values


def _unknown_setting(name: str, path: str) -> str:
    from difflib import get_close_matches  # here, since every command pays for this module's imports

    if name in CREDENTIALS:
        return f"{path} must not hold {name}. Pass it as an input or as {CREDENTIALS[name]}."
    if name in NOT_IN_FILE:
        return f"{path} must not hold {name}. Pass it as a flag, an input or {VARIABLES[name]}."
    close = get_close_matches(name, FIELDS, n=1)
    remedy = f"Did you mean {close[0]}?" if close else f"Remove it. The settings are: {', '.join(FIELDS)}."
    return f"{path}: unknown setting {name}. {remedy}"


def _public_name(key: object) -> str:
    return str(key).strip().lower().replace("_", "-")


def _linter_entries(value: Any, from_file: tuple[Linter, ...]) -> list[Any]:
    """Each linter as a mapping. A bare name in a flag or input stands for the file's entries of that name, if any."""
    if isinstance(value, str):
        value = re.findall(r"[^\s,\[\]]+", value)
    entries: list[Any] = []
    for each in value if isinstance(value, list) else [value]:
        if isinstance(each, str):
            named = [known for known in from_file if known.name.lower() == each.lower()]
            entries += msgspec.to_builtins(named) or [{"name": each}]
        else:
            entries.append({k: v for k, v in each.items() if v is not None} if isinstance(each, dict) else each)
    return entries


def _convert(name: str, value: Any, place: str) -> Any:
    kind = base_type(name)
    if isinstance(value, str):
        value = _from_text(name, kind, value.strip())
    elif name == "rules" and isinstance(value, dict):
        value = {str(rule): str(cap).lower() for rule, cap in value.items()}
    elif name == "ignore" and isinstance(value, list):
        value = [each | {"reason": each.get("reason") or ""} if isinstance(each, dict) else each for each in value]
    try:
        converted = msgspec.convert(value, FIELDS[name][1], strict=False)
    except msgspec.ValidationError as error:
        raise HealbotError(f"{place} is not valid: {_expected(name) or error}. {description(name)}") from None
    if name == "state-branch" and re.search(_NOT_IN_A_BRANCH, converted):
        raise HealbotError(f"{place} is not valid: git allows no branch named {converted}. Choose another name.")
    if name == "model-url" and (fault := _url_fault(converted)):
        raise HealbotError(f"{place} is not valid: {fault}.")
    if name in ("patterns-file", "monitor-dir"):
        path = PurePosixPath(converted)
        if path.is_absolute() or not path.parts or {"..", ".git"} & {part.lower() for part in path.parts}:
            raise HealbotError(f"{place} must be a path inside the repository, relative to its root.")
        return str(path)
    return converted


def _url_fault(url: str) -> str | None:
    found = re.fullmatch(_URL, url)
    if not found or int(found["port"] or 0) > 65_535:
        return "give an address such as https://HOST/v1, with no user name or password in it"
    if found["scheme"].lower() == "http" and not is_loopback(found["host"]):
        return "it must use HTTPS, unless its host is loopback (localhost, 127.0.0.1 or [::1])"
    return None


def is_loopback(host: str) -> bool:
    try:
        return ipaddress.ip_address(host.strip("[]")).is_loopback
    except ValueError:
        return host.lower() == "localhost"


def _from_text(name: str, kind: Any, text: str) -> Any:
    if kind is bool:
        return _SWITCHES.get(text.lower(), text)
    if kind == tuple[str, ...]:
        return [item.strip() for item in re.split("[\n,]" if name in _NAME_LISTS else "\n", text) if item.strip()]
    return text if kind is str else text.lower()


def choices(kind: Any) -> tuple[str, ...]:
    """The words that a setting of this type accepts, if it is one of a few."""
    if get_origin(kind) is Literal:
        return get_args(kind)
    return tuple(word for inner in get_args(kind) for word in choices(inner))


def _expected(name: str) -> str | None:
    """What a setting takes, in plain words. None for lists of mappings, where msgspec says which entry is wrong."""
    kind = base_type(name)
    if words := ("true", "false") if kind is bool else choices(kind):
        return f"{'give each rule' if name == 'rules' else 'use'} one of: {', '.join(words)}"
    return _IN_WORDS.get(kind)
