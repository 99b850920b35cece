"""One description of a fix, whether it came from a contract's `auto_fix` or from a stored pattern."""

import re
from collections.abc import Mapping
from dataclasses import dataclass, field, fields
from difflib import get_close_matches
from typing import Any

from healbot.contracts.regex import RegexError, find_spans
from healbot.errors import HintError
from healbot.fixes.recipes import Recipe, recipe_for
from healbot.model import Regex
from healbot.syntax.registry import LANGUAGES, language_named

STRATEGIES = ("add_import", "replace_with", "remove_pattern", "wrap_with", "add_attribute")
POSITIONS = ("before_handler", "around", "after")


_SYNONYMS = {"add_import": "import_line", "replace_pattern": "replace"}
_LISTS = {"import_line": "import_lines", "drop_import": "drop_imports", "unless": "unless", "needs": "needs"}
_TYPES: dict[str, tuple[type, str]] = {
    "review": (bool, "true or false"),
    "code_only": (bool, "true or false"),
    "constraints": (dict, "a mapping"),
}
_TEXTS = ("find", "replace", "match", "rewrite", "language", "selector", "wrap_pattern", "wrapper", "position", "add")
_PROSE = ("instructions", "description", "note", "notes")
_KEYS = (*_TEXTS, "import_from", *_LISTS, *_TYPES)


@dataclass(frozen=True)
class Template:
    strategy: str
    find: str | None = None
    find_flags: str | None = None  # None: `find` is plain text
    stored: bool = False  # `find` is a stored pattern's regex, which takes the flags of the rule's pattern
    replace: str | None = None
    match: str | None = None
    rewrite: str | None = None
    language: str | None = None
    selector: str | None = None
    constraints: Mapping[str, Any] = field(default_factory=dict, hash=False)
    unless: tuple[str, ...] = ()
    needs: tuple[str, ...] = ()  # names that the file must define where the fix goes
    wrap_pattern: str | None = None
    wrapper: str | None = None
    position: str | None = None
    add: str | None = None
    import_lines: tuple[str, ...] = ()
    import_from: str | None = None
    drop_imports: tuple[str, ...] = ()
    review: bool = False
    code_only: bool = False

    @property
    def literal(self) -> str | None:
        """The one text that `find` stands for, unless it is a real regex."""
        if self.find is None or self.find_flags is None:
            return self.find
        plain = re.sub(r"\\(\W)", r"\1", self.find)
        return plain if re.fullmatch(r"(?:\\\W|[^\\^$.*+?()[\]{}|])*", self.find) else None

    @property
    def recipe(self) -> Recipe | None:
        return recipe_for(self.find or "", self.replace or "") if self.strategy == "replace_with" else None

    @property
    def whole_scope(self) -> bool:
        return self.recipe is not None

    def regex(self, rule_flags: str = "") -> Regex | None:
        if self.find is None:
            return None
        if self.find_flags is None:
            return Regex(_escape(self.find))
        return Regex(self.find, rule_flags if self.stored else self.find_flags)


def from_hint(raw: object) -> Template:
    if not isinstance(raw, Mapping):
        raise HintError("auto_fix", "must be a mapping with a `strategy`")
    for key in raw:
        if key not in (*_KEYS, *_SYNONYMS, *_PROSE, "strategy"):
            close = get_close_matches(str(key), _KEYS, 1)
            raise HintError(str(key), "is not a key of a hint" + (f"; did you mean `{close[0]}`?" if close else ""))
    values = _read(raw)
    literal = re.fullmatch(r"/(.+)/([dgimsuvy]*)", values.get("find", ""), re.DOTALL)
    # `/api/v1/` to `/api/v2/` is about paths. As a regex it would double the slashes.
    are_paths = all(re.fullmatch(r"/[\w./-]+", values.get(key, "")) for key in ("find", "replace"))
    if literal and not are_paths:
        values |= {"find": literal[1], "find_flags": re.sub("[dg]", "", literal[2])}
    return _checked(raw.get("strategy"), values)


