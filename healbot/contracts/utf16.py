"""Without the `u` flag, JavaScript sees an emoji as two UTF-16 units, while regress sees one character.

Rust strings cannot hold the units themselves, so both text and pattern use the 2,048 private-use characters
that follow them. These keep their order, so ranges keep their meaning. Real characters from that block are
all read as the first one after it.
"""

import re
from bisect import bisect_left
from functools import lru_cache

_SHIFT = 0x800
# Compiled on first use, which few scans reach.
_BEYOND_BMP = "[\U00010000-\U0010ffff]"
_MOVED = "[\ue000-\ue7ff\U00010000-\U0010ffff]"
_ESCAPE = r"(?s)\\u([dD][89a-fA-F][0-9a-fA-F]{2}|[eE][0-7][0-9a-fA-F]{2})|\\."


# Every pattern that runs on a file asks about the same text.
@lru_cache(maxsize=1)
def has_pairs(text: str) -> bool:
    return len(text.encode("utf-16-le")) > 2 * len(text)


@lru_cache(maxsize=1)
def text_in_units(text: str) -> str:
    return re.sub(_MOVED, lambda found: _stand_in(ord(found[0])), text)


@lru_cache(maxsize=4096)
def pattern_in_units(source: str) -> str:
    if source.isascii() and "\\u" not in source:
        return source
    source = re.sub(_MOVED, lambda found: _stand_in(ord(found[0])), source)
    return re.sub(_ESCAPE, lambda found: _stand_in(int(found[1], 16)) if found[1] else found[0], source)


def spans_in_characters(spans: list[tuple[int, int]], text: str) -> list[tuple[int, int]]:
    """Spans in units as spans in characters. One that holds half of a character grows to hold it whole."""
    firsts = [found.start() + before for before, found in enumerate(re.finditer(_BEYOND_BMP, text))]
    return [(start - bisect_left(firsts, start), end - bisect_left(firsts, end - 1)) for start, end in spans]


def _stand_in(code: int) -> str:
    if code > 0xFFFF:
        high, low = divmod(code - 0x10000, 0x400)
        return _stand_in(0xD800 + high) + _stand_in(0xDC00 + low)
    return chr(min(code, 0xE000) + _SHIFT)
