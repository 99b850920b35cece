"""healbot's replies to a command that it did not carry out, as Markdown."""

from collections.abc import Sequence

from healbot.render.markdown import clip, code

USAGE = {
    "apply": "`/healbot apply [RULE...]` moves the suggestions into the fix",
    "skip": "`/healbot skip RULE [PATH]` takes that part out of the fix, and refuses it",
    "retry": "`/healbot retry` forgets the refusals, and heals again",
}
STALE = (
    "Nothing was changed, because the branch has moved on from the commit that healbot's comment showed you. "
    "Read the comment again once healbot has updated it, then send the command in a new comment."
)
ENDED = "Nothing was changed, because the pull request or branch that this is about is closed or gone."
NOT_HERE = (
    "healbot has reported nothing here, so there is nothing to change. Commands work on a pull request that healbot "
    "has commented on, on its fixes, and on its tracking issue."
)
_MOST_LISTED = 30


def usage() -> str:
    return "\n".join(
        ["healbot does not know that command. It takes these:\n", *(f"- {each}" for each in USAGE.values())]
    )


def unknown_rules(verb: str, unknown: Sequence[str], known: Sequence[str]) -> str:
    what = "suggestion" if verb == "apply" else "fix or suggestion"
    where = f"for {_listed(unknown)}" if unknown else "here"
    missing = f"Nothing was changed, because healbot shows no {what} {where}."
    return f"{missing} `/healbot {verb}` takes {_listed(known)}." if known else missing


def unknown_path(rule: str, path: str, known: Sequence[str]) -> str:
    missing = f"Nothing was changed, because healbot shows nothing for {_listed([rule])} in {_listed([path])}."
    return f"{missing} The rule's files are {_listed(known)}."


def _listed(names: Sequence[str]) -> str:
    more = f" and {len(names) - _MOST_LISTED} more" if names[_MOST_LISTED:] else ""
    return ", ".join(code(clip(name, 200)) for name in names[:_MOST_LISTED]) + more
