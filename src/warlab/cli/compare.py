"""`warlab compare`: makes the request, has it played, and writes the report."""

from typing import Any

import click

from warlab.cli import shared
from warlab.cli.output import Output, ReportCommand, output_options
from warlab.plumbing.caller import Terminal
from warlab.runs.planning.request import Request


@click.command(
    "compare",
    cls=ReportCommand,
    short_help="Play variants on the same deals, and show the difference.",
)
@click.argument("variants", metavar="VARIANT...", nargs=-1)
@shared.flags(Request)
@output_options
def command(variants: tuple[str, ...], **options: Any) -> int:
    """Play variants on the same deals, and show how each differs from the first.

    A VARIANT is a name from `warlab list`, a .yaml or .py file, or several of these joined with
    +. Options follow a name: face-down=1, or deck:ranks=8:suits=2. A .yaml file can also be a
    whole experiment, whose options these flags override.

    \b
    Examples:
      warlab compare immediate-loss last-card-up
      warlab compare classic jokers+face-down=1 --within 20m
      warlab compare face-down=0..5 --sort
      warlab compare classic pickup=high-first/shuffled --measure wins
      warlab compare classic --hand "A A 2 3" --hand "K K Q Q 4 5"
      warlab compare bataille+deck:ranks=3 --all-deals
    """
    from warlab.comparison import make_request, usable_view_options
    from warlab.runs.execution import execute

    output = Output(options)
    request = make_request(variants, output.options, output.files)
    finished = execute(request, Terminal(shared.warn))
    if finished.run.played:
        output.options = usable_view_options(finished.run, output.options, shared.warn)
        output.show(finished.run)
    else:
        shared.say("Stopped before any game was finished by every variant.", error=True)
    if finished.error:
        raise finished.error
    return 0 if finished.run.complete else shared.INTERRUPTED
