"""A fix as data: one struct for each strategy, read from a contract's `auto_fix` or from a stored pattern."""

import re
from collections.abc import Mapping
from difflib import get_close_matches
from typing import Any, ClassVar

from msgspec import Struct, structs

from healbot.contracts.regex import RegexError, find_spans
from healbot.errors import HintError
from healbot.fixes.context_keys import CONTEXT_KEYS, check_context_keys
from healbot.fixes.recipes import Recipe, recipe_for
from healbot.model import Regex, Rule, Shape
from healbot.syntax.registry import LANGUAGES, language_named

STRATEGIES = ("add_import", "replace_with", "remove_pattern", "wrap_with", "add_attribute", "rename_local")
POSITIONS = ("before_handler", "around", "after")

_SYNONYMS = {"add_import": "import_line", "replace_pattern": "replace"}
_LISTS = {
    "import_line": "import_lines",
    "or_import": "or_imports",
    "drop_import": "drop_imports",
    "unless": "unless",
    "needs": "needs",
}
_TEXT = "text; put it in quotes"
_TYPES: dict[str, tuple[type | tuple[type, ...], str]] = {
    "match": ((str, dict), _TEXT),
    "review": (bool, "true or false"),
    "code_only": (bool, "true or false"),
    "constraints": (dict, "a mapping"),
    "types": (dict, "a mapping"),
}
_PROSE = ("instructions", "description", "note", "notes")
# In the order in which they are written back.
_KEYS = (
    *("find", "replace", "to", "match", "rewrite", *CONTEXT_KEYS),
    *("language", "selector", "constraints", "unless", "needs"),
    *("wrap_pattern", "wrapper", "position", "add"),
    *("import_line", "or_import", "import_from", "drop_import", "review", "code_only"),
)


class Template(Struct, frozen=True, kw_only=True):
    """What every strategy has: where it applies, and what happens to the imports. Alone, it stands for inference."""

    strategy: ClassVar[str] = "inference"

    find: str | None = None
    find_flags: str | None = None  # None: `find` is plain text
    stored: bool = False  # `find` is a stored pattern's regex, which takes the flags of the rule's pattern
    language: str | None = None
    unless: tuple[str, ...] = ()
    needs: tuple[str, ...] = ()  # names that the file must define where the fix goes
    import_lines: tuple[str, ...] = ()
    or_imports: tuple[str, ...] = ()  # other imports of the same names, which will do where the file has them
    import_from: str | None = None
    drop_imports: tuple[str, ...] = ()
    review: bool = False
    foreign: Mapping[str, Any] = {}  # keys of other strategies, which are accepted and written back

    def __hash__(self) -> int:
        return hash((self.strategy, self.find, self.import_lines))

    @property
    def literal(self) -> str | None:
        """The one text that `find` stands for, unless it is a real regex."""
        if self.find is None or self.find_flags is None:
            return self.find
        plain = re.sub(r"\\(\W)", r"\1", self.find)
        return plain if re.fullmatch(r"(?:\\\W|[^\\^$.*+?()[\]{}|])*", self.find) else None

    @property
    def whole_scope(self) -> bool:
        """Whether it changes every use in the rule's scope or none."""
        return False

    @property
    def as_text(self) -> "Replace | None":
        """The replacement for a file that has no grammar. Any hint has one that gives `replace` and needs no import."""
        text = _values(self).get("replace")
        if text is None or self.import_lines or self.whole_scope:
            return None
        return Replace(find=self.find, find_flags=self.find_flags, stored=self.stored, replace=text)

    def regex(self, rule_flags: str = "") -> Regex | None:
        if self.find is None:
            return None
        if self.find_flags is None:
            return Regex(re.sub(r"[\\^$.*+?()[\]{}|]", r"\\\g<0>", self.find))
        return Regex(self.find, rule_flags if self.stored else self.find_flags)


class AddImport(Template, frozen=True, kw_only=True):
    strategy = "add_import"


class Replace(Template, frozen=True, kw_only=True):
    strategy = "replace_with"

    replace: str
    code_only: bool = False

    @property
    def recipe(self) -> Recipe | None:
        return recipe_for(self.find or "", self.replace)

    @property
    def whole_scope(self) -> bool:
        return self.recipe is not None


class Rewrite(Template, frozen=True, kw_only=True):
    strategy = "replace_with"

    rewrite: str
    match: Shape | None = None  # None: the structural pattern that the code violates
    selector: str | None = None
    constraints: Mapping[str, Any] = {}
    at: str | None = None  # the variable that holds the violation, where `match` does not spell it out
    around: str | None = None  # new code around the statement that holds the match
    inside: str | None = None  # a header that must enclose the match, whose variables the rewrite may use
    or_inside: str | None = None  # another header, which is first rewritten to the form of `inside`
    new_name: str | None = None  # for the variable that `inside` has and `or_inside` lacks
    types: Mapping[str, tuple[str, ...] | list[str]] = {}  # by variable, the types that the code must show for it


class Rename(Template, frozen=True, kw_only=True):
    strategy = "rename_local"

    to: str


class Remove(Template, frozen=True, kw_only=True):
    strategy = "remove_pattern"


class Wrap(Template, frozen=True, kw_only=True):
    strategy = "wrap_with"

    wrap_pattern: str | None = None
    wrapper: str | None = None
    position: str | None = None


