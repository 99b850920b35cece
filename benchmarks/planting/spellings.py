"""The ways to tell healbot about one migration: as hints of each form, as a stored pattern, or through a proposer."""

import re
from typing import NamedTuple

from benchmarks.planting.programs import Program, with_operands
from benchmarks.planting.tables import Migration

PROPOSER = "proposer"
SPELLINGS = ("plain", "regex", "no-find", "match", "wrap", "remove", "remove-find", "gold", PROPOSER)


class Spelling(NamedTuple):
    name: str
    pattern: str  # the rule's forbidden pattern, without slashes
    hint: dict[str, str] | None = None  # the rule's `auto_fix`
    stored: dict[str, str] | None = None  # a gold pattern's `fix_template`, with its `strategy`


def spell(program: Program) -> list[Spelling]:
    """Every spelling that can express the program's migration."""
    migration = program.migration
    start, whole = _start(migration), _whole(migration)
    replacement = migration.new.replace("$A", "$1").replace("$B", "$2")
    imports = {"import_line": migration.import_line} if migration.import_line else {}
    stored_imports = {"add_import": migration.import_line} if migration.import_line else {}

    def hint(name: str, pattern: str, strategy: str, **keys: str) -> Spelling:
        return Spelling(name, pattern, hint={"strategy": strategy, **keys, **imports})

    def gold(strategy: str, **keys: str) -> Spelling:
        return Spelling("gold", start, stored={"strategy": strategy, "find": whole, **keys, **stored_imports})

    if not migration.new:
        return [
            hint("remove", start, "remove_pattern"),
            hint("remove-find", start, "remove_pattern", find=f"/{whole}/"),
            hint("plain", start, "replace_with", find=program.old, replace=""),
            hint("regex", start, "replace_with", find=f"/{whole};?/", replace=""),
            gold("remove_pattern"),
            Spelling(PROPOSER, start),
        ]
    find, replace = _plain(program)
    spellings = [
        hint("plain", start, "replace_with", find=find, replace=replace),
        hint("regex", start, "replace_with", find=f"/{whole}/", replace=replacement),
        hint("no-find", whole, "replace_with", replace=replacement),
        hint("match", start, "replace_with", match=migration.old, rewrite=migration.new),
        gold("replace_with", replace_pattern=replacement),
        Spelling(PROPOSER, start),
    ]
    if migration.wrapper:
        wrapped = migration.wrapper + "({captured})"
        spellings.append(hint("wrap", start, "wrap_with", find=f"/{whole}/", wrap_pattern=wrapped))
    return spellings


def _plain(program: Program) -> tuple[str, str]:
    """Plain text swaps the name of the function if nothing else changes, and otherwise quotes the planted code."""
    old, _, old_rest = program.migration.old.partition("(")
    new, _, new_rest = program.migration.new.partition("(")
    if old_rest == new_rest and "$" not in old:
        return old, new
    # Whoever spells out the replacement sees its operands, and would put a compound one in parentheses.
    operands = [code if re.fullmatch(r"[\w.]+(\([\w.]*\))?", code) else f"({code})" for code in program.operands]
    return program.old, with_operands(program.migration.new, operands)


def _start(migration: Migration) -> str:
    """A regex for the code up to its first operand, as most rules are written."""
    text = migration.old.partition("$A")[0]
    start = (r"\b" if re.match(r"\w", text) else "") + _escape(text) + (r"\b" if re.search(r"\w$", text) else "")
    # A rule against `isFinite(` would exempt `Number.isFinite(`.
    owner = migration.new.partition(text)[0] if text and f".{text}" in migration.new else ""
    return (
        rf"(?<!{_escape(owner)})" * bool(owner)
        + start
        + (rf"(?!{_escape(migration.wrapper)}\()" if migration.wrapper else "")
    )


def _whole(migration: Migration) -> str:
    """A regex for all of the code, with a group for each operand."""
    rest = re.split(r"\$[AB]", migration.old)[1:]
    return _start(migration) + "".join(migration.operand + _escape(text) for text in rest)


def _escape(text: str) -> str:
    return re.sub(r"[\\^$.*+?()[\]{}|/]", r"\\\g<0>", text)
