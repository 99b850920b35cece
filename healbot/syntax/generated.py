"""Tells a file that a program writes from one that people write."""

import re

_HEADER = re.compile(r"""(?:\s|(?://|#|--).*|(['"])use strict\1;?|(?s:/\*.*?\*/|<!--.*?-->|("{3}|'{3}).*?\2))*""")
_HEADER_LENGTH = 8000
_HANDS_OFF = re.compile(r"\b(?:do not|don't) (?:\w+ly )?(?:edit|modify|change)\b")
_SAYS_SO = re.compile(r"@generated\b|\bthis (?:file|module) (?:is|was|has been) (?:auto-?|automatically )generated")


def is_generated(text: str) -> bool:
    """The comments that open the file say that a program writes it."""
    found = _HEADER.match(text, 0, _HEADER_LENGTH)
    header = found[0].lower() if found else ""
    return bool(_SAYS_SO.search(header) or ("generated" in header and _HANDS_OFF.search(header)))
