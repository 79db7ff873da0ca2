"""Formatting numbers, shares and times for a report, with no more digits than are meaningful."""

import math
from collections.abc import Sequence
from fractions import Fraction

from warlab.analysis.results import Ratio, Share
from warlab.plumbing.words import counted, duration
from warlab.runs.stats import Interval

NOTHING = "-"
"""What a table shows for a figure that does not exist."""
_LONGEST_FRACTION = len("1274/1815")


def decimals(half: float) -> int:
    """The decimals to show for a margin of error of `half`, so that rounding hardly changes it."""
    return max(1, -math.floor(math.log10(half / 2))) if half > 0 else 1


def whole(number: int | None) -> str:
    return NOTHING if number is None else f"{number:,}"


def plain(number: float | None) -> str:
    """A number with one decimal, or with more if it is small."""
    if number is None:
        return NOTHING
    return f"{number:,.{decimals(abs(number) / 2)}f}"


def estimate(
    value: float | None, interval: Interval | None, exact: bool, sign: str = "", scale: int = 1
) -> str:
    """A value with its margin of error, as in `234.7 ± 1.2`. `sign` is + for a difference."""
    if value is None:
        return NOTHING
    if interval is None:
        return f"{value * scale:{sign},.{3 if exact else 1}f}"
    half = (interval[1] - interval[0]) / 2 * scale
    return f"{value * scale:{sign},.{decimals(half)}f} ± {half:,.{decimals(half)}f}"


def percent(share: float, digits: int = 1) -> str:
    """A share as a percentage, with more digits where it would wrongly round to 0% or 100%."""
    while (
        0 < share < 1 and not round(min(share, 1 - share) * 100 * 10**digits, 6) > 1 and digits < 15
    ):
        digits += 1
    return f"{share * 100:,.{digits}f}%"


def rough_percent(share: float) -> str:
    """A share as a whole percentage, for a sentence in everyday words."""
    return percent(share, 0)


def stated_percent(share: float) -> str:
    """A share that somebody chose, such as a goal, with no added decimals: 95%, or 99.5%."""
    return f"{round(100 * share, 2):g}%"


def percent_of(count: int, games: int) -> str:
    """`count` as a percentage of `games`. All and none have no decimals."""
    return percent(count / games, 0 if count in (0, games) else 1)


def exactly(fraction: Ratio | None) -> str:
    """The exact fraction to put after a decimal, as in ` = 10/3`. Empty if it is whole or long."""
    is_worth_it = fraction and fraction.denominator > 1 and len(str(fraction)) <= _LONGEST_FRACTION
    return f" = {fraction}" if is_worth_it else ""


def counted_share(figure: Share) -> str:
    """A count with its share, as in `466 (4.7%)`."""
    if not figure.count or figure.share is None:
        return "0"
    share = percent(figure.share, 1 if figure.ci95 else 2)
    return f"{figure.count:,} ({share}{exactly(figure.fraction)})"


def share(figure: Share) -> str:
    """A share with its interval, as in `49.9% ± 0.3`, or with its count if it is exact."""
    if figure.share is None:
        return NOTHING
    if figure.ci95 is None:
        return counted_share(figure)
    value, low, high = (100 * number for number in (figure.share, *figure.ci95))
    reach = max(value - low, high - value)
    digits = decimals(reach)
    # A Wilson interval is lopsided near 0% and 100%, where one ± would mislead.
    if min(value - low, high - value) < 0.8 * reach:
        return f"{value:.{digits}f}% ({low:.{digits}f}-{high:.{digits}f})"
    return f"{value:.{digits}f}% ± {reach:.{digits}f}"


def minutes(steps: float | None, pace: Sequence[float]) -> str:
    """The minutes that so many rounds or cards take at each end of a pace, as in `3.9-7.8`."""
    if steps is None:
        return NOTHING
    ends = [steps * seconds / 60 for seconds in pace]
    return "-".join(f"{end:,.0f}" if ends[0] >= 10 else plain(end) for end in ends)


def time(seconds: float) -> str:
    """How long something takes: 40 seconds, 7.8 minutes, 25 minutes or 3 hours."""
    if seconds < 60:
        return stated_time(round(seconds) or seconds)
    return f"{minutes(seconds, [1])} minutes" if seconds < 7200 else duration(seconds)


def stated_time(seconds: float | Fraction) -> str:
    """A time that somebody chose, such as a limit, with no rounding: 20 minutes, or 90 seconds."""
    for unit, size in (("hour", 3600), ("minute", 60), ("second", 1)):
        if seconds and seconds % size == 0:
            return counted(int(seconds // size), unit)
    return f"{float(seconds):g} seconds"
