"""The statistics behind every figure: means, intervals and quantiles, from exact sums.

A run uses them to know when `--precision` is reached, and `warlab.analysis` for all that it
reports. docs/methods.md states them for users.
"""

import bisect
import functools
import itertools
import math
import operator
from collections.abc import Mapping, Sequence
from fractions import Fraction
from statistics import NormalDist
from typing import Any, Self

import attrs

Interval = tuple[float, float]
Histogram = Mapping[int, int]
"""How often each value occurred."""

ALPHA = 0.05
# With fewer games than this, or fewer deals that differ, skew makes an interval too rough.
ENOUGH_GAMES = 30


def add_if_known(one: Any, other: Any) -> Any:
    """The sum, or None if either part is None: a total with a part missing is not known."""
    return None if one is None or other is None else one + other


@attrs.frozen
class Sums:
    """A base class for records that are added together field by field."""

    def __add__(self, other: Self) -> Self:
        names = [field.name for field in attrs.fields(type(self))]
        return type(self)(*[add_if_known(getattr(self, n), getattr(other, n)) for n in names])


@attrs.frozen
class Moments(Sums):
    """The count, sum and sum of squares of some whole numbers, which give their mean and spread."""

    count: int = 0
    total: int = 0
    squares: int = 0

    @classmethod
    def of(cls, histogram: Histogram) -> "Moments":
        totals = list(map(operator.mul, histogram, histogram.values()))
        return cls(sum(histogram.values()), sum(totals), sum(map(operator.mul, histogram, totals)))

    @property
    def mean(self) -> float | None:
        return self.total / self.count if self.count else None

    @property
    def exact_mean(self) -> Fraction | None:
        return Fraction(self.total, self.count) if self.count else None

    def sd(self, whole_population: bool = False) -> float | None:
        """The standard deviation: of a sample, unless the numbers are the whole population."""
        freedom = self.count if whole_population else self.count - 1
        if freedom < 1:
            return None
        return math.sqrt((self.count * self.squares - self.total**2) / (self.count * freedom))

    @property
    def standard_error(self) -> float | None:
        sd = self.sd()
        return None if sd is None else sd / math.sqrt(self.count)

    def interval(self, alpha: float = ALPHA) -> Interval | None:
        """Student's interval for the mean."""
        if self.mean is None or self.standard_error is None:
            return None
        return around(self.mean, self.standard_error * critical_value(alpha, self.count - 1))


def around(centre: float, half: float) -> Interval:
    return centre - half, centre + half


def critical_value(alpha: float, freedom: float = math.inf) -> float:
    """The two-sided critical value of Student's t."""
    z = -NormalDist().inv_cdf(alpha / 2)
    if freedom > 200:
        return z + (z**3 + z) / (4 * freedom) + (5 * z**5 + 16 * z**3 + 3 * z) / (96 * freedom**2)
    return _exact_critical_value(alpha, max(1, int(freedom)))


@functools.cache
def _exact_critical_value(alpha: float, whole: int) -> float:
    """Find the critical value by bisection, for a whole number of degrees of freedom."""
    low, high = 0.0, math.pi / 2
    for _ in range(60):
        middle = (low + high) / 2
        low, high = (middle, high) if _t_within(middle, whole) < 1 - alpha else (low, middle)
    return math.sqrt(whole) * math.tan(high)


def _t_within(angle: float, freedom: int) -> float:
    """P(|t| < sqrt(freedom) tan(angle)), by Abramowitz and Stegun 26.7.3 and 26.7.4."""
    odd = freedom % 2
    term, series = math.cos(angle) ** odd, 0.0
    for power in range(odd, freedom - 1, 2):
        series += term
        term *= math.cos(angle) ** 2 * (power + 1) / (power + 2)
    return (angle + math.sin(angle) * series) * 2 / math.pi if odd else math.sin(angle) * series


def welch(one: Moments, other: Moments, alpha: float = ALPHA) -> Interval | None:
    """Welch's interval for the mean of `one` less that of an independent `other`."""
    if one.standard_error is None or other.standard_error is None:
        return None
    a, b = one.standard_error**2, other.standard_error**2
    freedom = (a + b) ** 2 / (a**2 / (one.count - 1) + b**2 / (other.count - 1)) if a + b else 1
    centre = one.total / one.count - other.total / other.count
    return around(centre, math.sqrt(a + b) * critical_value(alpha, freedom))


def wilson(hits: int, trials: int) -> Interval:
    """Wilson's 95% score interval for a share."""
    z = critical_value(ALPHA)
    centre = (hits + z**2 / 2) / (trials + z**2)
    half = z * math.sqrt(hits * (trials - hits) / trials + z**2 / 4) / (trials + z**2)
    return 0.0 if hits == 0 else centre - half, 1.0 if hits == trials else centre + half


def quantile(histogram: Histogram, share: Fraction | float) -> int | None:
    """The least value that at least this share of the values do not exceed."""
    return quantiles(histogram, [share])[0]


def quantiles(histogram: Histogram, shares: Sequence[Fraction | float]) -> list[int | None]:
    """The `quantile` for each of several shares, from one sort of the histogram."""
    if not histogram:
        return [None] * len(shares)
    values = sorted(histogram)
    seen = list(itertools.accumulate(map(histogram.__getitem__, values)))
    return [values[bisect.bisect_left(seen, math.ceil(Fraction(s) * seen[-1]))] for s in shares]
