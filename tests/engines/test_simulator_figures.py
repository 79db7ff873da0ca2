"""The figures here are from a separate C simulator, which shares no code with warlab."""

import math

import pytest

import warlab
from support.sampling import percent_sd, standard_errors_apart

# Its games, mean rounds, their sd, mean wars, and seat 1's wins in per cent.
FIGURES = {
    "addition-war": (1_000_000, "94.29", "75.2", "4.77", "50.0"),
    "subtraction-war": (1_000_000, "63.43", "49.8", "6.19", "50.0"),
    "addition-war+last-card-up": (1_000_000, "97.35", "78.0", "4.92", "50.0"),
    "strategy-war": (1_000_000, "162.90", "130.6", "10.91", "50.1"),
    "strategy=thrifty@1": (1_000_000, "112.68", "75.3", "6.87", "98.66"),
    "strategy=lowest@1": (1_000_000, "264.37", "223.0", "15.73", "39.02"),
    "strategy=random@1": (1_000_000, "233.77", "187.1", "13.82", "50.0"),
    "ace-low@2": (1_000_000, "140.51", "93.1", "7.82", "99.68"),
    "face-down=1@1": (1_000_000, "264.61", "209.5", "15.62", "83.71"),
    "pickup=high-first@1": (1_000_000, "222.17", "173.3", "13.00", "62.90"),
    "streak": (1_000_000, "209.65", "167.7", "12.39", "50.0"),
    "slap-war": (1_000_000, "247.19", "198.0", "13.48", "50.0"),
    "catch-up": (300_000, "1289.67", "1095.3", "4.02", "50.0"),
}


def gaps(variant, games, seed):
    """In standard errors."""
    their_games, rounds, sd, wars, wins = FIGURES[variant]
    ours = warlab.compare(variant, games=games, seed=seed, jobs=1)[0]
    assert ours.engine == "fast"
    figures = {
        "rounds": (ours.rounds.mean, rounds, ours.rounds.sd),
        # Lengths are nearly exponential, and then an sd has √2 times the error of a mean.
        "sd": (ours.rounds.sd, sd, math.sqrt(2) * ours.rounds.sd),
        "wars": (ours.wars.mean, wars, ours.wars.sd),
        "wins": (100 * ours.win_shares[0].share, wins, percent_sd(float(wins) / 100)),
    }
    return {
        name: standard_errors_apart(*figure, games, their_games) for name, figure in figures.items()
    }


@pytest.mark.parametrize("variant", FIGURES)
def test_a_variant_agrees_with_the_simulator(variant):
    found = gaps(variant, games=20_000, seed=1)
    assert max(map(abs, found.values())) < 4, found


@pytest.mark.slow
def test_the_odds_of_casino_war():
    """This figure is exact, and from i-online-casinos.com. A fair game would miss it."""

    @warlab.hookimpl
    def warlab_battle(card, other, seat, depth):
        return card if depth == 1 and seat == 1 and card.value == other.value else None

    games, variant = 1_500_000, ["deck:copies=6+face-down=0+round-limit=1", warlab_battle]
    wins = 100 * warlab.compare(variant, games=games, seed=1, jobs=1)[0].win_shares[0].share
    assert abs(standard_errors_apart(wins, "50.2735", 50, games, math.inf)) < 4
    assert standard_errors_apart(50, "50.2735", 50, games, math.inf) < -4
