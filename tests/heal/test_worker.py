import dataclasses
import os
import time
from types import SimpleNamespace

import pytest

from healbot.heal.worker import TimeoutWorker
from healbot.process import TimedOut
from healbot.settings import Settings
from tests.support.rules import BROKEN, HINTED, NO_LOG


@pytest.fixture
def worker(monkeypatch):
    monkeypatch.setattr("healbot.heal.worker.core_count", lambda: 3)
    with TimeoutWorker(SimpleNamespace(job=SimpleNamespace(settings=Settings(discovery_timeout=1)))) as pool:
        yield pool


def doubled(_, number):
    if number == "slow":
        time.sleep(60)
    return 2 * int(number), os.getpid()


@pytest.mark.parametrize(("calls", "processes"), [(5, 1), (40, 3)])
def test_only_many_calls_start_further_processes(worker, calls, processes):
    waits = [worker.submit(doubled, number) for number in range(calls)]
    answers, pids = zip(*(wait() for wait in reversed(waits)), strict=True)
    assert answers == tuple(reversed(range(0, 2 * calls, 2)))
    assert len(set(pids)) == processes


def test_a_failure_belongs_to_its_own_call(worker):
    slow, bad, *others = (worker.submit(doubled, number) for number in ("slow", "x", *range(30)))
    assert worker.run(doubled, 50)[0] == 100
    with pytest.raises(TimedOut):
        slow()
    with pytest.raises(ValueError, match="'x'"):
        bad()
    assert [wait()[0] for wait in others] == list(range(0, 60, 2))


def test_a_heal_on_several_cores_has_the_results_of_one_core(heal, monkeypatch):
    texts = [BROKEN, BROKEN + "console.log(a)\n", "console.log(save())\n", "// new Buffer(\nf(console.log(1))\n"]
    files = {f"src/a{number}.ts": texts[number % len(texts)] for number in range(28)}

    def results(cores):
        monkeypatch.setattr("healbot.heal.worker.core_count", lambda: cores)
        run = heal([HINTED, NO_LOG], files, dry_run=True)
        untimed = [[dataclasses.replace(event, duration_ms=0) for event in each.events] for each in run.results]
        return [dataclasses.replace(each, events=()) for each in run.results], untimed, run.changes, run.pattern_changes

    serial = results(1)
    assert {result.outcome for result in serial[0]} == {"fixed", "suggested", "escalated"}
    assert results(3) == serial
