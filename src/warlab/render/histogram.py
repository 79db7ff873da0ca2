"""`--histogram`: a bar chart of each variant's games by the leading measure, drawn in text."""

from collections.abc import Iterator, Sequence
from fractions import Fraction

import attrs

from warlab.analysis.figures import Analysis
from warlab.analysis.groups import step_sizes
from warlab.game.measures import LENGTH, Measure
from warlab.plumbing.words import WIDTH, printable
from warlab.render import columns
from warlab.render.prose import numbers
from warlab.runs import stats

_BINS = 16
_SIDE_BY_SIDE = 3
_EIGHTHS = " ▏▎▍▌▋▊▉"


@attrs.frozen
class Bins:
    """Equal ranges of whole numbers, to count values in."""

    start: int
    width: int
    count: int

    @classmethod
    def covering(cls, histograms: Sequence[stats.Histogram], about: int) -> "Bins":
        """Choose `about` so many bins, of a round width, to cover 99% of each variant's games."""
        start = min([1, *(value for histogram in histograms for value in histogram)])
        tops = (stats.quantile(histogram, Fraction(99, 100)) or 0 for histogram in histograms)
        reach = max([start, *tops]) - start + 1
        width = next(width for width in step_sizes() if width * about * 1.3 >= reach)
        return cls(start, width, -(-reach // width))

    def shares(self, histogram: stats.Histogram) -> list[float]:
        """The share of the games in each bin, and last that of all the games beyond them."""
        counts, total = [0] * (self.count + 1), sum(histogram.values())
        for value, times in histogram.items():
            counts[min((value - self.start) // self.width, self.count)] += times
        return [count / total for count in counts]

    def label(self, place: int) -> str:
        least = self.start + place * self.width
        if place == self.count:
            return f"over {least - 1:,}"
        dash = " to " if self.start < 0 else "-"
        return f"{least:,}{dash}{least + self.width - 1:,}" if self.width > 1 else f"{least:,}"


def spread_measure(analysis: Analysis) -> Measure:
    """The measure to draw: the leading one or, since a share has no spread, the length."""
    return LENGTH if analysis.measure.is_share else analysis.measure


def histogram(analysis: Analysis, blocks: bool) -> Iterator[list[str]]:
    """Yield the lines of each chart, with a few variants side by side and all on one scale.

    The bars are Unicode blocks, or without `blocks` plain ASCII.
    """
    measure = spread_measure(analysis)
    results = [r for r in columns.in_order(analysis) if analysis.histogram(r, measure)]
    if not results:
        return
    values = [analysis.histogram(result, measure) for result in results]
    bins, corner = Bins.covering(values, _BINS), printable(columns.label(analysis, measure))
    shares = [bins.shares(each) for each in values]
    labels = list(map(bins.label, range(bins.count)))
    if any(each[-1] for each in shares):
        labels.append(bins.label(bins.count))
    margin = max(map(len, [corner, *labels]))
    names = [printable(result.label) for result in results]
    across = min(_SIDE_BY_SIDE, len(results))
    while across > 1 and max(map(len, names)) > (WIDTH - margin) // across - 2:
        across -= 1
    room, tallest = max(12, (WIDTH - margin) // across - 2), max(map(max, shares))

    def cell(share: float) -> str:
        eighths = round(8 * (room - 8) * share / tallest)
        bar = "█" * (eighths // 8) + _EIGHTHS[eighths % 8] if blocks else "#" * round(eighths / 8)
        return f"{numbers.percent(share) if share >= 0.0015 or not share else '<0.2%':>6} {bar}"

    for start in range(0, len(results), across):
        rows = [[corner, *names[start : start + across]]]
        for at, label in enumerate(labels):
            rows.append([label, *(cell(each[at]) for each in shares[start : start + across])])
        yield [
            "  ".join([label.rjust(margin), *(text.ljust(room) for text in cells)]).rstrip()
            for label, *cells in rows
        ]
