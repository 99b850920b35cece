"""Rust."""

import posixpath
import re
import tomllib
from collections.abc import Callable, Iterator
from dataclasses import replace

from tree_sitter import Node

from healbot.syntax.languages.language import (
    Compiler,
    Effects,
    Import,
    Imports,
    Kinds,
    Language,
    Manifest,
    Spelling,
    TextOf,
    enclosing,
    fields,
    last_item,
    words,
)
from healbot.syntax.languages.scoping.rust import SCOPING

_PURE = words("""format stringify Some Ok Err String::from .len .is_empty .to_string .clone .display .as_str .is_some
    .is_none .is_ok .is_err .elapsed .trim""")
_EXITS = r"(\w+::)*(panic|todo|unimplemented|unreachable|bail|exit|abort)"
_NOT_AFTER_CAST = ("<", "<<", ".", "?", "[", "arguments")
_PRIMITIVE = r"[iuf](?:\d+|size)|str|char|bool|clippy|rustfmt"


def _read_imports(statement: Node, text: TextOf) -> Iterator[Import]:
    def leaves(node: Node, prefix: list[str]) -> Iterator[Import]:
        if node.type in ("use_list", "scoped_use_list"):
            inner = prefix + [part for part in text(node.child_by_field_name("path")).split("::") if part]
            for item in (node.child_by_field_name("list") or node).named_children:
                yield from leaves(item, inner)
        elif "comment" not in node.type:
            alias = text(node.child_by_field_name("alias"))
            path = prefix + text(node.child_by_field_name("path") if alias else node).split("::")
            path = path[:-1] if path[-1] == "self" and prefix else path
            line = f"use {'::'.join(path)}{f' as {alias}' if alias else ''};"
            name = "" if alias == "_" else alias or path[-1]
            yield Import(name, "::".join(path[:-1]), path[-1], line, node, statement)

    if argument := statement.child_by_field_name("argument"):
        yield from leaves(argument, [])


def _misbinds(node: Node) -> bool:
    """Comparisons do not chain, `as T <` starts a type's arguments, and `if S {}` opens the body."""

    def operator(of: Node | None) -> str:
        found = of.child_by_field_name("operator") if of and of.type == "binary_expression" else None
        return found.type if found else ""

    if {operator(node), operator(node.parent)} <= {"==", "!=", "<", ">", "<=", ">="}:
        return True
    following = node.next_sibling
    return node.type == "type_cast_expression" and following is not None and following.type in _NOT_AFTER_CAST


def _refuses(node: Node, text: TextOf) -> bool:
    """A `?` with no result to return, an `.await` outside async code, or `a as T.b()`."""
    if node.type == "type_cast_expression":
        return _misbinds(node)
    if node.type not in ("try_expression", "await_expression"):
        return False
    function = enclosing(node, words("function_item closure_expression async_block"))
    if function is None or function.type == "async_block":
        return False
    if function.parent and function.parent.type == "const_item":  # its declared type says what it returns
        return False
    if node.type == "await_expression":
        marks = (child for child in function.children if child.type in ("function_modifiers", "async"))
        return not any("async" in text(mark) for mark in marks)
    returned = text(function.child_by_field_name("return_type"))
    if function.type == "closure_expression" and not returned:
        body = function.child_by_field_name("body")
        value = last_item(body) if body and body.type == "block" else body
        return re.match(r"(\w+::)*(Ok|Err|Some|None)\b", text(value)) is None
    return re.fullmatch(rf"|{_PRIMITIVE}|String|Self|Vec<.*|[(&].*", returned) is not None


def _fault(node: Node, text: TextOf) -> str | None:
    if node.type != "function_item" or text(node.child_by_field_name("return_type")) in ("", "()"):
        return None
    last = last_item(node.child_by_field_name("body"))
    if last and (not text(last).endswith(";") or re.match(rf"(return|loop|{_EXITS})\b", text(last))):
        return None
    return "the function would end without its value"


def _token_effects(token: Node, text: TextOf) -> bool:
    """A macro's arguments are bare tokens, in which brackets after a name are a call."""
    if token.parent is None or token.parent.type != "token_tree" or (name := token.prev_sibling) is None:
        return False
    if token.type != "token_tree":
        is_try = token.type == "?" and name.type not in (",", "(", "=")
        return is_try or token.type in ("await", "return", "+=", "-=", "*=", "/=", "%=", "|=", "&=", "^=")
    if name.type == "!" and name.prev_sibling:
        name = name.prev_sibling
    elif not text(token).startswith("("):
        return False
    return name.type in ("identifier", ">") and "." * (text(name.prev_sibling) == ".") + text(name) not in _PURE


