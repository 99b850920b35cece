"""From one contract file to its rules, in any of the ways that teams write them."""

import re
from collections.abc import Callable, Collection, Iterator
from pathlib import PurePosixPath
from typing import Any, NamedTuple

from yaml import Node, ScalarNode, SequenceNode

from healbot.contracts.document import (
    DocumentError,
    fields,
    items,
    key_lines,
    line_of,
    read_documents,
    text_of,
    value_of,
)
from healbot.contracts.regex import RegexError, parse_regex
from healbot.contracts.scope import GlobError, alternatives
from healbot.contracts.twins import LINTERS
from healbot.model import Query, Regex, Rule, RulePattern

Globs = tuple[str, ...]
FilesIn = Callable[[Globs], Collection[str]]  # the repository's files in a scope

_BEHAVIOR = ("behavior", "behaviour", "behavior_spec")
_FORBIDDEN = ("forbidden_patterns", "pattern_forbidden", "forbidden_pattern")
_REQUIRED = ("required_patterns", "pattern_required", "required_pattern")
_SCOPE = ("scope", "files", "in_files")
_TITLE = ("title", "name", "rule", "summary", "description")
RULE_KEYS = frozenset((*_BEHAVIOR, *_FORBIDDEN, *_REQUIRED, *_SCOPE, "auto_fix", "examples", "twins"))
_NO_RULES = RULE_KEYS | {"contract_meta", "soft", "soft_rules"}
_TEST_KEY = re.compile(r"(?:^|_)test(?:s|ing)?(?:_|$)")
_FILE_NAME = re.compile(r"[^\n]*\.[A-Za-z]\w{0,5}")


class Problem(NamedTuple):
    """Something in a contract that could not be used."""

    file: str
    line: int
    text: str
    rule_id: str | None = None  # the rule that lost a pattern or a glob to it

    def __str__(self) -> str:
        return f"{self.file}:{self.line}: {self.text}"


class ContractFile(NamedTuple):
    name: str
    rules: tuple[Rule, ...] = ()
    tests: tuple[str, ...] = ()
    problems: tuple[Problem, ...] = ()


class WrittenKeys(NamedTuple):
    """Each key with its line."""

    rule_id: str
    own: dict[str, int]  # beside or under `behavior`
    patterns: list[dict[str, int]]


def read_contract(name: str, content: bytes, files_in: FilesIn = lambda scope: ()) -> ContractFile:
    """`files_in` tells which languages a structural pattern is meant for, where the contract does not."""
    try:
        documents, repeated = read_documents(content)
    except DocumentError as error:
        return ContractFile(name, problems=(Problem(name, error.line, str(error)),))
    problems = [
        Problem(name, line_of(key), f"the key {key.value} is repeated, and only its last value is read. Merge them.")
        for key in repeated
    ]
    rules = [
        _RuleReader(name, node, problems, files_in).read()
        for document in documents
        if "journey_meta" not in fields(document)
        for node in dict.fromkeys(_rule_nodes(document, name, problems))
    ]
    if re.split(r"[\W_]+", PurePosixPath(name).stem.lower())[-1] == "index":  # it only lists other files' rules
        rules = [rule for rule in rules if is_scanned(rule)]
    tests = [test for document in documents for test in _named_tests(document)]
    return ContractFile(name, tuple(rules), tuple(tests), tuple(sorted(problems, key=lambda problem: problem.line)))


def written_keys(content: bytes) -> Iterator[WrittenKeys]:
    """The keys of each rule, as they are spelt. The YAML must be valid."""
    for document in read_documents(content)[0]:
        for node in dict.fromkeys(_rule_nodes(document, "", [])) if "journey_meta" not in fields(document) else ():
            mappings = [node, *(item for key in _BEHAVIOR for item in items(fields(node).get(key)))]
            lists = (value for key in (*_FORBIDDEN, *_REQUIRED) for value in _parts(node).get(key, ()))
            own = {key: line for each in mappings for key, line in key_lines(each).items()}
            patterns = [key_lines(entry) for value in lists for entry in items(value)]
            yield WrittenKeys(_one_line(fields(node), ("id",)), own, patterns)


