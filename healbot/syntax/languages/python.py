"""Python."""

import ast
import posixpath
import re
import warnings
from collections.abc import Iterator
from functools import lru_cache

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
    is_within,
    words,
)
from healbot.syntax.languages.scoping.python import SCOPING


@lru_cache(maxsize=4)
def _accepts(text: str) -> bool:
    """Compiling also finds what parsing lets through, such as a late `from __future__`. Nothing is run."""
    with warnings.catch_warnings(action="ignore"):
        try:
            compile(text, "", "exec", ast.PyCF_ALLOW_TOP_LEVEL_AWAIT, dont_inherit=True)
        except (SyntaxError, ValueError, RecursionError, MemoryError):
            return False
    return True


def _misread(text: str) -> bool:
    """The grammar lets wrong indentation through. Other errors may only be another version's syntax."""
    with warnings.catch_warnings(action="ignore"):
        try:
            ast.parse(text)
        except (SyntaxError, ValueError, RecursionError, MemoryError) as error:
            return isinstance(error, IndentationError)
    return False


def _read_imports(node: Node, text: TextOf) -> Iterator[Import]:
    module = "__future__" if node.type == "future_import_statement" else text(node.child_by_field_name("module_name"))
    if node.children[-1].type == "wildcard_import":
        yield Import("*", module, "*", text(node), node, node)
    guard = node.parent.parent if node.parent else None
    types_only = guard is not None and text(guard.child_by_field_name("condition")).endswith("TYPE_CHECKING")
    for item in node.children_by_field_name("name"):
        name, alias = text(item.child_by_field_name("name") or item), text(item.child_by_field_name("alias"))
        if module:
            yield Import(alias or name, module, name, f"from {module} import {text(item)}", item, node, types_only)
        else:
            yield Import(alias or name.split(".")[0], name, "", f"import {text(item)}", item, node, types_only)


def _rebase(line: str, origin: str, path: str) -> str:
    found = re.match(r"from\s+(\.+)([\w.]*)", line)
    if not found:
        return line
    module = posixpath.join("/", posixpath.dirname(origin), *[".."] * (len(found[1]) - 1), *found[2].split("."))
    parts = posixpath.relpath(module, posixpath.join("/", posixpath.dirname(path))).split("/")
    names = ".".join(part for part in parts if part not in (".", ".."))
    return f"from {'.' * (parts.count('..') + 1)}{names}{line[found.end() :]}"


def _module_of(path: str) -> str:
    return re.sub(r"^src/|(/__init__)?\.pyi?$", "", path).replace("/", ".")


def _locate(module: str, path: str) -> str:
    name = module.lstrip(".")
    if name == module:
        return module
    package = path.removeprefix("src/").split("/")[: len(name) - len(module)]
    return ".".join([*package, name]).strip(".")


def _import_guard(statement: Node) -> Node | None:
    """The branch of an `if` without `else`. With one, the other branch usually binds the name too."""
    holder = enclosing(statement, words("if_statement function_definition"))
    if holder is None or holder.type != "if_statement" or holder.child_by_field_name("alternative"):
        return None
    return holder


def _misbinds(node: Node) -> bool:
    """`1.real`, and an `await` or `:=` that the grammar lets reach further than Python does."""
    parent = node.parent.type if node.parent else ""
    if node.type == "named_expression":
        is_operand = parent.endswith("_operator") or parent == "conditional_expression"
        return is_operand or parent in ("assignment", "expression_statement", "keyword_argument", "return_statement")
    return (node.type, parent) in (("integer", "attribute"), ("binary_operator", "await"), ("unary_operator", "await"))


def _misparses(node: Node) -> bool:
    """The grammar reads `[*a.b()]` as `[(*a).b()]`."""
    inner = node
    while inner.type in ("call", "attribute", "subscript", "binary_operator"):
        inner = inner.children[0]
    return inner != node and inner.type == "list_splat"


def _refuses(node: Node, text: TextOf) -> bool:
    """`"Cart" | None`, which fails as soon as the annotation is read."""
    is_union = node.type == "binary_operator" and text(node.child_by_field_name("operator")) == "|"
    operands = {child.type for child in node.children} if is_union else set()
    return "string" in operands and bool(enclosing(node, words("type"))) and not SCOPING.is_never_run(node, text)


