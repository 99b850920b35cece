"""Widens patterns to lists of any length: the last arguments of a call, a tuple's items, or a run of statements."""

import re
from collections.abc import Iterator

Patterns = tuple[str, str]  # `match` and `rewrite`

_LAST_ITEMS = re.compile(r"(?:(?<=[(,{] )|(?<=[({\[]))\$[A-Z](?:, \$[A-Z])*(?=[)\]]| ?\})")
_MEMBERS = re.compile(r"[(,] ?\{ ?(\$[A-Z](?:, \$[A-Z])*) ?\}")
_ONE_TUPLE = re.compile(r"\((\$[A-Z]),\)")
_STATEMENTS = re.compile(r"(?m)(?:^[ \t]*\$[A-Z];?(?:\n|\Z))+")


def with_any_items(match: str, rewrite: str) -> Iterator[Patterns]:
    """The same patterns, with the last few items of a list as one `$$$` variable. The most come first."""
    if (single := _ONE_TUPLE.search(match)) and re.search(rf"(?:^|[(,] ?){re.escape(single[1])}(?:$|[,)])", rewrite):
        yield match.replace(single[0], f"({single[1]}, $$$Z)"), rewrite.replace(single[1], f"{single[1]}, $$$Z")
    for found in _LAST_ITEMS.finditer(match):
        names = found[0].split(", ")
        for index in range(len(names)):
            run, variable = ", ".join(names[index:]), f"$${names[index]}"
            alone = all(match.count(name) == rewrite.count(name) == 1 for name in names[index:])
            if alone and re.search(rf"[(\[{{,] ?{re.escape(run)}(?:[,)\]]| ?\}}|$)", rewrite):
                yield match.replace(run, variable), rewrite.replace(run, variable)


def with_any_members(match: str, rewrite: str) -> Patterns:
    """An object whose members went side by side into another, as `{ a, b }` into `{ ...c, a, b }`, may have any."""
    for run in _MEMBERS.findall(match):
        names = run.split(", ")
        alone = all(match.count(name) == rewrite.count(name) == 1 for name in names)
        if alone and re.search(rf"\{{ ?([^{{}}()\[\]]*, )?{re.escape(run)}(,| ?\}})", rewrite):
            match, rewrite = (each.replace(run, f"$${names[0]}") for each in (match, rewrite))
    return match, rewrite


def passes_on(match: str, rewrite: str) -> bool:
    """Whether the new code would plainly take further items as the old one did.

    Not so from `check(a)` to `that(a).isTrue()`, where a second argument would land in the wrong call.
    """
    if call := re.search(r"[\w$]+\(\$\$\$\w\)", match):
        # Arguments that stay together: in the same call, or in the last one with at most options after them.
        return call[0] in rewrite or re.search(r"\(\$\$\$\w(, \w+=[^$]*)?\)$", rewrite) is not None
    # A literal list whose items all stay together in another, as from `[a, b] + c` to `[a, b, *c]`.
    if items := re.search(r"\[(\$\$\$\w)\]", match):
        return re.fullmatch(rf"\[(.*, )?{re.escape(items[1])}(, .*)?\]", rewrite) is not None
    # A function that was passed with its arguments, and is now called with them.
    passed = re.search(r"(\$[A-Z]), (\$\$\$\w)\)$", match)
    if passed and re.search(rf"(?<![\w$.]){re.escape(f'{passed[1]}({passed[2]})')}", rewrite):
        return True
    return all(re.search(r", \$\$\$\w\)*$", each) for each in (match, rewrite))


def with_any_statements(match: str, rewrite: str) -> Patterns:
    """Statements that a fix only carried along, as into a new block, may be any number."""
    for found in _STATEMENTS.finditer(match) if "\n" in match else ():
        names = re.findall(r"\$[A-Z]", found[0])
        run = re.compile(r"\$*" + r";?\s+".join(map(re.escape, names)) + ";?")
        if all(match.count(name) == rewrite.count(name) == 1 for name in names) and run.search(rewrite):
            match, rewrite = (run.sub(f"$${names[0]}", each) for each in (match, rewrite))
    return match, rewrite


def with_any_rest(match: str, rewrite: str) -> Patterns:
    """For two calls, with whatever arguments follow the ones that they spell out."""
    return f"{match[:-1]}, $$$Y)", f"{rewrite[:-1]}, $$$Y)"
