"""JavaScript, TypeScript and JSX."""

import posixpath
import re
from collections.abc import Iterator
from dataclasses import replace

from tree_sitter import Node

from healbot.fixes.languages.language import Import, Language, Manifest, TextOf, fields, words
from healbot.fixes.languages.npm import missing_package


def _read_imports(node: Node, text: TextOf) -> Iterator[Import]:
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


def _import_conflict(path: str, root: Node, text: TextOf, line: str) -> str | None:
    """TypeScript compiles either form. Plain JavaScript loads as one kind of module or the other."""
    is_module = path.endswith((".mjs", ".mts")) or any(
        child.type in ("import_statement", "export_statement") for child in root.children
    )
    if not line.startswith("import"):
        uses_require = any(next(_read_requires(child, text), None) for child in root.named_children)
        return "it is an ES module, where `require` does not exist" if is_module and not uses_require else None
    if path.endswith(".cjs") or (not is_module and _uses_commonjs(root, text, typed=path.endswith(("ts", "tsx")))):
        return "it is a CommonJS module, which would no longer load with an ES import"
    return None


def _uses_commonjs(root: Node, text: TextOf, typed: bool) -> bool:
    signs = r"module\.exports\b|exports\.\w+\s*=" + ("" if typed else r"|require\s*\(")
    for found in re.finditer(rf"(?<![\w$.])(?:{signs})", text(root)):
        offset = root.start_byte + found.start()
        if (node := root.descendant_for_byte_range(offset, offset + 1)) and node.type == "identifier":
            return True
    return False


def _rebase(line: str, origin: str, path: str) -> str:
    def moved(found: re.Match[str]) -> str:
        module = posixpath.join("/", posixpath.dirname(origin), found[0])
        relative = posixpath.relpath(module, posixpath.join("/", posixpath.dirname(path)))
        return relative if relative.split("/")[0] in (".", "..") else f"./{relative}"

    return re.sub(r"""(?<=['"])\.\.?(?:/[^'"]*)?(?=['"])""", moved, line)


def _operator(node: Node) -> str:
    operator = node.child_by_field_name("operator") if node.type == "binary_expression" else None
    return operator.type if operator else ""


def _misbinds(node: Node) -> bool:
    """`-a ** b`, `a ?? b || c`, `1.toFixed()`, `new a?.b()` and a statement that opens with `{` or `function`."""
    parent = node.parent
    if parent is None:
        return False
    leads = parent.start_byte == node.start_byte
    if _operator(parent) == "**" and leads and node.type in ("unary_expression", "await_expression"):
        return True
    if {_operator(node), _operator(parent)} in ({"??", "||"}, {"??", "&&"}):
        return True
    if node.type == "number":
        return parent.type == "member_expression" and (node.text or b"").isdigit()
    if parent.type == "new_expression" and node == parent.child_by_field_name("constructor"):
        return b"?." in (node.text or b"")
    if node.type not in ("object", "function_expression", "class"):
        return False
    while parent.parent and parent.start_byte == node.start_byte and parent.type != "expression_statement":
        parent = parent.parent
    if parent.type == "arrow_function":
        return node.type == "object"
    return parent.type == "expression_statement" and parent.start_byte == node.start_byte


JAVASCRIPT = Language(
    name="javascript",
    family="javascript",
    extensions=(".js", ".jsx", ".mjs", ".cjs"),
    grammar=("tree_sitter_javascript", "language"),
    contexts=(("", ""), ("(", ")"), ("({", "})"), ("class C {", "}"), ("<a ", "/>")),
    blocks=words("program statement_block switch_case switch_default class_body"),
    lists=words("arguments array object named_imports object_pattern formal_parameters"),
    strings=words("string template_string regex jsx_text"),
    interpolations=words("template_substitution jsx_expression"),
    expressions=words("""identifier string template_string regex number true false null undefined this array object
        arrow_function class jsx_element jsx_self_closing_element"""),
    calls=fields("call_expression.function new_expression.constructor"),
    members=fields("member_expression.property nested_type_identifier.name"),
    pairs=fields("pair.key jsx_attribute"),
    spreads=words("spread_element"),
    decorators=words("decorator"),
    functions=words("""function_declaration function_expression arrow_function method_definition
        generator_function generator_function_declaration"""),
    scopes=words("statement_block for_statement for_in_statement catch_clause switch_body"),
    hoisted=words("variable_declaration"),
    binders=fields("""variable_declarator.name formal_parameters arrow_function.parameter catch_clause.parameter
        for_in_statement.left function_declaration.name generator_function_declaration.name class_declaration.name
        function_expression.name abstract_class_declaration.name enum_declaration.name interface_declaration.name
        type_alias_declaration.name internal_module.name function_signature.name"""),
    patterns=fields("""object_pattern array_pattern rest_pattern pair_pattern.value assignment_pattern.left
        object_assignment_pattern.left required_parameter.pattern optional_parameter.pattern"""),
    effects=words("""assignment_expression augmented_assignment_expression update_expression await_expression
        yield_expression delete"""),
    pure_calls=words("""String Number Boolean BigInt Date Error parseInt parseFloat isNaN isFinite encodeURIComponent
        decodeURIComponent JSON.stringify Object.keys Object.values Object.entries Array.isArray Date.now
        performance.now Math.abs Math.ceil Math.floor Math.max Math.min Math.pow Math.round Math.sqrt Math.trunc
        Number.isInteger Number.isNaN .toString .toFixed .toISOString .toUpperCase .toLowerCase .trim .join .slice
        .substring .includes .indexOf .startsWith .endsWith .padStart .padEnd .getTime .repeat .split"""),
    void_calls=("console.", "alert"),
    lazy=words("&& || ?? ternary_expression if_statement optional_chain"),
    bodies=fields("arrow_function.body"),
    joins_previous="([`+-/*<",
    global_names=words("""console window self document globalThis localStorage sessionStorage chrome process Buffer
        Math JSON Object Array Number String Boolean Date Promise Reflect URL isNaN isFinite parseInt parseFloat eval
        fetch alert confirm escape unescape setTimeout setInterval structuredClone location navigator crypto"""),
    import_words=("import", "require"),
    runs_in_order=lambda statement: statement.type != "import_statement",
    manifest=Manifest("package.json", missing_package),
    read_imports=_read_imports,
    import_kinds=words("import_statement lexical_declaration variable_declaration"),
    preamble=words("hash_bang_line"),
    has_prologue=True,
    import_conflict=_import_conflict,
    rebase=_rebase,
    misbinds=_misbinds,
)
TYPESCRIPT = replace(
    JAVASCRIPT,
    name="typescript",
    extensions=(".ts", ".mts", ".cts"),
    grammar=("tree_sitter_typescript", "language_typescript"),
)
TSX = replace(JAVASCRIPT, name="tsx", extensions=(".tsx",), grammar=("tree_sitter_typescript", "language_tsx"))
