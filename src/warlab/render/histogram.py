"""The distributions of game length, drawn with characters on one scale."""

import itertools
from collections.abc import Iterator, Sequence
from fractions import Fraction

from warlab.analysis.figures import Analysis
from warlab.plumbing.words import printable
from warlab.render import columns, numbers
from warlab.runs import stats

_BINS = 16
_SIDE_BY_SIDE = 3
_EIGHTHS = " ▏▎▍▌▋▊▉"


def bin_width(histograms: Sequence[stats.Histogram], bins: int) -> tuple[int, int]:
    """A round width for about this many bins, and how many cover 99% of every variant's games."""
    reach = max((stats.quantile(h, Fraction(99, 100)) or 1 for h in histograms), default=1)
    widths = (step * 10**power for power in itertools.count() for step in (1, 2, 5))
    width = next(width for width in widths if width * bins * 1.3 >= reach)
    return width, -(-reach // width)


def binned(histogram: stats.Histogram, width: int, bins: int) -> list[float]:
    """The share of games of 1 to `width` rounds, and so on. One more bin takes all the rest."""
    counts, total = [0] * (bins + 1), sum(histogram.values())
    for rounds, times in histogram.items():
        counts[min((rounds - 1) // width, bins)] += times
    return [count / total for count in counts]


def histogram(analysis: Analysis, line_width: int, blocks: bool) -> Iterator[str]:
    results = [result for result in columns.in_order(analysis) if result.finished]
    if not results:
        return
    lengths = [analysis.record(result).tally.histogram("rounds") for result in results]
    width, bins = bin_width(lengths, _BINS)
    shares = [binned(each, width, bins) for each in lengths]
    labels = [f"{n * width + 1:,}" for n in range(bins)]
    if width > 1:
        labels = [f"{start}-{(n + 1) * width:,}" for n, start in enumerate(labels)]
    if any(each[-1] for each in shares):
        labels.append(f"over {bins * width:,}")
    margin = max(map(len, ["rounds", *labels]))
    names = [printable(result.name) for result in results]
    across = min(_SIDE_BY_SIDE, len(results))
    while across > 1 and max(map(len, names)) > (line_width - margin) // across - 2:
        across -= 1
    room, tallest = (line_width - margin) // across - 2, max(map(max, shares))

    def cell(share: float) -> str:
        eighths = round(8 * (room - 8) * share / tallest)
        bar = "█" * (eighths // 8) + _EIGHTHS[eighths % 8] if blocks else "#" * round(eighths / 8)
        return f"{numbers.percent(share) if share >= 0.0015 or not share else '<0.2%':>6} {bar}"

    for start in range(0, len(results), across):
        rows = [["rounds", *names[start : start + across]]]
        for at, label in enumerate(labels):
            rows.append([label, *(cell(each[at]) for each in shares[start : start + across])])
        yield "\n".join(
            "  ".join([label.rjust(margin), *(text.ljust(room) for text in cells)]).rstrip()
            for label, *cells in rows
        )
