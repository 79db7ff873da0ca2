from typing import Any

import click

from warlab.cli import shared
from warlab.errors import WarlabError
from warlab.plumbing import files
from warlab.plumbing.options import given_to
from warlab.render.formats import choosing
from warlab.search.search_options import SearchOptions


@click.command("find", short_help="Search for the simplest rules that meet a goal.")
@shared.flags(SearchOptions)
@shared.format_option(*choosing.FORMATS)
@click.option("--output", metavar="FILE", help="Write here, in the extension's format.")
def command(format: str | None, output: str | None, **options: Any) -> int:
    """Search every rule, plugins included, for the simplest changes that meet a goal.

    If nothing meets it, the nearest are shown, and the exit code is 1.

    \b
    Examples:
      warlab find --within 15m --share 95% --seconds-per-round 4
      warlab find --within 15m --wins 60% --from last-card-up
      warlab find --mean 50..100 --exclude round-limit
    """
    from warlab.render.findings import Findings
    from warlab.search.searching import search

    format = choosing.choose_format(format, output)
    asked = SearchOptions(**given_to(SearchOptions, options))
    findings, stdout = Findings(search(asked, shared.warn, output)), shared.results()
    text = f"{findings.render(format)}\n"
    if output is not None:
        try:
            files.write(output, text)
        except WarlabError:
            print(findings, file=stdout)
            raise
    elif format == "table" or not hasattr(stdout, "buffer"):
        stdout.write(text)
    else:
        # A page or a data file is UTF-8, whatever the terminal is.
        stdout.buffer.write(text.encode())
    return 0 if findings.met else 1
