"""Small turns of phrase."""

from healbot.model import ModelUsage

TIER_MEANINGS = {
    "platinum": "the most trusted",
    "gold": "trusted enough to apply, but not yet the most trusted",
    "silver": "still earning trust, so by itself it only suggests",
    "bronze": "not trusted, so by itself it is never used",
}


def count(number: int, noun: str, plural: str = "") -> str:
    return f"{number:,} {noun if number == 1 else plural or noun + 's'}"


def model_usage(usage: ModelUsage) -> str:
    spent = f"{count(usage.calls, 'call')}, {count(usage.tokens, 'token')}"
    saved = f"{count(usage.remembered, 'remembered answer')}, {count(usage.template_sites, 'site')} served by templates"
    return f"{spent}, {saved}"
