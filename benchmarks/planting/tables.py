"""Reads the YAML tables that say, for each language, which fixes are tried and where their violations are planted."""

import re
from pathlib import Path

import msgspec
import yaml

FOLDER = Path(__file__).parent
LANGUAGES = ("javascript", "typescript", "jsx", "python", "go", "rust", "java")
NO_HAZARD = "none"

# One argument of a call, with up to two levels of parentheses inside it.
ARGUMENT = r"((?:[^(),]|\((?:[^()]|\([^()]*\))*\))+)"


class Migration(msgspec.Struct, forbid_unknown_fields=True):
    """A change from `old` to `new` code that keeps behaviour where there is no hazard. `$A` and `$B` are operands."""

    old: str
    new: str  # empty for a removal
    tags: tuple[str, ...] = ("value",)
    import_line: str = ""
    wrapper: str = ""  # the function that `new` wraps around `$A`, if that is all it does
    operand: str = ARGUMENT  # the regex for one operand
    names: dict[str, list[str]] = {}  # under `old` and `new`, the names that a hazard may shadow

    @property
    def arity(self) -> int:
        return len(re.findall(r"\$[AB]", self.old))


class Case(msgspec.Struct, forbid_unknown_fields=True):
    """The pieces of one program. Each fills the placeholder of its name in the language's frame."""

    body: str = ""  # if empty, one of the language's `bodies`
    head: str = ""
    imports: str = ""
    top: str = ""
    bottom: str = ""
    A: str = "a"
    B: str = "b"
    files: dict[str, str] = {}
    only: list[str] = []  # migrations or tags, in place of the group's


class Group(msgspec.Struct, forbid_unknown_fields=True):
    """The cases of one hazard. A case that is a string is a body."""

    hazard: str
    cases: dict[str, str | Case]
    only: tuple[str, ...] = ("value",)
    shadows: list[str] = []  # `old`, `new` or both: each of the migration's names of that kind fills «name»


class Table(msgspec.Struct, forbid_unknown_fields=True):
    kit: str  # the folder under kits/ with the library that the programs call
    main: str
    frame: str
    comment: str
    bodies: list[str]
    migrations: dict[str, Migration]
    groups: list[Group]
    exports: list[str] = []  # the kit's names; those that a program mentions fill «uses»
    parameters: list[str] = []  # fills «parameters», by the migration's arity
    bom: bool = True  # whether the language's tools accept a byte order mark


def load(language: str) -> Table:
    """A table that `extends` another has the other's keys, with its own migrations and groups added."""
    own = _read(language)
    if parent := own.pop("extends", None):
        base = _read(parent)
        own["migrations"] = base["migrations"] | own.get("migrations", {})
        own["groups"] = base["groups"] + own["groups"]
        own = base | own
    return msgspec.convert(own, Table)


def kit_files(table: Table) -> dict[str, str]:
    root = FOLDER / "kits" / table.kit
    files = (path for path in root.rglob("*") if path.is_file() and "__pycache__" not in path.parts)
    return {path.relative_to(root).as_posix(): path.read_text(encoding="utf-8") for path in files}


def _read(language: str) -> dict:
    return yaml.safe_load((FOLDER / "tables" / f"{language}.yml").read_bytes())
