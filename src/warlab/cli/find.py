"""`warlab find`: runs a search, and prints or saves what it found."""

from typing import Any

import click

from warlab.cli import shared
from warlab.cli.output import output_option, write_report
from warlab.plumbing.caller import Terminal
from warlab.plumbing.options import given_to
from warlab.render.formats import choosing
from warlab.search.search_options import SearchOptions


@click.command("find", short_help="Search for the simplest rules that meet a goal.")
@shared.flags(SearchOptions)
@shared.format_option(*choosing.FORMATS)
@output_option
def command(format: str | None, output: str | None, **options: Any) -> int:
    """Search every rule, plugins included, for the simplest changes that meet a goal.

    If nothing meets it, the nearest are shown, and the exit code is 1.

    \b
    Examples:
      warlab find --within 15m --share 95% --seconds-per-round 4
      warlab find --within 15m --wins 60% --from last-card-up
      warlab find --mean 50..100 --exclude round-limit
    """
    from concurrent.futures import CancelledError

    from warlab.render.findings import Findings
    from warlab.search.searching import search

    format = choosing.choose_format(format, output)
    asked = SearchOptions(**given_to(SearchOptions, options))
    try:
        findings = Findings(search(asked, Terminal(shared.warn), output=output))
    except CancelledError:
        raise KeyboardInterrupt from None
    write_report(findings, format, output)
    return 0 if findings.met else 1
