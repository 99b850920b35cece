"""When two patterns are the same one, and what a new one is called."""

import hashlib
import json
import re
import unicodedata
from collections.abc import Mapping
from typing import Any

from healbot.model import NewPattern
from healbot.patterns.store import Pattern, Store

# Set on a pattern that a contract's hint created. A digest, since the hint may quote a secret.
HINT_KEY = "hint_digest"
# Set on a pattern that began as a language model's fix, which a person accepted. It holds the model's name.
MODEL_KEY = "model"


def signature(message: str) -> str:
    """A message without its case, spacing and kind of dash."""
    return re.sub("[-\u2010-\u2015\u2212]+", "-", "".join(unicodedata.normalize("NFC", message).casefold().split()))


def digest(value: object) -> str:
    return hashlib.sha256(json.dumps(value, sort_keys=True, default=str).encode()).hexdigest()[:12]


def _edit(template: Mapping[str, Any]) -> dict[str, Any]:
    return {key: value for key, value in template.items() if key != "instructions"}


def edit_key(pattern: Pattern) -> str:
    """Equal for patterns that make the same edit for the same violations."""
    return digest([pattern.rule_id, signature(pattern.signature), pattern.strategy, _edit(pattern.template)])


def is_same(pattern: Pattern, new: NewPattern) -> bool:
    return (
        (pattern.rule_id, pattern.strategy) == (new.rule_id, new.strategy)
        and signature(pattern.signature) == signature(new.signature)
        and _edit(pattern.template) == _edit(new.template)
        and pattern.fields.get(HINT_KEY) == new.extra.get(HINT_KEY)
    )


def free_id(store: Store, wanted: str, rule_id: str, template: Mapping[str, Any]) -> str:
    """`wanted`, unless a pattern that edits differently has it. The same template always gets the same id."""
    holder = next((p for p in (*store.patterns, *store.archived) if p.id == wanted), None)
    if holder is None or (holder.rule_id == rule_id and _edit(holder.template) == _edit(template)):
        return wanted
    return f"{wanted}-{digest(_edit(template))[:6]}"


def new_pattern_id(store: Store, rule_id: str, description: str, template: Mapping[str, Any]) -> str:
    words = re.findall("[a-z0-9]+", description.lower())[:4]
    rule = re.sub(r"[^\w.]+", "-", rule_id.lower())
    return free_id(store, "-".join(["fix", rule, *(word[:20] for word in words or ["pattern"])]), rule_id, template)
