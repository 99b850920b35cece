"""The Markdown that the Action posts. Results that share a story are told once, and each text fits its limit."""

import re
from collections import defaultdict
from collections.abc import Callable, Hashable, Sequence
from typing import Any

from healbot.masking import mask, mask_environment
from healbot.model import Result
from healbot.render.github.commit_text import is_readable
from healbot.render.github.run_view import RunView
from healbot.render.markdown import render, text

REVIEW_BODY = "healbot has suggestions that need your judgement. Its comment on this pull request has the rest."

# In bytes. GitHub takes 65,536 characters in a post, which leaves room for a marker, and 1 MiB in a summary.
_POST = 64_000
_SUMMARY = 1_000_000
# How many groups, and how many files of each, are shown in turn until the text fits.
_SIZES = ((50, 100), (30, 20), (20, 5), (10, 2), (4, 1), (1, 1), (0, 0))
# By verdict: the word for the heading, and what to say in place of the request for a review.
_CLOSINGS = {
    "merged": ("merged", "was merged.**"),
    "refused": ("refused", "was closed, so its edits are not offered again.** `/healbot retry` brings them back."),
    "withdrawn": ("closed", "was closed.** If its edits are still needed, the next run opens another."),
}


def fix_pull_body(view: RunView) -> str:
    fixes = view.having("fixed")
    gates = dict.fromkeys(gate for fix in fixes for gate in fix.gates)
    counted = {gate: sum(gate in fix.gates for fix in fixes) for gate in gates}
    return _fit("fix_pull.md", view, _POST, gates=counted)


def notice_body(view: RunView) -> str:
    return _fit("notice.md", view, _POST, summary=False)


def with_fix_closed(notice: str, number: int, verdict: str, note: str = "") -> str | None:
    """A posted notice that no longer asks for a review of this fix. None if it did not ask for one."""
    word, news = _CLOSINGS[verdict]
    request = re.search(rf"^\*\*Review and merge (\[#{number}\]\(\S+\))\.\*\* It holds:", notice, re.MULTILINE)
    if request is None:
        return None
    heading = re.sub(r"\A(### healbot: \d+ fix(?:es)?) ready", rf"\1 {word}", notice[: request.start()])
    line = " ".join(filter(None, [f"**{request[1]} {news}", text(note), "It held:"]))
    return heading + line + notice[request.end() :]


def job_summary(view: RunView) -> str:
    return _fit("notice.md", view, _SUMMARY, summary=True)


def remark_summary(remark: str, warnings: Sequence[str]) -> str:
    return render("remark.md", remark=remark, warnings=warnings)


def suggestion_body(result: Result, lines: str, part: int, parts: int) -> str:
    return render("suggestion.md", result=result, lines=lines, part=part, parts_count=parts)


def _fit(template: str, view: RunView, limit: int, **values: Any) -> str:
    # A patch that holds a violating secret is shown masked; only `patch-file` has it whole.
    holds_secret = any(secret in view.patch for secret in view.run.secrets)
    patch = mask(view.patch, view.run.secrets) if holds_secret else mask_environment(view.patch)
    values |= {
        "view": view,
        "fixed": _grouped(view.having("fixed"), lambda r: (r.origin, tuple(use.id for use in r.patterns), _doubts(r))),
        "suggested": _grouped(view.having("suggested"), lambda r: r.rca),
        "escalated": _grouped(view.having("escalated", "skipped"), lambda r: (r.reason, r.message, _cause(r))),
        "is_readable": is_readable,
        "doubts": _doubts,
        "patch_is_masked": patch != view.patch,
    }
    for groups, files in _SIZES:
        shown = patch if groups and len(patch.encode()) < limit * 0.7 else ""
        body = render(template, most_groups=groups, most_files=files, patch=shown, **values)
        if len(body.encode(errors="replace")) <= limit:
            break
    # A file's name need not be valid UTF-8.
    return body.encode(errors="replace").decode()


def _doubts(result: Result) -> str:
    """Why a fix would have been only a suggestion, had nobody asked for it."""
    causes = (each.message.rstrip(".") for each in result.diagnostics if each.applicability == "needs_review")
    return "; ".join(dict.fromkeys(causes))


def _cause(result: Result) -> str:
    return (result.rca or "").replace(result.file or "\0", "")


def _grouped(results: Sequence[Result], story: Callable[[Result], Hashable]) -> list[list[Result]]:
    groups = defaultdict(list)
    for result in results:
        groups[result.rule_id, story(result)].append(result)
    return list(groups.values())
