"""Templates that follow from a learnt one by the grammar alone, such as the same fix for a string with more slots."""

import re
from collections.abc import Iterator, Sequence

from healbot.learn.generalize.candidate import Candidate, structural, whole_sum, without_tuples
from healbot.learn.generalize.chains import next_longer, of_each_length
from healbot.learn.generalize.edit_pattern import relettered
from healbot.syntax.languages.language import Language
from healbot.syntax.parts.idioms import idioms_of

_MOST_SLOTS = 3
_MOST_TERMS = 4
_STRING = re.compile(r"""(["'`])\$[A-Z](?:(?!\1).)+?\$[A-Z]\1""")
_TEXT = re.compile(r"(?<!\{)\$[A-Z]")
_OPERAND = r"-?[\w$.]+(?:\([\w$., ]*\)|\[[\w$:]*\])*(?:\.[\w$]+(?:\([\w$., ]*\))?)*|'[^']*'|\"[^\"]*\""
_OPPOSITES = {"==": "!=", "===": "!==", "is": "is not", "in": "not in"}
_OPPOSITES |= {negative: positive for positive, negative in _OPPOSITES.items()}
_COMPARISON = re.compile(rf"({_OPERAND}) ({'|'.join(_OPPOSITES)}) ({_OPERAND})")
_SUM = re.compile(r"""(?:\$[A-Z]|(["'])\$[A-Z]\1)(?: \+ (?:\$[A-Z]|["']\$[A-Z]["']))+""")


def analogues(candidate: Candidate, language: Language) -> list[Candidate]:
    match, rewrite = candidate.patterns
    idioms = idioms_of(language)
    found = list(_other_sums(match, rewrite, idioms.concatenation)) if idioms.concatenation else []
    # What narrows a template was learnt for its own variables.
    if candidate.keys.keys().isdisjoint(("selector", "constraints")):
        found += _other_slots(match, rewrite)
        found += _other_percent_slots(match, rewrite) if idioms.spreads_tuple else ()
        found += (structural(*each).plus(unless=next_longer(*each)) for each in of_each_length(match, rewrite))
        found += _with_other_filter(match, rewrite)
        found += (structural(*each) for each in under_negation(match, rewrite, idioms.negation))
        found += _by_identity(match, rewrite, idioms.singletons)
        found += _without_shorthand(match, rewrite) if idioms.shorthand_properties else ()
    if "selector" not in candidate.keys:
        kept = {key: value for key, value in candidate.keys.items() if key == "constraints"}
        opposites = list(filter(None, map(_opposite, candidate.keys.get("unless", ()))))
        found += (each.plus(**kept).excepting(opposites) for each in _negated(match, rewrite, idioms.negation))
    found += _negated_text(candidate)
    return [
        without_tuples(each, language).plus(language=language.family)
        for each in found
        if each.sought != candidate.sought
    ]


def _other_percent_slots(match: str, rewrite: str) -> Iterator[Candidate]:
    """`'$A%s$B' % $C` and `'$A%s$B%s$C' % ($D, $E)` follow from each other, and both from the same with `%d`."""
    as_tuple = re.sub(r" % \(?(\$[A-Z]),?\)?$", r" % (\1)", match)
    forms = [as_tuple, *([re.sub("%[di]", "%s", as_tuple)] if not re.search(r"\{[^}]*:", rewrite) else [])]
    for form in dict.fromkeys(forms) if " % (" in as_tuple else ():
        for each in _other_slots(form, rewrite, least=1):
            old, new = each.patterns
            for values in dict.fromkeys(re.sub(r" % \((\$[A-Z])\)$", alone, old) for alone in (r" % \1", r" % (\1,)")):
                yield structural(values, new)
    # The other conversions of one value. For a number with a fraction, `%d` and `{}` differ.
    if (value := re.fullmatch(r"""["']\$A%s\$B["'] % (\$C)""", match)) and f"{{{value[1]}}}" in rewrite:
        yield structural(match.replace("%s", "%r"), rewrite.replace(value[1], f"{value[1]}!r"))
        yield structural(match.replace("%s", "%d"), rewrite).plus(review=True)


def _other_slots(match: str, rewrite: str, least: int = 0) -> Iterator[Candidate]:
    """`'$A{}$B'.format($C)` with other numbers of slots."""
    old, new = _STRING.search(match), _STRING.search(rewrite)
    listed = old and re.search(r"(?:(?<=\()|(?<=, ))\$[A-Z](?:, \$[A-Z])*(?=\))", match[old.end() :])
    if not (old and new and listed):
        return
    # What each side has in its first slot, with marks for the slot's number and its value.
    first = listed[0][:2]
    slots = [_TEXT.split(each[0])[1].replace("{0", "{#").replace(first, "@") for each in (old, new)]

    def with_slots(count: int) -> tuple[str, str]:
        values = [f"$VALUE_{number}" for number in range(count)]
        sides = []
        for pattern, string, slot in zip((match, rewrite), (old, new), slots, strict=True):
            body = "".join(
                slot.replace("{#", f"{{{number}").replace("@", value) + f"$TEXT_{number}"
                for number, value in enumerate(values)
            )
            text = f"{string[1]}$TEXT_{body}{string[1]}"
            sides.append(pattern.replace(string[0], text).replace(listed[0], ", ".join(values)))
        return relettered(*sides)

    # The same steps must give the learnt template back, or its slots are not all alike.
    if with_slots(listed[0].count("$")) == (match, rewrite):
        least = least or (2 if f" ({listed[0]})" in match else 1)  # one value in brackets is no tuple
        yield from (structural(*with_slots(count)) for count in range(least, _MOST_SLOTS + 1))


