"""A fix inside the arguments of a macro, which the parser leaves as bare tokens."""

from healbot.learn.extract.align import Alignment, Site
from healbot.syntax.edits import Span
from healbot.syntax.parts.fragments import Fragment
from healbot.syntax.parts.idioms import Frame, idioms_of
from healbot.syntax.tree import ParsedFile, parse


def inside_macro(site: Site, span: Span, violations: list[Span]) -> tuple[Site, Span, list[Span]] | None:
    """The same fix, violation and other violations, in a scrap of code where the macro is a call.

    None unless the macro stays and the fix lies within one argument.
    """
    old, new, frame = site.before, site.after, idioms_of(site.before.file.language).macro_as_call
    if new is None or frame is None or not (old.is_macro and new.is_macro) or span[0] <= old.parts[-1].start_byte:
        return None
    name, before, after = old.file.of(old.parts[0]), _as_call(old, frame), _as_call(new, frame)
    if before is None or after is None or name != new.file.of(new.parts[0]):
        return None
    shift = len(frame[0]) - old.span[0]
    span, *violations = ((start + shift, end + shift) for start, end in (span, *violations))
    inner = Alignment(before, after, violations).site_of(span)
    if inner is None or inner.after is None or inner.before.span[0] == len(frame[0]):
        return None
    outer = tuple(pair for pair in inner.outer if pair[0].span[0] > len(frame[0]) + len(name) + 1)
    return Site(inner.before, inner.after, site.tangled, outer), span, violations


def _as_call(macro: Fragment, frame: Frame) -> ParsedFile | None:
    """Of the same length, so that offsets only shift."""
    name, arguments = macro.file.text[macro.span[0] : macro.parts[-1].start_byte], macro.file.of(macro.parts[-1])
    file = parse(macro.file.language, f"{frame[0]}{name.replace('!', ' ')}({arguments[1:-1]}){frame[1]}")
    return None if file.root.has_error else file
