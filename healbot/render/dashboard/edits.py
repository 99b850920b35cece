"""A pattern's edit as code, before and after."""

import re
from textwrap import indent
from typing import NamedTuple

import yaml

from healbot.errors import HintError
from healbot.fixes.context_keys import STATEMENT
from healbot.fixes.template import AddAttribute, Remove, Rename, Replace, Rewrite, Template, Wrap, from_pattern
from healbot.learn.store.summary import Shown
from healbot.masking import mask
from healbot.patterns.store import Pattern

_MATCH = "‹the match›"
_LONGEST = 600


class Edit(NamedTuple):
    before: str  # empty for a pure addition
    after: str  # empty for a removal


def edit_of(pattern: Pattern) -> Edit | None:
    """From its template, where `$A` stands for any code. None if it has no template that can be read."""
    try:
        template = from_pattern(pattern.strategy, pattern.template)
    except HintError:
        return None
    before, after = _change(template)
    return _shown("\n".join([*template.drop_imports, before]), "\n".join([*template.import_lines, after]))


def example_of(pattern: Pattern) -> Edit | None:
    """One of the people's fixes that it was learnt from."""
    sample = Shown(pattern, "active").sample
    return _shown(sample.before, sample.after) if sample else None


def _change(template: Template) -> tuple[str, str]:
    found = (template.literal or f"/{template.find}/") if template.find else _MATCH
    match template:
        case Rewrite():
            return _rewritten(template)
        case Rename():
            return found, f"{template.to} ‹and at each of its uses›"
        case Replace():
            return found, template.replace
        case Remove():
            return found, ""
        case Wrap():
            return found, _wrapped(found, template.wrap_pattern or template.wrapper or "", template.position)
        case AddAttribute():
            return found, f"{found} {template.add}"
    return "", ""


def _rewritten(template: Rewrite) -> tuple[str, str]:
    shape, after = template.match or _MATCH, template.rewrite
    before = shape if isinstance(shape, str) else yaml.safe_dump(dict(shape), sort_keys=False, allow_unicode=True)
    if template.around:
        after = template.around.replace(STATEMENT, after)
    if template.inside:
        before = f"{template.or_inside or template.inside}\n{indent(before, '    ')}"
        after = f"{template.inside}\n{indent(after, '    ')}"
    return before, after


def _wrapped(found: str, wrapper: str, position: str | None) -> str:
    if "{captured}" in wrapper:
        return wrapper
    if position == "around":
        return f"{wrapper}({found})"
    return f"{found} ‹with {wrapper} {'after' if position == 'after' else 'before'} the handler›"


def _shown(*texts: str) -> Edit:
    return Edit(*(text if len(text) <= _LONGEST else text[:_LONGEST] + "…" for text in map(_masked, texts)))


def _masked(text: str) -> str:
    """In a regex, escapes could hide a secret from the mask."""
    plain = re.sub(r"\\(?=\W)", "", text)
    return (mask(text) if mask(plain) == plain else mask(plain)).strip("\n")
