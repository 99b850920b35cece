"""The variables of a structural pattern: `$A` for one node, and `$$$A` for any number."""

import re

VARIABLE = re.compile(r"\$\$\$(?:[A-Z_][A-Z0-9_]*)?|\$[A-Z_][A-Z0-9_]*(?![a-z])")
