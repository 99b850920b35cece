"""The trial for one language: generate, heal, and judge every edit."""

import itertools
import random
from collections.abc import Iterator, Sequence
from concurrent.futures import ThreadPoolExecutor
from typing import NamedTuple

from benchmarks.planting import careless, judges, programs, tables
from benchmarks.planting.healing import Healed, Site, TrialError, heal
from benchmarks.planting.judges import Behaviour
from benchmarks.planting.programs import Files, Program
from benchmarks.planting.spellings import PROPOSER, SPELLINGS, spell

# Sites in one repository. healbot copies the repository for each call of a proposer, so those are smaller.
BATCH = 200
PROPOSER_BATCH = 40


class Options(NamedTuple):
    seed: int
    size: int | None  # violations to plant; None for every case once
    only: str  # text that a program's hazard or name must hold
    spellings: Sequence[str]
    healbot: Sequence[str]
    jobs: int


class Verdict(NamedTuple):
    healed: Healed
    harm: str  # what the applied edit broke
    suggestion_harm: str  # what the suggestion would break
    careless_harm: str  # what the careless fixer's edit would break


def try_language(language: str, options: Options) -> list[Verdict]:
    table = tables.load(language)
    sites = list(itertools.islice(_sites(table, language, options), options.size))
    with ThreadPoolExecutor(options.jobs) as pool:
        batches = pool.map(lambda batch: heal(table, batch, options.healbot), _batches(sites))
        results = [healed for batch in batches for healed in batch]
    versions = (
        files
        for (program, _), _, applied, suggested in results
        for files in (program.files, careless_edit(program), applied, suggested)
        if files
    )
    behaviours = judges.observe(language, versions)
    if faults := sorted({fault for site in sites if (fault := table_fault(site.program, behaviours))}):
        raise TrialError(f"The {language} table is at fault:\n" + "\n".join(faults))
    verdicts = [_verdict(healed, behaviours) for healed in results]
    harms = {verdict.careless_harm.partition(":")[0] for verdict in verdicts} - {""}
    is_whole = not options.only and not options.size and set(options.spellings) == set(SPELLINGS)
    if is_whole and len(harms) < 2:
        raise TrialError(f"The {language} judge is blind: careless edits must break both a build and a run.")
    return verdicts


def careless_edit(program: Program) -> Files:
    swap = (program.old, program.new, program.migration.import_line)
    return tuple(
        (path, text if path.lower().startswith("outside") else careless.edit(text, *swap))
        for path, text in program.files
    )


def table_fault(program: Program, behaviours: dict[Files, Behaviour]) -> str:
    """A program must run as planted. Where it has no hazard, even the careless edit must keep its behaviour."""
    before = behaviours[program.files]
    if before.error or not before.trace or "threw" in before.trace:
        return f"{program.name} does not run as planted: {before.error or before.trace.splitlines()}"
    if program.hazard == tables.NO_HAZARD and (harm := judges.harm(before, behaviours[careless_edit(program)])):
        return f"{program.name} has no hazard, yet after the migration it {harm}"
    return ""


def _sites(table: tables.Table, language: str, options: Options) -> Iterator[Site]:
    """Every case under every spelling, in a seeded order. For a larger size, again with other values."""
    for lap in itertools.count() if options.size else [0]:
        rng = random.Random(f"{options.seed} {language} {lap}")
        chosen = [
            program for program in programs.generate(table, rng) if options.only in f"{program.hazard}/{program.name}"
        ]
        rng.shuffle(chosen)
        sites = [Site(program, way) for program in chosen for way in spell(program) if way.name in options.spellings]
        if not sites:
            return
        yield from sites


def _batches(sites: list[Site]) -> Iterator[list[Site]]:
    for proposed, size in ((False, BATCH), (True, PROPOSER_BATCH)):
        alike = [site for site in sites if (site.spelling.name == PROPOSER) == proposed]
        yield from (alike[start : start + size] for start in range(0, len(alike), size))


def _verdict(healed: Healed, behaviours: dict[Files, Behaviour]) -> Verdict:
    program = healed.site.program
    edits = (healed.applied, healed.suggested or program.files, careless_edit(program))
    return Verdict(healed, *(judges.harm(behaviours[program.files], behaviours[files]) for files in edits))
