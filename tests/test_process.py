import os
import re
import subprocess

import pytest

from healbot.process import Crashed, TimedOut, Worker, run_shell


def is_running(pid):
    state = subprocess.run(["ps", "-o", "stat=", "-p", str(pid)], capture_output=True, text=True, check=False).stdout
    return state.strip()[:1] not in ("", "Z")


def work(request):
    if request == "backtrack":
        re.match("(a+)+$", "a" * 60 + "b")
    if request == "recurse":
        work(request)
    if request == "die":
        os._exit(3)
    return os.getpid() if request == "pid" else 1 / request


def test_a_worker_past_its_deadline_is_ended_and_the_next_call_gets_a_new_one():
    with Worker(work) as worker:
        first = worker.call("pid", 30)
        with pytest.raises(TimedOut):
            worker.call("backtrack", 0.1)
        assert not is_running(first)
        assert worker.call(4, 30) == 0.25


def test_errors_and_crashes_reach_the_caller():
    with Worker(work) as worker:
        with pytest.raises(ZeroDivisionError):
            worker.call(0, 30)
        with pytest.raises(Crashed):
            worker.call("die", 30)
        with pytest.raises(Crashed, match="RecursionError"):
            worker.call("recurse", 30)


@pytest.mark.parametrize(("ending", "timeout", "status"), [("exit 4", 30, 4), ("wait", 1, None)])
def test_a_command_takes_its_children_with_it(tmp_path, ending, timeout, status):
    done = run_shell(f"sleep 60 & echo $!; {ending}", tmp_path, timeout)
    assert done.status == status
    assert any(not is_running(int(done.output)) for _ in range(200))


def test_a_command_reads_its_input_and_both_streams_are_kept(tmp_path):
    assert run_shell("cat; echo two >&2", tmp_path, 30, b"one\n") == (0, b"one\ntwo\n")
