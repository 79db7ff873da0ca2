"""Writing a command's report to stdout or a file, and the options that say how."""

import itertools
from collections.abc import Iterable, Sequence
from typing import TYPE_CHECKING, Any

import click

from warlab.analysis.view_options import LEADING, View
from warlab.cli.shared import flags, format_option, plot_option, real_stdout, warn
from warlab.errors import WarlabError
from warlab.plumbing import files
from warlab.plumbing.options import F
from warlab.render.formats import choosing

if TYPE_CHECKING:
    from warlab.render.formats.report import Report
    from warlab.runs.record import Run


class ReportCommand(click.Command):
    """A command whose --sort may stand alone, or take a value that starts with a dash.

    Click allows one or the other. So --sort always takes a value, and a bare one is given it here.
    """

    def parse_args(self, ctx: click.Context, args: list[str]) -> list[str]:
        for at, (word, following) in enumerate(itertools.pairwise([*args, "--"])):
            if word == "--":
                break
            if word == "--sort" and (following.startswith("--") or following == "-h"):
                args[at] = f"--sort={LEADING}"
        return super().parse_args(ctx, args)


output_option = click.option(
    "--output", metavar="FILE", help="Write here, in the extension's format."
)


def output_options(command: F) -> F:
    """Give a command the options of `View`, with --plot, --format and --output."""
    return flags(View)(plot_option(format_option(*choosing.FORMATS)(output_option(command))))


def check_outputs(outputs: Sequence[str | None], inputs: Iterable[files.PathLike]) -> None:
    """Refuse an output path that cannot be written, is an input, or holds an unfinished run."""
    files.check_outputs(outputs, inputs)
    if any(outputs):
        # A command that only prints does not wait for this import.
        from warlab.runs.storage import saved

        saved.refuse_to_lose(outputs)


def write_report(report: "Report", format: str, path: str | None) -> None:
    """Write a report to the file, or to stdout. If the file fails, print the table and raise."""
    if path is None and format == "table":
        stdout = real_stdout()
        print(report.render(encoding=stdout.encoding or "utf-8"), file=stdout, flush=True)
        return
    try:
        write_document(report.render(format), path)
    except WarlabError:
        write_report(report, "table", None)
        raise


def write_document(text: str, path: str | None) -> None:
    """Write a page or data to the file, or to stdout, in UTF-8 whatever the terminal uses."""
    stdout = real_stdout()
    if path is not None:
        files.write(path, f"{text}\n")
    elif hasattr(stdout, "buffer"):
        stdout.buffer.write(f"{text}\n".encode())
    else:
        print(text, file=stdout)
    stdout.flush()


class Output:
    """A command's view and output options, checked before any game is played."""

    def __init__(self, options: dict[str, Any]) -> None:
        from warlab.comparison import make_view

        # Click gives this for a flag that was not typed, which must not override an experiment.
        self.options = {name: value for name, value in options.items() if value != ()}
        self.view = make_view(options)
        self.files = self.path, self.plot = options["output"], options["plot"]
        if self.plot is not None:
            choosing.picture_format(self.plot)
        self.format = choosing.choose_format(options["format"], self.path)
        if self.view.histogram and self.format not in ("table", "markdown"):
            warn(f"--histogram is drawn in a table or in Markdown, not in {self.format}.")
        if self.view.examples and self.format == "csv":
            warn("--examples has no place in a CSV. --format json has them.")

    def show(self, run: "Run") -> None:
        """Write the run's report, and then its plot if one was asked for."""
        from warlab.comparison import Comparison

        result = Comparison(run, self.options)
        write_report(result, self.format, self.path)
        if self.plot is not None:
            result.plot(self.plot)
