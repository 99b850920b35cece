"""A fix inside the arguments of a Rust macro, which the parser leaves as bare tokens."""

from healbot.learn.extract.align import Alignment, Site, Span
from healbot.learn.extract.nodes import Node, tree_of

_HEAD, _TAIL = "fn f() { ", "; }"


def inside_macro(site: Site, span: Span, violations: list[Span]) -> tuple[Site, Span, list[Span]] | None:
    """The same fix, violation and other violations, in a scrap of code where the macro is a call.

    None unless the macro stays and the fix lies within one argument.
    """
    old, new = site.before, site.after
    if new is None or not (old.kind == new.kind == "macro_invocation") or span[0] <= old.children[-1].start:
        return None
    before, after = _as_call(old), _as_call(new)
    if before is None or after is None or old.parts[0].text != new.parts[0].text:
        return None
    shift = len(_HEAD) - old.start
    span, *violations = ((start + shift, end + shift) for start, end in (span, *violations))
    inner = Alignment(before, after, violations).site_of(span)
    if inner is None or inner.after is None or inner.before.start == len(_HEAD):
        return None
    outer = tuple(pair for pair in inner.outer if pair[0].start > len(_HEAD) + len(old.parts[0].text) + 1)
    return Site(inner.before, inner.after, site.entangled, outer), span, violations


def _as_call(macro: Node) -> Node | None:
    head, arguments = macro.source[macro.start : macro.children[-1].start], macro.children[-1].text
    return tree_of("macro.rs", f"{_HEAD}{head.replace('!', ' ')}({arguments[1:-1]}){_TAIL}")
