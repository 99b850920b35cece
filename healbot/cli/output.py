"""The terminal. Results go to standard output, and everything else to standard error."""

import contextlib
import sys
from collections.abc import Callable, Iterator

import click


def show(text: str, err: bool = False) -> None:
    from healbot.masking import mask_environment  # here, so that --help stays quick

    if text:
        click.echo(mask_environment(text), nl=not text.endswith("\n"), err=err)


def warn(text: str) -> None:
    show(f"warning: {text}", err=True)


@contextlib.contextmanager
def progress(label: str) -> Iterator[Callable[[int, int], None]]:
    """Yields a function that takes the work done and its total. It draws a bar only on a terminal."""
    if not sys.stderr.isatty():
        yield lambda done, total: None
        return
    from rich.console import Console
    from rich.progress import Progress

    # No refresh thread: healbot forks while the bar is up.
    with Progress(console=Console(stderr=True), transient=True, auto_refresh=False, redirect_stdout=False) as bar:
        task, drawn = bar.add_task(label, total=None), -1

        def update(done: int, total: int) -> None:
            nonlocal drawn
            percent = 100 * done // max(total, 1)
            bar.update(task, completed=done, total=total, refresh=percent != drawn)
            drawn = percent

        yield update