class AddAttribute(Template, frozen=True, kw_only=True):
    strategy = "add_attribute"

    add: str


# For each strategy, its struct and the keys of which it needs one. `Rewrite` is the other form of `replace_with`.
_STRUCTS: dict[str, tuple[type[Template], tuple[str, ...]]] = {
    "add_import": (AddImport, ("import_line",)),
    "replace_with": (Replace, ("replace",)),
    "remove_pattern": (Remove, ()),
    "wrap_with": (Wrap, ("wrap_pattern", "wrapper")),
    "add_attribute": (AddAttribute, ("add",)),
    "rename_local": (Rename, ("to",)),
}


def written_hints(rule: Rule) -> list[Any]:
    """The rule's hints as the contract has them, unchecked."""
    return [] if rule.auto_fix is None else rule.auto_fix if isinstance(rule.auto_fix, list) else [rule.auto_fix]


def hints_of(rule: Rule) -> tuple[Template, ...]:
    """The rule's hints, in the order in which each match tries them. Raises HintError if one is malformed."""
    written, hints = written_hints(rule), []
    for number, raw in enumerate(written, 1):
        try:
            hints.append(from_hint(raw, any(pattern.query for pattern in rule.forbidden)))
        except HintError as error:
            raise HintError(error.key, f"of hint {number} " * (len(written) > 1) + error.problem) from None
    return tuple(hints)


def from_hint(raw: object, has_structural_rule: bool = False) -> Template:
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
    return _built(raw.get("strategy", "replace_with" if "rewrite" in values else None), values, has_structural_rule)


def from_pattern(strategy: object, fix_template: object) -> Template:
    """Keys that healbot does not know are left to the tools that wrote them."""
    if not isinstance(fix_template, Mapping):
        raise HintError("fix_template", "must be a mapping")
    values = _read(fix_template)
    return _built(strategy, values | ({"find_flags": "", "stored": True} if "find" in values else {}))


def to_hint(template: Template) -> dict[str, Any]:
    hint = {"strategy": template.strategy, **_written(template)}
    if template.find is not None:
        literal = None if template.find_flags else template.literal
        plain = literal is not None and not literal.startswith("/") and "$" not in hint.get("replace", "")
        hint["find"] = literal if plain or template.find_flags is None else f"/{template.find}/{template.find_flags}"
    return hint


def to_fix_template(template: Template) -> dict[str, Any]:
    stored_names = {name: stored for stored, name in _SYNONYMS.items()}
    if isinstance(template, AddImport):
        del stored_names["import_line"]
    written = _written(template)
    if regex := template.regex():
        written["find"] = regex.source
    if template.find_flags is None and "replace" in written:
        written["replace"] = re.sub(r"\$(?=[$&\d<])", "$$", written["replace"])
    return {stored_names.get(key, key): value for key, value in written.items()}


def _values(template: Template) -> dict[str, Any]:
    return {**structs.asdict(template), **template.foreign}


def _written(template: Template) -> dict[str, Any]:
    values = _values(template)
    return {
        key: (value[0] if len(value) == 1 else list(value)) if key in _LISTS else value
        for key in _KEYS
        if (value := values.get(_LISTS.get(key, key))) or value == ""
    }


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
        kind, name = _TYPES.get(key, (str, _TEXT))
        if not isinstance(value, kind):
            raise HintError(written, f"must be {name}")
        # A YAML block scalar ends with a line end that nobody meant.
        values[key] = value.strip("\r\n") if isinstance(value, str) and key not in ("find", "replace") else value
    return values


def _built(strategy: object, values: dict[str, Any], has_structural_rule: bool = False) -> Template:
    if not isinstance(strategy, str) or strategy not in STRATEGIES:
        raise HintError("strategy", f"must be one of {', '.join(STRATEGIES)}" + f", not {strategy!r}" * bool(strategy))
    for key in ("find", "match", "wrap_pattern", "wrapper", "add"):
        if key in values and not (values[key].strip() if isinstance(values[key], str) else values[key]):
            raise HintError(key, "is empty")
    struct, needed = _STRUCTS[strategy]
    if struct is Replace and ("match" in values or "rewrite" in values):
        struct, needed = Rewrite, ("rewrite",) if "match" in values or has_structural_rule else ("match",)
    if needed and all(values.get(_LISTS.get(key, key), ()) == () for key in needed):
        raise HintError(needed[0], f"is missing, and {strategy} needs it")
    _check_values(values)
    if struct is Rewrite:
        check_context_keys(values)
    own = {key: value for key, value in values.items() if key in struct.__struct_fields__}
    return struct(**own, foreign={key: value for key, value in values.items() if key not in own})


def _check_values(values: Mapping[str, Any]) -> None:
    if values.get("position") not in (None, *POSITIONS):
        raise HintError("position", f"must be one of {', '.join(POSITIONS)}, not {values['position']!r}")
    if "language" in values and language_named(values["language"]) is None:
        raise HintError("language", f"must be one of {', '.join(language.name for language in LANGUAGES)}")
    if "find_flags" in values:
        try:
            find_spans(Regex(values["find"], values["find_flags"]), "")
        except RegexError as error:
            raise HintError("find", f"is not a valid regex: {error}") from None
