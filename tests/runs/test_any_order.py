"""Hands whose order is not known."""

import itertools
import shlex
import shutil
from collections import Counter, deque
from fractions import Fraction

import attrs
import pytest

import warlab
from support.running import ROOT

FIXED = "face-down=0+pickup=winner-first+round-limit=12"
HANDS = ["K 9 7 3 2", "Q K J 8 4"]


def by_hand(one, other):
    """The winner and the rounds of one pass, with no card face down in a war."""
    hands, won, rounds = (deque(one), deque(other)), [0, 0], 0
    while hands[0]:
        rounds, pot = rounds + 1, 0
        while hands[0]:
            mine, theirs = hands[0].popleft(), hands[1].popleft()
            pot += 2
            if mine != theirs:
                won[theirs > mine] += pot
                break
    return (0 if won[0] == won[1] else 1 + (won[1] > won[0])), rounds


@pytest.mark.parametrize("engine", ["reference", "fast"])
def test_every_order_agrees_with_a_count_by_brute_force(engine):
    one, other = (9, 9, 5, 2), (9, 5, 5, 3)
    games = [
        by_hand(*hands) for hands in itertools.product(*map(itertools.permutations, (one, other)))
    ]
    [result] = warlab.compare(
        "one-pass+face-down=0",
        hands=[one, other],
        any_order=True,
        all_deals=True,
        engine=engine,
        jobs=1,
    )
    assert result.games == 12 * 12
    winners = Counter(winner for winner, _ in games)
    assert [str(share.fraction) for share in result.win_shares] == [
        str(Fraction(winners[seat], len(games))) for seat in (1, 2)
    ]
    assert str(result.rounds.fraction) == str(Fraction(sum(n for _, n in games), len(games)))


@pytest.mark.parametrize(
    ("mine", "theirs"), [("A 9 7", "K J 6"), ("K J 6", "Q 10 8"), ("Q 10 8", "A 9 7")]
)
def test_three_deck_monte(mine, theirs):
    """FiveThirtyEight's Riddler: each hand beats the next with a chance of 1274/1815."""
    hands, games = [f"{mine} " * 4, f"{theirs} " * 4], 200_000
    [result] = warlab.compare(
        "one-pass+round-limit=9", hands=hands, any_order=True, games=games, seed=1, jobs=1
    )
    chance = 1274 / 1815
    error = (chance * (1 - chance) / games) ** 0.5
    assert result.win_shares[0].share == pytest.approx(chance, abs=4 * error)


def rows(variant="classic", hands=HANDS, **options):
    options = {"games": 60, "seed": 3, "jobs": 1, "max_rounds": 200} | options
    run = warlab.compare(
        variant, hands=hands, any_order=True, keep_games=True, csv_deals=True, **options
    )
    return run.game_records()


def test_every_pair_of_orders_is_as_likely_as_any_other():
    deals = Counter(
        (row["hand_1"], row["hand_2"]) for row in rows(FIXED, ["2 3 4", "5 6 7"], games=18_000)
    )
    assert len(deals) == 36
    # Chi-squared with 35 degrees of freedom is under 66.6 in 99.9% of samples.
    assert sum((times - 500) ** 2 / 500 for times in deals.values()) < 66.6


@pytest.mark.parametrize("variant", ["classic", "replay"])
def test_the_engines_agree_and_the_typed_order_changes_nothing(variant):
    assert rows(variant, engine="fast") == rows(
        variant, ["2 3 7 9 K", "4 8 J Q K"], engine="reference"
    )


def test_a_game_is_the_one_that_its_order_gives_when_typed():
    """So a fresh deal after a shortage is from all the cards, as it is without the option."""
    games = rows("replay", games=15)
    assert any(row["replays"] for row in games)
    for row in games:
        hands = [row["hand_1"], row["hand_2"]]
        typed = warlab.play("replay", hands=hands, seed=3, game=row["game"], max_rounds=200)
        assert (typed.winner, typed.rounds) == (row["winner"], row["rounds"])


@pytest.mark.parametrize("options", [{"games": 50, "seed": 1}, {"all_deals": True}])
def test_an_example_plays_the_game_that_was_counted(cli, options):
    [result] = warlab.compare(FIXED, hands=["K 2 5", "Q 5 3"], any_order=True, jobs=1, **options)
    for name, rounds in (("shortest", result.rounds.min), ("longest", result.rounds.max)):
        example = result.examples[name]
        game = cli("", *shlex.split(example.command)[1:], "--format", "json").json
        assert (game["rounds"], tuple(game["deal"])) == (rounds, example.hands)


def test_a_saved_run_goes_on_in_any_order(cli):
    line, hands = "compare classic --jobs 1 --seed 1 --format json", ("--hand", " / ".join(HANDS))
    cli(f"{line} --any-order --games 40 --save a.json", *hands)
    whole = cli(f"{line} --any-order --games 90", *hands).json
    assert cli("compare --resume a.json --games 90 --jobs 1 --format json").json == whole
    cli(f"{line} --games 40 --save b.json", *hands)
    cli("compare --resume b.json --any-order").refused("--any-order differs")


def test_it_needs_hands_and_every_deal_of_hands_needs_it(cli):
    cli("compare classic --any-order").refused("--hand")
    cli(f"compare {FIXED} --all-deals --hand 2,3/4,5").refused("--any-order")


def test_a_stored_sweep_of_hands_in_any_order_goes_on_as_an_unbroken_run():
    shutil.copy(ROOT / "tests/data/run-format-2-sweep.json", "r.json")
    shown = {"games": 50, "by": "wars", "jobs": 1}
    whole = warlab.compare(
        "face-down=0,1+ace-low=no,yes", hands=["A 5 2", "K 5 3"], any_order=True, seed=0, **shown
    )
    resumed = warlab.compare(resume="r.json", **shown)
    for old, new in zip(resumed.variants[1:], whole.variants[1:], strict=True):
        # Format 2 did not pair the decided games, so that one interval is an unpaired one.
        decided = new.vs_baseline.decided_wins
        assert old.vs_baseline.decided_wins.diff == decided.diff
        paired = attrs.evolve(old.vs_baseline, decided_wins=decided)
        assert attrs.evolve(old, vs_baseline=paired) == new
    assert (resumed.variants[0], resumed.effects) == (whole.variants[0], whole.effects)
    assert whole.effects.games == 50
