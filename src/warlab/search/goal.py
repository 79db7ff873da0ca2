"""What a search is after, and how near some games come to it."""

import enum
import math
import re
from collections.abc import Iterator, Mapping
from fractions import Fraction

import attrs

from warlab.analysis.view_options import View
from warlab.errors import InputError
from warlab.game.outcomes import CUTOFF, CYCLE, DRAW
from warlab.plumbing.words import whole_number
from warlab.runs import stats
from warlab.runs.stats import Histogram, Interval, Moments
from warlab.search.search_options import SearchOptions

_DEFAULT_SHARE = Fraction(9, 10)
_HIGHEST_SHARE = Fraction(999, 1000)
_LEEWAY = Fraction(2, 100)
_NARROWEST_WINS = Fraction(2, 100)
# Misses that count as equally bad: 5 points of wins, or games about a third too long.
_WINS_STEP, _LOG_LENGTH_STEP = 0.05, 0.3


class Verdict(enum.Enum):
    MEETS = enum.auto()
    TOO_CLOSE = enum.auto()
    MISSES = enum.auto()


@attrs.frozen(kw_only=True)
class Profile:
    """The three figures that steer a search, as measured or as guessed."""

    wins: float
    mean_rounds: float
    long_game: float
    """The length that the goal's share of games keep to."""


@attrs.frozen(kw_only=True)
class Sample:
    """What some games say about a goal."""

    games: int
    cycles: int
    cutoffs: int
    draws: int
    first_seat_wins: int
    in_time: int
    rounds: Moments
    profile: Profile

    @property
    def endless(self) -> int:
        return self.cycles + self.cutoffs

    @property
    def decided(self) -> int:
        return self.games - self.endless - self.draws


@attrs.frozen(kw_only=True)
class Goal:
    view: View
    """The deadline and the pace, as `compare` takes them."""
    longest: int | None
    """The deadline in rounds or in cards laid, at the slowest pace."""
    share: Fraction
    wins: Interval | None
    is_fair: bool
    mean: Interval | None

    @property
    def timed_by(self) -> str:
        by_the_clock = self.view.within and self.view.within[0].seconds
        return self.view.timed_by if by_the_clock else "rounds"

    def sample(self, histograms: Mapping[str, Histogram]) -> Sample:
        """From the histograms of `end`, and of the lengths of the games that finished."""
        ends, lengths = histograms.get("end", {}), histograms.get(self.timed_by, {})
        rounds = Moments.of(histograms.get("rounds", {}))
        decided = sum(games for end, games in ends.items() if end > DRAW)
        return Sample(
            games=sum(ends.values()),
            cycles=ends.get(CYCLE, 0),
            cutoffs=ends.get(CUTOFF, 0),
            draws=ends.get(DRAW, 0),
            first_seat_wins=ends.get(1, 0),
            in_time=sum(n for length, n in lengths.items() if length <= (self.longest or 0)),
            rounds=rounds,
            profile=Profile(
                # Never quite 0 or 1, so that it has odds.
                wins=(ends.get(1, 0) + 0.5) / (decided + 1),
                mean_rounds=rounds.mean or 1,
                long_game=stats.quantile(lengths, self.share) or 1,
            ),
        )

    def verdict(self, sample: Sample, caution: float = 1) -> Verdict:
        verdicts = self.verdicts(sample, caution).values()
        return max(verdicts, key=lambda verdict: verdict.value)

    def verdicts(self, sample: Sample, caution: float = 1) -> dict[str, Verdict]:
        """A part is met if its whole 95% interval, made `caution` times as wide, is allowed."""
        found = {"ends": Verdict.MISSES if sample.endless else Verdict.MEETS}
        if self.longest:
            in_time = _share_interval(sample.in_time, sample.games, caution)
            found["within"] = _judge(in_time, (float(self.share), 1))
        if self.wins:
            wins = _share_interval(sample.first_seat_wins, sample.decided, caution)
            found["wins"] = _judge(wins, self.wins)
        if self.mean:
            mean = _widened(sample.rounds.mean or 0, sample.rounds.interval(), caution)
            found["mean"] = _judge(mean, self.mean)
        return found

    def distance(self, profile: Profile) -> float:
        """How far off the figures are, or 0 if they are as wanted."""
        return sum(self._misses(profile))

    def _misses(self, profile: Profile) -> Iterator[float]:
        if self.longest:
            yield max(0, math.log(profile.long_game / self.longest)) / _LOG_LENGTH_STEP
        if self.wins:
            yield abs(profile.wins - _nearest_in(self.wins, profile.wins)) / _WINS_STEP
        if self.mean:
            ratio = profile.mean_rounds / _nearest_in(self.mean, profile.mean_rounds)
            yield abs(math.log(ratio)) / _LOG_LENGTH_STEP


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


