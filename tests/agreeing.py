"""What must hold of any variant at all."""

import numpy as np

from warlab.authoring.checks import cards_in_play
from warlab.catalogue.resolve import Resolver
from warlab.engines.batch import Stop
from warlab.engines.fast.engine import FastEngine
from warlab.engines.reference.engine import ReferenceEngine
from warlab.engines.reference.play import Play
from warlab.game import streams
from warlab.game.measures import END, PERIOD
from warlab.game.outcomes import CUTOFF, CYCLE
from warlab.rulebook.book import Rulebook


def rulebook(variant, vet=True):
    return Rulebook(Resolver().one(variant).rules, vet=vet)


def reference_games(book, games=20, seed=1, max_rounds=300):
    return ReferenceEngine(book).play(seed, 1, games, max_rounds, Stop()).table


def assert_engines_agree(book, games=20, seed=1, max_rounds=300):
    expected = reference_games(book, games, seed, max_rounds)
    for vectorised in (False, True):
        played = FastEngine(book, vectorised).play(seed, 1, games, max_rounds, Stop()).table
        np.testing.assert_array_equal(played, expected)
    assert set(expected[END]) <= set(range(CUTOFF, book.setup.seats + 1))
    assert ((expected[END] == CYCLE) == (expected[PERIOD] > 0)).all()


def assert_no_card_is_lost(book, games=5, seed=1, max_rounds=200):
    deck, rounds = list(range(len(book.setup.cards))), []

    def count(state, event):
        if event.kind == "round":
            assert cards_in_play(state) == deck
            rounds.append(state.rounds)

    for game in range(games):
        Play(book, streams.game_key(seed, game), watch=count).run(max_rounds)
    assert len(rounds) >= games
