"""ast-grep's tree behind the methods of tree-sitter's `Node`, for the grammars that only ast-grep carries."""

from bisect import bisect_right
from functools import cached_property

from ast_grep_py import SgNode


class BundledNode:
    """Children are wrapped when they are first asked for, and only once, so a node is equal only to itself."""

    def __init__(self, node: SgNode, parent: "BundledNode | None" = None, index: int = 0) -> None:
        self._node, self._index, self.parent = node, index, parent
        self.id, self.type, self.is_named = id(self), node.kind(), node.is_named()
        where = node.range()
        start, end = where.start.index, where.end.index
        if parent and not where.end.column:  # some grammars count the line end into a block or directive
            end = start + len(node.text().rstrip("\r\n") or node.text())
        self.start_byte, self.end_byte = self.byte_range = start, end

    @cached_property
    def children(self) -> "list[BundledNode]":
        return [BundledNode(child, self, index) for index, child in enumerate(self._node.children())]

    @property
    def named_children(self) -> "list[BundledNode]":
        return [child for child in self.children if child.is_named]

    @property
    def child_count(self) -> int:
        return len(self.children)

    @property
    def named_child_count(self) -> int:
        return len(self.named_children)

    @property
    def next_named_sibling(self) -> "BundledNode | None":
        return self._sibling(1)

    @property
    def prev_named_sibling(self) -> "BundledNode | None":
        return self._sibling(-1)

    @property
    def next_sibling(self) -> "BundledNode | None":
        return self._sibling(1, named=False)

    @property
    def prev_sibling(self) -> "BundledNode | None":
        return self._sibling(-1, named=False)

    @property
    def is_extra(self) -> bool:
        return "comment" in self.type

    @property
    def is_error(self) -> bool:
        return self.type == "ERROR"

    @property
    def is_missing(self) -> bool:
        return self.start_byte == self.end_byte and _is_made_up(self._node)

    @cached_property
    def has_error(self) -> bool:
        if self.parent and not self.parent.has_error:
            return False
        return self._node.find(kind="ERROR") is not None or any(map(_is_made_up, self._node.find_all(regex=r"\A\z")))

    def children_by_field_name(self, name: str) -> "list[BundledNode]":
        wanted = self._node.field_children(name)
        return [child for child in self.children if child._node in wanted]

    def child_by_field_name(self, name: str) -> "BundledNode | None":
        return next(iter(self.children_by_field_name(name)), None)

    def first_child_for_byte(self, offset: int) -> "BundledNode | None":
        """The first child that ends after this offset."""
        index = bisect_right(self.children, offset, key=lambda child: child.end_byte)
        return self.children[index] if index < self.child_count else None

    def descendant_for_byte_range(self, start: int, end: int) -> "BundledNode":
        node = self
        while (child := node.first_child_for_byte(max(end - 1, start))) and child.start_byte <= start:
            node = child
        return node

    def named_descendant_for_byte_range(self, start: int, end: int) -> "BundledNode":
        node = self.descendant_for_byte_range(start, end)
        while not node.is_named and node.parent:
            node = node.parent
        return node

    def _sibling(self, step: int, named: bool = True) -> "BundledNode | None":
        siblings = self.parent.children if self.parent else []
        indexes = range(self._index + step, len(siblings) if step > 0 else -1, step)
        return next((siblings[index] for index in indexes if siblings[index].is_named or not named), None)


def _is_made_up(empty: SgNode) -> bool:
    """ast-grep does not say which empty nodes the parser inserted. Those are signs and names, never empty bodies."""
    kind = empty.kind()
    return kind.strip() != "" and (not empty.is_named() or kind.endswith(("identifier", "name", "word")))
