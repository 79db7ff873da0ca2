from typing import Any

import click

from warlab.cli import shared
from warlab.cli.output import Output, output_options
from warlab.limits import DEFAULT_GAMES


@click.command("compare", short_help="Play variants on the same deals, and show the difference.")
@click.argument("variants", metavar="VARIANT...", nargs=-1)
@click.option("--games", metavar="N", help=f"Games of each variant.  [default: {DEFAULT_GAMES:,}]")
@shared.seed_option
@click.option(
    "--precision",
    metavar="X",
    help="Play until each mean is known to X rounds (0.5), or per cent (0.1%). --games caps it.",
)
@click.option("--all-deals", is_flag=True, help="Play every distinct deal once, for exact figures.")
@shared.max_rounds_option
@shared.plugin_option
@output_options
@click.option(
    "--save", metavar="FILE", help="Keep the run for `warlab report`, and as a checkpoint."
)
@click.option("--resume", metavar="FILE", help="Go on with a saved run, or extend it with --games.")
@click.option("--games-csv", metavar="FILE", help="Write one row for each game and variant.")
@shared.jobs_option
@click.option(
    "--engine",
    type=click.Choice(["auto", "fast", "reference"]),
    default="auto",
    help="Both engines play the same games.  [default: auto]",
)
@click.option(
    "--cluster", "client", metavar="ADDRESS", help="Play on this Dask scheduler's workers."
)
def command(**options: Any) -> int:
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
    from warlab.runs.request import Request

    output = Output.take_from(options)
    request = Request(**options, by=output.view.by, other_outputs=[output.path, output.plot])
    finished = execute(request, shared.warn)
    if finished.run.played:
        output.show(finished.run)
    else:
        shared.say("Stopped before any game was finished by every variant.", error=True)
    if finished.error:
        raise finished.error
    return 0 if finished.run.complete else shared.INTERRUPTED
