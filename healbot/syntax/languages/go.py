"""Go."""

import posixpath
import re
from collections.abc import Callable, Iterator

from tree_sitter import Node

from healbot.syntax.languages.language import (
    Compiler,
    Effects,
    Import,
    Imports,
    Kinds,
    Language,
    Manifest,
    TextOf,
    fields,
    last_item,
    words,
)
from healbot.syntax.languages.scoping.go import SCOPING

_FUNCTIONS = words("function_declaration method_declaration func_literal")
_ONLY_VALUES = words("append cap complex imag len make max min new real string int int64 float64")


def _read_imports(node: Node, text: TextOf) -> Iterator[Import]:
    for child in node.named_children:
        for item in child.named_children if child.type == "import_spec_list" else [child]:
            if item.type == "import_spec":
                module = text(item.child_by_field_name("path"))[1:-1]
                usual = re.sub(r"[/.]v\d+$", "", module).rpartition("/")[2].removeprefix("go-")
                name = text(item.child_by_field_name("name")) or usual
                yield Import({".": "*", "_": ""}.get(name, name), module, "", f"import {text(item)}", item, node)


def _missing_module(module: str, read: Callable[[str], list[str]]) -> str | None:
    if "." not in module.partition("/")[0]:
        return None
    declared = re.findall(r'^\s*(?:module\s+|require\s+)?"?([\w.~/-]+)', "\n".join(read("go.mod")), re.MULTILINE)
    return None if any(f"{module}/".startswith(f"{name}/") for name in declared) else module


def _package_of(path: str, read: Callable[[str], str]) -> str | None:
    """Its import path. A test is no part of what other packages load."""
    folder = posixpath.dirname(path).split("/")
    for depth in () if path.endswith("_test.go") else range(len(folder), -1, -1):
        if found := re.search(r'^module\s+"?([^\s"]+)', read(posixpath.join(*folder[:depth], "go.mod")), re.MULTILINE):
            return posixpath.join(found[1], *folder[depth:]).rstrip("/")
    return None


def _refuses(node: Node, text: TextOf) -> bool:
    """A value that nothing uses, or a spread that is not the last argument."""
    if node.type == "variadic_argument":
        return node.parent is not None and last_item(node.parent) != node
    value = last_item(node) if node.type in ("expression_statement", "defer_statement", "go_statement") else None
    if value is None or text(node).startswith(("<-", "(")):
        return False
    return value.type != "call_expression" or text(value.child_by_field_name("function")) in _ONLY_VALUES


def _gives_several(node: Node) -> bool:
    left = node.parent.child_by_field_name("left") if node.parent and node.type == "expression_list" else None
    return left is not None and left != node and left.named_child_count > 1


def _fault(node: Node, text: TextOf) -> str | None:
    gives_result = node.type in _FUNCTIONS and node.child_by_field_name("result")
    if gives_result and not _terminates(node.child_by_field_name("body"), text):
        return "the function would end without a `return`"
    return None


def _terminates(node: Node | None, text: TextOf) -> bool:
    """Go's terminating statements, except that a `break` is not looked for."""
    if node is None:
        return False
    if node.type in ("block", "statement_list", "labeled_statement") or node.type.endswith("_case"):
        return _terminates(last_item(node), text)
    if node.type == "if_statement":
        return all(_terminates(node.child_by_field_name(branch), text) for branch in ("consequence", "alternative"))
    if node.type == "for_statement":
        head = node.named_children[0]
        return head.type == "block" or (head.type == "for_clause" and not head.child_by_field_name("condition"))
    if node.type.endswith(("switch_statement", "select_statement")):
        cases = [child for child in node.named_children if child.type.endswith("_case")]
        is_complete = node.type == "select_statement" or any(case.type == "default_case" for case in cases)
        return is_complete and all(_terminates(case, text) for case in cases)
    return node.type in ("return_statement", "goto_statement", "fallthrough_statement") or text(node).startswith(
        "panic("
    )


GO = Language(
    name="go",
    family="go",
    extensions=(".go",),
    grammar=("tree_sitter_go", "language"),
    contexts=(("func f() { _ = ", "\n}"), ("func f() {\n", "\n}"), ("", "\n"), ("var _ = T{", "}")),
    kinds=Kinds(
        blocks=words("source_file statement_list block"),
        lists=words("argument_list literal_value expression_list parameter_list import_spec_list"),
        strings=words("interpreted_string_literal raw_string_literal rune_literal"),
        expressions=words("identifier true false nil"),
        calls=fields("call_expression.function"),
        members=fields("selector_expression.field qualified_type.name"),
        pairs=fields("keyed_element.key"),
        records=words("literal_value"),
        keys=words("field_identifier"),
        spreads=words("variadic_argument"),
        functions=_FUNCTIONS,
        signatures=words("method_elem"),
        wrappers=words("parenthesized_expression defer_statement go_statement"),
    ),
    scoping=SCOPING,
    effects=Effects(
        writes=words("assignment_statement inc_statement dec_statement"),
        kinds=words("<-"),
        pure_calls=words("""len cap string int int64 float64 min max fmt.Sprint fmt.Sprintf time.Now time.Since
            strconv.Itoa strings.Join .String .Error"""),
        exits=r"panic|os\.Exit|runtime\.Goexit|.+\.(Fatal|Panic)(f|ln|w)?|.+\.FailNow",
        writes_data=r"fmt\.Fprint\w*\((?!\s*os\.Std)",
        lazy=words(
            "&& || if_statement expression_case type_case default_case communication_case defer_statement go_statement"
        ),
        loops=words("for_statement"),
        loop_heads=words("range_clause"),
    ),
    imports=Imports(
        package_of=_package_of,
        manifest=Manifest("go.mod", _missing_module),
        read=_read_imports,
        spell=lambda line: line if line.startswith("import") else f"import {line}",
        groups=words("import_spec_list"),
        kinds=words("import_declaration"),
        preamble=words("package_clause"),
    ),
    compiler=Compiler(
        may_be_unused=words("""parameter_declaration variadic_parameter_declaration const_spec type_spec type_alias
            type_parameter_declaration"""),
        refuses_unused=True,
        refuses=_refuses,
        gives_several=_gives_several,
        fault=_fault,
    ),
)
