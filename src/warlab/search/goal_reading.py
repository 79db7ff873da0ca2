"""Reading the options of `find` that state its goal, in the many ways that people type them."""

import math
import re
from fractions import Fraction

from warlab.analysis.view_options import View
from warlab.errors import InputError
from warlab.plumbing.words import whole_number
from warlab.runs.settings import checked
from warlab.runs.stats import Interval
from warlab.search.goal import Goal
from warlab.search.search_options import SearchOptions

_DEFAULT_SHARE = Fraction(9, 10)
_HIGHEST_SHARE = Fraction(999, 1000)
_LEEWAY = Fraction(2, 100)
_NARROWEST_WINS = Fraction(2, 100)


def read_goal(options: SearchOptions, seats: int) -> Goal:
    """Make the goal from the options, and refuse one that is missing or contradicts itself."""
    if not options.within and options.share is not None:
        raise InputError("--share is the share of games over by a limit. Add one: --within 15m")
    if len(options.within) > 1:
        raise InputError("find takes one --within. Keep the limit that matters most.")
    view = View(
        within=options.within,
        players=options.players,
        seconds_per_round=options.seconds_per_round,
        seconds_per_card=options.seconds_per_card,
    )
    goal = Goal(
        view=view,
        seats=seats,
        seat=1 if options.seat is None else checked("--seat", options.seat, 1, seats),
        share=_DEFAULT_SHARE if options.share is None else read_share(options.share),
        wins=read_wins(options.wins, seats),
        is_fair=_word(options.wins) == "fair",
        mean=None if options.mean is None else read_mean(options.mean),
    )
    if not (view.within or goal.mean) and options.wins is None and options.from_ is None:
        raise InputError("Give find a goal: --within 15m, --wins 60% or --mean 50..100.")
    if goal.max_length == 0:
        raise InputError(
            f"At this pace not one round fits in {view.within[0]}. Give a longer --within, or a "
            "quicker pace."
        )
    _refuse_contradiction(goal)
    return goal


def _refuse_contradiction(goal: Goal) -> None:
    if not (goal.mean and goal.max_length and goal.share >= _DEFAULT_SHARE):
        return
    # A game never has more rounds than cards laid, so this holds for either clock.
    if goal.mean[0] > goal.max_length:
        raise InputError(
            f"The goals pull against each other: --within has nearly every game over by round "
            f"{goal.max_length:,}, but --mean has them average at least {goal.mean[0]:,}. Ease one."
        )


def _ends(value: object) -> list[str]:
    """Split a range into its two ends, as text. A single value gives a list of one."""
    if isinstance(value, tuple | list):
        return ["" if end is None else str(end) for end in value]
    return re.split(r"\s*(?:\.\.|(?<=[\d%])\s*(?:[-\u2013]|to))\s*", str(value).strip().lower())


def _percentages(flag: str, value: object, examples: str) -> list[Fraction]:
    """Read 60%, 60 or 0.6, or a range of them, as fractions. One % sign covers both ends."""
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


def read_share(value: object) -> Fraction:
    """Read --share, which is one percentage, as a fraction."""
    share, *more = _percentages("--share", value, "95%")
    if more or not share:
        raise InputError(f"--share takes one percentage above 0, such as 95%, not {value!r}.")
    if share > _HIGHEST_SHARE:
        raise InputError(
            "--share can be at most 99.9%, because a sample cannot show that every game is in time."
        )
    return share


def _word(wins: object) -> str:
    return "fair" if wins is None else str(wins).strip().lower()


def read_wins(value: object, seats: int) -> Interval | None:
    """Read --wins as a range of shares, or None for `any`. One value allows 2 points each way."""
    if _word(value) == "any":
        return None
    fair = _word(value) == "fair"
    ends = [Fraction(1, seats)] if fair else _percentages("--wins", value, "60% or 55..65%")
    if len(ends) == 1:
        return max(float(ends[0] - _LEEWAY), 0), min(float(ends[0] + _LEEWAY), 1)
    low, high = ends
    if low > high:
        raise InputError(f"--wins {value} runs backwards. Put the lower end first.")
    if high - low < _NARROWEST_WINS:
        raise InputError(f"--wins {value} is too narrow to confirm. Allow 2 points or more.")
    return float(low), float(high)


def read_mean(value: object) -> Interval:
    """Read --mean as a range of rounds, either end of which may be left open."""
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
