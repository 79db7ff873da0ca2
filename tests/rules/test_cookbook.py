"""Each rule of docs/cookbook.md and examples/ does what it says."""

import math
import os
import re
import shutil

import pytest
import yaml

import warlab
from support.agreeing import assert_engines_agree, assert_no_card_is_lost, rulebook
from support.built_in import RULES
from support.deals import hands_after, played
from support.manual import blocks, file_name, page
from support.running import ROOT, write
from support.sampling import percent_sd, standard_errors_apart
from warlab.rulebook.account.status import idle_places

RECIPES = {file_name(block): block for _, block in blocks(page("cookbook")) if file_name(block)}
FILES = [*RECIPES, *sorted(path.name for path in (ROOT / "examples").glob("*.py"))]

# A variant, a deal, and the hands after one round.
ROUNDS = [
    ("bicycle+prisoners.py", "A 2 / K 3", "2 A / 3"),
    ("bicycle+prisoners.py", "A 2 / 10 3", "2 A 10 / 3"),
    ("bicycle+prisoners.py", "5 2 K / 5 Q J 3", "5 2 K 5 Q / 3"),
    ("youngest.yaml", "2 / K", "2 K / -"),
    ("youngest.yaml", "K / 2", "K 2 / -"),
    ("rising_stakes.py", "5 2 9 2 2 2 A 7 / 5 3 9 3 3 3 K 8", "7 5 2 9 2 2 2 A 5 3 9 3 3 3 K / 8"),
    ("bicycle+double_stakes.py", "5 2 2 A 7 / 5 3 3 K 8", "7 5 2 2 A 5 3 3 K / 8"),
    ("face-down=0+two_card_wars.py", "5 A 2 7 / 5 9 8 4", "7 / 4 5 A 2 5 9 8"),
    ("addition-war+pairs_win.py", "2 2 / A K", "2 2 A K / -"),
    ("addition-war+pairs_win.py", "A 2 / 9 8", "- / A 2 9 8"),
    ("last_stand.py", "2 9 A / 3 K 3 3 3 3 3 3 3 3", "2 A 9 3 / K 3 3 3 3 3 3 3 3"),
    ("bicycle+last_stand.py", "5 4 2 3 / 5 2 2 2", "3 5 2 4 5 2 2 / 2"),
    ("face-down=0+thirteen.py", "9 2 / 4 3", "- / 9 2 4 3"),
    ("face-down=0+thirteen.py", "9 2 / 5 3", "2 9 5 / 3"),
    ("leg_up.py@1", "7 / 7", "7 7 / -"),
    ("leg_up.py@1+face-down=0", "8 2 / 8 4", "- / 8 2 8 4"),
    ("ransom.py", "5 A 2 2 K / 5 3 Q 4 J", "5 A 2 2 K 5 3 4 J / Q"),
    ("ransom.py", "K / J", "K J / -"),
    ("ransom.py", "5 A 2 2 K / 5 Q", "A 2 2 K 5 5 Q / -"),
    ("players=3+bicycle+ransom.py", "5 2 K / 5 7 Q / 5 8 J", "5 2 K 5 Q 5 J / 7 / 8"),
    ("face-down=0+bury.py", "5 A 4 9 / 5 K 2", "9 5 A 5 K / 2"),
    ("face-down=0+bury.py", "5 A 5 9 / 5 K 2", "5 9 5 A 5 K / 2"),
    ("face-down=2+last_card_first.py", "5s 2 3 A / 5h 6 7 K", "K A 7 6 3 2 5h 5s / -"),
    ("red_breaks_ties.py", "5s / 5d", "- / 5s 5d"),
    ("jack_steals.py", "J 2 / 3 A K", "2 J 3 A / K"),
]

