"""A pattern's imports are those of its examples. The project may have moved on since."""

from functools import lru_cache

from healbot.fixes.imports.add import complete, imports_in
from healbot.fixes.imports.header import is_header
from healbot.fixes.plan import DeclinedError
from healbot.fixes.target import Target
from healbot.repo.tree import Tree
from healbot.syntax.languages.language import Import, Language
from healbot.syntax.modules import project_of
from healbot.syntax.scopes import scopes_of
from healbot.syntax.tree import parse


def where_it_is_now(language: Language, target: Target, line: str, origin: str | None) -> str:
    """The import of the name as other files have it today, if the line, written for the target, leads to it no more.

    `origin` is the file of the example, if the line was relative to one.
    """
    wanted = [] if is_header(language, line) else imports_in(language, line)
    if len(wanted) != 1 or not _is_lost(language, target, wanted[0]):
        return line
    (found,) = wanted
    sources = _sources_of(target.tree, language, found.name)
    if language.imports.locate(found.module, target.path) in sources:
        return line
    if len(sources) == 1:
        ((other, path),) = sources.values()
        return complete(language, language.imports.rebase(other, path, target.path))
    if sources or origin in target.tree.paths:
        raise DeclinedError("import-source", f"`{found.name}` has left {found.module}, and it is not clear where to")
    return line


def _is_lost(language: Language, target: Target, found: Import) -> bool:
    """Whether the module is one of the project's, and has gone or lacks the name."""
    project, located = project_of(target.tree, language), language.imports.locate(found.module, target.path)
    if located in project.modules:
        is_named = found.member not in ("", "*")
        return is_named and bool(project.lacking(found, target.path, found.member, {}, is_member=False))
    if any(module.startswith(f"{located}.") for module in project.modules):
        return False  # a package with no file of its own
    # A relative path may also lead to a file of another kind, such as JSON.
    is_relative = found.module.startswith(".") and not any(path.startswith(f"{located}.") for path in target.tree.paths)
    return is_relative or located.partition(".")[0] in project.modules


@lru_cache(maxsize=64)
def _sources_of(tree: Tree, language: Language, name: str) -> dict[str, tuple[str, str]]:
    """For each module from which some file imports the name, one such line and its file."""
    sources = {}
    for path in (path for paths in project_of(tree, language).modules.values() for path in paths):
        text = tree.text(path)
        for found in scopes_of(parse(language, text)).imports_of(name) if name in text else ():
            sources[language.imports.locate(found.module, path)] = found.line, path
    return sources
