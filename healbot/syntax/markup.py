"""The markup around a component's scripts, which no grammar of healbot's reads."""

import re
from functools import lru_cache

from healbot.syntax.tree import ParsedFile


@lru_cache(maxsize=4)
def markup_names(source: ParsedFile) -> frozenset[str]:
    """Every name that the markup may refer to. A word of prose counts too, since keeping a name does no harm.

    `<user-card>` may mean `UserCard`, `v-focus` may mean `vFocus`, and Svelte's `$count` means `count`.
    """
    if source.scripts is None:
        return frozenset()
    edges = [0, *(edge for block in source.scripts for edge in block), len(source.text)]
    markup = " ".join(source.text[start:end] for start, end in zip(edges[::2], edges[1::2], strict=True))
    markup = re.sub(r"(?s)<!--.*?(?:-->|\Z)|<script\b[^<>]*>", " ", markup)
    names = set(re.findall(r"[\w$]+", markup))
    for word in re.findall(r"\w+(?:-\w+)*", markup):
        joined = re.sub(r"-(\w)", lambda found: found[1].upper(), word)
        names |= {joined, joined[0].upper() + joined[1:]}
    return frozenset(names)
