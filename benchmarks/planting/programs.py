"""Builds seeded programs from a language's table: one for each migration, case and shadowed name."""

import random
import re
from collections.abc import Iterator, Sequence
from pathlib import Path, PurePosixPath
from typing import NamedTuple

from benchmarks.planting.tables import Case, Migration, Table

# Stands for the name of the program's folder, which Go and Java spell out in their source.
FOLDER_NAME = "PROGRAM"

# Paths with their text, sorted, so that equal programs are compiled once.
Files = tuple[tuple[str, str], ...]


class Program(NamedTuple):
    hazard: str
    name: str
    migration: Migration
    operands: tuple[str, str]
    files: Files

    @property
    def old(self) -> str:
        """The planted code."""
        return with_operands(self.migration.old, self.operands)

    @property
    def new(self) -> str:
        """The migration's text for it, with no regard to what is in it or around it."""
        return with_operands(self.migration.new, self.operands)


def generate(table: Table, rng: random.Random) -> Iterator[Program]:
    for group in table.groups:
        for case_name, entry in group.cases.items():
            case = Case(body=entry) if isinstance(entry, str) else entry
            for key, migration in table.migrations.items():
                if not {key, *migration.tags} & set(case.only or group.only):
                    continue
                names = [(kind, name) for kind in group.shadows for name in migration.names.get(kind, [])]
                for kind, name in names if group.shadows else [("", "")]:
                    label = f"{case_name}/{key}" + (f"/{kind} name {name}" if name else "")
                    operands = (case.A, case.B)
                    parameters = table.parameters[migration.arity - 1] if table.parameters else ""
                    values = {"call": with_operands(migration.old, operands), "name": name, "parameters": parameters}
                    yield Program(group.hazard, label, migration, operands, _files(table, case, values, rng))


def write(files: Files, folder: Path) -> None:
    for path, text in files:
        (folder / path).parent.mkdir(parents=True, exist_ok=True)
        (folder / path).write_bytes(text.replace(FOLDER_NAME, folder.name).encode())


def read(files: Files, folder: Path) -> Files:
    """These files as they now are in the folder that they were written to."""
    return tuple((path, (folder / path).read_bytes().decode().replace(folder.name, FOLDER_NAME)) for path, _ in files)


def with_operands(code: str, operands: Sequence[str]) -> str:
    return code.replace("$A", operands[0]).replace("$B", operands[1])


def _files(table: Table, case: Case, values: dict[str, str], rng: random.Random) -> Files:
    a, b = rng.sample(range(2, 10), 2)
    remark = rng.choice(["", "", "Prices are in cents.", "Größe in m², 合計 🙂"])
    pieces = {
        "head": case.head,
        "imports": case.imports,
        "top": case.top,
        "bottom": case.bottom,
        "body": case.body or rng.choice(table.bodies),
        "remark": remark and f"{table.comment} {remark}",
    }
    suffix = PurePosixPath(table.main).suffix
    texts = {table.main: _fill(table.frame, pieces)} | {
        path.replace("«ext»", suffix).replace("«name»", values["name"]): text for path, text in case.files.items()
    }
    styles = ["plain"] * 4 + ["crlf", "unterminated"] + ["bom"] * (table.bom and not case.head.startswith("#!"))
    style = rng.choice(styles)
    files = []
    for path, template in texts.items():
        text = _fill(template, values | {"a": str(a), "b": str(b)})
        uses = [name for name in table.exports if re.search(rf"\b{name}\b", text)]
        files.append((path, _saved(_fill_uses(text, uses), style)))
    return tuple(sorted(files))


def _fill(template: str, values: dict[str, str]) -> str:
    """Fill the placeholders. One that has a line to itself is indented to its place, or takes the line with it."""
    lines = []
    for line in template.splitlines():
        alone = re.fullmatch(r"(\s*)«(\w+)»", line)
        if alone and alone[2] in values:
            lines += [alone[1] + piece if piece else "" for piece in values[alone[2]].splitlines()]
        else:
            lines.append(re.sub(r"«(\w+)»", lambda found: values.get(found[1], found[0]), line))
    return "\n".join(lines) + "\n"


def _fill_uses(text: str, uses: list[str]) -> str:
    """«uses» is the list of names, and a line with «use» is repeated for each name."""
    text = re.sub(r".*«use».*\n", lambda line: "".join(line[0].replace("«use»", name) for name in uses), text)
    return text.replace("«uses»", ", ".join(uses))


def _saved(text: str, style: str) -> str:
    """The text as one editor or another would save it."""
    saved = {"crlf": text.replace("\n", "\r\n"), "bom": "\ufeff" + text, "unterminated": text.rstrip("\n")}
    return saved.get(style, text)
