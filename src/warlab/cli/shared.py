"""The options that several commands have in common, and how all of them print.

While a command runs, `sys.stdout` points at stderr, so that a rule's `print` cannot spoil a CSV or
JSON result. A command therefore writes with `say` or to `real_stdout`, and never with a bare
`print`.
"""

import contextlib
import sys
from collections.abc import Callable
from typing import Any, TextIO

import attrs
import click

from warlab.plumbing.options import F, declared_by
from warlab.plumbing.words import normal, printable
from warlab.runs.planning.request import Request

INTERRUPTED = 130
"""The exit code after Ctrl-C."""


def flags(holder: type, *names: str) -> Callable[[F], F]:
    """Return a decorator that gives a command the named options of a class, or all of them."""

    def decorate(command: F) -> F:
        options = declared_by(holder)
        for name in reversed(names or options):
            settings = dict(options[name])
            flag = settings.pop("flag", f"--{normal(name)}")
            if settings.get("is_flag") and not attrs.fields_dict(holder)[name].metadata["never"]:
                # So that a command can switch off what an experiment file switches on.
                flag += f"/--no-{normal(name)}"
            command = click.option(flag, name, **settings)(command)
        return command

    return decorate


plugin_option = flags(Request, "plugins")
seed_option = flags(Request, "seed")
max_rounds_option = flags(Request, "max_rounds")
plot_option = click.option("--plot", metavar="FILE", help="Draw a picture: .png, .svg or .pdf.")


def format_option(*formats: str) -> Callable[[F], F]:
    """Return a decorator that adds --format. The help names the first format as the default."""
    return click.option(
        "--format",
        type=click.Choice(formats, case_sensitive=False),
        help=f"[default: {formats[0]}]",
    )


def printing_to_stderr(command: Callable[..., Any]) -> Callable[..., Any]:
    """Wrap a command so that what a rule prints goes to stderr, and not into the results."""

    def redirected(**options: Any) -> Any:
        with contextlib.redirect_stdout(sys.stderr):
            return command(**options)

    return redirected


def real_stdout() -> TextIO:
    """Return the real stdout, which `printing_to_stderr` hides while a command runs."""
    stream: TextIO = click.get_current_context().obj
    return stream


def say(text: str = "", error: bool = False) -> None:
    """Print lines that may hold a user's text, which must not be able to steer the terminal."""
    print("\n".join(map(printable, text.split("\n"))), file=sys.stderr if error else real_stdout())


def warn(text: str) -> None:
    say(f"Warning: {text}", error=True)
