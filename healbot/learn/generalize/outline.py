"""Splits one fix into what it carried over, which becomes variables, and what it changed or dropped."""

import re
from collections import Counter
from collections.abc import Callable, Iterator, Mapping
from dataclasses import dataclass

from healbot.learn.extract.nodes import WORD, Node, Tokens
from healbot.learn.generalize.layout import lay_out
from healbot.syntax.variables import VARIABLE

# Syntax that a variable cannot stand for, though it can for the parts.
_STRUCTURE = re.compile(
    r"((?<!pattern)_list|arguments|parameters|block|_body|token_tree|clause|pair|keyword_argument|declarator|_spec|_specifier"
    r"|keyed_element|literal_element|literal_value|parenthesized_expression|splat|spread_element|variadic_argument"
    r"|jsx_expression|jsx_attribute|opening_element|closing_element|annotation|substitution|interpolation|_statement"
    r"|_declaration|string_start|string_content|string_end|string_fragment|escape_sequence|_modifier|modifiers"
    r"|type_conversion|named_imports|decorator|mutable_specifier|optional_chain|jsx_text)$"
)
# Lists that one `$$$` variable can stand in.
_RUNS = re.compile(r"(block|_body|token_tree|parameters|parameter_list)$")
_NAME_KINDS = re.compile(r"^(shorthand_|private_)?(property|field)_identifier")
_NAME_FIELDS = ("function", "constructor", "macro", "property", "field", "attribute")
_NAMED_BY_NAME = re.compile(r"^(keyword_argument|method_invocation|scoped_\w+|qualified_type|jsx_\w+|\w*annotation)$")
_RECEIVER_FIELDS = ("object", "operand", "value", "path", "package")
_COLLECTIONS = ("tuple", "list", "set", "array", "union_type", "catch_type")
_PLAIN_VALUE = re.compile(r"-?\d+|true|false|null|none|nil|undefined|\"\"", re.IGNORECASE)


@dataclass(frozen=True, eq=False)
class EditPattern:
    before: Node
    after: Node
    span: tuple[int, int]  # the violation
    holes: Mapping[Node, Tokens]  # the carried nodes of both sides, by what they hold
    dropped: tuple[Node, ...]  # operands that the fix left out

    def variables(self) -> dict[Tokens, str]:
        """A name for each carried part, in the order of the old code."""
        keys = dict.fromkeys(self.holes[node] for node in self.before.walk() if node in self.holes)
        return {key: _letter(index) for index, key in enumerate(keys)}

    def spare_variables(self, nodes: tuple[Node, ...]) -> dict[Node, str]:
        """Further variables, for nodes that were not carried. Equal nodes share one."""
        keys = list(dict.fromkeys((*self.variables(), *(node.tokens for node in nodes))))
        return {node: "$" + _letter(keys.index(node.tokens)) for node in nodes}

    def patterns(self, fixed: frozenset[Tokens] = frozenset(), ignored: tuple[Node, ...] = ()) -> tuple[str, str]:
        """`match` and `rewrite`. Carried parts in `fixed` stay as they are, and `ignored` nodes match anything."""
        names = self.variables()
        runs = {key for node, key in self.holes.items() if _is_run(node) and node.file is self.before.file}
        fills = {
            node: fill(node, names[key], "$$$" if key in runs and not _is_run(node) else "$")
            for node, key in self.holes.items()
            if key not in fixed
        }
        fills |= self.spare_variables(ignored)
        old, new = lay_out(self.before, self.after, fills)
        return old.text, new.text


