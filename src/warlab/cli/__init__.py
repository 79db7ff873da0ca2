"""The `warlab` program: it finds the commands, runs one, and turns errors into exit codes.

Each module in this folder that has a `command` is a command, and that function's docstring is its
help. It imports the library only when it runs, so that `--help` is quick.

Most flags are not declared here. `shared.flags` makes them from the fields of `Request`, `View` and
`SearchOptions`, which the Python functions take too.
"""

import gc
import glob
import importlib
import os
import pkgutil
import sys
import warnings
from collections.abc import Sequence
from typing import NoReturn

import click

from warlab.cli.shared import INTERRUPTED, printing_to_stderr, say, warn
from warlab.errors import InputError, WarlabError
from warlab.plumbing import signals, stalls
from warlab.version import VERSION


@click.group(context_settings={"help_option_names": ["-h", "--help"], "max_content_width": 100})
@click.version_option(VERSION, prog_name="warlab")
def warlab() -> None:
    """Find out what a rule does to the card game War.

    \b
    Start with:
      warlab compare immediate-loss last-card-up
      warlab find --within 15m
      warlab list
      warlab serve
    """


for _module in pkgutil.iter_modules(__path__, f"{__name__}."):
    if _command := getattr(importlib.import_module(_module.name), "command", None):
        _command.callback = printing_to_stderr(_command.callback)
        warlab.add_command(_command)


def main(arguments: Sequence[str] | None = None) -> int:
    """Run a command, and return its exit code."""
    words = _command_line() if arguments is None else list(arguments)
    try:
        with (
            warnings.catch_warnings(),
            stalls.reported(),
            warlab.make_context("warlab", words, obj=sys.stdout) as context,
        ):
            warnings.showwarning = lambda message, *_where: warn(str(message))
            code = warlab.invoke(context)
        sys.stdout.flush()
    except click.exceptions.Exit as stop:
        return stop.exit_code
    except click.ClickException as error:
        error.show()
        return error.exit_code
    except WarlabError as error:
        say(f"Error: {error}", error=True)
        return 2 if isinstance(error, InputError) else 1
    except KeyboardInterrupt:
        return INTERRUPTED
    except BrokenPipeError:
        # The reader, such as `head`, has all that it wants.
        return 0
    except OSError as error:
        say(f"Error: {error}", error=True)
        return 1
    return int(code or 0)


def _command_line() -> list[str]:
    """The arguments, with ~ and wildcards expanded on Windows, whose shells leave that undone.

    Click's own expansion would change the question: it takes the hand "[1, 2]" for a pattern, so
    that a file named 1 replaces it, and it does not sort the matches, whose first is the baseline.
    """
    if sys.platform != "win32":
        return sys.argv[1:]
    words = []
    for word in map(os.path.expanduser, sys.argv[1:]):
        matches = glob.glob(word) if "*" in word or "?" in word else []  # noqa: PTH207
        words += sorted(matches) or [word]
    return words


def run() -> NoReturn:
    """The console script: set up the process, call `main`, and exit with its code."""
    # No linear algebra is done here, and starting its threads takes longer than a small run.
    os.environ.setdefault("OPENBLAS_NUM_THREADS", "1")
    # Pictures go to files. Jupyter names a backend that may not be installed here.
    os.environ["MPLBACKEND"] = "agg"
    # Importing Numba makes many objects and no garbage. Not searching them saves a quarter second.
    gc.set_threshold(200_000)
    for stream in (sys.stdout, sys.stderr):
        if hasattr(stream, "reconfigure"):
            stream.reconfigure(errors="backslashreplace")
    with signals.terminations_as_ctrl_c() as received:
        try:
            code = main()
        except OSError:
            # Not even the error could be printed: the terminal has gone.
            code = 1
    try:
        sys.stdout.flush()
    except OSError:
        os.dup2(os.open(os.devnull, os.O_WRONLY), sys.stdout.fileno())
    # A normal exit would wait for the compiler, or for a hook that has not returned.
    if received:
        os._exit(128 + received[0])
    if code == INTERRUPTED:
        os._exit(code)
    gc.freeze()
    sys.exit(code)
