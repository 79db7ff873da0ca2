from typing import Any

import click

from warlab.cli.output import Output, ReportCommand, output_options
from warlab.plumbing import files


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
    from warlab.runs.storage import saved

    output = Output(options)
    files.check_outputs(output.files, inputs=[file])
    saved.refuse_to_lose(output.files)
    output.show(saved.load(file))
