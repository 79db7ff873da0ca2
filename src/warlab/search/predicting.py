"""Predicting what two changes do together from what each does alone.

`ranking.py` uses a prediction only to choose what is played next. It is never shown.
"""

import math
from collections import defaultdict
from collections.abc import Hashable

from warlab.search.goal import Profile, Sample

# A handicap has less time to tell in a shorter game: this is the power of the ratio of lengths.
_DILUTION = 0.4
# How much evidence the uncorrected prediction counts as, in squared log odds.
_PRIOR_WEIGHT = 0.02
_GAMES_FOR_FULL_WEIGHT = 1000
_LARGEST_LOG_ODDS = 20


class Predictor:
    """A model in which changes multiply a game's length, and add to the log odds of winning.

    Some rules reinforce or cancel each other. So for each `kind` of mix (its set of rules), the
    sum of log odds is scaled by a factor that is fitted, by least squares, to the mixes of that
    kind that have been played.
    """

    def __init__(self, start: Profile) -> None:
        self._start = start
        self._agreement: dict[Hashable, float] = defaultdict(lambda: _PRIOR_WEIGHT)
        self._weight: dict[Hashable, float] = defaultdict(lambda: _PRIOR_WEIGHT)

    def learn(self, kind: Hashable, one: Profile, other: Profile, together: Sample) -> None:
        """Take in what two changes were seen to do `together`."""
        expected, trust = (
            self._joint_edge(one, other),
            min(1, together.decided / _GAMES_FOR_FULL_WEIGHT),
        )
        self._agreement[kind] += trust * expected * self._edge(together.profile)
        self._weight[kind] += trust * expected**2

    def predict(self, kind: Hashable, one: Profile, other: Profile) -> Profile:
        """Predict the figures of a mix from those of its two halves."""
        start = self._start
        edge = self._joint_edge(one, other) * self._agreement[kind] / self._weight[kind]
        odds = math.exp(min(_log_odds(start) + edge, _LARGEST_LOG_ODDS))
        return Profile(
            wins=odds / (1 + odds),
            mean_rounds=one.mean_rounds * other.mean_rounds / start.mean_rounds,
            long_game=one.long_game * other.long_game / start.long_game,
        )

    def _edge(self, profile: Profile) -> float:
        """Return what a change adds to the log odds that the goal's seat wins."""
        return _log_odds(profile) - _log_odds(self._start)

    def _joint_edge(self, one: Profile, other: Profile) -> float:
        return self._edge(one) * self._dilution(other) + self._edge(other) * self._dilution(one)

    def _dilution(self, profile: Profile) -> float:
        return math.pow(profile.mean_rounds / self._start.mean_rounds, _DILUTION)


def _log_odds(profile: Profile) -> float:
    return math.log(profile.wins / (1 - profile.wins))
