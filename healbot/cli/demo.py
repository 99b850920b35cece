"""`healbot demo`."""

import sys
import textwrap
from datetime import UTC, datetime
from pathlib import Path

import click

from healbot.cli.output import show


@click.command("demo")
def command() -> None:
    """Watch the Action heal a sample pull request.

    It runs the Action's real code against a stand-in for GitHub on this machine. It needs git, but no token and no
    network, and it leaves nothing behind.

    \b
    Example:
      healbot demo | less
    """
    import tempfile

    from healbot.demo.story import Chapter, tell

    with tempfile.TemporaryDirectory(prefix="healbot-demo-") as folder:
        for part in tell(Path(folder).resolve(), datetime.now(UTC).date()):
            if isinstance(part, Chapter):
                show(f"{click.style(part.title, bold=True)}\n{'=' * len(part.title)}\n{part.text}\n\n")
            else:
                show(click.style(part.caption, fg="cyan"))
                _show_indented(part.content.strip("\n"), part.kind)
    show("Next, in a repository of your own: healbot init")


def _show_indented(content: str, kind: str) -> None:
    if kind == "text" or not sys.stdout.isatty():
        show(f"\n{textwrap.indent(content, '    ')}\n\n")
        return
    from rich.console import Console
    from rich.markdown import Markdown
    from rich.padding import Padding
    from rich.syntax import Syntax

    view = Markdown(content, "ansi_dark") if kind == "markdown" else Syntax(content, kind, theme="ansi_dark")
    Console().print(Padding(view, (1, 4)))
