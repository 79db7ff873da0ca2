from typing import Any

import click

from warlab.cli import shared
from warlab.cli.output import Output, output_options
from warlab.plumbing.options import given_to
from warlab.runs.request import Request


@click.command("compare", short_help="Play variants on the same deals, and show the difference.")
@click.argument("variants", metavar="VARIANT...", nargs=-1)
@shared.flags(Request)
@output_options
def command(variants: tuple[str, ...], **options: Any) -> int:
    """Play variants on the same deals, and show how each differs from the first.

    A VARIANT is a name from `warlab list`, a .yaml or .py file, or several of these joined with
    +. Options follow a name: face-down=1, or deck:ranks=8:suits=2.

    \b
    Examples:
      warlab compare immediate-loss last-card-up
      warlab compare classic jokers+face-down=1 --within 20m
      warlab compare face-down=0..5 --sort
      warlab compare bataille+deck:ranks=3 --all-deals
    """
    from warlab.runs.execution import execute

    output = Output(options)
    request = Request(
        variants=variants,
        by=output.view.by,
        other_outputs=output.files,
        **given_to(Request, options),
    )
    finished = execute(request, shared.warn)
    if finished.run.played:
        output.show(finished.run)
    else:
        shared.say("Stopped before any game was finished by every variant.", error=True)
    if finished.error:
        raise finished.error
    return 0 if finished.run.complete else shared.INTERRUPTED