def _judge(interval: Interval | None, allowed: Interval) -> Verdict:
    if interval is None:
        return Verdict.MISSES
    (low, high), (least, most) = interval, allowed
    if high < least or low > most:
        return Verdict.MISSES
    return Verdict.MEETS if least <= low and high <= most else Verdict.TOO_CLOSE


def read_goal(options: SearchOptions, seats: int) -> Goal:
    if not options.within and options.share is not None:
        raise InputError("--share is the share of games over by a limit. Add one: --within 15m")
    if len(options.within) > 1:
        raise InputError("find takes one --within. Keep the limit that matters most.")
    view = View(
        within=options.within,
        seconds_per_round=options.seconds_per_round,
        seconds_per_card=options.seconds_per_card,
    )
    wins = "fair" if options.wins is None else str(options.wins).strip().lower()
    goal = Goal(
        view=view,
        longest=_longest(view) if view.within else None,
        share=_DEFAULT_SHARE if options.share is None else _read_share(options.share),
        wins=None if wins == "any" else _read_wins(options.wins, wins == "fair", seats),
        is_fair=wins == "fair",
        mean=None if options.mean is None else _read_mean(options.mean),
    )
    if not (view.within or goal.mean) and options.wins is None and options.from_ is None:
        raise InputError("Give find a goal: --within 15m, --wins 60% or --mean 50..100.")
    _refuse_contradiction(goal)
    return goal


def _longest(view: View) -> int:
    [deadline] = view.within
    if deadline.seconds is None:
        return deadline.rounds
    longest = deadline.seconds // Fraction(str(view.pace[-1]))
    if longest < 1:
        raise InputError(
            f"At this pace not one round fits in {deadline.label}. Give a longer --within, or a "
            "quicker pace."
        )
    return longest


def _refuse_contradiction(goal: Goal) -> None:
    if not (goal.mean and goal.longest and goal.share >= _DEFAULT_SHARE):
        return
    # A game never has more rounds than cards laid, so this holds for either clock.
    if goal.mean[0] > goal.longest:
        raise InputError(
            f"The goals pull against each other: --within has nearly every game over by round "
            f"{goal.longest:,}, but --mean has them average at least {goal.mean[0]:,}. Ease one."
        )


def _ends(value: object) -> list[str]:
    """One value, or the two ends of a range."""
    if isinstance(value, tuple | list):
        return ["" if end is None else str(end) for end in value]
    return re.split(r"\s*(?:\.\.|(?<=[\d%])\s*(?:[-\u2013]|to))\s*", str(value).strip().lower())


def _percentages(flag: str, value: object, examples: str) -> list[Fraction]:
    """Of 60%, 60 or 0.6. One sign holds for both ends of a range."""
    ends = _ends(value)
    digits = [end.removesuffix("%").strip() for end in ends]
    if all(re.fullmatch(r"\d{1,9}(\.\d{0,20})?|\.\d{1,20}", each) for each in digits):
        numbers = list(map(Fraction, digits))
        if any("%" in end for end in ends) or max(numbers, default=0) > 1:
            numbers = [number / 100 for number in numbers]
        elif digits == ["1"]:
            raise InputError(f"{flag} 1 could be 1% or 100%. Write it with the % sign.")
        if 1 <= len(numbers) <= 2 and max(numbers) <= 1:
            return numbers
    raise InputError(f"{flag} takes a percentage up to 100, such as {examples}, not {value!r}.")


def _read_share(value: object) -> Fraction:
    share, *more = _percentages("--share", value, "95%")
    if more or not share:
        raise InputError(f"--share takes one percentage above 0, such as 95%, not {value!r}.")
    if share > _HIGHEST_SHARE:
        raise InputError(
            "--share can be at most 99.9%, because a sample cannot show that every game is in time."
        )
    return share


def _read_wins(value: object, fair: bool, seats: int) -> Interval:
    ends = [Fraction(1, seats)] if fair else _percentages("--wins", value, "60% or 55..65%")
    if len(ends) == 1:
        return max(float(ends[0] - _LEEWAY), 0), min(float(ends[0] + _LEEWAY), 1)
    low, high = ends
    if low > high:
        raise InputError(f"--wins {value} runs backwards. Put the lower end first.")
    if high - low < _NARROWEST_WINS:
        raise InputError(f"--wins {value} is too narrow to confirm. Allow 2 points or more.")
    return float(low), float(high)


def _read_mean(value: object) -> Interval:
    ends = _ends(re.sub(r"\s*rounds?\s*$", "", value) if isinstance(value, str) else value)
    try:
        low_end, high_end = ends
        low = whole_number(low_end) if low_end else 0
        high = whole_number(high_end) if high_end else math.inf
    except (InputError, ValueError):
        low, high = -1, -1
    if low < 0 or not any(ends):
        raise InputError(
            f"--mean takes a range of whole rounds, such as 50..100 or ..100, not {value!r}. "
            "For a time, use --within."
        )
    if low >= high:
        raise InputError(f"--mean {value} leaves no room. Give a lower end, then a higher one.")
    return low, high
