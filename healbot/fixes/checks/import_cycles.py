"""Whether an edited file still builds and loads among the project's other files."""

import re
from collections.abc import Collection, Iterable, Sequence

from tree_sitter import Node

from healbot.fixes.plan import DeclinedError
from healbot.fixes.target import Target
from healbot.syntax.edits import Edit, apply_edits
from healbot.syntax.modules import Project, loaded_imports, project_of
from healbot.syntax.scopes import scopes_of
from healbot.syntax.tree import ParsedFile, ancestors, parse


def check_loading(before: ParsedFile, target: Target, edits: Sequence[Edit]) -> str | None:
    """Decline edits that cannot build. Return a doubt, if there is one."""
    language = before.language
    written = dict.fromkeys(word for edit in edits for word in re.findall(r"\w+", edit.text))
    telling = {*language.imports.words, *language.scoping.type_words}
    if not any(word in telling or language.scoping.must_be_defined(word) for word in written):
        return None
    project, after = project_of(target.tree, language), parse(language, apply_edits(before.text, edits))
    cycle = _check_imports(project, target.path, before, after)
    return cycle or _doubt_names(project, target.path, before, after, written)


def _doubt_names(
    project: Project, path: str, before: ParsedFile, after: ParsedFile, written: Collection[str]
) -> str | None:
    def undefined(source: ParsedFile, words: Iterable[str]) -> str | None:
        unbound = (
            word for word in words if source.language.scoping.must_be_defined(word) and _is_unbound(source, word)
        )
        return next((word for word in unbound if not project.declaring_sibling(source, path, word)), None)

    for word in sorted(after.language.scoping.type_words.intersection(written)):
        if _is_unbound(after, word) and not _is_unbound(before, word):
            return f"The fix writes the type `{word}` where a value belongs."
    # A file that already uses undefined names gets them in a way that healbot cannot see.
    if (name := undefined(after, written)) and not undefined(before, before.words):
        return f"The fix uses `{name}`, which is neither defined nor imported there."
    return None


def _check_imports(project: Project, path: str, before: ParsedFile, after: ParsedFile) -> str | None:
    known = {found.module for found in loaded_imports(before)}
    own, cycle = project.module_of(path), None
    for found in (each for each in loaded_imports(after) if each.module not in known):
        if sibling := project.declaring_sibling(after, path, found.name):
            raise DeclinedError(
                "name-taken", f"`{found.name}` cannot be imported, since {sibling} declares it for the whole package"
            )
        module = project.imported(found, path)
        if module == own and after.language.imports.package_of:
            raise DeclinedError("import-cycle", "the package would import itself")
        if own and module != own and project.leads_to(module, own):
            cycle = f"Importing {found.module} makes a cycle, since its imports lead back to this file."
    return cycle


def _is_unbound(source: ParsedFile, name: str) -> bool:
    names, language = scopes_of(source), source.language

    def is_label(use: Node) -> bool:
        """The name of the file's package, or a field in a literal."""
        return any(
            each.type in language.imports.preamble
            or (each.type in language.kinds.pairs and each.start_byte == use.start_byte)
            for each in ancestors(use)
        )

    # A package may have another name than the last part of its path.
    if any(found.name == "*" or (name in found.module and not names.uses(found.name)) for found in names.imports):
        return False
    return any(not names.resolve(name, use) and not is_label(use) for use in names.uses(name))
