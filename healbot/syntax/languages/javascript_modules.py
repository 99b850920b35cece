"""JavaScript's imports, in ES modules and in CommonJS."""

import posixpath
import re
from collections.abc import Iterator

from tree_sitter import Node

from healbot.syntax.languages.language import Import, TextOf

_SENDS_FUNCTION = re.compile(
    r"evaluate(All|Handle|OnNewDocument)?|\$\$?eval|waitForFunction|addInitScript|execute(Async)?Script"
)


def read_imports(node: Node, text: TextOf) -> Iterator[Import]:
    if node.type != "import_statement":
        yield from _read_requires(node, text)
        return
    source = text(node.child_by_field_name("source"))
    types_only = any(child.type == "type" for child in node.children)
    line = f"import {'type ' * types_only}%s from {source}{';' * text(node).endswith(';')}".replace("%s", "\0")

    def binding(name: Node, member: str, clause: str, part: Node) -> Import:
        only = types_only or any(child.type == "type" for child in part.children)
        return Import(text(name), source[1:-1], member, line.replace("\0", clause), part, node, only)

    clause = node.named_children[0]
    if clause.type == "import_require_clause":
        yield Import(text(clause.children[0]), text(clause.named_children[-1])[1:-1], "", text(node), clause, node)
    elif clause.type != "import_clause":
        yield Import("", source[1:-1], "", text(node), node, node)
    for part in clause.named_children if clause.type == "import_clause" else ():
        if part.type == "identifier":
            yield binding(part, "", text(part), part)
        elif part.type == "namespace_import":
            yield binding(part.children[-1], "", text(part), part)
        for item in part.named_children:
            if item.type == "import_specifier" and (name := item.child_by_field_name("name")):
                member = "" if text(name) == "default" else text(name)
                yield binding(item.child_by_field_name("alias") or name, member, f"{{ {text(item)} }}", item)


def read_indirect(root: Node, text: TextOf) -> Iterator[Import]:
    """`export { a } from './m'`, and `import('./m')` or `require('./m')` inside other code, which may take any name."""
    for statement in root.named_children:
        source = statement.child_by_field_name("source") if statement.type == "export_statement" else None
        clause = statement.named_children[0] if source else None
        for item in clause.named_children if clause and clause.type == "export_clause" else [clause] if clause else ():
            member = text(item.child_by_field_name("name")) or "*"
            yield Import("", text(source)[1:-1], member, text(statement), item, statement)
    for found in re.finditer(r"""(?:\bimport|(?<!= )\brequire)\(\s*['"]([^'"]+)""", text(root)):
        yield Import("", found[1], "*", found[0], root, root)


def _read_requires(node: Node, text: TextOf) -> Iterator[Import]:
    for declarator in node.named_children:
        name, value = declarator.child_by_field_name("name"), declarator.child_by_field_name("value")
        found = value and re.fullmatch(r"""require\(\s*['"]([^'"]+)['"]\s*\)(?:\.(\w+))?""", text(value))
        if not name or not found:
            continue
        rest = f" = {text(value)}{';' * text(node).endswith(';')}"
        if name.type == "identifier":
            yield Import(text(name), found[1], found[2] or "", f"const {text(name)}{rest}", declarator, node)
        for item in name.named_children:
            local, member = (item.child_by_field_name(part) or item for part in ("value", "key"))
            yield Import(text(local), found[1], text(member), f"const {{ {text(item)} }}{rest}", item, node)


def import_conflict(path: str, root: Node, text: TextOf, line: str) -> str | None:
    """TypeScript compiles either form. Plain JavaScript loads as one kind of module or the other."""
    is_module = path.endswith((".mjs", ".mts")) or any(
        child.type in ("import_statement", "export_statement") for child in root.children
    )
    if not is_module and _has_code(root, text, r"(?:self\.)?importScripts\s*\("):
        return "it is a classic worker, which loads code only with `importScripts`"
    if not line.startswith("import"):
        uses_require = any(next(_read_requires(child, text), None) for child in root.named_children)
        return "it is an ES module, where `require` does not exist" if is_module and not uses_require else None
    commonjs = r"module\.exports\b|exports\.\w+\s*=" + ("" if path.endswith(("ts", "tsx")) else r"|require\s*\(")
    if path.endswith(".cjs") or (not is_module and _has_code(root, text, commonjs)):
        return "it is a CommonJS module, which would no longer load with an ES import"
    return None


def _has_code(root: Node, text: TextOf, signs: str) -> bool:
    for found in re.finditer(rf"(?<![\w$.])(?:{signs})", text(root)):
        offset = root.start_byte + found.start()
        if (node := root.descendant_for_byte_range(offset, offset + 1)) and node.type == "identifier":
            return True
    return False


def runs_elsewhere(node: Node, text: TextOf) -> bool:
    """A function that a browser driver sends to the page as text."""
    call = node.parent.parent if node.parent and node.type in ("arrow_function", "function_expression") else None
    callee = call.child_by_field_name("function") if call else None
    return callee is not None and _SENDS_FUNCTION.fullmatch(text(callee.child_by_field_name("property"))) is not None


def rebase(line: str, origin: str, path: str) -> str:
    def moved(found: re.Match[str]) -> str:
        module = posixpath.join("/", posixpath.dirname(origin), found[0])
        relative = posixpath.relpath(module, posixpath.join("/", posixpath.dirname(path)))
        return relative if relative.split("/")[0] in (".", "..") else f"./{relative}"

    return re.sub(r"""(?<=['"])\.\.?(?:/[^'"]*)?(?=['"])""", moved, line)


def module_of(path: str) -> str:
    return "/" + _bare(path)


def locate(module: str, path: str) -> str:
    """The aliases `@/` and `~/` usually name the `src` folder, or else the root."""
    if module.startswith("."):
        return module_of(posixpath.normpath(posixpath.join(posixpath.dirname(path), module)))
    if module.startswith(("@/", "~/")):
        folder, src, _ = f"/{path}".partition("/src/")
        return (folder + src if src else "/") + _bare(module[2:])
    return _bare(module.removeprefix("node:"))


def _bare(module: str) -> str:
    return re.sub(r"(?<=.)(/index)?(\.[cm]?[jt]sx?)?$", "", module)
