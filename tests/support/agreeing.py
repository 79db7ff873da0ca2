"""What must hold of any variant at all."""

import contextlib

import numpy as np

from warlab.catalogue.resolve import Resolver
from warlab.engines.batch import Stop
from warlab.engines.fast.engine import FastEngine
from warlab.engines.reference.engine import ReferenceEngine
from warlab.engines.reference.game import ReferenceGame
from warlab.game import streams
from warlab.game.measures import END, PERIOD
from warlab.game.outcomes import CUTOFF, CYCLE
from warlab.rulebook.book import Rulebook
from warlab.rulebook.purity.outside import OutsideStateError


def rulebook(variant, check_purity=True):
    return Rulebook(Resolver().one(variant).rules, check_purity=check_purity)


def reference_games(book, games=20, seed=1, max_rounds=300):
    return ReferenceEngine(book).play(seed, 1, games, max_rounds, Stop()).table


def assert_engines_agree(book, games=20, seed=1, max_rounds=300, **options):
    """The fast engine plays twice, so that the second time it goes by what it has learnt."""
    reference = ReferenceEngine(book).play(seed, 1, games, max_rounds, Stop())
    expected = reference.table
    for vectorised in (False, True) if book.is_all_tables else (False,):
        engine = FastEngine(book, vectorised, **options)
        for _ in range(1 if book.is_all_tables else 2):
            played = engine.play(seed, 1, games, max_rounds, Stop())
            np.testing.assert_array_equal(played.table, expected)
            np.testing.assert_equal(dict(played.counts), reference.counts)
            assert book.is_all_tables or played.chance == reference.chance
    assert set(expected[END]) <= set(range(CUTOFF, book.setup.seats + 1))
    assert ((expected[END] == CYCLE) == (expected[PERIOD] > 0)).all()
    return expected


def assert_engines_make_the_same_calls(book, log, games, seed, max_rounds):
    """`log` is a list to which the variant's hooks add each of their calls."""

    def play(engine):
        while True:
            # The first change to the log shows that its hooks cannot be remembered.
            with contextlib.suppress(OutsideStateError):
                book.outside.restore()
                played = engine(book).play(seed, 1, games, max_rounds, Stop())
                book.outside.check()
                return played.table.tolist(), list(log)

    fast_games, fast_calls = play(FastEngine)
    slow_games, calls = play(ReferenceEngine)
    assert fast_calls == calls
    assert fast_games == slow_games
    return calls


def cards_in_play(state):
    """Every card, wherever it is, at the end of a round."""
    cards = [c for s in state.seats for c in (*s.hand, *s.won, *s.score, *s.discard)]
    cards += [*state.gone, *(entry.card for entry in state.carried)]
    # A round that a draw or a redeal broke off leaves its pot on the table.
    if state.winner is None and state.pot[-1].card not in cards:
        cards += [entry.card for entry in state.pot]
    return sorted(cards)


def assert_no_card_is_lost(book, games=5, seed=1, max_rounds=200):
    deck, rounds = list(range(len(book.setup.cards))), []

    def count(state, event):
        if event.kind == "round":
            assert cards_in_play(state) == deck
            rounds.append(state.rounds)

    for game in range(games):
        ReferenceGame(book, streams.game_key(seed, game), watch=count).run(max_rounds)
    assert len(rounds) >= games
