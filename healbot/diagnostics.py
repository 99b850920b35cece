"""What a check or a strategy has to say about a fix. docs/diagnostics.md lists the codes."""

from typing import Literal, NamedTuple

Applicability = Literal["safe", "needs_review", "rejected"]
Code = Literal[
    # The file
    "generated-file",
    "no-grammar",
    "other-language",
    "unparsed-file",
    # The strategy cannot write an edit at this place
    "no-match",
    "match-in-comment",
    "no-change",
    "excepted",
    "false-match",
    "unfit-capture",
    "unconfirmed-type",
    "unfilled-placeholder",
    "unclear-place",
    "conflicting-value",
    "unhandled-sibling",
    "value-used",
    "not-a-secret",
    "import-conflict",
    "import-placement",
    "import-source",
    "bad-template",
    "misparsed",
    "guessed",
    # The checks
    "syntax-error",
    "changed-structure",
    "compile-error",
    "lost-comment",
    "shadowed-name",
    "undefined-name",
    "use-before-declaration",
    "name-taken",
    "lost-declaration",
    "changed-scope",
    "changed-export",
    "missing-export",
    "renamed",
    "assigned-constant",
    "recursion",
    "unused-variable",
    "lost-effect",
    "repeated-effect",
    "reordered-effect",
    "conditional-effect",
    "import-cycle",
    "undeclared-package",
    "moved-pragma",
    "added-suppression",
    "unchecked-meaning",
    "lost-statement",
    "far-change",
    "respelled",
    # Policy
    "review-requested",
    "untrusted-source",
    "partial-fix",
    "capped-rule",
    "moves-together",
    # The proof
    "provider-failed",
    "model-failed",
    "not-sent",
    "still-violates",
    "new-violation",
    "unproven",
    "formatter-failed",
    "command-failed",
]


class Diagnostic(NamedTuple):
    code: Code
    applicability: Applicability
    message: str  # a clause that completes "Line 3: ...". Nothing parses it
    path: str
    span: tuple[int, int] | None = None  # in the text before the fix. None: the whole file
    related: tuple[str, ...] = ()  # other files whose edits could resolve it
    line: int | None = None  # set in a result, where the span is in the file as the run found it