def is_scanned(rule: Rule) -> bool:
    """A rule with no pattern and no domain list is known, but there is nothing to look for."""
    return bool(rule.forbidden or rule.required or rule.allowed_domains or rule.forbidden_domains)


def _rule_nodes(node: Node, name: str, problems: list[Problem], listed: bool = False) -> Iterator[Node]:
    if isinstance(node, SequenceNode):
        for item in node.value:
            yield from _rule_nodes(item, name, problems, listed=True)
        return
    values = fields(node)
    has_patterns = not _parts(node).keys().isdisjoint((*_FORBIDDEN, *_REQUIRED))
    if text_of(values.get("id")).strip() and (listed or has_patterns):
        if has_patterns or not text_of(values.get("file")).endswith((".yml", ".yaml")):  # else an index entry
            yield node
    elif listed and has_patterns:
        problems.append(Problem(name, line_of(node), "this rule has no id, skipped. Give it one."))
    for key, value in values.items():
        if key not in _NO_RULES and not isinstance(value, ScalarNode):
            yield from _rule_nodes(value, name, problems)


def _parts(rule: Node) -> dict[str, list[Node]]:
    """A rule's values by key, whether they stand under `behavior` or beside it."""
    values = fields(rule)
    parts = {key: [value] for key, value in values.items()}
    for behavior in (item for key in _BEHAVIOR for item in items(values.get(key))):
        for key, value in fields(behavior).items():
            parts.setdefault(key, []).append(value)
    return parts


def _named_tests(node: Node, key: str = "", in_tests: bool = False) -> Iterator[str]:
    """File names under any key that speaks of tests, such as `test_hooks`, `e2e_test` or `test_file`."""
    for item in items(node):
        text = text_of(item).strip()
        if in_tests and _FILE_NAME.fullmatch(text) and (" " not in text or key.endswith(("file", "path"))):
            yield text.removeprefix("./")
        for inner, value in fields(item).items():
            if inner not in RULE_KEYS or (in_tests and inner == "files"):
                yield from _named_tests(value, inner, in_tests or bool(_TEST_KEY.search(inner)))


def _one_line(values: dict[str, Node], keys: tuple[str, ...]) -> str:
    return next(filter(None, (" ".join(text_of(values.get(key)).split()) for key in keys)), "")


