"""The command line. Each command has a module, which imports what it needs only when it runs."""

import gc
import os
import sys
from collections.abc import Sequence
from typing import NoReturn

import click

from warlab.cli import check, compare, list_all, new, play, report, reproduce, show
from warlab.cli.shared import INTERRUPTED, printing_to_stderr, say
from warlab.errors import InputError, WarlabError
from warlab.version import VERSION


@click.group(context_settings={"help_option_names": ["-h", "--help"], "max_content_width": 100})
@click.version_option(VERSION, prog_name="warlab")
def warlab() -> None:
    """Find out what a rule does to the card game War.

    \b
    Start with:
      warlab compare immediate-loss last-card-up
      warlab list
    """


for _module in (compare, play, list_all, show, new, check, report, reproduce):
    assert _module.command.callback is not None
    _module.command.callback = printing_to_stderr(_module.command.callback)
    warlab.add_command(_module.command)


def main(arguments: Sequence[str] | None = None) -> int:
    """Run a command, and return its exit code."""
    words = list(sys.argv[1:] if arguments is None else arguments)
    try:
        with warlab.make_context("warlab", words, obj=sys.stdout) as context:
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


def run() -> NoReturn:
    # No linear algebra is done here, and starting its threads takes longer than a small run.
    os.environ.setdefault("OPENBLAS_NUM_THREADS", "1")
    # Importing Numba makes many objects and no garbage. Not searching them saves a quarter second.
    gc.set_threshold(200_000)
    for stream in (sys.stdout, sys.stderr):
        if hasattr(stream, "reconfigure"):
            stream.reconfigure(errors="backslashreplace")
    code = main()
    try:
        sys.stdout.flush()
    except OSError:
        os.dup2(os.open(os.devnull, os.O_WRONLY), sys.stdout.fileno())
    if code == INTERRUPTED:
        # A normal exit would wait for the compiler, or for a rule that is in mid-thought.
        os._exit(code)
    gc.freeze()
    sys.exit(code)
