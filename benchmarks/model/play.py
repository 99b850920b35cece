"""Heals one episode's test files with a model and no pattern, and compares the result with the authors'."""

import json
import re
import tempfile
from collections import Counter
from collections.abc import Sequence
from pathlib import Path
from typing import NamedTuple

from benchmarks.episodes.episode import Episode, Versions, rule_files
from benchmarks.episodes.score import Tally, score_file
from benchmarks.measure import HEALBOT, commit_all, measure
from benchmarks.model.checks import Checked, check_real_fixes, open_project
from benchmarks.model.loopback import Request, Response, completion, serving

# So that no episode is cut short by the budget of a usual run.
_BUDGET = ("--model-max-calls", "400", "--model-max-tokens", "2000000")


class Played(NamedTuple):
    tally: Tally
    usage: Counter[str]  # calls, tokens and template_sites
    warnings: list[str]
    checked: Sequence[Checked] = ()  # only where the authors stand in


def play_endpoint(episode: Episode, versions: Versions, model: str, url: str) -> Played:
    with tempfile.TemporaryDirectory() as folder:
        _set_up(episode, versions, root := Path(folder))
        return _heal(episode, versions, root, model, url)


def play_authors(episode: Episode, versions: Versions) -> Played:
    with tempfile.TemporaryDirectory() as folder:
        _set_up(episode, versions, root := Path(folder))
        project = open_project(episode, versions, root)
        checked = list(check_real_fixes(project))

        def respond(request: Request) -> Response:
            path = re.findall(r"(?m)^The file is (.+)\.$", request.prompt)[0]
            return completion(project.authors[path].reply_to(request.code))

        with serving(respond) as url:
            return _heal(episode, versions, root, "authors", url)._replace(checked=checked)


def _set_up(episode: Episode, versions: Versions, root: Path) -> None:
    for path, content in ({path: versions.before[path] for path in episode.test} | rule_files(episode)).items():
        (root / path).parent.mkdir(parents=True, exist_ok=True)
        (root / path).write_bytes(content)
    commit_all(root)


def _heal(episode: Episode, versions: Versions, root: Path, model: str, url: str) -> Played:
    flags = ["--apply-suggestions", "--format", "json", "--model", model, "--model-url", url, *_BUDGET]
    run = json.loads(measure([*HEALBOT, "heal", *flags], root).output)
    tallies = (
        score_file(episode, path, versions.before[path], versions.after[path], (root / path).read_bytes())[0]
        for path in episode.test
    )
    usage = Counter({name: run["model"][name] for name in ("calls", "tokens", "template_sites")})
    return Played(sum(tallies, Tally()), usage, run["warnings"])
