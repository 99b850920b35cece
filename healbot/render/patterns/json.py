"""`healbot learn` and `healbot patterns` for programs."""

import json
from typing import Any

from healbot.learn.store.summary import Listing, Offer, Shown, Summary
from healbot.masking import mask
from healbot.patterns.store import Store
from healbot.render.patterns.text import record_text


def learn_json(summary: Summary) -> str:
    return _dump(
        commits=summary.commits,
        fixes=summary.fixes,
        patterns=[_pattern(shown) for shown in summary.patterns],
        pending=summary.pending,
        skipped=[{"what": what, "cause": cause, "count": total} for what, cause, total in summary.skipped],
        warnings=summary.warnings,
    )


def patterns_json(listing: Listing) -> str:
    return _dump(patterns=[_pattern(shown) for shown in listing.patterns], warnings=listing.warnings)


def hints_json(listing: Listing) -> str:
    return _dump(hints=[_offer(offer) for offer in listing.offers], warnings=listing.warnings)


def store_json(store: Store) -> str:
    return _dump(**store.document)


def _pattern(shown: Shown) -> dict[str, Any]:
    pattern, sample = shown.pattern, shown.sample
    return {
        "id": pattern.id,
        "rule_id": pattern.rule_id,
        "status": shown.status,
        "origin": shown.origin,
        "tier": pattern.tier,
        "confidence": pattern.confidence,
        "applied_count": pattern.applications,
        "success_count": pattern.successes,
        "failure_count": pattern.failures,
        "last_applied": pattern.fields.get("last_applied"),
        "strategy": pattern.strategy,
        "template": pattern.template,
        "example": sample._asdict() if sample else None,
    }


def _offer(offer: Offer) -> dict[str, Any]:
    rule, pattern = offer.rule, offer.pattern
    return {
        "rule_id": offer.rule_id,
        "contract": rule.contract if rule else None,
        "line": rule.line if rule else None,
        "pattern_id": pattern.id if pattern else None,
        "record": record_text(pattern) if pattern else None,
        "auto_fix": offer.hint,
    }


def _dump(**document: Any) -> str:
    return json.dumps(_masked(document), indent=2)


def _masked(value: Any) -> Any:
    """A person may have written a secret into a template."""
    if isinstance(value, dict):
        return {key: _masked(item) for key, item in value.items()}
    if isinstance(value, list | tuple):
        return [_masked(item) for item in value]
    return mask(value) if isinstance(value, str) else value
