"""Code that JavaScript's grammars accept and its engines refuse, or read in another way."""

from tree_sitter import Node

from healbot.syntax.languages import jsx
from healbot.syntax.languages.language import TextOf, contains, enclosing, words
from healbot.syntax.languages.scoping.javascript import is_constant, is_written

FUNCTIONS = words("""function_declaration function_expression arrow_function method_definition generator_function
    generator_function_declaration""")
_OWN_THIS = FUNCTIONS - {"arrow_function"} | {"class_body"}
_COMPARISONS = ("<", ">", "<=", ">=")
_CASTS = ("as_expression", "satisfies_expression")
_PREFIXES = ("unary_expression", "await_expression")
_POSTFIXES = ("call_expression", "new_expression", "member_expression", "subscript_expression", "non_null_expression")
_OPERATIONS = ("binary_expression", *_PREFIXES)
_SUFFIXED = {*_POSTFIXES, "instantiation_expression"} - {"new_expression"}
_LOOSEST = ("arrow_function", "ternary_expression", "assignment_expression", "yield_expression")
_BRACELESS = words("if_statement else_clause while_statement do_statement for_statement for_in_statement")


def _operator(node: Node) -> str:
    operator = node.child_by_field_name("operator") if node.type == "binary_expression" else None
    return operator.type if operator else ""


def needs_parens(node: Node) -> bool:
    """`-a ** b`, `a ?? b || c`, `1.toFixed()`, `new a?.b()` and a statement that opens with `{` or `function`."""
    parent = node.parent
    if parent is None:
        return False
    leads = parent.start_byte == node.start_byte
    if _operator(parent) == "**" and leads and node.type in _PREFIXES:
        return True
    if {_operator(node), _operator(parent)} in ({"??", "||"}, {"??", "&&"}):
        return True
    if _is_too_loose(node, parent):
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


def _is_too_loose(node: Node, parent: Node) -> bool:
    """The grammars let `a + () => b` through, and read `a + b!` and `a * b as T` in another way than TypeScript."""
    if _operator(node) in _COMPARISONS and _operator(parent) in _COMPARISONS:
        return True
    if node.type in _CASTS or _is_misread(node):
        return parent.type in (*_PREFIXES, *_POSTFIXES, "binary_expression") and node != parent.child_by_field_name(
            "index"
        )
    if node.type == "binary_expression" and parent.type in _CASTS:
        return True
    if node.type in _LOOSEST:
        return parent.type in ("binary_expression", "non_null_expression", *_PREFIXES, *_CASTS)
    return parent.type == "non_null_expression" and node.type in _OPERATIONS


def _is_misread(node: Node) -> bool:
    """It looks as tight as its `!` or `await`, though that belongs to only a part of it."""
    loose = {"non_null_expression": _OPERATIONS, **dict.fromkeys(_PREFIXES, _CASTS)}
    return node.type in loose and node.named_children[0].type in loose[node.type]


def misparses(node: Node) -> bool:
    """Whether it has the wrong operands. The grammar reads `!a!.b()` as `(!a)!.b()`, and `-f<T>()` as `(-f)<T>()`."""
    inner = outer = node
    while inner.type in (*_SUFFIXED, "binary_expression"):
        if inner.type in _SUFFIXED and inner.children[0].type in _OPERATIONS:
            return True
        inner = inner.children[0]
    while outer.type in _OPERATIONS and outer.parent and outer.end_byte == node.end_byte:
        if outer.parent.type in _SUFFIXED and outer.parent.children[0] == outer:
            return True
        outer = outer.parent
    return False


def refuses(node: Node, text: TextOf) -> bool:
    if node.type in ("await_expression", "yield_expression"):
        function, mark = enclosing(node, FUNCTIONS), "async" if node.type == "await_expression" else "*"
        return function is not None and all(child.type != mark for child in function.children)
    if node.type == "super" and (parent := node.parent):
        return parent.type not in _POSTFIXES or parent.start_byte != node.start_byte
    if node.type == jsx.ELEMENT:
        return len({text(tag.child_by_field_name("name")) for tag in (node.children[0], node.children[-1])}) > 1
    if node.type == "lexical_declaration" and (parent := node.parent):
        return parent.type in _BRACELESS and node != parent.child_by_field_name("initializer")
    if node.type == "for_in_statement" and text(node.child_by_field_name("kind")) in ("const", "let"):
        # In `for (const a of a.b)`, the second `a` is already the loop's own.
        return not _names(node.child_by_field_name("left"), text).isdisjoint(
            _names(node.child_by_field_name("right"), text)
        )
    if node.type == "variable_declarator":
        ambient = enclosing(node, words("ambient_declaration"))
        return is_constant(node) and node.child_by_field_name("value") is None and ambient is None
    if node.type == "parenthesized_expression":
        return is_written(node)
    if node.type in ("member_expression", "subscript_expression"):
        return is_written(node) and "?." in text(node).partition("[")[0] and not text(node.parent).startswith("delete")
    is_operand = node.parent is not None and bool(_operator(node.parent))
    return is_operand and node.type in _OPERATIONS and needs_parens(node)


def _names(node: Node | None, text: TextOf) -> set[str]:
    """The variables in this code, apart from those of its functions."""
    if node is None or node.type in FUNCTIONS:
        return set()
    if node.type == "identifier" or node.type.startswith("shorthand_property_identifier"):
        return {text(node)}
    return {name for child in node.named_children for name in _names(child, text)}


def fault(node: Node, text: TextOf) -> str | None:
    is_free = node.type == "function_declaration" or (node.type == "arrow_function" and not enclosing(node, _OWN_THIS))
    return (
        "the function is no method, so it has no `this`"
        if is_free and contains(node, words("this"), _OWN_THIS)
        else None
    )
