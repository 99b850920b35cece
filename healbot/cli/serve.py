"""`healbot serve`."""

from importlib.util import find_spec

import click

from healbot.cli.options import Project, setting_options
from healbot.cli.output import show
from healbot.errors import HealbotError


@click.command("serve")
@click.option("--host", default="127.0.0.1", show_default=True, help="The address to listen on. There is no login.")
@click.option("--port", type=click.IntRange(0, 65535), default=8000, show_default=True, help="0 picks a free port.")
@setting_options("contracts", "monitor-dir", "patterns-file", "state-branch")
def command(project: Project, host: str, port: int) -> None:
    """Serve the monitor's API and dashboard, read-only.

    Each request reads the working tree's state and the state branch as it was last fetched.

    \b
    Example:
      healbot serve --port 8080
    """
    if not (find_spec("fastapi") and find_spec("uvicorn")):
        raise HealbotError(
            "`healbot serve` needs the extra healbot[serve]. In healbot's clone, run: pip install '.[serve]'"
        )
    from datetime import UTC, datetime

    from healbot.serve.app import create_app
    from healbot.serve.server import address_of, listen, run

    with listen(host, port) as listener:
        app = create_app(project.root, project.settings, lambda: datetime.now(UTC))
        show(f"Serving the dashboard at {address_of(listener)} (Ctrl+C stops it)")
        run(app, listener)
