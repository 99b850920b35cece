"""A name that a template's new code declares, such as the `f` of a `with`, must not capture one in the old code."""

import re
from functools import lru_cache

from healbot.fixes.plan import DeclinedError
from healbot.fixes.template import Rewrite
from healbot.syntax.edits import Span
from healbot.syntax.languages.language import Language
from healbot.syntax.scopes import scopes_of
from healbot.syntax.tree import ParsedFile, parse_snippet
from healbot.syntax.variables import VARIABLE

_ANY = "healbot_any"


def check_own_names(source: ParsedFile, template: Rewrite, place: Span) -> None:
    """The checks see only the result, where such a name looks like one that the match carried over on purpose."""
    meant = {*re.findall(r"\w+", str(template.match)), *template.needs}
    for name in sorted(_declared(source.language, template.around or template.rewrite) - meant):
        if any(source.occurrences(name, *place)):
            raise DeclinedError("name-taken", f"the new code declares `{name}`, which already means something here")


@lru_cache(maxsize=256)
def _declared(language: Language, code: str) -> frozenset[str]:
    code = VARIABLE.sub(_ANY, code)
    if not (parsed := parse_snippet(language, code)):
        return frozenset()
    file, start = parsed
    names = (node for word in file.words for node in file.occurrences(word, start, start + len(code)))
    return frozenset(file.of(node) for node in names if scopes_of(file).binder(node)) - {_ANY}
