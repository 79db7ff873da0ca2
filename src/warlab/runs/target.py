"""When a run has played enough: `--games`, every deal, or as many as `--precision` needs.

`--precision` is checked only at *pauses*: game counts that are fixed beforehand, at which a chunk
always ends. So where a run stops does not depend on the workers or on the sizes of its chunks.
"""

import math

from warlab.game.measures import Measure, find_measure
from warlab.limits import MAX_GAMES
from warlab.runs.record import Run
from warlab.runs.settings import Precision
from warlab.runs.stats import ENOUGH_GAMES, Interval, wilson
from warlab.runs.tally import Tally

_FIRST_CHECK = 1000
# A variant in which a measure shows in none of this many games has no mean to wait for.
_GIVE_UP = 10_000


def most_games(run: Run) -> int:
    """The number of games at which the run ends, whatever its precision."""
    if run.settings.all_deals:
        return max(variant.deals or 0 for variant in run.variants)
    return run.settings.games or MAX_GAMES


def next_pause(run: Run, after: int) -> int:
    """Return the first game count above `after` at which the run may end."""
    pause = _FIRST_CHECK if run.settings.precision else MAX_GAMES
    while pause <= after:
        pause += max(1, pause // 4000) * 1000
    return min(pause, most_games(run))


def precision_measure(run: Run) -> Measure | None:
    """Find the measure that `--precision` is about. None without one, or until a rule counts it."""
    precision = run.settings.precision
    return find_measure(precision.measure, run.counted) if precision else None


def games_showing(tally: Tally, measure: Measure | None) -> int:
    """Count the games in which a measure was not 0. Only they say how far its mean may be off."""
    histogram = tally.histogram(measure.name) if measure else {}
    return sum(times for value, times in histogram.items() if value)


def games_for_precision(run: Run) -> float:
    """Estimate the games that `--precision` needs. Once it is reached, that is at most `played`."""
    precision, measure = run.settings.precision, precision_measure(run)
    if precision is None:
        return 0
    return max(_games_needed(v.tally, measure, precision, run.played) for v in run.variants)


def _games_needed(
    tally: Tally, measure: Measure | None, precision: Precision, played: int
) -> float:
    """Estimate the games that one variant needs. A margin shrinks with their square root."""
    showing, twice_as_many = games_showing(tally, measure), 2 * played + 1
    if measure and measure.is_share and (covered := tally.moments(measure).count):
        interval: Interval | None = wilson(showing, covered)
    elif measure and showing >= ENOUGH_GAMES:
        interval = tally.moments(measure).interval()
    else:
        return twice_as_many if showing or played < _GIVE_UP else 0
    assert interval is not None
    low, high = (end * measure.scale for end in interval)
    wanted = precision.half_width((low + high) / 2)
    return played * ((high - low) / 2 / wanted) ** 2 if wanted else twice_as_many


def expected_games(run: Run) -> int:
    """The best guess at how many games the run will have played when it ends."""
    if not run.settings.precision:
        return most_games(run)
    needed = min(math.ceil(games_for_precision(run)), MAX_GAMES)
    return next_pause(run, max(run.played, needed - 1))


def is_reached(run: Run) -> bool:
    """Whether the run has played enough games to end."""
    if run.played >= most_games(run):
        return True
    at_pause = run.settings.precision and next_pause(run, run.played - 1) == run.played
    return bool(at_pause and games_for_precision(run) <= run.played)
