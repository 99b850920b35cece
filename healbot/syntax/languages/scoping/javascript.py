"""Names in JavaScript and TypeScript."""

from functools import cache
from importlib import resources

from tree_sitter import Node

from healbot.syntax.languages import jsx
from healbot.syntax.languages.language import Scoping, TextOf, enclosing, fields, words

_SIGNATURES = words("""function_signature method_signature abstract_method_signature call_signature construct_signature
    function_type constructor_type index_signature""")
_TYPES = words("interface_declaration type_alias_declaration")
_CLASSES = words("class class_declaration abstract_class_declaration")
_IN_ORDER = words("variable_declarator class_declaration abstract_class_declaration enum_declaration")
_COMMON_EXPORTS = ("exports", "module.exports")


@cache
def _predeclared() -> frozenset[str]:
    lines = resources.files("healbot").joinpath("data/javascript-globals.txt").read_text("utf-8").splitlines()
    return words(" ".join(line for line in lines if not line.startswith("#")))


def _keyword(binder: Node) -> str:
    if binder.type == "variable_declarator" and binder.parent:
        return binder.parent.children[0].type
    kind = binder.child_by_field_name("kind")
    return kind.type if kind else ""


def _declares(name: Node, binder: Node | None) -> Node | None:
    """`for (a of b)` has no keyword, so it only assigns."""
    return None if binder and binder.type == "for_in_statement" and not _keyword(binder) else binder


def _is_label(name: Node) -> bool:
    """A statement's label, a private member, an HTML tag, or the outer name in `export { a as b }`."""
    parent = name.parent
    if parent is None or name.type in ("statement_identifier", "private_property_identifier"):
        return True
    if parent.type in (*jsx.TAGS, "jsx_closing_element", "jsx_namespace_name"):
        return (name.text or b"")[:1].islower()
    if parent.type == "export_specifier":
        statement = enclosing(parent, words("export_statement"))
        return name == parent.child_by_field_name("alias") or bool(
            statement and statement.child_by_field_name("source")
        )
    return parent.type == "namespace_export"


def is_constant(binder: Node) -> bool:
    return _keyword(binder) == "const"


def is_written(node: Node) -> bool:
    parent = node.parent
    if parent is None:
        return False
    if parent.type in ("array_pattern", "object_pattern", "pair_pattern", "rest_pattern"):
        return True
    if parent.type.endswith(("assignment_expression", "assignment_pattern")) or parent.type == "for_in_statement":
        return parent.child_by_field_name("left") == node
    return parent.type == "update_expression" or parent.children[0].type == "delete"


def _merges(first: Node, second: Node) -> bool:
    """A type may share its name with a value, and a signature with the function that it describes."""
    return not {first.type, second.type}.isdisjoint(("function_signature", "internal_module", *_TYPES))


def _also_in(binder: Node, text: TextOf) -> list[Node]:
    """What a namespace exports is known in its other blocks too."""
    statement = binder.parent.parent if binder.type == "variable_declarator" and binder.parent else binder.parent
    block = statement.parent if statement and statement.type == "export_statement" else None
    space = block.parent if block else None
    if space is None or space.type != "internal_module":
        return []
    around = enclosing(space, words("program statement_block")) or space
    others = (child.named_children[-1] for child in around.named_children if child.named_child_count)
    name = text(space.child_by_field_name("name"))
    twins = (each for each in others if each.type == space.type and text(each.child_by_field_name("name")) == name)
    return [each.children[-1] for each in twins if each != space]


def _is_never_run(place: Node, text: TextOf) -> bool:
    """A type, or a name in `export { a }`, which is not read until another module asks for it."""
    return place.type == "type_identifier" or bool(enclosing(place, words("type_query export_specifier")))


def _runs_on_construction(node: Node) -> bool:
    is_field = node.type in ("field_definition", "public_field_definition")
    return is_field and all(child.type != "static" for child in node.children)


