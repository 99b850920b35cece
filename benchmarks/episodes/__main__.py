"""Prints the recall and precision of learning on lists of episodes."""

import tempfile
import textwrap
from pathlib import Path

import click

from benchmarks.episodes.episode import Episode, list_names, read_list, read_versions
from benchmarks.episodes.play import learn_and_heal, score_tree, set_up
from benchmarks.episodes.score import Site, Tally


@click.command()
@click.argument("names", nargs=-1, required=True, type=click.Choice(list_names()))
@click.option("--clones", type=click.Path(exists=True, file_okay=False, path_type=Path), help="Holds owner+name.")
@click.option("--only", multiple=True, help="Play just this episode. Repeatable.")
@click.option("--show", is_flag=True, help="Print each site that is not exact.")
def main(names: tuple[str, ...], clones: Path | None, only: tuple[str, ...], show: bool) -> None:
    """Play the episodes of these lists. Without --clones, print the commands that clone their repositories.

    The episodes of a linter's rule need ruff and eslint on PATH.

    \b
    Example:
      python -m benchmarks.episodes linters-held-out --clones ~/clones
    """
    lists = {name: [each for each in read_list(name) if not only or each.name in only] for name in names}
    if unknown := set(only) - {each.name for episodes in lists.values() for each in episodes}:
        raise click.UsageError(f"These lists have no episode named {min(unknown)}.")
    if clones is None:
        for repo in sorted({each.repo for episodes in lists.values() for each in episodes}):
            click.echo(f"git clone --bare https://github.com/{repo} {repo.replace('/', '+')}")
        return
    for name, episodes in lists.items():
        total = sum((_play(episode, clones, show) for episode in episodes), Tally())
        figures = f"recall {total.recall:.1%}, precision {total.precision:.1%}, stray {total.stray}"
        click.echo(f"{name}: {len(episodes)} episodes, {total.exact} of {total.sites} sites exact, {figures}")


def _play(episode: Episode, clones: Path, show: bool) -> Tally:
    try:
        versions = read_versions(episode, clones)
    except LookupError as error:
        raise click.ClickException(str(error)) from None
    with tempfile.TemporaryDirectory() as folder:
        set_up(episode, versions, root := Path(folder))
        learn_and_heal(root)
        tally, sites = score_tree(episode, versions, root)
    counts = f"exact {tally.exact:>3}/{tally.sites:<3} different {tally.different:>2}  stray {tally.stray:>2}"
    click.echo(f"  {episode.name:<36}{episode.kind:<17}{counts}")
    for site in (each for each in sites if show and each.verdict != "exact"):
        click.echo(_shown(site))
    return tally


def _shown(site: Site) -> str:
    sides = {"before  ": site.before, "authors ": site.theirs, "healbot ": site.ours * (site.verdict == "different")}
    return "".join(textwrap.indent(text, f"    {label}| ") for label, text in sides.items())


if __name__ == "__main__":
    main()
