"""`healbot monitor`."""

from datetime import UTC, datetime
from pathlib import Path

import click

from healbot.cli.options import Project, format_option, setting_options
from healbot.cli.output import show, warn


@click.command("monitor")
@format_option("text", "json")
@click.option(
    "--html", type=click.Path(dir_okay=False, path_type=Path), help="Also write the dashboard, as one page, to FILE."
)
@setting_options("contracts", "monitor-dir", "patterns-file", "state-branch")
def command(project: Project, output_format: str, html: Path | None) -> None:
    """Show the open issues, and whether healing helps.

    It reads the working tree's state and the state branch as it was last fetched.

    \b
    Example:
      git fetch && healbot monitor --html dashboard.html
    """
    from healbot.commands.monitor import checkout_overview, checkout_repository, monitor_answer
    from healbot.monitor.documents import dump_document
    from healbot.render.dashboard.page import dashboard_html
    from healbot.render.dashboard.text import dashboard_text
    from healbot.state.local import load_state

    now = datetime.now(UTC)
    state = load_state(project.root, project.settings, now)
    overview, warnings = checkout_overview(project.root, project.settings, state, now)
    for warning in warnings:
        warn(warning)
    if html:
        html.parent.mkdir(parents=True, exist_ok=True)
        html.write_bytes(dashboard_html(overview, warnings, checkout_repository(project.root, state)))
        show(f"Wrote the dashboard to {html}", err=True)
    if output_format == "json":
        show(dump_document(monitor_answer(state, now)).decode())
    else:
        show(dashboard_text(overview))
