"""The name of a method is a part of a pattern, except where the fix shows that any other would do."""

from healbot.learn.generalize.edit_pattern import EditPattern
from healbot.syntax.parts.roles import is_dotted, is_value
from healbot.syntax.parts.tokens import overlaps, parts, tokens


def with_any_method(edit: EditPattern) -> EditPattern | None:
    """For a fix of a call's arguments alone, where the rule leaves open which method is called."""
    old, new = (side.node.child_by_field_name("function") for side in (edit.before, edit.after))
    if old is None or new is None or not is_dotted(old) or edit.known.literal_tokens is None:
        return None
    if tokens(edit.before.file, old) != tokens(edit.after.file, new) or edit.span[1] <= old.end_byte:
        return None
    names = parts(edit.before.file, old)[-1], parts(edit.after.file, new)[-1]
    is_open = edit.before.file.of(names[0]).lower() not in edit.known.literal_tokens
    return edit.refilled(dict.fromkeys(names, "$X")) if is_open else None


def with_tied_receiver(edit: EditPattern) -> EditPattern | None:
    """In `list.push.apply(list, a)` to `list.push(...a)`, the operand that went is the receiver, whatever that is."""
    file, names = edit.before.file, edit.variables()
    for node, key in edit.captured.items():
        receiver = tokens(file, parts(file, node)[0]) if is_dotted(node) else None
        twins = [
            other
            for other in edit.before.walk()
            if is_value(file, other) and tokens(file, other) == receiver
            if not any(overlaps(other, part.byte_range) for part in edit.captured)
        ]
        if twins and file.text[parts(file, node)[-1].start_byte - 1] == ".":
            dotted = {each: f"${names[key]}.$W" for _, each, held in edit.carried() if held == key}
            return edit.refilled(dotted | dict.fromkeys(twins, f"${names[key]}"))
    return None
