"""Vue and Svelte components: their script blocks are code, and the rest is markup."""

import re
from dataclasses import replace

from healbot.syntax.edits import Span
from healbot.syntax.languages.javascript import JAVASCRIPT, TSX, TYPESCRIPT
from healbot.syntax.languages.language import Language, Scripts

_ATTRIBUTES = r"""(?:"[^"]{0,2000}+"|'[^']{0,2000}+'|[^'"<>]){0,2000}+"""
# A script tag inside one of these holders is part of the page or of its documentation.
_TOKEN = re.compile(
    rf"""(?sx) <!--.*?(?:-->|\Z)
    | <script(?=[\s>])(?P<attributes>{_ATTRIBUTES})(?<!/)>(?P<code>.*?)(?:</script\s*>|\Z)
    | <(?P<closes>/?)(?P<holder>template|style|docs|pre|svelte:head)(?=[\s>]){_ATTRIBUTES}(?<!/)>"""
)
_DIALECT = re.compile(r"""(?<![\w-])(?:lang|type)\s*=\s*['"]?(?:text/|application/)?([\w+/-]+)""")
_TYPED, _WITH_JSX = {"ts", "typescript", "tsx"}, {"jsx", "tsx"}
_KNOWN = {"js", "javascript", "module", *_TYPED, *_WITH_JSX}


def _in_component(text: str) -> Scripts:
    """All blocks are read as one module, so they share the grammar that can read each of them."""
    spans: list[Span] = []
    dialects, depth = set(), 0
    for token in _TOKEN.finditer(text):
        if token["holder"]:
            depth = max(depth + (-1 if token["closes"] else 1), 0)
        elif token["code"] is not None and not depth:
            named = {name.lower() for name in _DIALECT.findall(token["attributes"])}
            if named <= _KNOWN:
                spans.append(token.span("code"))
                dialects |= named
    language = _JAVASCRIPT if dialects.isdisjoint(_TYPED) else _TYPESCRIPT if dialects.isdisjoint(_WITH_JSX) else _TSX
    return Scripts(language if spans else _TSX, spans)


def _in_component_or_snippet(text: str) -> Scripts | None:
    """A script's own language also reads bare code, such as a pattern or an import line."""
    scripts = _in_component(text)
    return scripts if scripts.spans else None


def _for_scripts(language: Language) -> Language:
    return replace(language, extensions=(), scripts=_in_component_or_snippet)


_JAVASCRIPT, _TYPESCRIPT, _TSX = map(_for_scripts, (JAVASCRIPT, TYPESCRIPT, TSX))

COMPONENT = replace(TSX, extensions=(".vue", ".svelte"), scripts=_in_component)
