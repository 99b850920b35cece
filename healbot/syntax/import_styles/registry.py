"""The import style for a file. Go and Java, which list no names, only need an order."""

from collections.abc import Callable, Sequence
from typing import Any

from healbot.repo.tree import Tree
from healbot.syntax.import_styles.javascript import JavaScriptStyle
from healbot.syntax.import_styles.python import PythonStyle
from healbot.syntax.import_styles.rust import RustStyle
from healbot.syntax.import_styles.style import ImportStyle
from healbot.syntax.languages.language import Import
from healbot.syntax.tree import ParsedFile


class GoStyle(ImportStyle):
    """The standard library comes first, as goimports has it."""

    separates_sections = True

    def section(self, found: Import) -> int:
        return int("." in found.module.partition("/")[0])

    def statement_orders(self) -> Sequence[Callable[[Import], Any]]:
        return [lambda found: found.module]


class JavaStyle(ImportStyle):
    """Static imports come first, as google-java-format has it."""

    separates_sections = True

    def section(self, found: Import) -> int:
        return int(found.line.split()[1] != "static")

    def statement_orders(self) -> Sequence[Callable[[Import], Any]]:
        return [lambda found: f"{found.module}.{found.member}"]


_STYLES: dict[str, type[ImportStyle]] = {
    "go": GoStyle,
    "java": JavaStyle,
    "javascript": JavaScriptStyle,
    "python": PythonStyle,
    "rust": RustStyle,
}


def import_style(source: ParsedFile, path: str, tree: Tree) -> ImportStyle:
    return _STYLES.get(source.language.family, ImportStyle)(source, path, tree)
