"""The commands in `format-command`, and which files each is given."""

import posixpath
import re
from typing import NamedTuple

_SCRIPTS = ".js .jsx .mjs .cjs .ts .tsx .mts .cts .json .jsonc .css .graphql .vue .svelte .astro"
_EXTENSIONS = {
    "prettier": f"{_SCRIPTS} .json5 .scss .less .html .md .mdx .yml .yaml .hbs",
    "biome": _SCRIPTS,
    "eslint": _SCRIPTS,
    **dict.fromkeys(("ruff", "black", "isort"), ".py .pyi"),
    **dict.fromkeys(("gofmt", "gofumpt", "goimports"), ".go"),
    **dict.fromkeys(("rustfmt", "cargo fmt"), ".rs"),
}


class FormatStep(NamedTuple):
    command: str
    extensions: frozenset[str]  # none: every file

    def takes(self, path: str) -> bool:
        return not self.extensions or posixpath.splitext(path)[1].lower() in self.extensions


def format_steps(setting: str) -> list[FormatStep]:
    """One step for each line, if every line has `{files}`. Any other text is one script."""
    lines = [line.strip() for line in setting.splitlines() if line.strip()]
    are_commands = all("{files}" in line and not line.endswith(("\\", "&&", "|")) for line in lines)
    return [FormatStep(command, _extensions(command)) for command in (lines if are_commands else [setting])]


def _extensions(command: str) -> frozenset[str]:
    """A formatter that is handed a file of another language fails, or takes it for one of its own."""
    if "--ignore-unknown" in command:
        return frozenset()
    named = (name for name in _EXTENSIONS if re.search(rf"(?<![\w.-]){name}(?![\w./-])", command))
    return frozenset(extension for name in named for extension in _EXTENSIONS[name].split())
