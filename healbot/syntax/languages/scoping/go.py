"""Names in Go."""

from tree_sitter import Node

from healbot.syntax.languages.language import Scoping, enclosing, fields, is_within, words

_PREDECLARED = words("""nil any append bool byte cap clear close comparable complex complex64 complex128 copy delete
    error float32 float64 imag int int8 int16 int32 int64 len make max min new panic print println real recover rune
    string uint uint8 uint16 uint32 uint64 uintptr iota true false""")


def _declares(name: Node, binder: Node | None) -> Node | None:
    """With `=` for `:=`, a range or a receive only assigns."""
    may_assign = binder is not None and binder.type in ("range_clause", "receive_statement")
    return None if binder and may_assign and all(child.type != ":=" for child in binder.children) else binder


def _is_label(name: Node) -> bool:
    """The blank name, the package's own, or a field in a literal."""
    parent = name.parent
    if parent is None or parent.type == "package_clause" or name.text == b"_":
        return True
    pair = parent.parent
    return pair is not None and pair.type == "keyed_element" and pair.start_byte == name.start_byte


def _is_outside(scope: Node, place: Node) -> bool:
    """In `func f(url url.URL)`, the type does not see the parameter."""
    body = scope.child_by_field_name("body") if scope.type.startswith(("func", "method")) else None
    return body is not None and place.type == "package_identifier" and not is_within(place, body)


def _visible_from(binder: Node) -> int:
    if binder.type == "type_switch_statement":
        return (binder.child_by_field_name("value") or binder).end_byte
    is_variable = binder.type in (
        "short_var_declaration",
        "range_clause",
        "receive_statement",
        "var_spec",
        "const_spec",
    )
    return binder.end_byte if is_variable and enclosing(binder, words("block")) else 0


def _assigns(binder: Node) -> bool:
    """`a, err := f()` may assign an `err` that is there already."""
    return binder.type == "short_var_declaration" and binder.children[0].named_child_count > 1


def _is_written(node: Node) -> bool:
    statement = node.parent.parent if node.parent else None
    if statement is None or statement.type != "assignment_statement":
        return node.parent is not None and node.parent.type in ("inc_statement", "dec_statement")
    return statement.child_by_field_name("left") == node.parent


SCOPING = Scoping(
    scopes=words("""block if_statement for_statement expression_switch_statement type_switch_statement expression_case
        type_case default_case communication_case function_type method_elem type_spec"""),
    is_outside=_is_outside,
    binders=fields("""short_var_declaration.left var_spec.name const_spec.name parameter_declaration.name
        variadic_parameter_declaration.name range_clause.left function_declaration.name type_spec.name
        type_alias.name type_parameter_declaration.name type_switch_statement.alias receive_statement.left"""),
    patterns=fields("expression_list"),
    declares=_declares,
    is_label=_is_label,
    visible_from=_visible_from,
    may_repeat=_assigns,
    assigns=_assigns,
    is_written=_is_written,
    is_constant=lambda binder: binder.type == "const_spec",
    global_names=_PREDECLARED,
    is_predeclared=_PREDECLARED.__contains__,
    must_be_defined=lambda name: name not in _PREDECLARED,
    is_static=True,
    shares_folder=True,
    is_export=lambda token, declaration, text: declaration is not None and declaration.type != "import_declaration",
)
