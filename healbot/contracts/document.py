"""A contract file as YAML nodes, which keep their lines and the spelling of their values."""

from collections.abc import Iterator
from dataclasses import dataclass
from typing import Any

import yaml
from yaml import MappingNode, Node, ScalarNode, SequenceNode
from yaml.constructor import SafeConstructor

from healbot.settings import yaml_remedy

MAX_BYTES = 2 * 1024 * 1024
_MAX_DEPTH = 100


class DocumentError(Exception):
    """The whole file is unusable."""

    def __init__(self, line: int, text: str) -> None:
        super().__init__(text)
        self.line = line


@dataclass(slots=True)
class _Extent:
    """What a node amounts to once its aliases are written out."""

    anchor: str | None
    size: int
    depth: int = 0


def read_documents(content: bytes) -> tuple[list[Node], list[ScalarNode]]:
    """The file's documents with `<<` merges done, and every key that repeats an earlier one of its mapping."""
    if len(content) > MAX_BYTES:
        raise DocumentError(1, "over the limit of 2 MB for a contract, skipped. Split it into smaller files.")
    try:
        _check_extent(content)
        documents = list(yaml.compose_all(content, yaml.CSafeLoader))
        mappings = list(_mappings(documents, set()))
        repeated = [key for mapping in mappings for key in _repeated_keys(mapping)]
        constructor = SafeConstructor()
        for mapping in mappings:
            constructor.flatten_mapping(mapping)
    except yaml.MarkedYAMLError as error:
        mark = error.problem_mark or error.context_mark
        cause = " ".join(filter(None, (error.problem, error.context)))
        text = f"not valid YAML, skipped: {cause}. {yaml_remedy(content, error)}"
        raise DocumentError(mark.line + 1 if mark else 1, text) from None
    except yaml.reader.ReaderError as error:
        line = content.count(b"\n", 0, error.position) + 1
        raise DocumentError(line, f"not valid YAML, skipped: {error.reason}. Save it as UTF-8 text.") from None
    return documents, repeated


def line_of(node: Node) -> int:
    return node.start_mark.line + 1


def fields(node: Node | None) -> dict[str, Node]:
    """A mapping's values that are not null, by key. `Forbidden-Patterns` is read as `forbidden_patterns`."""
    if not isinstance(node, MappingNode):
        return {}
    values = {_name(key): value for key, value in node.value if isinstance(key, ScalarNode)}
    return {key: value for key, value in values.items() if not _is_null(value)}


def key_lines(node: Node) -> dict[str, int]:
    pairs = node.value if isinstance(node, MappingNode) else ()
    return {_name(key): line_of(key) for key, _ in pairs if isinstance(key, ScalarNode)}


def items(node: Node | None) -> list[Node]:
    """A list's items, with inner lists spliced in. A single value counts as a list of one."""
    if isinstance(node, SequenceNode):
        return [inner for item in node.value for inner in items(item)]
    return [] if node is None or _is_null(node) else [node]


def text_of(node: Node | None) -> str:
    """A scalar as it is written, so that the id `001` does not become 1. Nothing for any other node."""
    return str(node.value) if isinstance(node, ScalarNode) else ""


def value_of(node: Node) -> Any:
    """The node as plain data. Raises ValueError where YAML has no such value, as with the date 2025-13-01."""
    try:
        return SafeConstructor().construct_document(node)
    except (yaml.YAMLError, LookupError, AttributeError) as error:  # the last two: `!!bool x`, `!!timestamp x`
        raise ValueError(getattr(error, "problem", "a value does not fit its tag")) from None


def _name(key: ScalarNode) -> str:
    return text_of(key).lower().replace("-", "_")


def _is_null(node: Node) -> bool:
    return node.tag == "tag:yaml.org,2002:null"


def _check_extent(content: bytes) -> None:
    """Refuse alias bombs and bottomless nesting from the events alone, before anything recurses over them."""
    anchors: dict[str | None, _Extent] = {}
    parents = [_Extent(None, 0)]
    total = 0
    for event in yaml.parse(content, yaml.CSafeLoader):
        if isinstance(event, yaml.CollectionStartEvent):
            # An alias to this node from inside it would never end.
            anchors[event.anchor] = _Extent(None, MAX_BYTES + 1)
            parents.append(_Extent(event.anchor, 1))
            added = _Extent(None, 1)
        elif isinstance(event, yaml.CollectionEndEvent):
            done = parents.pop()
            anchors[done.anchor] = done
            done.depth += 1
            _add(parents[-1], done)
            continue
        elif isinstance(event, yaml.ScalarEvent):
            added = anchors[event.anchor] = _Extent(None, len(event.value) + 1)
            _add(parents[-1], added)
        elif isinstance(event, yaml.AliasEvent):
            added = anchors.get(event.anchor) or _Extent(None, 0)
            _add(parents[-1], added)
        else:
            continue
        total += added.size
        line = event.start_mark.line + 1 if event.start_mark else 1
        if total > MAX_BYTES:
            raise DocumentError(line, "its aliases expand past the limit of 2 MB, skipped. Use fewer aliases.")
        if len(parents) + added.depth > _MAX_DEPTH:
            raise DocumentError(line, f"nested past the limit of {_MAX_DEPTH} levels, skipped. Flatten it.")


def _add(parent: _Extent, child: _Extent) -> None:
    parent.size += child.size
    parent.depth = max(parent.depth, child.depth)


def _mappings(nodes: list[Node], seen: set[Node]) -> Iterator[MappingNode]:
    for node in nodes:
        if isinstance(node, ScalarNode) or node in seen:
            continue
        seen.add(node)
        if isinstance(node, MappingNode):
            yield node
            yield from _mappings([value for _, value in node.value], seen)
        else:
            yield from _mappings(node.value, seen)


def _repeated_keys(mapping: MappingNode) -> Iterator[ScalarNode]:
    seen = set()
    for key, _ in mapping.value:
        if isinstance(key, ScalarNode) and key.value != "<<":
            if key.value in seen:
                yield key
            seen.add(key.value)
