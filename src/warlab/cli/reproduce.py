"""`warlab reproduce`: plays the variants that have published figures, and prints both sets."""

from typing import Any

import click

from warlab.cli import shared
from warlab.cli.output import check_outputs, output_option, write_report
from warlab.render.formats import choosing
from warlab.runs.planning.request import Request


@click.command("reproduce", short_help="Set published figures beside ours.")
@click.argument("variants", metavar="[FILE]...", nargs=-1)
@click.option("--full", is_flag=True, help="Add the long runs through every deal.")
@click.option("--games", metavar="N", help="Games to sample.  [default: 500,000]")
@click.option("--seed", metavar="N", help="[default: 1]")
@shared.flags(Request, "jobs", "plugins")
@shared.format_option("text", *choosing.FORMATS)
@output_option
def command(
    variants: tuple[str, ...],
    full: bool,
    plugins: tuple[str, ...],
    format: str | None,
    output: str | None,
    **options: Any,
) -> int:
    """Run every variant that has a `published:` block, or those in the FILEs given.

    Exits with 1 if a figure does not agree.
    """
    from warlab.analysis import published
    from warlab.catalogue.resolve import Resolver
    from warlab.plumbing.caller import Terminal
    from warlab.render.reproduction import Reproduction

    format = choosing.choose_format("table" if format == "text" else format, output)
    resolver, given = Resolver(plugins), {k: v for k, v in options.items() if v is not None}
    requests = published.requests(resolver, variants, given, shared.warn)
    check_outputs([output], inputs=resolver.files_read())
    figures = [f for each in requests for f in published.reproduce(each, full, Terminal())]
    write_report(Reproduction(figures), format, output)
    return int(any(figure.agrees is False for figure in figures))