class _RuleReader:
    """Reads one rule, and notes each part that it has to leave out."""

    def __init__(self, file: str, node: Node, problems: list[Problem], files_in: FilesIn) -> None:
        self._file = file
        self._files_in = files_in
        self._node = node
        self._problems = problems
        self._parts = _parts(node)
        self._id = _one_line(fields(node), ("id",))
        self._title = _one_line(fields(node), _TITLE)
        self._scope = self._globs(self._under(*_SCOPE))

    def read(self) -> Rule:
        rule = Rule(
            id=self._id,
            title=self._title,
            scope=self._scope,
            forbidden=tuple(filter(None, map(self._pattern, self._under(*_FORBIDDEN)))),
            required=tuple(filter(None, map(self._pattern, self._under(*_REQUIRED)))),
            allowed_domains=self._domains("allowed_domains"),
            forbidden_domains=self._domains("forbidden_domains"),
            violating_examples=self._examples("example_violation", "violations", "violation"),
            compliant_examples=self._examples("example_compliant", "compliant"),
            auto_fix=self._hint(),
            contract=self._file,
            line=line_of(self._node),
            twins=self._twins(),
            skip_generated=any(self._flag(node, "skip_generated") for node in self._under("skip_generated")),
        )
        patterns = (*rule.forbidden, *rule.required)
        inherits = rule.allowed_domains or rule.forbidden_domains or any(each.scope is None for each in patterns)
        if inherits and not self._under(*_SCOPE):
            self._note(self._node, "it has no scope, so it checks no file. List its files under `scope`.")
        return rule

    def _under(self, *keys: str) -> list[Node]:
        return [item for key in keys for node in self._parts.get(key, ()) for item in items(node)]

    def _note(self, node: Node, text: str) -> None:
        self._problems.append(Problem(self._file, line_of(node), f"{self._id}: {text}", self._id))

    def _pattern(self, entry: Node) -> RulePattern | None:
        values = fields(entry)
        globs = [item for key in _SCOPE for item in items(values.get(key))]
        scope = self._globs(globs) if globs else None
        node = values.get("pattern") or values.get("regex") or values.get("match") or entry
        is_structural = node is values.get("match")
        search = self._query(entry, self._scope if scope is None else scope) if is_structural else self._regex(node)
        if search is None:
            return None
        written = text_of(node).strip() or f"breaks {self._id}"
        message = _one_line(values, ("message", "description", "reason")) or self._title or written
        code_only = "code_only" in values and self._flag(values["code_only"], "code_only")
        return RulePattern(search, message, scope, line_of(node), code_only)

    def _regex(self, node: Node) -> Regex | None:
        if not isinstance(node, ScalarNode):
            remedy = "Write it as pattern: '/regex/', in quotes, or as match: with the code."
            self._note(node, f"a pattern is missing or is not text, skipped. {remedy}")
            return None
        try:
            return parse_regex(node.value)
        except RegexError as error:
            self._note(node, f"not a valid JavaScript regex, skipped: {error}")
            return None

    def _query(self, entry: Node, scope: Globs) -> Query | None:
        from healbot.contracts.structural import QueryError, read_query  # here, since regexes need no parser

        try:
            return read_query(entry, scope, self._files_in)
        except QueryError as error:
            self._note(error.node, f"not a valid structural pattern, skipped: {error}")
            return None

    def _flag(self, node: Node, key: str) -> bool:
        word = text_of(node).lower()
        if word not in ("true", "yes", "on", "false", "no", "off"):
            self._note(node, f"{key} is neither true nor false, so it is not read. Write one of them.")
        return word in ("true", "yes", "on")

    def _twins(self) -> dict[str, tuple[str, ...]]:
        twins: dict[str, tuple[str, ...]] = {}
        for node in self._under("twins"):
            listed = {key.replace("_", "-"): items(value) for key, value in fields(node).items()}
            if not listed or not listed.keys() <= LINTERS.keys():
                self._note(node, f"twins must list rule names by linter. Use these keys: {', '.join(LINTERS)}.")
            twins |= {key: tuple(text_of(each).strip() for each in listed[key]) for key in listed if key in LINTERS}
        return twins

    def _globs(self, nodes: list[Node]) -> tuple[str, ...]:
        """No globs at all if one is unusable: without an exclusion, the rest would select too much."""
        globs = []
        for node in nodes:
            # YAML reads an unquoted `!src/old/**` as a tag on an empty value.
            glob = (node.tag if node.tag.startswith("!") else "") + text_of(node).strip()
            try:
                if not isinstance(node, ScalarNode) or not glob.removeprefix("!"):
                    raise GlobError("it is not text. Put each glob in quotes.")
                alternatives(glob)
            except GlobError as error:
                if self._under(*_FORBIDDEN, *_REQUIRED, "allowed_domains", "forbidden_domains"):
                    self._note(node, f"a glob is not valid, so its scope is skipped: {error}")
                return ()
            globs.append(glob)
        return tuple(globs)

    def _domains(self, key: str) -> tuple[str, ...]:
        domains = []
        for node in self._under(key):
            if domain := text_of(fields(node).get("domain", node)).strip():
                domains.append(domain)
            else:
                self._note(node, f"an entry of {key} is not a domain, skipped. Write it like api.example.com.")
        return tuple(domains)

    def _examples(self, key: str, *grouped: str) -> tuple[str, ...]:
        groups = [fields(node) for node in self._under("examples")]
        nodes = self._under(key) + [item for group in groups for name in grouped for item in items(group.get(name))]
        return tuple(filter(None, (text_of(fields(node).get("code", node)) for node in nodes)))

    def _hint(self) -> Any:
        for node in self._parts.get("auto_fix", ()):
            try:
                return value_of(node)
            except ValueError as error:
                text = f"{self._id}: auto_fix is not valid YAML, skipped: {error}. Put the value in quotes."
                self._problems.append(Problem(self._file, line_of(node), text))
        return None
