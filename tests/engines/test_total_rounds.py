"""`Limit(total_rounds=...)`, which counts on through a new deal."""

import pytest

from support.agreeing import assert_engines_agree, rulebook
from support.deals import hook
from warlab import Limit
from warlab.game.measures import END, ROUNDS, ROWS
from warlab.game.outcomes import DRAW


@pytest.mark.parametrize("live", [False, True])
@pytest.mark.parametrize(
    "rules", ["replay", "replay=same+pickup=winner-first", "replay+players=3+round-limit=8"]
)
def test_no_game_outlasts_the_limit_however_often_it_is_dealt(rules, live):
    answer = (lambda game: Limit(total_rounds=20)) if live else (lambda: Limit(total_rounds=20))
    book = rulebook([f"deck:ranks=4+{rules}", hook("limits", answer)])
    games = assert_engines_agree(book, games=100)
    assert games[ROUNDS, games[ROWS.index("replays")] > 0].max() == games[ROUNDS].max() == 20
    assert games[END].min() >= DRAW
