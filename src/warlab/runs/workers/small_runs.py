"""Recognising a run that the reference engine would finish before a kernel could be compiled.

`engine_choice` asks only when a kernel is missing from the cache. The answer never changes a game.
"""

from collections.abc import Sequence

from warlab.engines.reference.game import ReferenceGame
from warlab.errors import WarlabError
from warlab.game import streams
from warlab.game.outcomes import CUTOFF
from warlab.rulebook.book import Rulebook
from warlab.runs.record import Run
from warlab.runs.target import most_games

MOST_ROUNDS = 125_000
"""The reference engine plays this many rounds in a little less time than the quickest compile."""

_SAMPLE_GAMES = 10
# A game this long may never end, and would then be played on to the run's cutoff.
_LONGEST_SAMPLE = 10_000
# Dealing and tallying a game take as long as this many rounds.
_ROUNDS_FOR_A_DEAL = 10


def is_small(run: Run, books: Sequence[Rulebook]) -> bool:
    """Whether the games left to play have at most `MOST_ROUNDS`, going by a few of each variant."""
    left = [max(0, (v.deals or most_games(run)) - run.played) for v in run.variants]
    rounds = float(_ROUNDS_FOR_A_DEAL * sum(left))
    longest = min(_LONGEST_SAMPLE, run.settings.max_rounds)
    for book, games in zip(books, left, strict=True):
        run_key = streams.run_key(run.settings.seed or 0, book.setup.deal_key)
        samples = min(games, _SAMPLE_GAMES)
        for number in range(1, samples + 1):
            if rounds >= MOST_ROUNDS:
                return False
            game = ReferenceGame(book, streams.game_key(run_key, number))
            try:
                end = game.run(longest)
            except WarlabError:
                # The run will stop at this game, and say why.
                return True
            finally:
                book.outside.restore()
            if end == CUTOFF and longest < run.settings.max_rounds:
                return False
            rounds += game.state.rounds * games / samples
    return rounds < MOST_ROUNDS
