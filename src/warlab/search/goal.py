"""The goal of a search, and how a sample of games is judged against it.

A goal has up to three parts: a deadline, a range for one seat's wins, and a range for the mean
length. Every goal also requires that all games end.
"""

import enum
import functools
import math
from collections.abc import Iterator, Mapping
from fractions import Fraction
from typing import Any

import attrs

from warlab.analysis.view_options import View
from warlab.catalogue.declare import FromGoal
from warlab.game.measures import is_decided
from warlab.game.outcomes import CUTOFF, CYCLE, DRAW
from warlab.runs import stats
from warlab.runs.stats import Histogram, Interval, Moments

EVEN_POINTS = 5
"""How far apart the wins of the seats that the goal is not about may be, in percentage points."""
_SLOWER = Fraction(5, 4)
# Misses that count as equally bad: 5 points of wins, or games about a third too long.
_WINS_STEP, _LOG_LENGTH_STEP = 0.05, 0.3


class GoalStatus(enum.Enum):
    """Whether a sample meets a goal, is too close to call, or misses it. The best is first."""

    MEETS = enum.auto()
    TOO_CLOSE = enum.auto()
    MISSES = enum.auto()


@attrs.frozen(kw_only=True)
class Profile:
    """The three figures that steer a search, as measured or as predicted."""

    wins: float
    """The share of decided games that the goal's seat wins."""
    mean_rounds: float
    long_game: float
    """The length that the goal's share of games do not exceed, such as the 90th percentile."""


@attrs.frozen(kw_only=True)
class Sample:
    """The counts that a goal is judged by, from some games of one variant."""

    games: int
    cycles: int
    cutoffs: int
    draws: int
    wins: tuple[int, ...]
    """The games that each seat won."""
    seat: int
    """The seat that the goal is about."""
    in_time: int
    """The games that were over by the deadline."""
    rounds: Moments
    profile: Profile

    @property
    def endless(self) -> int:
        return self.cycles + self.cutoffs

    @property
    def decided(self) -> int:
        return sum(self.wins)

    @property
    def is_lopsided(self) -> bool:
        """Whether the seats that the goal does not speak of have unequal chances."""
        others = [wins for seat, wins in enumerate(self.wins, 1) if seat != self.seat]
        return 100 * (max(others) - min(others)) > EVEN_POINTS * self.decided


