"""Trial games, which refuse a rule whose games a seed cannot repeat.

Every figure and interval assumes that a game follows from the seed and its number alone. Before a
run, `Trials.before_run` plays the first games in several ways that must agree. A rule may also
carry something from game to game that first matters much later, so `Trials.after_chunk` goes on
replaying a few of the run's own games.
"""

from collections.abc import Callable
from typing import NamedTuple

import numpy as np

from warlab.engines.batch import Games, Stop
from warlab.errors import EnginesDifferError, ImpureRuleError
from warlab.game.measures import END, ROUNDS
from warlab.game.outcomes import DRAW
from warlab.rulebook.book import Rulebook
from warlab.runs.settings import Settings

Play = Callable[[int, int, int, Stop], Games]
"""Plays games, given the first one's number, how many, and the most rounds for each."""

_TRIAL_ROUNDS = 500
_GAMES_ON_BOTH_ENGINES = 3
# What one game leaves for the next may be rare, so that trial is long: about 300 classic games.
_ORDER_ROUNDS, _ORDER_ROUNDS_A_GAME, _ORDER_GAMES = 70_000, 5000, 1000
# Setting a long log aside takes time, so a run is checked whenever it has grown by this factor.
_CHECK_GROWTH = 1.25


class _Outcome(NamedTuple):
    """All the figures of one game, with its number."""

    number: int
    figures: list[int]
    counts: dict[str, int]

    @classmethod
    def of(cls, games: Games, first: int, index: int = 0) -> "_Outcome":
        counts = {name: int(each[index]) for name, each in games.counts.items() if each[index]}
        return cls(first + index, games.table[:, index].tolist(), counts)


class Trials:
    """The trials of one variant in one process. `play` is on the engine that plays the run."""

    def __init__(self, name: str, book: Rulebook, settings: Settings, play: Play) -> None:
        self._name, self._book, self._settings, self._play = name, book, settings, play
        self._first_sample: list[_Outcome] = []
        """An early game. It shows a later change even in state that cannot be put back."""
        self._samples: list[_Outcome] = []
        self._next_check = 0.0

    def before_run(self, games: int, play_closely: Play, on_reference: Play | None) -> None:
        """Refuse rules whose first games differ a second time, alone, or on the other engine.

        `play_closely` also watches for random generators in code that could not be read.
        """
        outside, stop = self._book.outside, Stop()
        if self._book.is_all_tables and not outside.reason:
            return
        games = min(games, self._settings.games or games)
        rounds = min(_TRIAL_ROUNDS, self._settings.max_rounds)
        once = play_closely(1, games, rounds, stop)
        outside.restore()

        def differs(play: Play, number: int) -> bool:
            again = _Outcome.of(play(number, 1, rounds, stop), number)
            outside.restore()
            return again != _Outcome.of(once, 1, number - 1)

        # From last to first, so that any state which cannot be put back shows.
        for number in range(games, 0, -1):
            if differs(self._play, number):
                raise self._unrepeatable(number)
        for number in range(1, min(games, _GAMES_ON_BOTH_ENGINES) + 1):
            if on_reference and differs(on_reference, number):
                raise EnginesDifferError(
                    f"The two engines play game {number} of {self._name} differently, so no "
                    "figure could be trusted. Does a hook keep state between questions? Then it "
                    "must name `game`, and keep that in game.scratch."
                )
        if outside.may_carry_over:
            self._compare_in_order_with_alone()

    def _compare_in_order_with_alone(self) -> None:
        """Refuse rules under which a game depends on the games that were played before it."""
        outside, settings, stop = self._book.outside, self._settings, Stop()
        rounds = min(_ORDER_ROUNDS_A_GAME, settings.max_rounds)
        most_games = min(settings.games or _ORDER_GAMES, _ORDER_GAMES)
        in_order, played = list[_Outcome](), 0
        while played < _ORDER_ROUNDS and len(in_order) < most_games:
            number = len(in_order) + 1
            in_order.append(_Outcome.of(self._play(number, 1, rounds, stop), number))
            played += in_order[-1].figures[ROUNDS]
        changes = outside.describe_changes()
        outside.restore()
        for game in reversed(in_order):
            alone = _Outcome.of(self._play(game.number, 1, rounds, stop), game.number)
            outside.restore()
            if alone != game:
                raise self._unrepeatable(game.number, changes)

    def after_chunk(self, first: int, games: Games, stop: Stop) -> None:
        """Refuse rules under which some of the run's games go another way when played alone.

        The games tried are the latest, the shortest and the longest since the last check, as a
        change in the rules most likely shows in those.
        """
        ends, lengths = games.table[END], games.table[ROUNDS]
        if not self._book.outside.may_carry_over or not len(ends) or stop.is_set():
            return
        # An endless game would take too long to play again.
        if len(finished := np.flatnonzero(ends >= DRAW)):
            own = lengths[finished]
            picks = finished[[own.argmin(), own.argmax(), -1]].tolist()
            self._samples += (_Outcome.of(games, first, index) for index in picks)
            by_length = sorted(self._samples, key=lambda game: game.figures[ROUNDS])
            self._samples = [by_length[0], by_length[-1], self._samples[-1]]
            self._first_sample = self._first_sample or self._samples[-1:]
        last = first + len(ends) - 1
        # A run with --precision can end only on a whole thousand: see `target.next_pause`.
        may_end = last == self._settings.games or (self._settings.precision and last % 1000 == 0)
        if may_end or last >= self._next_check:
            self._next_check = max(last * _CHECK_GROWTH, _ORDER_GAMES)
            self._replay_samples(stop)

    def _replay_samples(self, stop: Stop) -> None:
        samples = {game.number: game for game in (*self._first_sample, *self._samples)}
        self._samples, differing = [], []
        with self._book.outside.set_aside() as reset:
            for number, game in samples.items():
                reset()
                alone = self._play(number, 1, self._settings.max_rounds, stop)
                differing += [number] if _Outcome.of(alone, number) != game else []
        if differing and not stop.is_set():
            raise self._unrepeatable(differing[0])

    def _unrepeatable(self, number: int, changes: str | None = None) -> ImpureRuleError:
        cause = changes or self._book.outside.describe_changes()
        culprit = f"The rule {cause}" if cause else f"Look at {self._book.suspects(self._name)}"
        return ImpureRuleError(
            f"Game {number:,} of {self._name} goes another way when it is played again alone, so "
            f"no seed could repeat the run, and its figures could not be trusted. {culprit}. Keep "
            "what a rule remembers in game.scratch, which starts empty in each game, and use "
            "game.rng for chance."
        )
