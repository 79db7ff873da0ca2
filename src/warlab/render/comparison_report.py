"""The report of `compare` and `report`: the order of its parts, in every format and as a picture.

The public `Comparison` extends this class. The HTML page has a layout of its own, in
`comparison_page.py`.
"""

from collections.abc import Iterable
from typing import TYPE_CHECKING, Any, overload

from warlab.analysis.figures import Analysis
from warlab.plumbing import files
from warlab.render import exports, grids
from warlab.render.formats import choosing
from warlab.render.formats.blocks import Block, Chart, Title, paragraphs
from warlab.render.formats.report import Report
from warlab.render.formats.text import fitted_grids
from warlab.render.histogram import histogram
from warlab.render.prose import comeback_words, effect_words, group_words, sentences
from warlab.render.prose.answer import in_time
from warlab.render.prose.caveats import caveats
from warlab.render.prose.topic import needs_labels

if TYPE_CHECKING:
    from matplotlib.figure import Figure


_LONGEST_ROW_LABEL = 24


class ComparisonReport(Report):
    """Puts together the tables, notes, sentences and pictures of an analysis."""

    def __init__(self, analysis: Analysis) -> None:
        self._analysis = analysis

    def to_dict(self) -> dict[str, Any]:
        """What `--format json` prints."""
        return exports.as_dict(self._analysis)

    def to_records(self) -> list[dict[str, Any]]:
        """Flat rows for `pandas.DataFrame`: the ones that `--format csv` prints."""
        return exports.as_records(self._analysis)

    def _blocks(self) -> Iterable[Block]:
        analysis = self._analysis
        if analysis.view.title:
            yield Title(analysis.view.title)
        yield paragraphs(sentences.heading(analysis), *sentences.shared_rules(analysis))
        yield from self._tables()
        if analysis.view.histogram:
            yield from map(Chart, histogram(analysis, True), histogram(analysis, blocks=False))
        yield paragraphs(*caveats(analysis))
        yield paragraphs(
            *([] if sentences.is_unfair_sample(analysis) else self._conclusions()),
            *sentences.examples(analysis),
            *sentences.periods(analysis),
        )
        if not sentences.is_unfair_sample(analysis):
            yield paragraphs(comeback_words.in_words(analysis))

    def _tables(self) -> Iterable[Block]:
        """The tables, under a lone variant's name if that is too long to stand in each row."""
        analysis, tables = self._analysis, grids.full_grids(self._analysis)
        label = analysis.results[0].label
        is_lone_and_long = not needs_labels(analysis) and len(label) > _LONGEST_ROW_LABEL
        if is_lone_and_long and len(list(fitted_grids(tables[0]))) > 1:
            return [
                paragraphs(f"Rules: {label}."),
                *(grids.unlabelled(analysis, t) for t in tables),
            ]
        return tables

    def _conclusions(self) -> Iterable[str]:
        analysis = self._analysis
        for split in filter(analysis.split_measure, analysis.view.by):
            yield group_words.in_words(analysis, split)
        yield effect_words.in_words(analysis)
        yield from (in_time(analysis, deadline) for deadline in analysis.view.within)
        yield sentences.conclusion(analysis)

    def _page(self) -> str:
        from warlab.render.comparison_page import as_html

        return as_html(self._analysis)

    @overload
    def plot(self, path: None = None) -> "Figure": ...

    @overload
    def plot(self, path: files.PathLike) -> None: ...

    def plot(self, path: files.PathLike | None = None) -> "Figure | None":
        """Draw to a PNG, SVG or PDF file or, with no path, return the Matplotlib figure.

        It needs the plot extra.
        """
        choosing.check_plot(path)
        from warlab.render.plots import canvas, pictures

        return canvas.save_or_return(pictures.comparison_figure(self._analysis), path)
