"""Carries out a comment's commands: records what they accept, refuse or forget, and answers their author."""

from collections.abc import Callable, Collection, Sequence
from dataclasses import dataclass

from healbot.action.code import Code
from healbot.action.comments.commands import Command
from healbot.action.context import Context, GitHub
from healbot.action.fix_pr.all_fixes import AllFixes
from healbot.action.memory import memos
from healbot.action.memory.answers import charge, forget_refusals, patterns_of, refuse
from healbot.action.memory.undoing import parts_of
from healbot.action.places import Place
from healbot.forge.posts import Marker
from healbot.model import HealRun, Result
from healbot.patterns.identity import digest
from healbot.render.github import replies


@dataclass(frozen=True)
class Steering:
    thread: int  # the pull request or issue that has the comment
    comment: int
    commands: Sequence[Command]
    shown: str = ""  # the commit that its author was shown

    def reply(self, github: GitHub, text: str) -> None:
        marker = Marker(f"reply-{self.comment}", digest(text))
        with github.if_allowed():
            github.posts.write_comment(self.thread, marker, text, github.posts.comment(self.thread, marker))

    def carry_out(self, context: Context, place: Place, code: Code, fixes: AllFixes, run: HealRun) -> bool:
        """`run` is a heal with the answers so far. False if a command is wrong, and then none of them counts."""
        journal, name = context.journal, f"command-{self.comment}-{digest(self.commands)}"
        # A job that is run again must not forget the refusals that came after its `retry`.
        if not journal.state.applied(name):
            results = self._shown_results(context, code, fixes, run)
            accepted = journal.recall_all(place.memo(memos.ACCEPTED), list[str]).values()
            done = {fingerprint for some in accepted for fingerprint in some}
            if mistake := next(filter(None, (_mistake(each, results, done) for each in self.commands)), None):
                self.reply(context.github, mistake)
                return False
            for index, command in enumerate(self.commands):
                chosen = [result for result in results if _covers(command, result)]
                _RECORDERS[command.verb](_Order(context, place, code, fixes, run, f"{name}-{index}"), chosen)
            journal.remember(place.memo(memos.COMMAND), name, once=name)
            # Saved at once, so that a run for the next push obeys it even if this one is overtaken.
            context.save(run.heal_task_id)
        with context.github.if_allowed():
            context.github.posts.approve_of(self.comment)
        return True

    def _shown_results(self, context: Context, code: Code, fixes: AllFixes, run: HealRun) -> list[Result]:
        """On a branch, whose head keeps moving, those in the files that are still as they were shown."""
        changed = set(context.github.remote.changed(self.shown, code.head))
        own = next((fix for fix in fixes.pending.values() if fix.open and fix.open.number == self.thread), None)
        results = [result for result in run.results if result.file and result.file not in changed]
        if own and own.place.slice:
            return [result for result in results if result.unit in own.units or result.outcome != "fixed"]
        return results


@dataclass(frozen=True)
class _Order:
    context: Context
    place: Place
    code: Code
    fixes: AllFixes
    run: HealRun
    name: str


def _apply(order: _Order, results: Sequence[Result]) -> None:
    fingerprints = [result.fingerprint for result in results if result.outcome == "suggested"]
    order.context.journal.remember(order.place.memo(memos.ACCEPTED + order.name), fingerprints or None)


def _skip(order: _Order, results: Sequence[Result]) -> None:
    offered = [result for result in results if result.outcome in ("fixed", "suggested")]
    if parts := parts_of(order.run, offered, order.code.tree.read):
        refuse(order.context, order.place, order.name, parts)
    units = {part.unit for part in parts}
    for fix in order.fixes.pending.values():
        if fix.open and fix.offered:
            # The offer also names a pattern that this fix has only just created.
            delivered = fix.offered.parts or [part for part in parts if part.unit in fix.units]
            # A pattern that stays in the fix keeps its score: a lower tier would take its other edits out too.
            kept = set(patterns_of(part for part in delivered if part.unit not in units))
            charge(order.context, fix.open.number, set(patterns_of(delivered)) - kept)


def _retry(order: _Order, _: Sequence[Result]) -> None:
    forget_refusals(order.context, order.place, order.name)


_RECORDERS: dict[str, Callable[[_Order, Sequence[Result]], None]] = {"apply": _apply, "skip": _skip, "retry": _retry}


def _covers(command: Command, result: Result) -> bool:
    named = not command.rules or (result.rule_id or "").lower() in map(str.lower, command.rules)
    return named and (not command.path or f"{result.file}/".startswith(f"{command.path}/"))


def _mistake(command: Command, results: Sequence[Result], accepted: Collection[str]) -> str | None:
    """What a command has done before counts as right, so that repeating it is harmless."""
    if command.verb == "retry":
        return None
    if command.verb == "apply":
        known = [result for result in results if result.outcome == "suggested" or result.fingerprint in accepted]
    else:
        known = [r for r in results if r.outcome in ("fixed", "suggested") or r.reason == "rejected_before"]
    rules = list(dict.fromkeys(result.rule_id or "" for result in known))
    unknown = [rule for rule in command.rules if rule.lower() not in map(str.lower, rules)]
    if unknown or not known:
        return replies.unknown_rules(command.verb, unknown, rules)
    if not any(_covers(command, result) for result in known):
        files = (result.file or "" for result in known if _covers(command._replace(path=""), result))
        return replies.unknown_path(command.rules[0], command.path, list(dict.fromkeys(files)))
    return None
