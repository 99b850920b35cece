"""The files around an edited one, as far as they decide whether it still loads, and whether they do."""

import posixpath
import re
from collections import defaultdict
from collections.abc import Mapping
from functools import cache, cached_property, lru_cache

from tree_sitter import Node

from healbot.repo.tree import Tree
from healbot.syntax.languages.language import Import, Language
from healbot.syntax.registry import language_of
from healbot.syntax.scopes import Scopes, scopes_of
from healbot.syntax.tree import ParsedFile, ancestors

_MODULES_FOLLOWED = 300
_IMPORT_LINE = re.compile(r"\b(?:import|from|require|use|mod)\b[^\n(]*(?:\([^)]*\))?")
_NO_EDITS: Mapping[str, str] = {}


class Project:
    def __init__(self, tree: Tree, language: Language) -> None:
        self._tree, self._language = tree, language
        self._read_manifest = cache(lambda path: tree.text(path))
        self._words_in = lru_cache(maxsize=2)(self._index_folder)
        self._names = lru_cache(maxsize=64)(self._read_names)
        self._declaring = cache(self._find_declaring)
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

    def declaring_sibling(
        self, source: ParsedFile, path: str, name: str, edited: Mapping[str, str] = _NO_EDITS
    ) -> str | None:
        """Another file of the package that declares this name for all of them. `edited` has files' new texts."""
        if not self._language.scoping.shares_folder:
            return None
        folder = posixpath.dirname(path)
        new = (other for other, text in edited.items() if name in text and posixpath.dirname(other) == folder)
        for other in sorted({*self._declaring(folder, name), *new} - {path}):
            names = self._names(other, edited.get(other))
            if names.exports(name) and _package_clause(names.source) == _package_clause(source):
                return other
        return None

    def _find_declaring(self, folder: str, name: str) -> list[str]:
        return [path for path in self._words_in(folder).get(name, ()) if self._names(path, None).exports(name)]

    def users_of(self, source: ParsedFile, path: str, name: str, edited: Mapping[str, str]) -> list[str]:
        """The other files that use a name which this file exports."""
        others, siblings = self._neighbours(path, name)
        found = []
        for other in sorted((others | siblings) - {path}):
            if name == "default" or name in (edited.get(other) or self._tree.text(other)):
                names = self._names(other, edited.get(other))
                shares = other in siblings and _package_clause(names.source) == _package_clause(source)
                if (shares and _is_free(names, name)) or self._takes(names, other, path, name):
                    found.append(other)
        return found

    def callers_of(self, path: str, method: str, edited: Mapping[str, str]) -> list[str]:
        """The files that see this one, and that call or require a method of this name."""
        found = []
        for other in sorted(set.union(*self._neighbours(path, method)) - {path}):
            if method in (edited.get(other) or self._tree.text(other)):
                source = self._names(other, edited.get(other)).source
                mentions = (source.at(start) for start in source.words.get(method, ()))
                if any(source.is_member(each) or _is_required(source, each) for each in mentions):
                    found.append(other)
        return found

    def _neighbours(self, path: str, name: str) -> tuple[set[str], set[str]]:
        """The files that may import this one, and those of its package that have the name."""
        folder, stem = posixpath.dirname(path), posixpath.basename(path).partition(".")[0]
        is_entry = stem in ("__init__", "index", "mod", "lib", "main") or self._language.imports.package_of
        labels = (stem, posixpath.basename(folder)) if is_entry else (stem,)
        words = [word for label in labels for word in re.findall(r"\w+", label)[-1:]]
        others = {other for word in words for other in self._importers.get(word, ())}
        if is_entry:  # `from . import a` does not name the module
            others |= {other for other in self._importers.get(name, ()) if other.startswith(folder)}
        return others, set(self._words_in(folder).get(name, ()) if self._language.scoping.shares_folder else ())

    def supertype_with(self, source: ParsedFile, use: Node) -> str | None:
        """A supertype in the project, of a class around this name, that has a member of the name."""
        rules, name = self._language.scoping, source.of(use)
        waiting = rules.supertypes(use, source.of)
        for supertype in waiting:
            for names in (self._names(path, None) for path in self._by_stem.get(supertype, ())):
                other = names.source
                types = (each.parent for each in other.occurrences(supertype) if each.parent and names.binder(each))
                if (body := next((each.children[-1] for each in types), None)) is None:
                    continue
                members = (each for each in names.resolve(name, body, rules.namespace(use)) if not each.imported)
                if any(name != supertype and not _is_private(other, each.declaration) for each in members):
                    return supertype
                waiting += (each for each in rules.supertypes(body, other.of) if each not in waiting)
        return None

    @cached_property
    def _by_stem(self) -> dict[str, list[str]]:
        files = defaultdict(list)
        for path in filter(self._is_kin, self._tree.paths):
            files[posixpath.basename(path).partition(".")[0]].append(path)
        return dict(files)

    def silent_on(self, owner: str, path: str, name: str, edited: Mapping[str, str]) -> list[str]:
        """The files that hold the members of this owner, if they never mention the name."""
        files = self._language.imports.files_of(owner, path)
        texts = {each: text for each in files if each != path and (text := edited.get(each) or self._tree.text(each))}
        offered = rf"{self._language.scoping.hidden_exports}|\b{re.escape(name)}\b"
        return [] if any(re.search(offered, text) for text in texts.values()) else list(texts)

    def _takes(self, names: Scopes, path: str, origin: str, name: str) -> bool:
        """The file at `path` imports the name from the file `origin`, or reaches it through that module."""
        source, own = names.source, self.module_of(origin)
        mentions = (source.at(start) for start in source.words.get(name, ()))
        if own is None:  # with no rule for module paths, a file that imports the module and has the name will do
            return any(source.is_code(*each.byte_range) and not names.binder(each) for each in mentions)

        def is_origin(module: str) -> bool:
            """A Python module may be named from any folder above it."""
            return module == own or own.endswith(f".{module}")

        owners = {source.of(each.parent.children[0]) for each in mentions if each.parent and source.is_member(each)}
        for found in (*names.imports, *self._language.imports.read_indirect(source.root, source.of)):
            module = self._language.imports.locate(found.module, path)
            if is_origin(module) and (found.member == name or (found.name == "*" and _is_free(names, name))):
                return True
            is_whole = is_origin(f"{module}.{found.member}") or (is_origin(module) and not found.member)
            if is_whole and (not owners.isdisjoint((found.name, found.module)) or (name == "default" and found.name)):
                return True
            if is_origin(module) and found.member == "*" and not found.name:  # it passes every name on
                return True
        return False

    def lacking(self, found: Import, path: str, name: str, edited: Mapping[str, str], *, is_member: bool) -> list[str]:
        """The files of the imported module, if it is the project's and none of them offers this name."""
        located, hidden = self._language.imports.locate(found.module, path), self._language.scoping.hidden_exports
        module = f"{located}.{found.member}" if is_member and found.member else located
        is_namespace = not is_member or self._language.imports.names_module(found)
        if not is_namespace or module not in self.modules or f"{module}.{name}" in self.modules:
            return []
        if any(other.startswith(f"{module}.{name}.") for other in self.modules):
            return []
        files = [other for other in self.modules[module] if other != path]
        read = (self._names(other, edited.get(other)) for other in files)
        return (
            []
            if any(each.exports(name) or (hidden and re.search(hidden, each.source.text)) for each in read)
            else files
        )

    @cached_property
    def _importers(self) -> dict[str, set[str]]:
        """For each word, the files that have it in what looks like an import."""
        index = defaultdict(set)
        for path in filter(self._is_kin, self._tree.paths):
            for word in re.findall(r"\w+", " ".join(_IMPORT_LINE.findall(self._tree.text(path)))):
                index[word].add(path)
        return dict(index)

    def _index_folder(self, folder: str) -> dict[str, list[str]]:
        index = defaultdict(list)
        for path in (each for each in self._tree.paths if posixpath.dirname(each) == folder and self._is_kin(each)):
            for word in set(re.findall(r"\w+", self._tree.text(path))):
                index[word].append(path)
        return dict(index)

    def _read_names(self, path: str, text: str | None) -> Scopes:
        return Scopes(self._source(path) if text is None else ParsedFile(language_of(path) or self._language, text))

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


def _is_required(source: ParsedFile, name: Node) -> bool:
    """It names a method of an interface."""
    return name.parent is not None and name.parent.type in source.kinds.signatures


def _is_private(source: ParsedFile, declaration: Node) -> bool:
    return source.of(source.statement(declaration)).startswith("private")


def _is_free(names: Scopes, name: str) -> bool:
    return any(not names.lookup(use) for use in names.uses(name))


def _package_clause(source: ParsedFile) -> list[str]:
    return [source.of(node) for node in source.root.children if node.type in source.language.imports.preamble]
