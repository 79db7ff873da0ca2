"""A seed plays the same games in every version, unless `STREAM_VERSION` rises.

`data/seeded-games.txt` has one variant on each line, after a digest of its first games. To add a
variant, add a line with any digest, and copy the right one from the failure.
"""

import hashlib

import pytest

from support.agreeing import rulebook
from support.running import ROOT, plugin
from warlab.engines.batch import Stop
from warlab.engines.fast.engine import FastEngine
from warlab.engines.reference.engine import ReferenceEngine
from warlab.game.measures import ROWS

LINES = (ROOT / "tests/data/seeded-games.txt").read_text("utf-8").splitlines()
DIGESTS = {variant: digest for digest, variant in map(str.split, LINES)}
MEASURES = "end rounds wars battles cards_laid replays period".split()  # noqa: SIM905
PLUGINS = {
    "dice.py": ("face_down(game)", "return game.rng.randint(1, 4) + (game.rng.random() < 0.1)"),
    "moody.py": ("value(card, game)", "return card.rank + game.rng.randint(0, 1)"),
    "sevens.py": ("battle(card, seat)", "return card if seat == 2 and card.rank == 7 else None"),
    "coin.py": (
        "battle(card, seat, other_seat, game)",
        "return card if seat < other_seat and card.rank < 6 and game.rng.chance(0.3) else None",
    ),
    "thief.py": (
        "after_round(game)",
        """
        game.scratch["wins"] = game.scratch.get("wins", 0) + (game.winner == 1)
        if game.winner and game.scratch["wins"] % 7 == 0 and game.hand(3 - game.winner)[:1]:
            return Move(from_seat=3 - game.winner, to_seat=game.winner, count=len(game.pot) // 2)
        """,
    ),
    "counter.py": ("after_round(game)", "game.count('long wars', game.depth > 1)"),
    "nosy.py": (
        "face_down(seat, game)",
        "return game.rng.randint(0, 2) if getattr(game, 'holds')(seat) < 20 else None",
    ),
}


def digest_of_games(variant, engine):
    for name, (signature, body) in PLUGINS.items():
        if name in variant:
            plugin(name, signature, body)
    games = engine(rulebook(variant)).play(7, 1, 6, 200, Stop())
    figures = [games.table[ROWS.index(measure)].tolist() for measure in MEASURES]
    counts = sorted((name, each.tolist()) for name, each in games.counts.items() if each.any())
    return hashlib.sha256(repr((figures, counts)).encode()).hexdigest()[:12]


@pytest.mark.parametrize("variant", DIGESTS)
def test_the_reference_engine_plays_the_recorded_games(variant):
    assert digest_of_games(variant, ReferenceEngine) == DIGESTS[variant]


@pytest.mark.slow
@pytest.mark.parametrize("variant", DIGESTS)
def test_the_fast_engine_plays_the_recorded_games(variant):
    assert digest_of_games(variant, FastEngine) == DIGESTS[variant]
