"""What the code of one file shows about the type of a value. Nothing is inferred across files."""

import re
from collections.abc import Collection

from tree_sitter import Node

from healbot.syntax.parts.roles import is_binary, is_collection, is_dotted, is_identifier, is_parenthesized
from healbot.syntax.parts.tokens import parts
from healbot.syntax.scopes import Binding, scopes_of
from healbot.syntax.tree import ParsedFile, ancestors

UNKNOWN = "unknown"  # in a list of types: any value whose type the code does not name

_MOST_STEPS = 4
_ALIASES = {"str": "string", "String": "string", "Array": "list", "array": "list", "List": "list", "Dict": "dict"}
_RECORDS = {"dictionary": "dict", "object": "object"}


def shown_type(file: ParsedFile, node: Node, steps: int = _MOST_STEPS) -> str | None:
    """`Path` for a value declared or built as one, `load()` for what that function returns, `.root` for a member."""
    inner = parts(file, node)
    if node.type in file.kinds.strings:
        return "string"
    if is_collection(node) or node.type in _RECORDS:
        return _RECORDS.get(node.type) or _ALIASES.get(node.type, node.type)
    if node.type in file.kinds.calls:
        names = re.findall(r"\w+", re.sub(r"\(.*\)|<.*>", "", file.callee(node)))
        built = next((name for name in reversed(names[-2:]) if name[0].isupper()), None)
        return _ALIASES.get(built, built) if built else f"{names[-1]}()" if names else None
    if is_dotted(node) and inner:
        return f".{file.of(inner[-1])}"
    if steps and inner and (is_parenthesized(node) or is_binary(node)):
        return shown_type(file, inner[0], steps - 1)
    if steps and is_identifier(node):
        shown = {_declared_type(file, binding, steps - 1) for binding in scopes_of(file).lookup(node)}
        return shown.pop() if len(shown) == 1 else None
    return None


def is_named_type(shown: str | None) -> bool:
    """As opposed to nothing, or only the function or member that the value comes from."""
    return shown not in (None, UNKNOWN) and not re.fullmatch(r"\.\w+|\w+\(\)", shown or "")


def is_among(shown: str | None, types: Collection[str]) -> bool:
    return (shown is not None and shown in types) or (UNKNOWN in types and not is_named_type(shown))


def _declared_type(file: ParsedFile, binding: Binding, steps: int) -> str | None:
    """By its annotation, or else by the one value that it is given."""
    for holder in ancestors(binding.node.parent):
        annotation = holder.child_by_field_name("type")
        if annotation and file.of(annotation) != "var":
            return _type_name(file.of(annotation))
        if holder == binding.declaration:
            break
    declaration = binding.declaration
    if outer := declaration.parent and declaration.parent.child_by_field_name("type"):
        return _type_name(file.of(outer))
    target = declaration.child_by_field_name("left") or declaration.child_by_field_name("name")
    value = declaration.child_by_field_name("right") or declaration.child_by_field_name("value")
    is_plain = file.of(target) == file.of(binding.node) and not declaration.child_by_field_name("body")
    return shown_type(file, value, steps) if value and is_plain else None


def _type_name(annotation: str) -> str:
    """Without its module and its type arguments. A union is kept whole."""
    text = re.sub(r"""[\s'"]""", "", re.sub(r"\bmut\b", "", annotation)).lstrip(":&*")
    if text.endswith("[]") or text.startswith("[]"):
        return "list"
    found = None if "|" in text or "Optional[" in text else re.match(r"(?:\w+(?:\.|::))*(\w+)", text)
    return _ALIASES.get(found[1], found[1]) if found else text
