"""The variables of a structural pattern: `$A` for one node, and `$$$A` for any number."""

import re

VARIABLE = re.compile(r"\$\$\$(?:[A-Z_][A-Z0-9_]*)?|\$[A-Z_][A-Z0-9_]*(?![a-z])")


def named_variables(pattern: str) -> list[str]:
    """Those that a rewrite may use, unlike `$_` and `$$$`."""
    return [name for name in VARIABLE.findall(pattern) if name.lstrip("$")[:1] not in ("", "_")]
