"""Runs every module of this folder that has a `run(contracts)` function."""

import compileall
import importlib
import pkgutil
from pathlib import Path

import click

import benchmarks
import healbot
from benchmarks import measure


def _names() -> list[str]:
    modules = (module.name for module in pkgutil.iter_modules(benchmarks.__path__) if not module.name.startswith("_"))
    return [name for name in modules if hasattr(importlib.import_module(f"benchmarks.{name}"), "run")]


@click.command()
@click.argument(
    "contracts",
    type=click.Path(exists=True, file_okay=False, resolve_path=True, path_type=Path),
    default=Path(__file__).with_name("contracts"),
)
@click.option("--only", multiple=True, type=click.Choice(_names()), help="Run just this benchmark. Repeatable.")
def main(contracts: Path, only: tuple[str, ...]) -> None:
    """Run the benchmarks, and exit 1 if a target is missed. CONTRACTS is a folder to use for benchmarks/contracts.

    \b
    Example:
      python -m benchmarks --only scan
    """
    # An installed package has its bytecode, and a checkout may not.
    compileall.compile_dir(Path(healbot.__file__).parent, quiet=1)
    for name in only or _names():
        click.echo(f"\n{name}")
        importlib.import_module(f"benchmarks.{name}").run(contracts)
    if measure.missed:
        raise click.ClickException(f"Missed: {'; '.join(measure.missed)}")


if __name__ == "__main__":
    main()
