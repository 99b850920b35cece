"""The files around an edited one, as far as they decide whether it still loads."""

import posixpath
from collections import defaultdict
from functools import cache, cached_property, lru_cache

from healbot.repo.tree import Tree
from healbot.syntax.languages.language import Import, Language
from healbot.syntax.registry import language_of
from healbot.syntax.scopes import Scopes, scopes_of
from healbot.syntax.tree import ParsedFile, ancestors

_MODULES_FOLLOWED = 300


class Project:
    def __init__(self, tree: Tree, language: Language) -> None:
        self._tree, self._language = tree, language
        self._read_manifest = cache(lambda path: tree.text(path))
        self._folder = lru_cache(maxsize=1)(self._names_in)
        self._loads = cache(self._loaded_by)

    def module_of(self, path: str) -> str | None:
        """The name by which other files import this one."""
        language = self._language
        return (
            language.imports.package_of(path, self._read_manifest)
            if language.imports.package_of
            else language.imports.module_of(path)
        )

    @cached_property
    def modules(self) -> dict[str, list[str]]:
        files = defaultdict(list)
        for path in filter(self._is_kin, self._tree.paths):
            if module := self.module_of(path):
                files[module].append(path)
        return dict(files)

    def imported(self, found: Import, path: str) -> str:
        """In Python, what is imported from a package may be a module of its own."""
        module = self._language.imports.locate(found.module, path)
        return inner if (inner := f"{module}.{found.member}") in self.modules else module

    def leads_to(self, start: str, goal: str) -> bool:
        """Loading one module loads the other."""
        reached = [start]
        for module in reached:
            if goal in reached or len(reached) > _MODULES_FOLLOWED:
                break
            reached += sorted(self._loads(module).difference(reached))
        return goal in reached

    def declaring_sibling(self, source: ParsedFile, path: str, name: str) -> str | None:
        """Another file of the package that declares this name for all of them."""
        for other, names in self._folder(posixpath.dirname(path)).items() if self._language.imports.package_of else ():
            declares = any(not binding.imported for binding in names.resolve(name, names.source.root))
            if declares and other != path and _package_clause(names.source) == _package_clause(source):
                return other
        return None

    def _names_in(self, folder: str) -> dict[str, Scopes]:
        paths = (path for path in self._tree.paths if posixpath.dirname(path) == folder and self._is_kin(path))
        return {path: Scopes(self._source(path)) for path in paths}

    def _source(self, path: str) -> ParsedFile:
        return ParsedFile(language_of(path) or self._language, self._tree.text(path))

    def _is_kin(self, path: str) -> bool:
        language = language_of(path)
        return language is not None and language.family == self._language.family

    def _loaded_by(self, module: str) -> set[str]:
        paths = self.modules.get(module, ())
        loaded = {self.imported(found, path) for path in paths for found in loaded_imports(self._source(path))}
        return {each for each in loaded if each in self.modules}


@lru_cache(maxsize=4)
def project_of(tree: Tree, language: Language) -> Project:
    return Project(tree, language)


def loaded_imports(source: ParsedFile) -> list[Import]:
    """The imports that run when the file loads."""
    functions = source.kinds.functions
    return [
        found
        for found in scopes_of(source).imports
        if not found.types_only and all(node.type not in functions for node in ancestors(found.statement))
    ]


def _package_clause(source: ParsedFile) -> list[str]:
    return [source.of(node) for node in source.root.children if node.type in source.language.imports.preamble]
