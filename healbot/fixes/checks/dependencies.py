"""Packages that a fix imports and no manifest declares."""

import posixpath
import re
from collections.abc import Iterator

from healbot.diagnostics import Diagnostic
from healbot.fixes.checks.change import Change
from healbot.repo.tree import Tree
from healbot.syntax.registry import language_of
from healbot.syntax.scopes import scopes_of
from healbot.syntax.tree import parse


def check_dependencies(change: Change) -> Iterator[Diagnostic]:
    target = change.target
    if packages := ", ".join(undeclared_packages(target.tree, target.path, target.text, change.new_text)):
        why = f"it imports {packages}, which the project does not declare: install {packages} first"
        yield change.doubt("undeclared-package", None, why)


def undeclared_packages(tree: Tree, path: str, before: str, after: str) -> list[str]:
    """Nothing, if no manifest lies between the file and the root."""
    language = language_of(path)
    if language is None or language.imports.manifest is None:
        return []
    old, new = (scopes_of(parse(language, text)) for text in (before, after))
    known = {(found.module or found.member) for found in old.imports}
    modules = [module for found in new.imports if (module := found.module or found.member) not in known]
    unimported = language.imports.manifest.unimported
    if named := set(re.findall(unimported, "\n".join(set(after.split("\n")) - set(before.split("\n"))))):
        modules += [
            name for name in named - set(re.findall(unimported, before)) if not new.resolve(name, new.source.root)
        ]
    folders = [posixpath.dirname(path)]
    while folders[-1]:
        folders.append(posixpath.dirname(folders[-1]))

    def read(name: str) -> list[str]:
        contents = (tree.read(posixpath.join(folder, name)) for folder in folders)
        return [content.decode("utf-8-sig", errors="replace") for content in contents if content is not None]

    if not modules or not read(language.imports.manifest.name):
        return []
    missing = {package for module in modules if (package := language.imports.manifest.missing(module, read))}
    # A path may also start from a module that the file itself declares or imports.
    return sorted(package for package in missing if not old.resolve(package, old.source.root))
