"""Guessing what two changes do together from what each does alone.

A guess only settles what is played next. It is never shown.
"""

import math
from collections import defaultdict
from collections.abc import Hashable

from warlab.search.goal import Profile, Sample

# A handicap has less time to tell in a shorter game: this is the power of the ratio of lengths.
_DILUTION = 0.4
# How much evidence the plain guess counts as, in squared log odds.
_PRIOR_WEIGHT = 0.02
_GAMES_FOR_FULL_WEIGHT = 1000
_LARGEST_LOG_ODDS = 20


class Guesser:
    """Changes multiply lengths, and add to log odds by a factor learnt for each kind of mix."""

    def __init__(self, start: Profile) -> None:
        self._start = start
        self._agreement: dict[Hashable, float] = defaultdict(lambda: _PRIOR_WEIGHT)
        self._weight: dict[Hashable, float] = defaultdict(lambda: _PRIOR_WEIGHT)

    def learn(self, kind: Hashable, one: Profile, other: Profile, together: Sample) -> None:
        expected, trust = (
            self._joint_edge(one, other),
            min(1, together.decided / _GAMES_FOR_FULL_WEIGHT),
        )
        self._agreement[kind] += trust * expected * self._edge(together.profile)
        self._weight[kind] += trust * expected**2

    def guess(self, kind: Hashable, one: Profile, other: Profile) -> Profile:
        start = self._start
        edge = self._joint_edge(one, other) * self._agreement[kind] / self._weight[kind]
        odds = math.exp(min(_log_odds(start) + edge, _LARGEST_LOG_ODDS))
        return Profile(
            wins=odds / (1 + odds),
            mean_rounds=one.mean_rounds * other.mean_rounds / start.mean_rounds,
            long_game=one.long_game * other.long_game / start.long_game,
        )

    def _edge(self, profile: Profile) -> float:
        """What a change adds to seat 1's log odds."""
        return _log_odds(profile) - _log_odds(self._start)

    def _joint_edge(self, one: Profile, other: Profile) -> float:
        return self._edge(one) * self._dilution(other) + self._edge(other) * self._dilution(one)

    def _dilution(self, profile: Profile) -> float:
        return math.pow(profile.mean_rounds / self._start.mean_rounds, _DILUTION)


def _log_odds(profile: Profile) -> float:
    return math.log(profile.wins / (1 - profile.wins))
