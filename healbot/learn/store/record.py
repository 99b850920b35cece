"""A learnt pattern in the store: its template, which people may edit, and a few examples to merge later ones with."""

import re
from collections import Counter
from collections.abc import Mapping, Sequence
from typing import Any

from healbot.fixes.template import Rename, Template, to_fix_template
from healbot.learn.extract.example import Example, read_examples
from healbot.learn.generalize.candidate import Candidate
from healbot.learn.select.restrictions import holds_scalars
from healbot.learn.select.synthesis import Group
from healbot.learn.select.trial import Trials
from healbot.learn.store.context import SURROUNDINGS, with_context
from healbot.patterns.identity import digest
from healbot.patterns.store import Pattern
from healbot.syntax.languages.language import Language

LEARNT_KEY = "learnt"
KEPT_EXAMPLES = 6

_VERSION = 1
_RELATIVE = re.compile(r"""(from\s+|["'])\.""")
_BESIDES_THE_EDIT = ("add_import", "or_import", "import_from", "drop_import", "instructions", *SURROUNDINGS)


def examples_of(pattern: Pattern) -> list[Example]:
    record = pattern.fields.get(LEARNT_KEY)
    return read_examples(record.get("examples")) if isinstance(record, dict) else []


def is_unedited(pattern: Pattern) -> bool:
    """Whether healbot learnt this template and nobody has edited it since."""
    record = pattern.fields.get(LEARNT_KEY)
    if not isinstance(record, dict):
        return False
    return (record.get("version"), record.get("template_digest")) == (_VERSION, digest(pattern.template))


def is_analogue(pattern: Pattern) -> bool:
    """Whether it follows from another template, and has no example of its own."""
    record = pattern.fields.get(LEARNT_KEY)
    return isinstance(record, dict) and "like" in record


def model_of(pattern: Pattern) -> str | None:
    """For an analogue that no fix has confirmed yet, the `match` or `find` of the template that it follows from."""
    return str(pattern.fields[LEARNT_KEY]["like"]) if is_analogue(pattern) and not pattern.successes else None


def inherited(template: Mapping[str, Any]) -> dict[str, Any]:
    """What an analogue takes over from its model."""
    return {key: value for key, value in template.items() if key in (*_BESIDES_THE_EDIT, "review")}


def record_of(template: Mapping[str, Any], examples: Sequence[Example]) -> dict[str, Any]:
    return {"version": _VERSION, "template_digest": digest(template), "examples": [e.record() for e in examples]}


def candidate_of(template: Template) -> Candidate:
    """An example is too small to hold imports, so a template is tried on it without them."""
    keys = to_fix_template(template)
    return Candidate.of(template.strategy, {key: keys[key] for key in keys if key not in _BESIDES_THE_EDIT})


def template_for(group: Group, language: Language) -> dict[str, Any]:
    template = with_context(group.candidate.keys, group.examples, language) | {"language": language.family}
    importing = [example for example in group.examples if example.imports]
    if importing:
        sources = Counter(_modules(example) for example in importing)
        model = next(example for example in importing if _modules(example) == sources.most_common(1)[0][0])
        template["add_import"] = _one_or_many(model.imports)
        if any(map(_RELATIVE.search, model.imports)):
            template["import_from"] = model.file
        if len(sources) > 1:
            template["review"] = True
            others = {line for each in importing if _modules(each) != _modules(model) for line in each.imports}
            if lines := sorted(line for line in others.difference(model.imports) if not _RELATIVE.search(line)):
                template["or_import"] = _one_or_many(lines)
    if drops := sorted({line for example in group.examples for line in example.drops}):
        template["drop_import"] = _one_or_many(drops)
    return template


def most_varied(trials: Trials, examples: Sequence[Example], count: int) -> list[Example]:
    """One of each shape before a second of any, in their own order."""
    seen = Counter[object]()

    def repeats(example: Example) -> int:
        edit = trials.edit(example)
        shape: tuple[object, ...] = (
            edit.patterns(),
            holds_scalars(edit),
            bool(example.imports),
            bool(example.drops),
            example.local,
        )
        shape += (example.enclosing, example.types, example.renames and example.after)
        seen[shape] += 1
        return seen[shape]

    chosen = set(sorted(dict.fromkeys(examples), key=repeats)[:count])
    return [example for example in dict.fromkeys(examples) if example in chosen]


def description_of(strategy: str, template: Mapping[str, Any]) -> str:
    """A few words for the pattern's id: those that the fix brings."""
    old, new = (
        re.findall(r"[A-Za-z]\w*", re.sub(r"\$+\w*|\\\w", " ", " ".join(str(template.get(key, "")) for key in keys)))
        for keys in (
            ("match", "find"),
            ("rewrite", "around", "to", "replace_pattern", "add", "wrap_pattern", "import_line"),
        )
    )
    brought, gone = [word for word in new if word not in old], [word for word in old if word not in new]
    if strategy == Rename.strategy:
        return " ".join(["rename", *new])
    if strategy == "remove_pattern" or (gone and not brought):
        return " ".join(["remove", *gone])
    return " ".join(dict.fromkeys(new if len(new) <= 3 else brought or new))


def _modules(example: Example) -> tuple[str, ...]:
    """The imports without what depends on the importing file's place and style."""
    return tuple(" ".join(re.findall(r"\w+", re.sub(r"[\w./-]*[./](?=\w)", "", line))) for line in example.imports)


def _one_or_many(lines: Sequence[str]) -> str | list[str]:
    return lines[0] if len(lines) == 1 else list(lines)
