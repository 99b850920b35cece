"""The command line of the planting trial."""

import os
import shlex

import click

from benchmarks import measure
from benchmarks.planting import judges, report
from benchmarks.planting.healing import TrialError
from benchmarks.planting.spellings import SPELLINGS
from benchmarks.planting.tables import LANGUAGES
from benchmarks.planting.trial import Options, try_language


class NoVerdict(click.ClickException):
    exit_code = 2


@click.command()
@click.option("--seed", default=1, show_default=True, help="Chooses the values, surroundings and line endings.")
@click.option("--language", "languages", multiple=True, type=click.Choice(LANGUAGES), help="Repeatable. Default: all.")
@click.option("--size", type=click.IntRange(min=1), help="Violations for each language. Default: every case once.")
@click.option("--only", default="", metavar="TEXT", help="Plant only the cases whose name holds this text.")
@click.option("--spelling", "spellings", multiple=True, type=click.Choice(SPELLINGS), help="Repeatable. Default: all.")
@click.option("--healbot", metavar="COMMAND", help="The healbot to try. Default: the one that this Python imports.")
@click.option("--jobs", type=click.IntRange(min=1), default=os.cpu_count(), help="How many heals run at once.")
def main(
    seed: int,
    languages: tuple[str, ...],
    size: int | None,
    only: str,
    spellings: tuple[str, ...],
    healbot: str | None,
    jobs: int,
) -> None:
    """Plant violations, heal them, and judge each edit by compiling and running the code.

    Exits 1 if an applied edit is wrong, and 2 if the trial could not be carried out.

    \b
    Example:
      python -m benchmarks.planting --language go --only shadowing
    """
    command = shlex.split(healbot) if healbot else measure.HEALBOT
    options = Options(seed, size, only, spellings or SPELLINGS, command, jobs)
    by_language = {}
    for language in languages or LANGUAGES:
        if missing := judges.missing_tools(language):
            click.echo(f"Skipped {language}: {' and '.join(missing)} not found.")
            continue
        click.echo(f"Trying {language}", err=True)
        try:
            by_language[language] = try_language(language, options)
        except (TrialError, OSError) as error:
            raise NoVerdict(str(error)) from error
        for reproduction in report.reproductions(language, by_language[language]):
            click.echo(reproduction)
    if not any(by_language.values()):
        raise NoVerdict("Nothing was planted.")
    click.echo(report.figures(by_language))
    if wrong := sum(bool(verdict.harm) for verdicts in by_language.values() for verdict in verdicts):
        raise click.ClickException(f"Wrong edits: {wrong:,}")


if __name__ == "__main__":
    main()
