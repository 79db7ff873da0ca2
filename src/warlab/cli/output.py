"""The options that shape a report, which `compare` and `report` share."""

from typing import TYPE_CHECKING, Any

import attrs
import click

from warlab.cli.shared import F, format_option, plot_option, results, warn
from warlab.plumbing import files
from warlab.render import formats

if TYPE_CHECKING:
    from warlab.analysis.options import View
    from warlab.runs.record import Run

_OPTIONS = (
    click.option(
        "--columns",
        metavar="NAMES",
        help="Pick columns, or add to the usual ones with a leading +: mean, sd, median, min, "
        "max, tail (p90, p99, p99.9), minutes, wars, battles, cards-laid, replays, first-out, "
        "wins, draws, cycles, cutoffs, diff, winner-changed, games, engine, all.",
    ),
    click.option(
        "--sort",
        metavar="[COLUMN]",
        is_flag=False,
        flag_value="mean",
        help="Order the rows by mean length, or by a column. --sort=-wins reverses the order.",
    ),
    click.option(
        "--within",
        metavar="LIMIT",
        multiple=True,
        help="Show the tail, and the share of games over by a time (20m) or a round (500).",
    ),
    click.option("--seconds-per-round", metavar="S", help="The pace of play.  [default: 1..2]"),
    click.option(
        "--by",
        metavar="RANK",
        multiple=True,
        help="Split the games by how many of a rank seat 1 was dealt, as in --by aces.",
    ),
    click.option("--histogram", is_flag=True, help="Draw the lengths in the terminal."),
    click.option(
        "--examples",
        is_flag=True,
        help="Give the commands that show each variant's shortest and longest game.",
    ),
    plot_option,
    format_option(*formats.FORMATS),
    click.option("--output", metavar="FILE", help="Write here, in the format of the extension."),
)


def output_options(command: F) -> F:
    for option in reversed(_OPTIONS):
        command = option(command)
    return command


@attrs.frozen
class Output:
    view: "View"
    format: str
    path: str | None
    plot: str | None

    @classmethod
    def take_from(cls, options: dict[str, Any]) -> "Output":
        """Remove and check this module's options."""
        from warlab.analysis.options import View
        from warlab.comparison import changed_view

        names = ("columns", "sort", "within", "seconds_per_round", "by", "histogram", "examples")
        view = changed_view(View(), **{name: options.pop(name) for name in names})
        path, plot = options.pop("output"), options.pop("plot")
        if plot is not None:
            formats.picture_format(plot)
        format = formats.choose_format(options.pop("format"), path)
        if view.histogram and format not in ("table", "markdown"):
            warn(f"--histogram is drawn in a table or in Markdown, not in {format}.")
        if view.examples and format == "csv":
            warn("--examples has no place in a CSV. --format json has them.")
        return cls(view, format, path, plot)

    def show(self, run: "Run") -> None:
        from warlab.comparison import Comparison
        from warlab.errors import WarlabError

        result, stdout = Comparison(run, self.view), results()
        if self.path is not None:
            try:
                files.write(self.path, result.render(self.format) + "\n")
            except WarlabError:
                print(result, file=stdout)
                raise
        elif self.format == "table" or not hasattr(stdout, "buffer"):
            print(result.render(self.format, encoding=stdout.encoding or "utf-8"), file=stdout)
        else:
            # A page or a data file is UTF-8, whatever the terminal is.
            stdout.buffer.write(f"{result.render(self.format)}\n".encode())
        stdout.flush()
        if self.plot is not None:
            result.plot(self.plot)
