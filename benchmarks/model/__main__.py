"""Prints what a model costs and how often it is right, on lists of episodes."""

import textwrap
from collections import Counter
from collections.abc import Sequence
from pathlib import Path

import click

from benchmarks.episodes.episode import list_names, read_list, read_versions
from benchmarks.episodes.score import Tally
from benchmarks.model.checks import Checked
from benchmarks.model.play import Played, play_authors, play_endpoint


@click.command()
@click.argument("names", nargs=-1, required=True, type=click.Choice(list_names()))
@click.option(
    "--clones", required=True, type=click.Path(exists=True, file_okay=False, path_type=Path), help="Holds owner+name."
)
@click.option("--model", help="The model to score. Without it, the authors' real fixes stand in.")
@click.option("--model-url", help="Its endpoint. The key is read from HEALBOT_MODEL_KEY.")
@click.option("--only", multiple=True, help="Play just this episode. Repeatable.")
@click.option("--show", is_flag=True, help="Print each real fix that the checks reject.")
def main(
    names: tuple[str, ...], clones: Path, model: str | None, model_url: str | None, only: tuple[str, ...], show: bool
) -> None:
    """Heal the episodes of these lists with a model and no stored pattern. An episode may take 400 calls.

    `python -m benchmarks.episodes NAMES` prints the commands that make the clones.

    \b
    Example:
      python -m benchmarks.model migrations-tuning --clones ~/clones --model my-coder --model-url http://localhost:8080/v1
    """
    if bool(model) != bool(model_url):
        raise click.UsageError("Give both --model and --model-url, or neither.")
    lists = {name: [each for each in read_list(name) if not only or each.name in only] for name in names}
    if unknown := set(only) - {each.name for episodes in lists.values() for each in episodes}:
        raise click.UsageError(f"These lists have no episode named {min(unknown)}.")
    for name, episodes in lists.items():
        played = []
        for episode in episodes:
            try:
                versions = read_versions(episode, clones)
                one = play_endpoint(episode, versions, model, model_url) if model else play_authors(episode, versions)
            except (LookupError, RuntimeError) as error:
                raise click.ClickException(str(error)) from None
            played.append(one)
            _print_episode(episode.name, one, show)
        _print_totals(name, played)


def _print_episode(name: str, played: Played, show: bool) -> None:
    tally, rejected = played.tally, [each for each in played.checked if each.verdict == "rejected"]
    counts = f"exact {tally.exact:>3}/{tally.sites:<3} different {tally.different:>2}  calls {played.usage['calls']:>3}"
    click.echo(f"  {name:<36}{counts}" + (f"  rejected {len(rejected):>2}" if played.checked else ""))
    for warning in played.warnings:
        click.echo(f"    warning: {warning}")
    for each in rejected if show else ():
        causes = "".join(f"{code}: {message}\n" for code, message in each.causes)
        click.echo(f"    {each.place}\n" + textwrap.indent(causes + each.reply, "      "))


def _print_totals(name: str, played: Sequence[Played]) -> None:
    tally, usage = sum((each.tally for each in played), Tally()), sum((each.usage for each in played), Counter())
    per_100 = {key: 100 * usage[key] / max(tally.sites, 1) for key in ("calls", "tokens")}
    click.echo(f"{name}: {len(played)} episodes, {tally.sites} sites")
    click.echo(f"  for each 100 sites: {per_100['calls']:.1f} calls, {per_100['tokens']:,.0f} tokens")
    click.echo(f"  templates served {usage['template_sites']} statements")
    click.echo(f"  recall {tally.recall:.1%}, precision {tally.precision:.1%}, stray {tally.stray}")
    if checked := [one for each in played for one in each.checked]:
        _print_checks(checked)


def _print_checks(checked: Sequence[Checked]) -> None:
    verdicts = Counter(each.verdict for each in checked)
    rejected, judged = verdicts["rejected"], verdicts["rejected"] + verdicts["passed"]
    codes = Counter(code for each in checked for code in dict(each.causes))
    listed = ", ".join(f"{code} {count}" for code, count in codes.most_common()) or "none"
    click.echo(f"  the checks reject {rejected} of {judged} real fixes ({rejected / max(judged, 1):.1%}): {listed}")
    click.echo(
        f"  {verdicts['unreached']} statements have no fix within their function, {verdicts['not sent']} are not sent"
    )


if __name__ == "__main__":
    main()
