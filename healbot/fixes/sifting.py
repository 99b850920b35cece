"""From a plan's sites to a checked fix. A site that a check rejects is dropped, and the others stay."""

from collections.abc import Callable, Sequence

from healbot.diagnostics import Diagnostic
from healbot.fixes.checks.change import Change
from healbot.fixes.checks.registry import run_checks
from healbot.fixes.fix import Fix
from healbot.fixes.plan import Plan, SiteEdit
from healbot.syntax.edits import Edit, Spans

# Dropping a site can break another, as when it declared what the other uses. After this many rounds none stays.
_ROUNDS = 4


def sift(plan: Plan, change_of: Callable[[], Change], *, all_or_none: bool = False) -> Fix:
    """`change_of` makes the change from the sites that the plan has at the time, with the imports that they need."""
    for remaining in reversed(range(_ROUNDS)):
        change = change_of()
        if not change.edits:
            break
        found = run_checks(change)
        # What another file's edit may resolve drops nothing, and neither does a fault of the file as a whole.
        rejected = [each for each in found if each.applicability == "rejected" and each.span and not each.related]
        if not rejected:
            guesses = (change.doubt("guessed", site.region, site.review) for site in plan.changes if site.review)
            return Fix({plan.path: tuple(change.edits)}, plan.summary, (*found, *guesses), _declined(plan))
        plan.declined += rejected
        plan.changes = _spared(plan.changes, rejected) if remaining and not all_or_none else []
        if not plan.changes:
            break
    return Fix(declined=_declined(plan))


def _spared(sites: list[SiteEdit], rejected: Sequence[Diagnostic]) -> list[SiteEdit]:
    """The sites that no diagnostic is about. One that is about no site is about the imports, which all of them need."""
    edited, blamed = Spans(edit[:2] for site in sites for edit in _edits(site)), []
    for start, end in (each.span for each in rejected if each.span):
        place = next((each for each in ((start, end), (start - 1, end + 1)) if edited.overlap(*each)), None)
        if place is None:
            return []
        blamed.append(place)
    places = Spans(blamed)
    return [site for site in sites if not any(places.overlap(*edit[:2]) for edit in _edits(site))]


def _edits(site: SiteEdit) -> tuple[Edit, ...]:
    return (site.edit, *site.extra)


def _declined(plan: Plan) -> tuple[Diagnostic, ...]:
    return tuple(dict.fromkeys(plan.declined))
