"""Reads git's words about a failed push or fetch. git gives no status that tells the causes apart."""

import re

_PASSING = re.compile(
    r"error: (5\d\d|429)|HTTP (5\d\d|429)|hung up|unexpected disconnect|early EOF|empty reply|reset by peer|timed out"
    r"|failed to connect|could not resolve|[a-z]{4} failure|internal server error|too slow"
    r"|due to timeout|fatal error in commit_refs",
    re.IGNORECASE,
)
_RACE = re.compile(r"cannot lock ref|failed to (lock|update ref)|reference already exists|incorrect old value")
_DENIED = re.compile(r"(HTTP|error:) 40[134]|permission\b.*\bdenied|not accessible", re.IGNORECASE)
# The first that matches counts, since GitHub reports several of these as a broken ruleset (GH013).
_REMEDIES = {
    r"`workflows?` (permission|scope)": "It holds a workflow file, which needs an App token with `workflows: write`.",
    r"push protection|contain secrets": "Push protection found a secret in a file. Take it out, or allow it on GitHub.",
    r"GH001|file size limit": "A file is larger than GitHub takes.",
    r"was archived": "Nothing can be pushed to an archived repository.",
    r"signature": "A branch protection or ruleset wants signed commits. Set `sign-commits: true`.",
    r"GH006|GH013|protected branch|rule violation": "Exempt that branch from the branch protection or ruleset.",
    _DENIED.pattern: "Give the job the `contents: write` permission.",
}
_NOISE = re.compile(r"To \S+$|Done$|hint:|error: failed to push|\W*$")
_LONGEST_QUOTE = 400


def may_pass(said: str) -> bool:
    """Whether the server or the network failed, so that asking again may work."""
    return bool(_PASSING.search(said))


def is_worth_pushing_again(said: str) -> bool:
    return not _DENIED.search(said) and (may_pass(said) or bool(_RACE.search(said)))


def refusal(branch: str, said: str) -> str:
    """The server's reason and, where healbot knows one, the remedy."""
    remedy = next((text for words, text in _REMEDIES.items() if re.search(words, said, re.IGNORECASE)), "")
    return f"The push to `{branch}` was refused: “{reason(said)}”. {'' if remedy in said else remedy}".rstrip()


def reason(said: str) -> str:
    # `--porcelain` puts a flag and the refspec before the reason, with tabs between.
    lines = (line.rpartition("\t")[2].removeprefix("remote:").strip() for line in said.splitlines())
    words = " ".join(" ".join(line for line in lines if not _NOISE.match(line)).split())
    return words[:_LONGEST_QUOTE].rstrip(".") or "no reason given"
