"""Tells a fix from the same code in a spelling that the rule's regex misses, such as `window["eval"]`."""

import re

from healbot.syntax.parts.fragments import Fragment
from healbot.syntax.parts.idioms import idioms_of
from healbot.syntax.parts.roles import is_parenthesized
from healbot.syntax.parts.tokens import WORD, is_plain_string

_ESCAPE = re.compile(r"\\(?:x([0-9a-fA-F]{2})|u([0-9a-fA-F]{4})|u\{([0-9a-fA-F]{1,4})\})")


def is_respelled(before: Fragment, after: Fragment, rule_words: frozenset[str]) -> bool:
    """The code has the same letters in the same order, and one of the rule's words is now in some disguise."""
    language = after.file.language
    owners = (rf"\b{owner}(?= [.[,])" for owner in sorted(language.scoping.global_owners))
    detours = re.compile("|".join((idioms_of(language).detours, *owners)))
    (old_letters, old_detours), (new_letters, new_detours) = _letters(before, detours), _letters(after, detours)
    if old_letters != new_letters:
        return False
    words = [word for word in WORD.findall(before.text) if word.lower() in rule_words]
    is_looked_up = new_detours > old_detours and not _is_prefixed(before, after)
    is_escaped = len(_ESCAPE.findall(after.text)) > len(_ESCAPE.findall(before.text))
    old, new = _strings(before), _strings(after)
    is_quoted = len(new) > len(old) and any(word in re.sub(r"\W", "", "".join(new)) for word in words)
    is_bracketed = any(_bracketed(after, word) > _bracketed(before, word) for word in words)
    return bool(words) and (is_looked_up or is_escaped or is_quoted or is_bracketed)


def _is_prefixed(before: Fragment, after: Fragment) -> bool:
    """`window.location` for `location` says which one is meant, and rules about bare globals ask for just that."""
    return after.tokens[1:] == (".", *before.tokens) and "(" not in before.tokens


def _letters(code: Fragment, detours: re.Pattern[str]) -> tuple[str, int]:
    """Those outside the detours, and the number of these."""
    plain = _ESCAPE.sub(lambda found: chr(int(found[found.lastindex or 0], 16)), " ".join(code.tokens))
    direct, count = detours.subn(" ", plain)
    return "".join(WORD.findall(direct)), count


def _strings(code: Fragment) -> list[str]:
    return [code.file.of(leaf) for leaf in code.leaves if is_plain_string(code.file, leaf)]


def _bracketed(code: Fragment, word: str) -> int:
    """How often the word ends a name that stands alone in parentheses."""
    alone = re.compile(rf"\((?:0,)?[\w.]*\b{re.escape(word)}\)")
    return sum(bool(alone.fullmatch("".join(code.file.of(n).split()))) for n in code.walk() if is_parenthesized(n))
