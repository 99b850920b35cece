"""The only thing that differs by where a fix comes from."""

from typing import NamedTuple

from healbot.model import Origin


class Policy(NamedTuple):
    # Its author read this very file, so a variable that it names or assigns is the one that was meant.
    saw_file: bool
    # The team wrote or accepted it, or runs the tool that did. It may name a global that healbot does not know,
    # silence another tool, and change as much as it says. Any other fix is held close to the violation.
    trusted: bool
    # It comes from the tool that defines the rule, which knows what the matched code means and that it may go.
    knows_rule: bool = False


_TEMPLATE = Policy(saw_file=False, trusted=True)
POLICIES: dict[Origin, Policy] = {
    "hint": _TEMPLATE,
    "pattern": _TEMPLATE,
    "inference": _TEMPLATE,
    "linter": Policy(saw_file=True, trusted=True, knows_rule=True),
    "proposer": Policy(saw_file=True, trusted=False),
    "model": Policy(saw_file=True, trusted=False),
    "provisional": Policy(saw_file=False, trusted=False),  # a template from a model's fix of other code
}
