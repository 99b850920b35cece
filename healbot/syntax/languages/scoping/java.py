"""Names in Java."""

import re

from tree_sitter import Node

from healbot.syntax.languages.language import Scoping, TextOf, enclosing, fields, words

_JAVA_LANG = words("""AbstractMethodError Appendable ArithmeticException ArrayIndexOutOfBoundsException
    ArrayStoreException AssertionError AutoCloseable Boolean Byte CharSequence Character Class ClassCastException
    ClassLoader ClassNotFoundException ClassValue CloneNotSupportedException Cloneable Comparable Deprecated Double Enum
    EnumConstantNotPresentException Error Exception ExceptionInInitializerError Float FunctionalInterface
    IllegalAccessError IllegalAccessException IllegalArgumentException IllegalCallerException
    IllegalMonitorStateException IllegalStateException IllegalThreadStateException IncompatibleClassChangeError
    IndexOutOfBoundsException InheritableThreadLocal InstantiationError InstantiationException Integer InternalError
    InterruptedException Iterable LinkageError Long MatchException Math Module ModuleLayer NegativeArraySizeException
    NoClassDefFoundError NoSuchFieldError NoSuchFieldException NoSuchMethodError NoSuchMethodException
    NullPointerException Number NumberFormatException Object OutOfMemoryError Override Package Process ProcessBuilder
    ProcessHandle Readable Record ReflectiveOperationException Runnable Runtime RuntimeException SafeVarargs
    SecurityException SecurityManager Short StackOverflowError StackTraceElement StackWalker StrictMath String
    StringBuffer StringBuilder StringIndexOutOfBoundsException SuppressWarnings System Thread ThreadDeath ThreadGroup
    ThreadLocal Throwable TypeNotPresentException UnknownError UnsatisfiedLinkError UnsupportedClassVersionError
    UnsupportedOperationException VerifyError VirtualMachineError Void""")
_OF_OBJECT = words("clone equals finalize getClass hashCode notify notifyAll toString wait")
_TYPES = words("class_declaration interface_declaration enum_declaration record_declaration")
_PARENTS = words("superclass super_interfaces extends_interfaces")
_BODIES = words("class_body enum_body interface_body")


def _is_label(name: Node) -> bool:
    """A label, an annotation's key, a constructor's name, or a later part of `a.b.C` or `A::b`."""
    parent = name.parent
    if parent is None or parent.type in ("labeled_statement", "break_statement", "continue_statement", "switch_label"):
        return True
    if parent.type in ("scoped_identifier", "scoped_type_identifier", "method_reference"):
        return parent.start_byte < name.start_byte
    field = {"element_value_pair": "key", "constructor_declaration": "name"}.get(parent.type)
    return field is not None and name == parent.child_by_field_name(field)


def _namespace(name: Node) -> str:
    parent = name.parent
    is_method = parent is not None and parent.type in ("method_invocation", "method_declaration")
    return "method" if parent and is_method and name == parent.child_by_field_name("name") else ""


def _is_local(binder: Node) -> bool:
    return binder.parent is not None and binder.parent.type == "local_variable_declaration"


def _modifiers(binder: Node) -> list[str]:
    holder = binder.parent if binder.type == "variable_declarator" and binder.parent else binder
    return [child.type for child in holder.children[0].children]


def _runs_on_construction(node: Node) -> bool:
    return node.type == "field_declaration" and "static" not in _modifiers(node)


def _is_out_of_reach(binder: Node, place: Node) -> bool:
    """A field or method of the instance, from a static member of its class."""
    member = binder.parent if binder.type == "variable_declarator" and binder.parent else binder
    if member.type not in ("field_declaration", "method_declaration") or "static" in _modifiers(member):
        return False
    body = member.parent
    user = body.child_with_descendant(place) if body and body.type == "class_body" else None
    return user is not None and (user.type == "static_initializer" or "static" in _modifiers(user))


def _is_written(node: Node) -> bool:
    parent = node.parent
    if parent is None or parent.type != "assignment_expression":
        return parent is not None and parent.type == "update_expression"
    return parent.child_by_field_name("left") == node


def _is_constant(binder: Node) -> bool:
    has_value = binder.type == "formal_parameter" or binder.child_by_field_name("value") is not None
    return has_value and "final" in _modifiers(binder)


def _may_inherit(name: Node, text: TextOf) -> bool:
    """A method or variable, in a class with a supertype. Every class has the methods of `Object`."""
    if _namespace(name) == "method" and text(name) in _OF_OBJECT:
        return True
    body = None if text(name)[:1].isupper() and not text(name).isupper() else enclosing(name, _BODIES)
    while body and (owner := body.parent):
        if owner.type not in _TYPES or any(child.type in _PARENTS for child in owner.children):
            return True
        body = enclosing(owner, _BODIES)
    return False


def _supertypes(place: Node, text: TextOf) -> list[str]:
    found, owner = [], place if place.type in _TYPES else enclosing(place, _TYPES)
    while owner:
        clauses = " ".join(text(child) for child in owner.children if child.type in _PARENTS)
        found += re.findall(r"\b[A-Z]\w*", re.sub("<.*>", "", clauses))
        owner = enclosing(owner, _TYPES)
    return found


def _is_package(name: Node) -> bool:
    """The start of a name written in full, such as `java.util.List`."""
    parent = name.parent.type if name.parent else ""
    is_known = name.text in (b"java", b"javax", b"jakarta", b"org", b"com", b"io", b"net")
    return parent.startswith("scoped_") or (parent == "field_access" and is_known)


SCOPING = Scoping(
    scopes=words("""block constructor_body switch_block for_statement enhanced_for_statement catch_clause
        try_with_resources_statement""")
    | _BODIES
    | _TYPES,
    binders=fields("""variable_declarator.name formal_parameter.name catch_formal_parameter.name resource.name
        enhanced_for_statement.name inferred_parameters lambda_expression.parameters class_declaration.name
        interface_declaration.name enum_declaration.name record_declaration.name method_declaration.name
        enum_constant.name type_parameter instanceof_expression.name"""),
    is_label=_is_label,
    namespace=_namespace,
    visible_from=lambda binder: binder.start_byte if _is_local(binder) else 0,
    may_repeat=lambda binder: binder.type == "instanceof_expression",
    merges=lambda first, second: first.type == "method_declaration",
    locals_may_shadow=False,
    ready_at=lambda binder: binder.end_byte if binder.type == "variable_declarator" else 0,
    runs_on_construction=_runs_on_construction,
    is_out_of_reach=_is_out_of_reach,
    is_written=_is_written,
    is_constant=_is_constant,
    global_names=_JAVA_LANG,
    is_predeclared=(_JAVA_LANG | {"var"}).__contains__,
    may_inherit=_may_inherit,
    supertypes=_supertypes,
    captures_only_final=True,
    hidden_exports=r"\b(extends|implements|enum|lombok)\b",
    may_come_from_outside=_is_package,
    is_static=True,
    shares_folder=True,
    is_export=lambda token, declaration, text: declaration is not None and declaration.type in _TYPES,
)
