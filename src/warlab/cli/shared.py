"""Options and output that several commands have in common."""

import contextlib
import sys
from collections.abc import Callable
from typing import Any, TextIO, TypeVar

import click

from warlab.limits import DEFAULT_MAX_ROUNDS
from warlab.plumbing.words import printable

F = TypeVar("F", bound=Callable[..., Any])

INTERRUPTED = 130

plugin_option = click.option(
    "--plugin",
    "plugins",
    metavar="PATH",
    multiple=True,
    help="Load the rules in a .py file, or in a folder of them. May be repeated.",
)
seed_option = click.option("--seed", metavar="N", help="Repeat a run.  [default: chosen and shown]")
max_rounds_option = click.option(
    "--max-rounds",
    metavar="N",
    help=f"Stop a game here, and count it as a cutoff.  [default: {DEFAULT_MAX_ROUNDS:,}]",
)
jobs_option = click.option("--jobs", metavar="N", help="Cores to use.  [default: all]")
plot_option = click.option("--plot", metavar="FILE", help="Draw a picture: .png, .svg or .pdf.")


def format_option(*formats: str, default: str | None = None) -> Callable[[F], F]:
    return click.option(
        "--format",
        type=click.Choice(formats, case_sensitive=False),
        default=default,
        help=f"[default: {formats[0]}]",
    )


def printing_to_stderr(command: Callable[..., Any]) -> Callable[..., Any]:
    def redirected(**options: Any) -> Any:
        with contextlib.redirect_stdout(sys.stderr):
            return command(**options)

    return redirected


def results() -> TextIO:
    """The real stdout. While a command runs, whatever a rule prints goes to stderr."""
    stream: TextIO = click.get_current_context().obj
    return stream


def say(text: str = "", error: bool = False) -> None:
    """Print lines that may hold a user's text, which must not be able to steer the terminal."""
    print("\n".join(map(printable, text.split("\n"))), file=sys.stderr if error else results())


def warn(text: str) -> None:
    say(f"Warning: {text}", error=True)