@attrs.frozen(kw_only=True)
class Goal:
    """What the user wants of a game. A part that was not asked for is None or empty."""

    view: View
    """The deadline and the pace, as `compare` takes them."""
    seats: int
    seat: int = 1
    """The seat whose share of the decided games must be within `wins`."""
    share: Fraction
    """The share of games that must be over by the deadline."""
    wins: Interval | None
    is_fair: bool
    """Whether `wins` was asked for as an equal share."""
    mean: Interval | None
    """The range for the mean number of rounds."""

    @property
    def seconds(self) -> Fraction | None:
        """The deadline, if it is a time."""
        return self.view.within[0].seconds if self.view.within else None

    @property
    def timed_by(self) -> str:
        """The measure that the deadline limits: rounds, or cards laid."""
        return self.view.timed_by if self.seconds else "rounds"

    @property
    def step(self) -> str:
        """The word for one unit of `timed_by`."""
        return "round" if self.timed_by == "rounds" else "card"

    @functools.cached_property
    def max_length(self) -> int | None:
        """The deadline in rounds or in cards laid, at the slowest pace."""
        if self.seconds:
            return self.seconds // Fraction(str(self.view.pace[-1]))
        return self.view.within[0].rounds if self.view.within else None

    @property
    def goal_values(self) -> dict[FromGoal, str]:
        """The values, as text, for the options that a goal sets: a timer's time and pace."""
        if not self.seconds or self.timed_by != "rounds":
            return {}
        return {"time": self.view.within[0].label, "pace": f"{self.view.pace[-1]:.15g}"}

    def at_a_slower_pace(self) -> "Goal":
        pace: dict[str, Any] = {f"seconds_per_{self.step}": slower(self.view.pace[-1])}
        return attrs.evolve(self, view=View(within=self.view.within, **pace))

    def sample(self, histograms: Mapping[str, Histogram]) -> Sample:
        """Summarise games from their histograms of `end`, `rounds` and `timed_by`."""
        ends, lengths = histograms.get("end", {}), histograms.get(self.timed_by, {})
        rounds = Moments.of(histograms.get("rounds", {}))
        longest = self.max_length or 0
        decided = sum(games for end, games in ends.items() if is_decided(end))
        return Sample(
            games=sum(ends.values()),
            cycles=ends.get(CYCLE, 0),
            cutoffs=ends.get(CUTOFF, 0),
            draws=ends.get(DRAW, 0),
            wins=tuple(ends.get(seat, 0) for seat in range(1, self.seats + 1)),
            seat=self.seat,
            in_time=sum(n for length, n in lengths.items() if length <= longest),
            rounds=rounds,
            profile=Profile(
                # Never quite 0 or 1, so that it has odds.
                wins=(ends.get(self.seat, 0) + 0.5) / (decided + 1),
                mean_rounds=rounds.mean or 1,
                long_game=stats.quantile(lengths, self.share) or 1,
            ),
        )

    def status(self, sample: Sample, caution: float = 1) -> GoalStatus:
        """Judge a sample by the part of the goal that it does worst in."""
        statuses = self.status_by_part(sample, caution).values()
        return max(statuses, key=lambda status: status.value)

    def status_by_part(self, sample: Sample, caution: float = 1) -> dict[str, GoalStatus]:
        """Judge each part of the goal by its 95% interval, made `caution` times as wide.

        A part is met if the whole interval is in the wanted range, and missed if none of it is.
        """
        found = {"ends": GoalStatus.MISSES if sample.endless else GoalStatus.MEETS}
        if self.max_length:
            in_time = _share_interval(sample.in_time, sample.games, caution)
            found["within"] = _judge(in_time, (float(self.share), 1))
        if self.wins:
            wins = _share_interval(sample.wins[self.seat - 1], sample.decided, caution)
            found["wins"] = _judge(wins, self.wins)
        if self.mean:
            mean = _widened(sample.rounds.mean or 0, sample.rounds.interval(), caution)
            found["mean"] = _judge(mean, self.mean)
        return found

    def distance(self, profile: Profile) -> float:
        """Return how far the figures are from the goal, or 0 if they meet it.

        One unit is 5 percentage points of wins, or games that are about a third too long.
        """
        return sum(self._misses(profile))

    def _misses(self, profile: Profile) -> Iterator[float]:
        if self.max_length:
            yield max(0, math.log(profile.long_game / self.max_length)) / _LOG_LENGTH_STEP
        if self.wins:
            yield abs(profile.wins - _nearest_in(self.wins, profile.wins)) / _WINS_STEP
        if self.mean:
            ratio = profile.mean_rounds / _nearest_in(self.mean, profile.mean_rounds)
            yield abs(math.log(ratio)) / _LOG_LENGTH_STEP


def slower(pace: object) -> str:
    """Return a pace, in seconds, made a quarter slower, as text."""
    return f"{float(Fraction(str(pace)) * _SLOWER):.15g}"


def _nearest_in(allowed: Interval, value: float) -> float:
    low, high = allowed
    return min(max(value, low), high)


def _share_interval(hits: int, games: int, caution: float) -> Interval | None:
    if not games:
        return None
    low, high = _widened(hits / games, stats.wilson(hits, games), caution) or (0, 1)
    return max(low, 0), min(high, 1)


def _widened(value: float, interval: Interval | None, caution: float) -> Interval | None:
    if interval is None:
        return None
    low, high = interval
    return value - (value - low) * caution, value + (high - value) * caution


def _judge(interval: Interval | None, allowed: Interval) -> GoalStatus:
    if interval is None:
        return GoalStatus.MISSES
    (low, high), (least, most) = interval, allowed
    if high < least or low > most:
        return GoalStatus.MISSES
    return GoalStatus.MEETS if least <= low and high <= most else GoalStatus.TOO_CLOSE
