"""`healbot check`."""

import gc
import importlib
from pathlib import Path

import click

from healbot.cli.options import Project, format_option, setting_options
from healbot.cli.output import progress, show, warn
from healbot.repo.tree import begin_listing


@click.command("check", short_help="List the violations. It writes nothing.")
@click.argument("paths", nargs=-1, metavar="[PATH]...", type=click.Path(path_type=Path, readable=False))
@format_option("text", "json", "sarif", "junit")
@click.option("--rule", "rule_ids", multiple=True, metavar="ID", help="Check only this rule. Repeatable.")
@setting_options("contracts", "linters", "matching", "required", "discovery-timeout", "test-timeout")
def command(project: Project, paths: tuple[Path, ...], output_format: str, rule_ids: tuple[str, ...]) -> None:
    """List the violations in the working tree, or only in these files and folders. It writes nothing.

    \b
    Examples:
      healbot check
      healbot check --linters ruff --rule ruff/B904
      healbot check src/routes --format sarif > healbot.sarif
    """
    # A scan makes many objects and no cycles, and git lists the files while the scanner is imported.
    gc.set_threshold(200_000)
    listing = begin_listing(project.root)
    from healbot.commands.check import check_tree

    with progress("Scanning") as update:
        report = check_tree(listing(), project.settings, [project.cwd / path for path in paths], update, rule_ids)
    # Each format has its own module, so that a run imports only the one that it prints.
    renderer = importlib.import_module(f"healbot.render.check.{output_format}")
    for warning in (*report.warnings, *(renderer.left_out(report) if output_format == "sarif" else ())):
        warn(warning)
    show(renderer.render(report))
    gc.freeze()  # spares the collection at exit
    raise click.exceptions.Exit(int(bool(report.violations or report.build_errors)))
