"""A careless fixer: it swaps the text and adds the import, blind to any hazard.

The trial uses its edits to check the tables, and runs this file as the `propose-command`.
"""

import json
import re
import sys
from pathlib import Path


def edit(text: str, old: str, new: str, import_line: str) -> str:
    code = re.escape(old) if new else rf"(?m)^[ \t]*{re.escape(old)};?\r?\n|{re.escape(old)};?"
    edited = re.sub(code, lambda _: new, text)
    if edited == text or not import_line or import_line in text:
        return edited
    newline = "\r\n" if "\r\n" in text else "\n"
    return re.sub(r"(?m)^(\ufeff?)(?=import |from |use )", lambda at: at[1] + import_line + newline, edited, count=1)


if __name__ == "__main__":
    brief = json.load(sys.stdin)
    file = Path(brief["file"])
    swaps = json.loads(Path(sys.argv[1]).read_bytes())  # the arguments of `edit`, by rule id
    file.write_bytes(edit(file.read_bytes().decode(), *swaps[brief["rule"]["id"]]).encode())
