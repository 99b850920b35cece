"""How a file indents its blocks."""

import re
from collections import Counter
from functools import lru_cache

from healbot.syntax.tree import ParsedFile

_OPENED_BLOCK = re.compile(r"^([ \t]*)\S.*[{:]\r?\n\1(\t| {2,4})\S", re.MULTILINE)


@lru_cache(maxsize=2)
def indent_unit(source: ParsedFile) -> str | None:
    """The white space for one level. None where no block shows it."""
    units = Counter(found[2] for found in _OPENED_BLOCK.finditer(source.text))
    return units.most_common(1)[0][0] if units else None
