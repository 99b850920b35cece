"""The monitor's answers, for `healbot monitor` and `healbot serve`."""

from datetime import datetime

import msgspec

from healbot.monitor.documents import Document
from healbot.monitor.effectiveness import effectiveness
from healbot.monitor.issues import NO_ISSUES
from healbot.monitor.log import read_log
from healbot.state.snapshot import State


def issues_answer(state: State) -> Document:
    document = state.monitor.document
    return NO_ISSUES | (document if isinstance(document.get("issues"), list) else {})


def effectiveness_answer(state: State, now: datetime) -> Document:
    figures = effectiveness(state.monitor, list(read_log(state.monitor.log)), state.ledger.fix_prs, now)
    return dict(msgspec.to_builtins(figures))


def monitor_answer(state: State, now: datetime) -> Document:
    """Both answers in one document."""
    issues = issues_answer(state)
    return {
        "issues": issues["issues"],
        "last_check": issues["last_check"],
        "effectiveness": effectiveness_answer(state, now),
        "warnings": state.warnings,
    }