def _import_guard(statement: Node) -> Node | None:
    above = statement.prev_named_sibling
    return statement if above and above.type == "attribute_item" and b"cfg" in (above.text or b"") else None


def _files_of(module: str, path: str) -> list[str]:
    folder, stem = posixpath.dirname(path), posixpath.basename(path).removesuffix(".rs")
    parts = module.removeprefix("self::").split("::")
    if parts[0] == "crate" and "src" in (above := folder.split("/")):
        folder, parts = "/".join(above[: len(above) - above[::-1].index("src")]), parts[1:]
    elif stem not in ("mod", "lib", "main"):
        folder = posixpath.join(folder, stem)
    base = posixpath.join(folder, *parts)
    return [f"{base}.rs", f"{base}/mod.rs"] if parts else []


def _missing_crate(module: str, read: Callable[[str], list[str]]) -> str | None:
    crate = module.lstrip(":").partition("::")[0]
    known = {"std", "core", "alloc", "proc_macro", "crate", "self", "super"}
    for manifest in read("Cargo.toml"):
        try:
            content = tomllib.loads(manifest)
            known |= {content.get(section, {}).get("name", "") for section in ("package", "lib")}
            for table in (content, content.get("workspace", {}), *content.get("target", {}).values()):
                known |= {name for key, section in table.items() if key.endswith("dependencies") for name in section}
        except (ValueError, AttributeError, TypeError):
            continue
    return None if crate in {name.replace("-", "_") for name in known} else crate


_OUTER = Language(
    name="rust",
    family="rust",
    extensions=(".rs",),
    grammar=("tree_sitter_rust", "language"),
    gaps=((r"\btry!", "trY!"), (r"\bstr!", "stR!")),
    contexts=(("fn f() { let _ = ", "; }"), ("fn f() {\n", "\n}"), ("", "\nfn f() {}"), ("const A: T = T {", "};")),
    kinds=Kinds(
        blocks=words("source_file block declaration_list"),
        lists=words("arguments array_expression field_initializer_list use_list parameters token_tree"),
        operations=words("unary_expression reference_expression type_cast_expression"),
        strings=words("string_literal raw_string_literal char_literal"),
        expressions=words("identifier scoped_identifier self generic_function"),
        calls=fields("call_expression.function macro_invocation.macro"),
        members=fields("field_expression.field scoped_identifier.name scoped_type_identifier.name"),
        pairs=fields("field_initializer.field"),
        records=words("field_initializer_list"),
        keys=words("field_identifier"),
        paths=words("token_tree"),
        unscoped=words("attribute_item inner_attribute_item"),
        spreads=words("base_field_initializer"),
        decorators=words("attribute_item inner_attribute_item"),
        listing_decorators=words("derive cfg"),
        functions=words("function_item closure_expression"),
        token_lists=words("token_tree"),
        wrappers=words("await_expression parenthesized_expression"),
        bodies=fields("closure_expression.body match_arm.value"),
    ),
    spelling=Spelling(
        terminator=";",
        needs_parens=_misbinds,
        prints_code=lambda node, text: node.type == "macro_invocation" and text(node.children[0]) == "stringify",
    ),
    scoping=SCOPING,
    effects=Effects(
        writes=words("assignment_expression compound_assignment_expr"),
        kinds=words("await_expression try_expression"),
        pure_calls=_PURE,
        unparsed=_token_effects,
        exits=_EXITS,
        writes_data=r"write(ln)?!",
        void_calls=("print", "eprint", "log::", "tracing::", "debug", "trace"),
        lazy=words("&& || if_expression match_expression"),
        loops=words("for_expression while_expression loop_expression"),
    ),
    imports=Imports(
        words=("use",),
        manifest=Manifest("Cargo.toml", _missing_crate, rf"(?<![\w:.])(?!(?:{_PRIMITIVE})::)[a-z]\w*(?=::\w)"),
        guard=_import_guard,
        read=_read_imports,
        files_of=_files_of,
        kinds=words("use_declaration"),
        scopes=words("mod_item"),
        preamble=words("inner_attribute_item shebang extern_crate_declaration"),
    ),
    compiler=Compiler(refuses=_refuses, fault=_fault),
)
# Without its `!`, a macro that takes plain expressions parses as a call.
_TAKE_EXPRESSIONS = words("""assert assert_eq assert_ne print println eprint eprintln format write writeln panic dbg
    debug_assert debug_assert_eq debug_assert_ne trace debug info warn error""")
_MARKS = "|".join(rf"(?<=\b{name})!(?=\()" for name in sorted(_TAKE_EXPRESSIONS))
RUST = replace(_OUTER, inner=replace(_OUTER, hidden=_MARKS))
