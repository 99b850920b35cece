"""What differs between tools that write the same format: how they count, name rules and mark build errors."""

import re
from typing import NamedTuple

from healbot.detectors.linters.findings import Counting, Finding

BYTES = Counting("utf-8", counts_bom=True)
CODE_POINTS = Counting("utf-32-le", counts_bom=True)
ANY_LINE_BREAK = r"\r\n|[\r\n]"


class Tool(NamedTuple):
    counting: Counting | None = None  # measured, and trusted over what the format or the report declares
    build_errors: str = r"TS\d{4,5}"  # a regex for the rules that are syntax, compiler or type errors
    rule_prefix: str = "^"  # a regex for what the tool puts before a rule's own name
    notices: str = "(?!)"  # a regex for the rules that speak of the tool's settings, not of the code


_RUST = Tool(Counting("utf-32-le"), r"E\d{4}", "^clippy::")
# Semgrep puts the folders of the rule's file first, so the full id changes with the way that the file is named.
_SEMGREP = Tool(BYTES, rule_prefix=r"^.*\.")
_TYPE_CHECKER = Tool(build_errors=".*")

TOOLS = {
    "eslint": Tool(Counting("utf-16-le", line_break="\r\n|[\r\n\u2028\u2029]")),
    "ruff": Tool(Counting("utf-32-le", line_break=ANY_LINE_BREAK), "|invalid-syntax|syntax-error|io-error|E902|E999"),
    "oxlint": Tool(BYTES, r"OXL\d+|(?:TS|typescript)[/(]?\d+\)?", "^eslint/"),
    "biome": Tool(CODE_POINTS, "parse|internalError/.*", notices="deserialize|configuration"),
    "semgrep": _SEMGREP,
    "opengrep": _SEMGREP,
    "ast-grep": Tool(CODE_POINTS),
    "shellcheck": Tool(CODE_POINTS, "SC10(?:09|7[023]|8[89])"),
    "clippy": _RUST,
    "rustc": _RUST,
    "golangci": Tool(BYTES, "typecheck"),
    "golangci-lint": Tool(BYTES, "typecheck"),
    **dict.fromkeys(("tsc", "mypy", "pyright", "basedpyright", "pyrefly", "ty"), _TYPE_CHECKER),
}


def tool_name(written: str) -> str:
    """`semgrep` for "Semgrep OSS"."""
    return next(iter(written.lower().split()), "")


def counting_of(tool: str, default: Counting = CODE_POINTS) -> Counting:
    return TOOLS.get(tool, Tool()).counting or default


def normalized(finding: Finding) -> Finding:
    """The finding with its rule as the tool's own settings spell it, and marked if it is a build error."""
    tool = TOOLS.get(finding.tool, Tool())
    if finding.kind == "finding" and re.fullmatch(tool.build_errors, finding.rule):
        return finding._replace(kind="build_error")
    if re.fullmatch(tool.notices, finding.rule):
        return finding._replace(kind="notice")
    rule = re.sub(r"^([\w-]+)\((.+)\)$", r"\1/\2", finding.rule)  # oxlint's plugin(rule)
    return finding._replace(rule="-".join(re.sub(tool.rule_prefix, "", rule).split()) or "unnamed")
