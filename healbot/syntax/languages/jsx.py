"""JSX, the only markup that healbot edits as a tree."""

from tree_sitter import Node

TAGS = ("jsx_opening_element", "jsx_self_closing_element")
ELEMENT, ATTRIBUTE, BRACES, TEXT = "jsx_element", "jsx_attribute", "jsx_expression", "jsx_text"


def attributes_of(tag: Node) -> list[Node]:
    """With the spreads among them."""
    return [each for each in tag.named_children if each.type in (ATTRIBUTE, BRACES)]


def first_child_name(tag: Node) -> Node | None:
    """The name of the first element inside this one, or its own if there is none."""
    siblings = tag.parent.named_children[1:] if tag.type == TAGS[0] and tag.parent else []
    child = next((each for each in siblings if each.type.endswith("_element")), tag)
    return (child.child_by_field_name("open_tag") or child).child_by_field_name("name")