def _other_sums(match: str, rewrite: str, kind: str) -> Iterator[Candidate]:
    """`'$A' + $B` into one interpolated string, with other runs of texts and values."""
    quote = re.search("[\"']", match)
    if not quote or not _SUM.fullmatch(match):
        return

    def joined(are_texts: list[bool]) -> tuple[str, str]:
        terms = [(f"$TERM_{number}", is_text) for number, is_text in enumerate(are_texts)]
        old = " + ".join(quote[0] + name + quote[0] if is_text else name for name, is_text in terms)
        return relettered(old, "`" + "".join(name if is_text else f"${{{name}}}" for name, is_text in terms) + "`")

    if joined([term[0] != "$" for term in match.split(" + ")]) == (match, rewrite):
        for count in range(2, _MOST_TERMS + 1):
            for parity in (0, 1):
                yield whole_sum(*joined([number % 2 == parity for number in range(count)]), kind)


def _with_other_filter(match: str, rewrite: str) -> Iterator[Candidate]:
    """A comprehension whose clauses were carried along may have an `if`, or have none."""
    found = re.search(r"( for \$[A-Z] in \$[A-Z])( if \$[A-Z])?(?=[)\]}])", match)
    if found and re.search(rf"{re.escape(found[0])}[)\]}},]", rewrite):
        clauses = found[1] if found[2] else f"{found[1]} if $FILTER"
        yield structural(*relettered(match.replace(found[0], clauses), rewrite.replace(found[0], clauses)))


def _without_shorthand(match: str, rewrite: str) -> Iterator[Candidate]:
    """From `f(node)` to `f({node})` it follows that any other argument becomes `node: ...`."""
    for found in re.finditer(r"(?:\{ ?|, )(\w+)(?=, \w+[:,]|, \w+ ?\}| ?\})", rewrite):
        name = found[1]
        argument = re.compile(rf"(?:(?<=\()|(?<=, )){name}(?=[,)])")
        alone = all(re.findall(r"\w+", each).count(name) == 1 for each in (match, rewrite))
        if alone and argument.search(match):
            keyed = f"{rewrite[: found.end()]}: $VALUE_{rewrite[found.end() :]}"
            yield structural(*relettered(argument.sub("$VALUE_", match), keyed)).plus(unless=[match])


def _negated(match: str, rewrite: str, negation: str) -> Iterator[Candidate]:
    """A comparison and its opposite are fixed alike: `a.indexOf(b) === -1` tells what `!== -1` becomes."""
    plain = rewrite.removeprefix(negation)
    as_call = (rewrite.startswith(negation) and plain) or negation + rewrite
    new = as_call if re.fullmatch(_OPERAND, plain) and plain.endswith(")") else _opposite(rewrite)
    if new and (old := _opposite(match)):
        yield structural(old, new)


def under_negation(match: str, rewrite: str, negation: str) -> Iterator[tuple[str, str]]:
    """For a call that became a comparison: its negation becomes the opposite one, and not `!(a === b)`."""
    if re.fullmatch(_OPERAND, match) and match.endswith(")") and (opposite := _opposite(rewrite)):
        yield negation + match, opposite


def _opposite(code: str) -> str | None:
    found = _COMPARISON.fullmatch(code)
    return found and f"{found[1]} {_OPPOSITES[found[2]]} {found[3]}"


def _negated_text(candidate: Candidate) -> Iterator[Candidate]:
    """The same for a changed operator: `==` to `===` tells that `!=` becomes `!==`."""
    find, new = (str(candidate.keys.get(key, "")) for key in ("find", "replace_pattern"))
    old_sign, new_sign = re.match(r"[=!]==?", find), re.match(r"[=!]==?|is\b(?: not\b)?", new)
    if old_sign and new_sign and "unless" not in candidate.keys:
        keys = {
            "find": _OPPOSITES[old_sign[0]] + find[old_sign.end() :],
            "replace_pattern": _OPPOSITES[new_sign[0]] + new[new_sign.end() :],
        }
        yield Candidate.of(candidate.strategy, keys | {"code_only": True})


def compared_singletons(match: str, rewrite: str, singletons: Sequence[str]) -> Iterator[tuple[str, str]]:
    """For a fix that brings `==` or `!=`: its patterns for a value such as `None`, with `is` in their place."""
    found = re.search(r" ([=!])= (\$[A-Z])(?![\w.(\[])", rewrite)
    if found and not re.search("[=!]=", match) and rewrite.count(found[2]) == 1:
        operator = "is" if found[1] == "=" else "is not"
        for value in singletons:
            yield match.replace(found[2], value), rewrite.replace(found[0], f" {operator} {value}")


def _by_identity(match: str, rewrite: str, singletons: Sequence[str]) -> Iterator[Candidate]:
    return (structural(*relettered(*patterns)) for patterns in compared_singletons(match, rewrite, singletons))
