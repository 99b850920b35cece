"""A renamed function or member is the same one when the code reaches it in another way."""

import re
from collections.abc import Iterator

from healbot.learn.generalize.candidate import Candidate
from healbot.syntax.languages.language import Import, Language
from healbot.syntax.scopes import scopes_of
from healbot.syntax.tree import parse


def reached_otherwise(model: Candidate, language: Language) -> Iterator[Candidate]:
    """Whole templates, which need none of the model's imports."""
    find, new = (str(model.keys.get(key, "")) for key in ("find", "replace_pattern"))

    def analogue(find: str, new: str) -> Candidate:
        keys = {"find": find, "replace_pattern": new, "code_only": True, "language": language.family, "review": True}
        return Candidate.of(model.strategy, keys)

    if "unless" in model.keys or "needs" in model.keys:
        return
    # From `self.env.docname` to a variable `env`.
    owner = re.match(r"\\\.(\w+)\\\.\w", find)
    if owner and new.startswith(f".{owner[1]}.") and "add_import" not in model.keys:
        yield analogue(r"(?<![\w.$])" + find.removeprefix(r"\."), new[1:])
    # From `old`, imported from `app.utils`, to `utils.old`.
    gone, come = (_only_import(model.keys.get(key), language) for key in ("drop_import", "add_import"))
    if gone and come and gone.module == come.module and (module := re.search(r"\w+$", gone.module)):
        dot = "::" if "::" in gone.line else "."
        if re.fullmatch(rf"\\b{re.escape(gone.member)}\\[b(]", find) and new.removesuffix("(") == come.member:
            yield analogue(rf"\b{module[0]}{re.escape(dot)}{find[2:]}", f"{module[0]}{dot}{new}")


def _only_import(line: object, language: Language) -> Import | None:
    found = scopes_of(parse(language, line + "\n")).imports if isinstance(line, str) else []
    return found[0] if len(found) == 1 else None