def _is_getter(function: Node, text: TextOf) -> bool:
    return function.parent is not None and any(text(each) == "@property" for each in function.parent.children[:-1])


def _is_probe(node: Node, text: TextOf) -> bool:
    if node.type != "subscript":
        return False
    attempt = enclosing(node, words("try_statement function_definition lambda"))
    if attempt is None or not is_within(node, attempt.child_by_field_name("body")):
        return False
    caught = (text(each.children[1]) for each in attempt.children if each.type == "except_clause")
    return any(re.search(r"\b(Key|Index|Lookup)Error\b", each) for each in caught)


PYTHON = Language(
    name="python",
    family="python",
    extensions=(".py", ".pyi"),
    grammar=("tree_sitter_python", "language"),
    contexts=(("", ""), ("f(", ")"), ("{", "}"), ("", "\ndef f(): pass"), ("try: pass\n", "")),
    kinds=Kinds(
        blocks=words("module block"),
        lists=words("argument_list list set tuple dictionary parameters"),
        operations=words("conditional_expression comparison_operator not_operator await"),
        bare_tuples=words("expression_list"),
        strings=words("string"),
        interpolations=words("interpolation"),
        expressions=words("""identifier attribute subscript string concatenated_string integer float true false none
            list set tuple dictionary lambda await list_comprehension set_comprehension dictionary_comprehension"""),
        calls=fields("call.function"),
        members=fields("attribute.attribute"),
        pairs=fields("pair.key keyword_argument.name"),
        records=words("dictionary"),
        labelled=words("keyword_argument"),
        paths=words("dotted_name"),
        keyword_spreads=words("dictionary_splat"),
        spreads=words("list_splat dictionary_splat"),
        decorators=words("decorator"),
        functions=words("function_definition lambda"),
        annotations=words("type"),
        optional_layers=words("decorated_definition"),
        wrappers=words("await parenthesized_expression"),
    ),
    spelling=Spelling(
        quotes="'\"",
        empty_body="pass",
        breaks_lines=lambda code: not _accepts(f"_ = {code}") and _accepts(f"_ = ({code})"),
        needs_parens=_misbinds,
        prints_code=lambda node, text: node.type == "interpolation" and any(each.type == "=" for each in node.children),
    ),
    scoping=SCOPING,
    effects=Effects(
        writes=words("named_expression assignment augmented_assignment"),
        kinds=words("await yield delete_statement"),
        pure_calls=words("""len str repr int float bool type id abs round isinstance format hex dir vars json.dumps
            time.time os.path.join "".join .format .upper .lower .strip .keys .values .items
            .startswith .endswith .split"""),
        exits=r"(sys\.)?exit|quit|os\._exit|(os\.|flask\.)?abort",
        writes_data=r"(?s)p?print\(.*\b(file|stream)\s*=(?!\s*(sys\.)?std(out|err)\b)",
        lazy=words("and or conditional_expression if_statement elif_clause match_statement except_clause"),
        loops=words("""for_statement while_statement list_comprehension set_comprehension dictionary_comprehension
            generator_expression"""),
        loop_heads=words("for_in_clause"),
        calls_back=words("map filter sorted sort min max reduce sub"),
        is_getter=_is_getter,
        is_generator=lambda function: contains(function, words("yield"), words("function_definition lambda")),
        iterators=r"(?s)(iter|map|filter|zip|enumerate|reversed|open|itertools\.\w+|re\.finditer)\(.*\)|\(.*\sfor\s.*\)",
        is_probe=_is_probe,
    ),
    imports=Imports(
        runs_in_order=lambda statement: True,
        read=_read_imports,
        kinds=words("import_statement import_from_statement future_import_statement"),
        prologues=words("string concatenated_string"),
        leading=words("future_import_statement"),
        probes=words("try_statement"),
        guard=_import_guard,
        locate=_locate,
        module_of=_module_of,
        rebase=_rebase,
    ),
    compiler=Compiler(accepts=_accepts, misread=_misread, misparses=_misparses, refuses=_refuses),
)
