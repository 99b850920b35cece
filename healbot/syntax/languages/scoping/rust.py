"""Names in Rust."""

from tree_sitter import Node

from healbot.syntax.languages.language import Scoping, TextOf, enclosing, fields, words

_PRELUDE = words("""Some None Ok Err Option Result String Vec Box Default Copy Clone Send Sync Sized Unpin Drop Fn FnMut
    FnOnce AsRef AsMut Into From TryFrom TryInto Iterator IntoIterator FromIterator Extend DoubleEndedIterator
    ExactSizeIterator PartialEq PartialOrd Eq Ord ToOwned ToString drop size_of size_of_val align_of align_of_val
    std core crate""")
_PREDECLARED = _PRELUDE | words("""Self alloc bool char str i8 i16 i32 i64 i128 isize u8 u16 u32 u64 u128 usize f32 f64
    assert assert_eq assert_ne cfg column compile_error concat dbg debug_assert debug_assert_eq debug_assert_ne env
    eprint eprintln file format format_args include include_bytes include_str line matches module_path option_env
    panic print println stringify thread_local todo unimplemented unreachable vec write writeln""")
_ITEMS = words("function_item struct_item enum_item union_item const_item static_item type_item trait_item")


def _declares(name: Node, binder: Node | None) -> Node | None:
    """In a pattern, a capitalised name is a variant or a constant, and a guard's name is only read."""
    if binder is None or binder.type.endswith(("_item", "_parameter", "_definition")):
        return binder
    return None if (name.text or b"")[:1].isupper() or name == binder.child_by_field_name("condition") else binder


def _is_label(name: Node) -> bool:
    """A lifetime, a variant where it is declared, or a word of an attribute."""
    parent = name.parent
    if parent is None or parent.type in ("lifetime", "label", "enum_variant", "attribute"):
        return True
    return parent.type == "token_tree" and enclosing(name, words("attribute macro_definition")) is not None


def _namespace(name: Node) -> str:
    """`format!` is not hidden by `let format`, nor `fs::read` by `let fs`."""
    parent = name.parent.type if name.parent else ""
    sign = name.next_sibling if parent == "token_tree" else None
    if parent in ("macro_invocation", "macro_definition") or (sign and sign.type == "!"):
        return "macro"
    is_path = parent in ("scoped_identifier", "scoped_type_identifier", "mod_item") or (sign and sign.type == "::")
    return "module" if is_path and (name.text or b"")[:1].islower() else ""


def _visible_from(binder: Node) -> int:
    if binder.type == "for_expression":
        return (binder.child_by_field_name("value") or binder).end_byte
    return binder.end_byte if binder.type in ("let_declaration", "let_condition") else 0


def _is_outside(scope: Node, place: Node) -> bool:
    """A method is reached only through its type, and an `else` does not see the names of its `if let`."""
    if scope.type == "declaration_list":
        return scope.parent is not None and scope.parent.type != "mod_item"
    other = scope.child_by_field_name("alternative") if scope.type == "if_expression" else None
    return other is not None and place.start_byte >= other.start_byte


def _is_out_of_reach(binder: Node, place: Node) -> bool:
    """An inner `fn`, unlike a closure, captures no variable."""
    functions = words("function_item")
    is_variable = binder.type in ("let_declaration", "parameter")
    return is_variable and enclosing(binder, functions) != enclosing(place, functions)


def _is_written(node: Node) -> bool:
    parent = node.parent
    assigns = parent is not None and parent.type in ("assignment_expression", "compound_assignment_expr")
    return parent is not None and assigns and parent.child_by_field_name("left") == node


def _is_constant(binder: Node) -> bool:
    """A `let` with no `mut`, unless its first value is still to come."""
    pattern = binder.child_by_field_name("pattern")
    is_given = binder.type == "parameter" or (binder.type == "let_declaration" and binder.child_by_field_name("value"))
    is_plain = pattern is not None and pattern.type == "identifier"
    return bool(is_given) and is_plain and all(child.type != "mutable_specifier" for child in binder.children)


def _is_configured(declaration: Node) -> bool:
    above = declaration.prev_named_sibling
    while above and above.type == "attribute_item" and not (above.text or b"").startswith(b"#[cfg("):
        above = above.prev_named_sibling
    return above is not None and above.type == "attribute_item"


def _is_export(token: Node, declaration: Node | None, text: TextOf) -> bool:
    return declaration is not None and declaration.children[0].type == "visibility_modifier"


SCOPING = Scoping(
    scopes=words("block match_arm for_expression if_expression while_expression declaration_list impl_item") | _ITEMS,
    is_outside=_is_outside,
    binders=fields("""let_declaration.pattern let_condition.pattern parameter.pattern closure_parameters
        for_expression.pattern match_pattern function_item.name struct_item.name enum_item.name union_item.name
        const_item.name static_item.name mod_item.name type_item.name trait_item.name macro_definition.name
        type_parameter.name const_parameter.name"""),
    patterns=fields("""tuple_pattern tuple_struct_pattern struct_pattern field_pattern slice_pattern ref_pattern
        mut_pattern reference_pattern or_pattern captured_pattern"""),
    declares=_declares,
    is_label=_is_label,
    namespace=_namespace,
    visible_from=_visible_from,
    may_repeat=lambda binder: binder.type not in _ITEMS,
    merges=lambda first, second: bool(_is_configured(first) or "let_declaration" in (first.type, second.type)),
    condition=lambda binder: binder if binder.type == "let_declaration" and _is_configured(binder) else None,
    is_out_of_reach=_is_out_of_reach,
    is_written=_is_written,
    is_constant=_is_constant,
    global_names=_PRELUDE,
    is_predeclared=_PREDECLARED.__contains__,
    may_come_from_outside=lambda name: _namespace(name) == "module",
    is_static=True,
    is_export=_is_export,
    marks_exports=True,
    hidden_exports=r"(?m)\bpub\b.* use [^;]*\*|^[\w:]+!|^#\[(?!(cfg|derive|test|inline|allow|doc)\b)",
)
