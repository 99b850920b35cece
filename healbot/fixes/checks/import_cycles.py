"""A new import does not lead back to the file that makes it."""

from collections.abc import Iterator

from healbot.diagnostics import Diagnostic
from healbot.fixes.checks.change import Change
from healbot.syntax.modules import loaded_imports
from healbot.syntax.scopes import scopes_of


def check_import_cycles(change: Change) -> Iterator[Diagnostic]:
    if not any(scopes_of(change.after).in_imports.overlap(*hunk.new.span) for hunk in change.hunks):
        return
    project, path = change.project, change.target.path
    known, own = {found.module for found in loaded_imports(change.before)}, project.module_of(path)
    for found in (each for each in loaded_imports(change.after) if each.module not in known):
        module, hunk = project.imported(found, path), change.hunk_at(found.node)
        if module == own and change.language.imports.package_of:
            yield change.reject("import-cycle", hunk, "the package would import itself")
        elif own and module != own and project.leads_to(module, own):
            why = f"importing {found.module} makes a cycle, since its imports lead back to this file"
            yield change.doubt("import-cycle", hunk, why)
