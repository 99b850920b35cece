"""An attribute that a text replacement adds to a tag follows the layout of the tag's other attributes."""

import re

from healbot.syntax.edits import Edit, Lines

_ATTRIBUTE = r"""[^\s"'<>/={}]+(?:=(?:"[^"]*"|'[^']*'|\{(?:[^{}]|\{[^{}]*\})*\}|[^\s"'<>{}]+))?+|\{[^{}]*\}"""
_NEXT = re.compile(rf"\s+({_ATTRIBUTE})")
_NAME = re.compile(r"<[A-Za-z][\w:.-]*")
_LONGEST_TAG = 4000


def in_tag_layout(lines: Lines, edit: Edit) -> Edit:
    """The same edit, with each attribute that it adds on a line of its own if the tag's others have one."""
    old = lines.text[edit.start : edit.end]
    shared = next((index for index, sign in enumerate(old) if edit.text[index : index + 1] != sign), len(old))
    # `rel="a" ` before `role` shares an `r` with it, so the insertion may start further left.
    for kept in range(shared, -1, -1) if len(edit.text) > len(old) else ():
        added = edit.text[kept : kept + len(edit.text) - len(old)]
        if not edit.text.endswith(old[kept:]):
            break
        if added != added.strip(" ") and (laid_out := _on_own_lines(lines, edit.start + kept, added.strip(" "))):
            return laid_out
    return edit


def _on_own_lines(lines: Lines, offset: int, added: str) -> Edit | None:
    new = _attributes(f" {added}", 0)
    if "\n" in added or not new or new[-1].end() <= len(added):
        return None
    for name in reversed(list(_NAME.finditer(lines.text, max(offset - _LONGEST_TAG, 0), offset))):
        present = _attributes(lines.text, name.end())
        ends = [name.end(), *(each.end() for each in present)]
        end = next((end for end in reversed(ends) if end <= offset), offset)
        if present and end in ends and not lines.text[end:offset].strip():
            # The first may share the line of the tag's name, with the others aligned below it.
            if not all(lines.opens(each.start(1)) for each in present[1:] or present):
                return None
            line_break = lines.newline(end) + lines.indent(present[-1].start(1))
            return Edit(end, end, "".join(line_break + each[1] for each in new))
    return None


def _attributes(text: str, position: int) -> list[re.Match[str]]:
    found = []
    while attribute := _NEXT.match(text, position, position + _LONGEST_TAG):
        found.append(attribute)
        position = attribute.end()
    return found
