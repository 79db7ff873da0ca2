"""`warlab report`: writes the report of a saved run, with no game played."""

from typing import Any

import click

from warlab.analysis.view_options import View
from warlab.cli.output import Output, ReportCommand, check_outputs, output_options
from warlab.cli.shared import warn
from warlab.plumbing.options import given_to, overridden


@click.command(
    "report", cls=ReportCommand, short_help="Show a saved run again, in any view or format."
)
@click.argument("file")
@output_options
def command(file: str, **options: Any) -> None:
    """Show a run that `warlab compare --save FILE` stored. Nothing is played, and no code loads.

    \b
    Examples:
      warlab report run.json --histogram --within 20m
      warlab report run.json --output report.html
    """
    from warlab.analysis.pace import pace_warnings
    from warlab.comparison import make_view
    from warlab.runs.storage import saved

    output = Output(options)
    check_outputs(output.files, inputs=[file])
    run = saved.load(file)
    for text in pace_warnings(run, make_view(overridden(run.view, given_to(View, output.options)))):
        warn(text)
    output.show(run)