def outline_of(before: Node, after: Node, span: tuple[int, int], spelt: frozenset[str] | None) -> EditPattern:
    """`spelt` holds the words of the rule's regex, or None where all of the match is meant."""
    anchors = [
        leaf
        for leaf in before.leaves
        if leaf.overlaps(*span) and (spelt is None or _is_spelt(leaf, span, spelt)) and WORD.search(leaf.text)
    ]
    # What the rule spells out is the same thing wherever else it stands.
    anchors += [leaf for leaf in before.leaves if spelt and any(leaf.text == anchor.text for anchor in anchors)]
    # In `(OldError, OSError)` to `OSError`, what stays is the reason that the other may go.
    if before.kind in _COLLECTIONS and not WORD.search("".join(Counter(after.tokens) - Counter(before.tokens))):
        anchors = before.leaves
    anchored = {node for leaf in anchors for node in (leaf, *leaf.ancestors())}
    # A name that looks like a class's is a value all the same if the fix passes it as one.
    values = {leaf.text for leaf in after.leaves if _is_operand(leaf)}
    named = {leaf for leaf in (*before.leaves, *after.leaves) if leaf.field in _RECEIVER_FIELDS and leaf.text in values}
    operands = [n for n in before.walk() if n is not before and n not in anchored and (_is_operand(n) or n in named)]
    # A `true` or a `1` that the fix also brought cannot be told from the one that it carried.
    surplus = Counter(after.tokens) - Counter(before.tokens)
    keys = {_key(node) for node in operands if not (is_plain_value(node) and surplus[node.text])}
    # `is` suits `None`, and no other value that could stand there.
    keys -= {(value,) for value in re.findall(r"\bis (?:not )?(None|True|False)\b", after.text) if surplus["is"]}
    while True:
        taken = dict(_carried(after, keys, lambda node: _is_operand(node, new=True) or node in named))
        bound = dict(_carried(before, set(taken.values()), lambda node: node in operands))
        loose = set(taken.values()) - set(bound.values())
        if not loose:
            break
        # The fix used a part and also a piece of it, so only the pieces can be variables.
        keys -= {key for node, key in bound.items() if any(_key(inner) in loose for inner in node.walk())} or loose
    kept = {node for hole in bound for node in (hole, *hole.ancestors(), *hole.walk())}
    lost = [n for n in operands if n not in kept and not _is_run(n) and not _is_receiver(n, span)]
    dropped = tuple(node for node in lost if not any(outer in lost for outer in node.ancestors()))
    dropped = tuple(node for node in dropped if not _holds(after, node.tokens))
    return EditPattern(before, after, span, bound | taken, dropped)


def relettered(match: str, rewrite: str) -> tuple[str, str]:
    """The same patterns with their variables named in order, so that equal shapes have equal text."""
    names = dict.fromkeys(found.lstrip("$") for found in VARIABLE.findall(match))
    letters = {name: _letter(index) for index, name in enumerate(names)}

    def reletter(found: re.Match[str]) -> str:
        name = found[0].lstrip("$")
        return found[0].removesuffix(name) + letters.get(name, name)

    return VARIABLE.sub(reletter, match), VARIABLE.sub(reletter, rewrite)


def _letter(index: int) -> str:
    return chr(ord("A") + index % 26) * (1 + index // 26)


def fill(node: Node, name: str, sign: str) -> str:
    """What stands for a carried node: a variable, within the node's own brackets where it is a list."""
    if not _is_run(node):
        return sign + name
    if node.children[0].named:
        return 3 * sign + name
    space = " " if node.is_block else ""
    return f"{node.children[0].text}{space}{3 * sign}{name}{space}{node.children[-1].text}"


def is_plain_value(node: Node) -> bool:
    return _PLAIN_VALUE.fullmatch("".join(node.tokens)) is not None


def is_name(node: Node) -> bool:
    """Whether the node says what is called or meant, and so is no value."""
    if node.parent is None or node.children:
        return node.field in ("function", "constructor", "macro")
    named_by_name = node.field == "name" and _NAMED_BY_NAME.search(node.parent.kind)
    is_type_or_module = node.field in _RECEIVER_FIELDS and node.start == node.parent.start and node.text.istitle()
    return bool(_NAME_KINDS.search(node.kind) or node.field in _NAME_FIELDS or named_by_name or is_type_or_module)


def _is_spelt(leaf: Node, span: tuple[int, int], spelt: frozenset[str]) -> bool:
    matched = leaf.source[max(leaf.start, span[0]) : min(leaf.end, span[1])]
    return not spelt.isdisjoint(WORD.findall(matched.lower()))


def _is_operand(node: Node, new: bool = False) -> bool:
    if _is_run(node):
        return bool(node.parts)
    # In the new code a value may come to be called, as in `f.call(null, x)` to `f(x)`.
    named = is_name(node) and node.field != "constructor" and not (new and node.field == "function")
    return node.named and not named and not _STRUCTURE.search(node.kind)


def _is_run(node: Node) -> bool:
    return bool(node.children and _RUNS.search(node.kind))


def _key(node: Node) -> Tokens:
    """A list counts by its content, so that `try!(a.b())` carries `a.b()`."""
    return node.tokens[1:-1] if _is_run(node) and not node.children[0].named else node.tokens


def _carried(node: Node, keys: set[Tokens], eligible: Callable[[Node], bool]) -> Iterator[tuple[Node, Tokens]]:
    if _key(node) in keys and eligible(node):
        yield node, _key(node)
    else:
        for child in node.children:
            yield from _carried(child, keys, eligible)


def _is_receiver(node: Node, span: tuple[int, int]) -> bool:
    """Whether it only names where the forbidden function lives, as `self` does in `self.assertTrue(x)`."""
    parent = node.parent
    return parent is not None and node.field in _RECEIVER_FIELDS and parent.overlaps(*span) and "(" not in node.tokens


def _holds(node: Node, tokens: Tokens) -> bool:
    return any(inner.tokens == tokens for inner in node.walk())
