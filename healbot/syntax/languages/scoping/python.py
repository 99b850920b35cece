"""Names in Python."""

import builtins
import inspect

from tree_sitter import Node

from healbot.syntax.languages.language import Scoping, TextOf, enclosing, fields, is_within, words

_COMPREHENSIONS = words("list_comprehension set_comprehension dictionary_comprehension generator_expression")
_DEFINITIONS = words("function_definition lambda class_definition")
_RUNS_LATER_OR_AGAIN = _COMPREHENSIONS | words("function_definition lambda for_statement while_statement type")
_ASSIGNMENTS = ("assignment", "augmented_assignment", "named_expression")
# `site` adds some built-ins only where it runs, and other versions and platforms have more.
_BUILT_IN = frozenset(dir(builtins)) - {"_"} | words("exit quit help")
_PREDECLARED = _BUILT_IN | words("""__file__ __path__ __cached__ __annotations__ __builtins__ __class__ __module__
    __qualname__ PythonFinalizationError WindowsError""")


def _declares(name: Node, binder: Node | None) -> Node | None:
    """Adds the captures of a `case` pattern, and type parameters."""
    parent = name.parent
    holder = parent.parent if parent and not binder else None
    if parent is None or holder is None:
        return binder
    if parent.type == "dotted_name":
        is_capture = holder.type in ("case_pattern", "keyword_pattern") and parent.child_count == 1
        return holder if is_capture else None
    if parent.type == "splat_pattern" or (parent.type == "as_pattern" and holder.type == "case_pattern"):
        return parent
    is_generic = holder.type == "type_parameter" and holder.parent and holder.parent.type in _DEFINITIONS
    return holder if is_generic else None


def _is_label(name: Node) -> bool:
    return name.parent is not None and name.parent.type == "keyword_pattern"


def _is_outside(scope: Node, place: Node) -> bool:
    """Defaults, annotations, base classes and a comprehension's first iterable are read in the scope around."""
    if scope.type in _COMPREHENSIONS:
        first = next(child for child in scope.children if child.type == "for_in_clause")
        return is_within(place, first.child_by_field_name("right"))
    body = scope.child_by_field_name("body") if scope.type in _DEFINITIONS else None
    return body is not None and place.end_byte < body.start_byte and not scope.child_by_field_name("type_parameters")


def _ready_at(binder: Node) -> int:
    if binder.type in ("parameters", "lambda_parameters", "for_in_clause", "type_parameter", "named_expression"):
        return 0
    return (binder.child_by_field_name("right") or binder).end_byte


def _is_never_run(place: Node, text: TextOf) -> bool:
    """An annotation under `from __future__ import annotations`, or code that only a type checker reads."""
    holder: Node | None = place
    is_annotation = False
    while holder and holder.parent:
        is_annotation |= holder.type == "type"
        if holder.type == "if_statement" and text(holder.child_by_field_name("condition")).endswith("TYPE_CHECKING"):
            return is_within(place, holder.child_by_field_name("consequence"))
        holder = holder.parent
    futures = (each for each in holder.children if each.type == "future_import_statement") if holder else ()
    return is_annotation and any("annotations" in text(each) for each in futures)


def _condition(binder: Node) -> Node | None:
    """An `except` clause unbinds its name as it ends. With an `else`, the other branch usually binds the name too."""
    if binder.type == "as_pattern_target" and binder.parent and (clause := binder.parent.parent):
        return clause if clause.type == "except_clause" else None
    holder = enclosing(binder, _DEFINITIONS | {"if_statement"})
    if (
        holder is None
        or holder.type != "if_statement"
        or not is_within(binder, holder.child_by_field_name("consequence"))
    ):
        return None
    return None if holder.child_by_field_name("alternative") else holder


def _unbinds(name: Node) -> bool:
    holder = name.parent.parent if name.parent and name.parent.type == "expression_list" else name.parent
    return holder is not None and holder.type == "delete_statement"


def _refuses_keyword(name: str, keyword: str) -> bool:
    try:
        inspect.signature(getattr(builtins, name)).bind_partial(**{keyword: None})
    except TypeError:
        return True
    except (AttributeError, ValueError):  # it does not tell its signature
        pass
    return False


SCOPING = Scoping(
    scopes=_COMPREHENSIONS | {"class_definition"},
    closed_scopes=words("class_definition"),
    is_outside=_is_outside,
    binders=fields("""assignment.left augmented_assignment.left parameters lambda_parameters for_statement.left
        for_in_clause.left as_pattern_target named_expression.name function_definition.name class_definition.name
        global_statement nonlocal_statement"""),
    patterns=fields("""pattern_list tuple_pattern list_pattern list_splat_pattern dictionary_splat_pattern tuple list
        typed_parameter default_parameter.name typed_default_parameter.name"""),
    declares=_declares,
    is_label=_is_label,
    file_binders=words("global_statement"),
    outer_binders=words("nonlocal_statement"),
    hoists=lambda binder: binder.type == "named_expression",
    assigns=lambda binder: binder.type in _ASSIGNMENTS,
    ready_at=_ready_at,
    reads_in_order=lambda use: enclosing(use, _RUNS_LATER_OR_AGAIN) is None,
    is_never_run=_is_never_run,
    condition=_condition,
    unbinds=_unbinds,
    constructors=words("__init__ __new__ __post_init__"),
    global_names=_BUILT_IN,
    is_predeclared=_PREDECLARED.__contains__,
    refuses_keyword=_refuses_keyword,
    must_be_defined=words("self cls").__contains__,
    is_export=lambda token, declaration, text: declaration is not None,
    hidden_exports=r"(?m)\bimport \*|^def __getattr__|\bglobals\(\)|\bsys\.modules\b",
)
