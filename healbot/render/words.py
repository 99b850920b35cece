"""Small turns of phrase."""

from healbot.model import ModelUsage

TIER_MEANINGS = {
    "platinum": "trusted enough to apply, with the best record",
    "gold": "trusted enough to apply",
    "silver": "still earning trust",
    "bronze": "not trusted enough to use",
}


def count(number: int, noun: str, plural: str = "") -> str:
    return f"{number:,} {noun if number == 1 else plural or noun + 's'}"


def model_usage(usage: ModelUsage) -> str:
    spent = f"{count(usage.calls, 'call')}, {count(usage.tokens, 'token')}"
    saved = f"{count(usage.remembered, 'remembered answer')}, {count(usage.template_sites, 'site')} served by templates"
    return f"{spent}, {saved}"
