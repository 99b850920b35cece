"""Small turns of phrase."""

TIER_MEANINGS = {
    "platinum": "the most trusted",
    "gold": "trusted enough to apply, but not yet the most trusted",
    "silver": "still earning trust, so by itself it only suggests",
    "bronze": "not trusted, so by itself it is never used",
}


def count(number: int, noun: str, plural: str = "") -> str:
    return f"{number:,} {noun if number == 1 else plural or noun + 's'}"