def from_pattern(strategy: object, fix_template: object) -> Template:
    """Keys that healbot does not know are left to the tools that wrote them."""
    if not isinstance(fix_template, Mapping):
        raise HintError("fix_template", "must be a mapping")
    values = _read(fix_template)
    return _checked(strategy, values | ({"find_flags": "", "stored": True} if "find" in values else {}))


def to_hint(template: Template) -> dict[str, Any]:
    hint = {"strategy": template.strategy, **_written(template)}
    if template.find is not None:
        literal = None if template.find_flags else template.literal
        plain = literal is not None and not literal.startswith("/") and "$" not in (template.replace or "")
        hint["find"] = literal if plain or template.find_flags is None else f"/{template.find}/{template.find_flags}"
    return hint


def to_fix_template(template: Template) -> dict[str, Any]:
    stored_names = {name: stored for stored, name in _SYNONYMS.items()}
    if template.strategy == "add_import":
        del stored_names["import_line"]
    written = _written(template)
    if regex := template.regex():
        written["find"] = regex.source
    if template.find_flags is None and template.replace:
        written["replace"] = re.sub(r"\$(?=[$&\d<])", "$$", template.replace)
    return {stored_names.get(key, key): value for key, value in written.items()}


def _escape(text: str) -> str:
    return re.sub(r"[\\^$.*+?()[\]{}|]", r"\\\g<0>", text)


def _written(template: Template) -> dict[str, Any]:
    names = {name: key for key, name in _LISTS.items()}
    written = {}
    for each in fields(template):
        key, value = names.get(each.name, each.name), getattr(template, each.name)
        if key in _KEYS and (value or value == ""):
            written[key] = (value[0] if len(value) == 1 else list(value)) if key in _LISTS else value
    return written


def _read(raw: Mapping[Any, Any]) -> dict[str, Any]:
    values: dict[str, Any] = {}
    for written, value in raw.items():
        key = _SYNONYMS.get(written, written)
        if key not in _KEYS or value is None:
            continue
        if key in _LISTS:
            lines = value if isinstance(value, list | tuple) else [value]
            if not all(isinstance(line, str) and line.strip() for line in lines):
                raise HintError(written, "must be a line of code, or a list of them")
            values[_LISTS[key]] = tuple(line.strip() for line in lines)
            continue
        kind, name = _TYPES.get(key, (str, "text; put it in quotes"))
        if not isinstance(value, kind):
            raise HintError(written, f"must be {name}")
        # A YAML block scalar ends with a line end that nobody meant.
        values[key] = value.strip("\r\n") if isinstance(value, str) and key not in ("find", "replace") else value
    return values


def _checked(strategy: object, values: dict[str, Any]) -> Template:
    if not isinstance(strategy, str) or strategy not in STRATEGIES:
        raise HintError("strategy", f"must be one of {', '.join(STRATEGIES)}" + f", not {strategy!r}" * bool(strategy))
    template = Template(strategy, **values)
    for key in ("find", "match", "wrap_pattern", "wrapper", "add"):
        if key in values and not values[key].strip():
            raise HintError(key, "is empty")
    _check_needed(template)
    if template.position not in (None, *POSITIONS):
        raise HintError("position", f"must be one of {', '.join(POSITIONS)}, not {template.position!r}")
    if template.language is not None and language_named(template.language) is None:
        raise HintError("language", f"must be one of {', '.join(language.name for language in LANGUAGES)}")
    if template.find_flags is not None:
        try:
            find_spans(Regex(template.find or "", template.find_flags), "")
        except RegexError as error:
            raise HintError("find", f"is not a valid regex: {error}") from None
    return template


def _check_needed(template: Template) -> None:
    structural = template.match is not None or template.rewrite is not None
    needed: dict[str, dict[str, object]] = {
        "add_import": {"import_line": template.import_lines or None},
        "replace_with": {"match": template.match, "rewrite": template.rewrite}
        if structural
        else {"replace": template.replace},
        "wrap_with": {"wrap_pattern": template.wrap_pattern or template.wrapper},
        "add_attribute": {"add": template.add},
    }
    for key, value in needed.get(template.strategy, {}).items():
        if value is None:
            raise HintError(key, f"is missing, and {template.strategy} needs it")
