"""Checks the fields that belong to no rule, such as the time that we have and a search's goal.

Their names and defaults are in `question.DEFAULTS`.
"""

from collections.abc import Callable
from fractions import Fraction

import attrs

from warlab.comparison import make_view
from warlab.errors import InputError
from warlab.limits import MAX_GAMES, MAX_SEATS
from warlab.runs.settings import checked, checked_seed
from warlab.search.goal_reading import read_share, read_wins
from warlab.web import limits
from warlab.web.question import LabQuestion

MOST_CHANGES = 3

WINS_IN_WORDS = {
    "fair": "a fair share",
    "bit-more": "a bit more often",
    "much-more": "much more often",
    "bit-less": "a bit less often",
    "any": "it does not matter",
}
"""The choices for how often a child should win."""
# In tenths of a fair share, so that they suit any number of players.
_TENTHS = {"bit-more": (11, 13), "much-more": (13, 16), "bit-less": (7, 9)}


def wins_goal(typed: str, seats: int) -> str:
    """Return the goal that `find` reads: `bit-more` is 55..65% for two, 27.5..32.5% for four."""
    if typed not in _TENTHS:
        return typed
    low, high = (float(Fraction(10 * tenths, seats)) for tenths in _TENTHS[typed])
    return f"{low:.1f}..{high:.1f}%".replace(".0", "")


@attrs.frozen
class _Setting:
    read: Callable[[str], object]
    advice: str
    views: tuple[str, ...] = ("compare", "find", "watch")
    """Those that use it. A mistake in a field that a view hides must not block that view."""


def _count(highest: int, *views: str) -> _Setting:
    advice = f"Type a whole number from 1 to {highest:,}."
    return _Setting(lambda text: checked("", text, 1, highest), advice, views)


_SETTINGS = {
    "within": _Setting(
        lambda text: make_view({"within": text}),
        "Type a time, such as 20 minutes, or a number of rounds, such as 200 rounds.",
    ),
    "seconds-per-round": _Setting(
        lambda text: make_view({"seconds_per_round": text}),
        "Type a number above 0, such as 2 or 1.5.",
    ),
    "games": _count(limits.MAX_GAMES, "compare", "find", "watch"),
    "seed": _Setting(checked_seed, "Type a whole number, such as 7."),
    "share": _Setting(read_share, "Type a percentage, such as 95%, of at most 99.9%.", ("find",)),
    "winner": _count(MAX_SEATS, "find"),
    "wins": _Setting(
        lambda text: read_wins(wins_goal(text, seats=2), seats=2),
        "Type a percentage, such as 60%, or a range at least 2 wide, such as 55 to 65%.",
        ("find",),
    ),
    "max-rules": _count(MOST_CHANGES, "find"),
    "deal": _count(MAX_GAMES, "watch"),
}


def mistakes(question: LabQuestion, view: str) -> dict[str, str]:
    """Return what is wrong with each of the settings that a view uses, by field."""
    found = {}
    for name, setting in _SETTINGS.items():
        try:
            if view in setting.views:
                setting.read(question.setting(name))
        except InputError:
            found[name] = f"“{question.settings[name]}” will not do here. {setting.advice}"
    return found