def _is_export(token: Node, declaration: Node | None, text: TextOf) -> bool:
    parent = token.parent
    if parent is None:
        return False
    if declaration:
        statement = enclosing(declaration, words("export_statement"))
        return statement is not None and all(child.type != "default" for child in statement.children)
    if parent.type == "export_specifier":
        return token == parent.children[-1]
    if parent.type in ("export_statement", "namespace_export"):
        return token.type == ("default" if parent.type == "export_statement" else "identifier")
    if "property_identifier" not in token.type:
        return False
    if parent.type == "member_expression":
        return text(parent.children[0]) in _COMMON_EXPORTS and is_written(parent)
    record = parent if parent.type == "object" else parent.parent
    assignment = record.parent if record and record.type == "object" else None
    return assignment is not None and text(assignment.child_by_field_name("left")) in _COMMON_EXPORTS


def _tests_existence(name: Node, text: TextOf) -> bool:
    """`typeof` on a name that is spelt like a platform's global, or whose type is compared with "undefined"."""
    test = name.parent
    while test and test.type == "parenthesized_expression":
        test = test.parent
    if test is None or test.type != "unary_expression" or test.children[0].type != "typeof":
        return False
    compared = (text(each) for each in (test.parent.named_children if test.parent else ()) if each.type == "string")
    return not text(name)[0].islower() or text(name) in _predeclared() or any("undefined" in each for each in compared)


SCOPING = Scoping(
    scopes=words("statement_block for_statement for_in_statement catch_clause switch_body conditional_type")
    | _SIGNATURES
    | _TYPES
    | _CLASSES,
    binders=fields("""variable_declarator.name formal_parameters arrow_function.parameter catch_clause.parameter
        for_in_statement.left function_declaration.name generator_function_declaration.name class_declaration.name
        function_expression.name generator_function.name class.name abstract_class_declaration.name
        enum_declaration.name interface_declaration.name type_alias_declaration.name internal_module.name
        function_signature.name type_parameter.name mapped_type_clause.name index_signature.name infer_type"""),
    patterns=fields("""object_pattern array_pattern rest_pattern pair_pattern.value assignment_pattern.left
        object_assignment_pattern.left required_parameter.pattern optional_parameter.pattern"""),
    declares=_declares,
    is_label=_is_label,
    also_in=_also_in,
    implicit_names=words("this arguments"),
    binds_implicit=words("""function_declaration function_expression generator_function generator_function_declaration
        method_definition class_body"""),
    inner_names=words("function_expression generator_function class index_signature"),
    hoists=lambda binder: _keyword(binder) == "var",
    may_repeat=lambda binder: binder.type == "formal_parameters" or _keyword(binder) == "var",
    merges=_merges,
    ready_at=lambda binder: binder.end_byte if binder.type in _IN_ORDER else 0,
    is_never_run=_is_never_run,
    runs_on_construction=_runs_on_construction,
    constructors=words("constructor"),
    is_written=is_written,
    is_constant=is_constant,
    global_names=words("""console window self document globalThis localStorage sessionStorage chrome process Buffer
        Math JSON Object Array Number String Boolean Date Promise Reflect URL isNaN isFinite parseInt parseFloat
        eval fetch alert confirm escape unescape setTimeout setInterval structuredClone location navigator crypto
        debugger AbortSignal Infinity NaN Error RegExp Map Set Symbol BigInt WeakMap WeakSet WeakRef Proxy Intl
        TypeError RangeError SyntaxError Uint8Array ArrayBuffer TextEncoder TextDecoder URLSearchParams AbortController
        encodeURI decodeURI encodeURIComponent decodeURIComponent atob btoa clearTimeout clearInterval setImmediate
        queueMicrotask performance"""),
    global_owners=words("window self globalThis global"),
    tests_existence=_tests_existence,
    is_predeclared=lambda name: name in _predeclared(),
    type_words=words("any unknown never string number boolean"),
    is_export=_is_export,
    marks_exports=True,
    hidden_exports=r"\bexport\s*(type\s*)?[*=]|\bexports\b|\bdeclare module\b|\A(?![\s\S]*\bexport\b)",
)