# A variant, a deal, and what is counted in five rounds.
COUNTS = [
    ("close_calls.yaml+one-pass", "3 K 9 / 2 Q 2", {"won by one": 2, "won with a five or less": 1}),
    ("face-down=0+revenge.py", "5 A 6 2 9 9 9 / 5 K 6 3 8 8 8", {"revenges": 1}),
    ("face-down=0+revenge.py", "5 A 6 4 9 9 9 / 5 K 6 3 8 8 8", {"revenges": 0}),
    ("face-down=0+war_steps.py", "5 6 A / 5 6 K", {"2-step wars": 1}),
    ("face-down=0+war_steps.py", "5 6 / 5 6 K", {"1-step wars": 1}),
    ("war_steps.py", "5 2 / 5 6 K", {}),
]

# A variant, a deal, who wins, and in which round.
GAMES = [
    ("trumps.yaml", "2h Jh 5s / As 10h 5c", 1, 3),
    (
        "sudden_death.yaml+give-back=face-up",
        "9 " * 100 + "5 9 9 9 9 9 2 / " + "2 " * 100 + "5 9 9 9 9 9 3",
        1,
        101,
    ),
]

# For some rows of the table of single lines: a deal, a number of rounds, and the hands after them.
LINES = {
    "With under ten cards, lay only one down": ("5 2 A / 5 3 K 4", 1, "5 2 A 5 3 K / 4"),
    "Win with a jack, and take an extra card": ("J / 3 A K", 1, "J 3 A / K"),
    "In a war, the low card wins": ("5 9 9 9 2 / 5 9 9 9 A", 1, "5 9 9 9 2 5 9 9 9 A / -"),
    "The queen of spades beats everything": ("Qs / As", 1, "Qs As / -"),
    "Cards of one suit go to war": ("As 2 2 2 3 / 2s 2 2 2 4", 1, "- / As 2 2 2 3 2s 2 2 2 4"),
    "Face cards all count ten": ("K 2 2 2 3 / J 2 2 2 4", 1, "- / K 2 2 2 3 J 2 2 2 4"),
    "A second tie is settled by one card each": (
        "7 2 2 2 6 A / 7 3 3 3 6 K",
        1,
        "7 2 2 2 6 A 7 3 3 3 6 K / -",
    ),
    "Win with a three, and swap hands": ("3 9 / 2 K Q", 1, "K Q / 9 3 2"),
    "Whoever is ahead pays a card for winning a war": (
        "7 2 2 2 A 9 / 7 3 3 3 K 4",
        1,
        "7 2 2 2 A 7 3 3 3 K / 4 9",
    ),
    "A war costs each side its best face-down card": (
        "5 2 9 2 A / 5 3 3 8 K",
        1,
        "5 2 2 A 5 3 3 K / -",
    ),
    "A winning seven turns the order round": ("7 2 / 3 K", 2, "7 3 2 K / -"),
    "Tied cards go to the next winner": ("5 2 / 5 3", 2, "- / 5 5 2 3"),
    "A two beats an ace": ("2 / A", 1, "2 A / -"),
    "Hearts are trumps": ("2h / As", 1, "2h As / -"),
}

# A variant, a deal, and seat 1's chance to win.
CHANCES = [("face-down=0+loaded_coin.py+round-limit=1", "5 2 / 5 A", 0.7)]


@pytest.fixture(autouse=True)
def _with_the_files(_in_an_empty_folder):
    shutil.copytree(ROOT / "examples", ".", dirs_exist_ok=True)
    for name, source in RECIPES.items():
        write(name, source)


def compare(variant, games, **options):
    result = warlab.compare(variant, games=games, seed=1, jobs=1, **options)[0]
    assert result.engine == "fast"
    return result


@pytest.mark.parametrize("name", FILES)
def test_a_rule_has_a_case_and_runs_on_the_fast_engine(name):
    variants = [variant for variant, *_ in (*ROUNDS, *COUNTS, *GAMES, *CHANCES) if name in variant]
    book = rulebook(variants[0])
    assert book.outside.reason is None
    assert_engines_agree(book, games=10)
    assert_no_card_is_lost(book, games=2)


@pytest.mark.parametrize(("variant", "deal", "after"), ROUNDS)
def test_the_hands_after_a_round(variant, deal, after):
    assert hands_after(variant, deal) == after


