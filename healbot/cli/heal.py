"""`healbot heal`."""

import gc
import sys
from datetime import UTC, datetime
from pathlib import Path

import click
import msgspec

from healbot.cli.environment import environment
from healbot.cli.options import Project, format_option, setting_options
from healbot.cli.output import progress, show, warn
from healbot.errors import HealbotError
from healbot.settings import CREDENTIALS, Settings


@click.command("heal", short_help="Fix the violations in the working tree.")
@click.argument("paths", nargs=-1, metavar="[PATH]...", type=click.Path(path_type=Path, readable=False))
@format_option("text", "json")
@click.option("--rule", "rule_ids", multiple=True, metavar="ID", help="Heal only this rule. Repeatable.")
@click.option("--apply-suggestions", is_flag=True, help="Also apply the suggestions that pass the gates.")
@click.option("--show-prompts", is_flag=True, help="Print what the model would be sent. It implies --dry-run.")
@setting_options(
    "dry-run",
    "contracts",
    "linters",
    "report",
    "test-command",
    "verify-command",
    "format-command",
    "test-timeout",
    "max-iterations",
    "discovery-timeout",
    "propose-command",
    "propose-timeout",
    "model",
    "model-url",
    "model-max-calls",
    "model-max-tokens",
    "matching",
    "required",
    "fix",
    "disabled-patterns",
    "patterns-file",
    "shared-patterns",
    "monitor-dir",
    "persist-resolved",
    "state-branch",
)
def command(
    project: Project,
    paths: tuple[Path, ...],
    output_format: str,
    rule_ids: tuple[str, ...],
    apply_suggestions: bool,
    show_prompts: bool,
) -> None:
    """Fix the violations in the working tree, or only in these files and folders.

    It updates the patterns and monitor files too, and makes no commit.

    \b
    Examples:
      healbot heal --dry-run
      healbot heal src/cart --rule ruff/UP006
      npm test 2>&1 | healbot heal --report - --test-command 'npx jest -t {rule}'
    """
    gc.set_threshold(50_000)  # a heal keeps most of the objects that it makes
    from healbot.commands.heal import heal_working_tree, work_remains
    from healbot.render.heal.json import heal_json
    from healbot.render.heal.text import DRY_RUN, heal_text, prompts_text

    settings, stdin = _settings(project, show_prompts), sys.stdin.buffer if sys.stdin else None
    with progress("Healing") as update:
        run = heal_working_tree(
            project.root,
            settings,
            datetime.now(UTC),
            stdin,
            apply_suggestions,
            update,
            [project.cwd / path for path in paths],
            rule_ids,
            environment().get(CREDENTIALS["model-key"], "").strip(),
        )
    for warning in run.warnings:
        warn(warning)
    if show_prompts:
        show(prompts_text(run), err=output_format == "json")
    show(heal_text(run, DRY_RUN if settings.dry_run else ""), err=output_format == "json")
    if output_format == "json":
        show(heal_json(run))
    gc.freeze()  # spares the collection at exit
    raise click.exceptions.Exit(int(work_remains(run)))


def _settings(project: Project, show_prompts: bool) -> Settings:
    """A half of the model's settings is an error when it was typed, and only a warning when it comes from elsewhere."""
    settings, typed = project.settings, click.get_current_context().params
    if show_prompts:
        # Nothing is sent, so the prompts can be read before there is an endpoint to send them to.
        return msgspec.structs.replace(settings, dry_run=True, model=settings.model or "(none)", model_url="(none)")
    if typed["model"] and not settings.model_url:
        raise HealbotError("--model needs the address of its endpoint, which has no default. Give --model-url.")
    if typed["model_url"] and not settings.model:
        raise HealbotError("--model-url needs the name of a model. Give --model.")
    return settings
