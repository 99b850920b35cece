"""Java."""

import posixpath
import re
from collections.abc import Iterator

from tree_sitter import Node

from healbot.syntax.languages.language import (
    Compiler,
    Effects,
    Import,
    Imports,
    Kinds,
    Language,
    Spelling,
    TextOf,
    contains,
    enclosing,
    fields,
    words,
)
from healbot.syntax.languages.scoping.java import SCOPING

_CHECKED = re.compile(
    r"\b(IO|FileNotFound|Interrupted|SQL|Parse|Execution|Timeout|ClassNotFound|NoSuchMethod|NoSuchAlgorithm|URISyntax"
    r"|MalformedURL|UnknownHost|UnsupportedEncoding|CloneNotSupported|JsonProcessing)Exception\b"
)


def _read_imports(node: Node, text: TextOf) -> Iterator[Import]:
    if node.type == "package_declaration":  # a package sees all of its own classes
        yield Import("*", text(node.named_children[-1]), "*", text(node), node, node)
        return
    module, _, name = re.sub(r"^import\s+(static\s)?|[\s;]", "", text(node)).rpartition(".")
    yield Import(name, module, name, text(node), node, node)


def _refuses(node: Node, text: TextOf) -> bool:
    """A value that nothing uses. The arm of a switch may be one, and must be where the switch has a value."""
    if node.type == "switch_rule" and node.children[-1].type == "block" and not node.children[-1].named_child_count:
        holder = (enclosing(node, words("switch_expression")) or node).parent
        return holder is not None and not holder.type.endswith(("block", "_body", "_group", "expression_statement"))
    if node.type != "expression_statement" or node.parent is None or node.parent.type == "switch_rule":
        return False
    return not node.children[0].type.startswith(("method_invocation", "object_creation", "assign", "update", "switch"))


def _fault(node: Node, text: TextOf) -> str | None:
    body = node.child_by_field_name("body")
    if body and node.type == "try_statement":
        caught = (text(child.named_children[0]) for child in node.children if child.type == "catch_clause")
        checked = _CHECKED.search(" ".join(caught))
        if checked and not contains(body, words("method_invocation object_creation_expression throw_statement")):
            return f"nothing in the `try` could still throw the {checked[0]} that it catches"
    is_static = node.type == "method_declaration" and any(each.type == "static" for each in node.children[0].children)
    if body and is_static and contains(body, words("this"), words("class_body")):
        return "a static method has no `this`"
    return None


JAVA = Language(
    name="java",
    family="java",
    extensions=(".java",),
    grammar=("tree_sitter_java", "language"),
    contexts=(
        ("class C { Object o = ", "; }"),
        ("class C { void f() {\n", "\n} }"),
        ("class C {\n", "\n}"),
        ("", "\nclass C {}"),
    ),
    kinds=Kinds(
        blocks=words("program block constructor_body class_body switch_block_statement_group"),
        lists=words("argument_list array_initializer formal_parameters annotation_argument_list"),
        operations=words("ternary_expression instanceof_expression cast_expression"),
        strings=words("string_literal character_literal"),
        expressions=words("identifier field_access array_access method_reference this true false"),
        calls=fields("method_invocation.name object_creation_expression.type"),
        members=fields("field_access.field method_invocation.name"),
        pairs=fields("element_value_pair.key"),
        decorators=words("annotation marker_annotation"),
        functions=words("method_declaration constructor_declaration lambda_expression"),
        wrappers=words("parenthesized_expression"),
        bodies=fields("lambda_expression.body"),
    ),
    spelling=Spelling(terminator=";"),
    scoping=SCOPING,
    effects=Effects(
        writes=words("assignment_expression update_expression"),
        pure_calls=words("""String.valueOf String.format String.join Arrays.toString System.currentTimeMillis
            System.nanoTime Math.abs Math.max Math.min .toString .size .length .isEmpty .getMessage .getClass .equals
            .trim"""),
        exits=r"System\.exit",
        void_calls=("System.out.print", "System.err.print"),
        lazy=words("&& || ternary_expression if_statement switch_expression catch_clause"),
        loops=words("for_statement enhanced_for_statement while_statement do_statement"),
    ),
    imports=Imports(
        read=_read_imports,
        words=("import", "package"),
        files_of=lambda owner, path: [posixpath.join(posixpath.dirname(path), f"{owner}.java")],
        kinds=words("import_declaration package_declaration"),
        preamble=words("package_declaration"),
    ),
    compiler=Compiler(refuses=_refuses, fault=_fault),
)
