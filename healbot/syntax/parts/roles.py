"""What part a node plays in code: a value, a name, a list or a statement.

Tree-sitter's grammars name their kinds and fields alike, so these tables serve every language.
"""

import re

from tree_sitter import Node

from healbot.syntax.parts.tokens import children, parts, tokens
from healbot.syntax.tree import ParsedFile

_BLOCK = re.compile(r"^(program|module|source_file|statement_list|declaration_list)$|(block|_body|_case)$")
_SEQUENCE = re.compile(r"(block|_body|token_tree|parameters|parameter_list)$")
_CONSTRUCT = re.compile(
    r"((?<!pattern)_list|arguments|parameters|block|_body|token_tree|clause|pair|keyword_argument|declarator|_spec"
    r"|_specifier|keyed_element|literal_element|literal_value|parenthesized_expression|splat|spread_element"
    r"|variadic_argument|jsx_expression|jsx_attribute|opening_element|closing_element|annotation|substitution"
    r"|interpolation|_statement|_declaration|string_start|string_content|string_end|string_fragment|escape_sequence"
    r"|_modifier|modifiers|type_conversion|named_imports|decorator|mutable_specifier|optional_chain|jsx_text"
    r"|type_parameter)$"
)
_MEMBER_NAME = re.compile(r"^(shorthand_|private_)?(property|field)_identifier")
_HAS_LABEL = re.compile(r"^(keyword_argument|method_invocation|scoped_\w+|qualified_type|jsx_\w+|\w*annotation)$")
_DOTTED = re.compile(r"^(member_expression|attribute|selector_expression|field_access|qualified_type|scoped_\w+)$")
_PLAIN_VALUE = re.compile(r"-?\d+|true|false|null|none|nil|undefined|\"\"", re.IGNORECASE)
_SCALARS = ("string", "template_string", "number", "true", "false")
_ORDERED = ("tuple", "list", "array")
_COLLECTIONS = (*_ORDERED, "set", "union_type", "catch_type")
_TIGHT_BRACES = ("dictionary", "dictionary_comprehension", "set", "set_comprehension", "literal_value")


def has_field(node: Node, *names: str) -> bool:
    """Whether the node is its parent's child under one of these field names."""
    parent = node.parent
    return parent is not None and any(parent.child_by_field_name(name) == node for name in names)


def is_block(node: Node) -> bool:
    """Its children are statements or members."""
    return node.is_named and _BLOCK.search(node.type) is not None


def is_class_body(scope: Node) -> bool:
    """A scope whose names are members."""
    return scope.type in ("class_definition", "class_body", "declaration_list")


def is_statement(node: Node) -> bool:
    return node.type.endswith("statement")


def is_sequence(node: Node) -> bool:
    """A list of statements, parameters or unparsed tokens. One `$$$` variable can stand for its content."""
    return node.child_count > 0 and _SEQUENCE.search(node.type) is not None


def is_construct(node: Node) -> bool:
    """Syntax that only holds values together. A variable can stand for its parts, but not for it."""
    return _CONSTRUCT.search(node.type) is not None


def is_argument_list(node: Node) -> bool:
    return node.type.endswith(("arguments", "argument_list", "token_tree"))


def is_list(node: Node) -> bool:
    """Any list that is syntax and not a value, such as arguments or the left side of `a, b = c`."""
    return node.type.endswith(("arguments", "_list"))


def is_target_list(node: Node) -> bool:
    """The several names that take a value apart, as in `a, b = c` or `const [a, b] = c`."""
    return has_field(node, "left", "name", "pattern") and node.type.endswith(("_list", "_pattern"))


def is_type_arguments(node: Node) -> bool:
    return node.type == "type_arguments"


def is_parameter(node: Node) -> bool:
    """One parameter, or the list of them."""
    return "parameter" in node.type


def is_optional_parameter(node: Node) -> bool:
    """A parameter that callers may leave out."""
    return re.search("rest_|splat|default|optional|variadic|spread|assignment_pattern", node.type) is not None or any(
        child.type in ("=", "rest_pattern", "list_splat_pattern") for child in node.children
    )


def is_handler(node: Node) -> bool:
    """The clause that catches an exception."""
    return node.type in ("except_clause", "catch_clause")


def is_item(file: ParsedFile, node: Node) -> bool:
    """A keyword argument, a pair, a shorthand property or a spread: one item of a list, though it is no value."""
    return node.type in file.kinds.pairs or node.type in file.kinds.spreads or node.type.startswith("shorthand_")


def is_collection(node: Node, ordered: bool = False) -> bool:
    """A literal tuple, list or set, or a union of types."""
    return node.type in (_ORDERED if ordered else _COLLECTIONS)


def is_parenthesized(node: Node) -> bool:
    return node.type == "parenthesized_expression"


def is_binary(node: Node) -> bool:
    return node.type.startswith("binary")


def is_identifier(node: Node) -> bool:
    return node.type == "identifier"


def is_scalar(node: Node) -> bool:
    """A literal string, number or boolean."""
    return node.type in _SCALARS


def is_plain_value(file: ParsedFile, node: Node) -> bool:
    """An integer, a boolean, null or the empty string."""
    return _PLAIN_VALUE.fullmatch("".join(tokens(file, node))) is not None


def is_dotted(node: Node) -> bool:
    """`a.b` or `a::b`."""
    return _DOTTED.search(node.type) is not None


def is_callee(node: Node) -> bool:
    return has_field(node, "function", "constructor", "macro")


def is_method_call(node: Node) -> bool:
    """A call whose receiver and name are its own children, with no node for the two together."""
    return node.type == "method_invocation"


def is_receiver(node: Node) -> bool:
    """The `a` of `a.b`, `a[b]` or `a::b`."""
    return has_field(node, "object", "operand", "value", "path", "package")


def starts_chain(node: Node) -> bool:
    """A callee or receiver with which its parent begins."""
    parent = node.parent
    is_link = has_field(node, "function", "object", "operand", "value", "macro")
    return is_link and parent is not None and parent.start_byte == node.start_byte


def is_label(file: ParsedFile, node: Node) -> bool:
    """Whether the node says what is called or meant, and so is no value: a callee, member, keyword or class."""
    parent = node.parent
    if parent is None or children(file, node):
        return is_callee(node)
    if _MEMBER_NAME.search(node.type) or is_callee(node) or has_field(node, "property", "field", "attribute"):
        return True
    if has_field(node, "name") and _HAS_LABEL.search(parent.type):
        return True
    is_key = parent.type == "literal_element" and has_field(parent, "key") and is_identifier(node)
    if is_key and file.of(node)[0].isupper():  # a field of a Go struct
        return True
    return file.of(node).istitle() and node.start_byte == parent.start_byte and is_receiver(node)


def is_value(file: ParsedFile, node: Node, callees: bool = False) -> bool:
    """Whether a variable could stand for the node. With `callees`, a function that is called counts as a value."""
    if is_sequence(node):
        return bool(parts(file, node))
    if not node.is_named or is_construct(node):
        return False
    return not is_label(file, node) or has_field(node, "constructor") or (callees and has_field(node, "function"))


def pads_braces(node: Node) -> bool:
    """Whether people write `{ a }` and not `{a}` when they put it on one line."""
    return node.type not in _TIGHT_BRACES
