"""How many games a run must play."""

import math

from warlab.game.measures import LENGTH
from warlab.limits import MAX_GAMES
from warlab.runs.record import Run
from warlab.runs.stats import ENOUGH_GAMES

_FIRST_CHECK = 1000
# A variant that finishes none of this many games has no mean length to wait for.
_GIVE_UP = 10_000


def most_games(run: Run) -> int:
    if run.settings.all_deals:
        return max(variant.deals or 0 for variant in run.variants)
    return run.settings.games or MAX_GAMES


def next_pause(run: Run, after: int) -> int:
    """The next game count at which the run may end. It never depends on the games themselves."""
    pause = _FIRST_CHECK if run.settings.precision else MAX_GAMES
    while pause <= after:
        pause += max(1, pause // 4000) * 1000
    return min(pause, most_games(run))


def games_for_precision(run: Run) -> float:
    """An estimate, which is no more than the games played once the precision is reached."""
    precision, needed = run.settings.precision, 0.0
    for variant in run.variants if precision else ():
        moments = variant.tally.moments(LENGTH)
        interval = moments.interval()
        if precision and interval and moments.count >= ENOUGH_GAMES:
            ratio = (interval[1] - interval[0]) / 2 / precision.half_width(sum(interval) / 2)
            needed = max(needed, run.played * ratio**2)
        elif moments.count or run.played < _GIVE_UP:
            needed = max(needed, 2 * run.played + 1)
    return needed


def expected_games(run: Run) -> int:
    if not run.settings.precision:
        return most_games(run)
    needed = min(math.ceil(games_for_precision(run)), MAX_GAMES)
    return next_pause(run, max(run.played, needed - 1))


def is_reached(run: Run) -> bool:
    if run.played >= most_games(run):
        return True
    at_pause = run.settings.precision and next_pause(run, run.played - 1) == run.played
    return bool(at_pause and games_for_precision(run) <= run.played)