@pytest.mark.parametrize(
    ("variant", "deal", "winner", "rounds"), GAMES, ids=lambda value: str(value)[:20]
)
def test_who_wins_and_when(variant, deal, winner, rounds):
    result = played(variant, deal, rounds=200)
    assert (result.winner, result.rounds) == (winner, rounds)


def one_line(rule, example):
    """An example as an item under `rules:`."""
    [(first, value), *more] = example.items()
    is_main = not more and first in rule.options and rule.options[first].main
    text = yaml.dump(
        [value if is_main else dict(example)], default_flow_style=True, sort_keys=False
    )
    return f"- {rule.name}: {text.strip()[1:-1]}".replace("'", "")


ONE_LINERS = {title: one_line(rule, e) for rule in RULES for title, e in rule.examples.items()}


def test_the_table_of_single_lines_has_the_rules_own_examples():
    """After changing an example, run this with WARLAB_REWRITE=1."""
    before, stored, after = re.split(
        r"(?<=own examples -->\n)(.*)(?=<!-- End)", page("cookbook"), flags=re.S
    )
    rows = "".join(f"| {title} | `{line}` |\n" for title, line in ONE_LINERS.items())
    written = f"\n| The rule | The line |\n|---|---|\n{rows}\n"
    if os.environ.get("WARLAB_REWRITE"):
        (ROOT / "docs" / "cookbook.md").write_text(before + written + after, "utf-8")
    else:
        assert stored == written


def test_the_rules_of_one_line():
    assert LINES.keys() <= ONE_LINERS.keys()
    for title, line in ONE_LINERS.items():
        write("line.yaml", f"rules:\n  {line}")
        assert not idle_places(rulebook("line.yaml")), line
        if title in LINES:
            deal, rounds, after = LINES[title]
            assert hands_after("line.yaml", deal, rounds) == after, line


def test_prisoners_come_back_when_their_owner_wins_a_war():
    deal = "A A 5 2 / K Q 5 3"
    assert hands_after("face-down=0+prisoners.py", deal, 3) == "A A / 5 2 5 3 K Q"


@pytest.mark.parametrize(("variant", "deal", "counts"), COUNTS)
def test_what_is_counted(variant, deal, counts):
    assert played(variant, deal, rounds=5).counts == counts


@pytest.mark.parametrize(("variant", "deal", "chance"), CHANCES)
def test_a_chance(variant, deal, chance):
    share = compare(variant, 4000, hands=deal.split(" / ")).win_shares[0].share
    assert abs(share - chance) < 4 * math.sqrt(chance * (1 - chance) / 4000)


@pytest.mark.slow
def test_kbwars_wars_by_their_steps():
    games = 100_000
    counts = compare("lay-fewer+pickup=shuffled+war_steps.py", games).counts
    for steps, published in enumerate(["15.053", "0.8606", "0.04707"], 1):
        ours = counts[f"{steps}-step wars"]
        assert abs(standard_errors_apart(ours.mean, published, ours.sd, games, 10**6)) < 4
        assert published in page("cookbook")


@pytest.mark.slow
def test_kbwars_unshuffled_games():
    games = 100_000
    ours = compare("lay-fewer+last_card_first.py", games, max_rounds=20_000)
    endless = 100 * (ours.outcomes.cycle + ours.outcomes.cutoff) / games
    rounds = ours.rounds
    assert abs(standard_errors_apart(endless, "9.518", percent_sd(0.09518), games, 100_000)) < 4
    assert abs(standard_errors_apart(rounds.mean, "593.73", rounds.sd, rounds.games, 90_482)) < 4


def test_the_variant_file_that_new_writes_shows_conditions_and_plays(cli):
    cli("new ours --yaml")
    assert hands_after("ours.yaml", "J / 3 A K") == "J 3 A / K"
    assert hands_after("ours.yaml", "5 2 A / 5 3 K 4") == "5 2 A 5 3 K / 4"
