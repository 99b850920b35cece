"""Tells a file that a program writes from one that people write."""

import re

_HEADER = re.compile(r'(?:\s|(?://|#|--).*|(?s:/\*.*?\*/|<!--.*?-->|""".*?"""))*')
_HEADER_LENGTH = 8000


def is_generated(text: str) -> bool:
    """The comments that open the file say that a program writes it."""
    found = _HEADER.match(text, 0, _HEADER_LENGTH)
    header = found[0].lower() if found else ""
    return bool(re.search(r"@generated\b", header) or ("generated" in header and "do not edit" in header))
