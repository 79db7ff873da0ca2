"""Rules that name `game`: on the fast engine, and never with a wrong figure."""

import contextlib
import os
import signal
import textwrap
import tracemalloc
from pathlib import Path

import pytest

import warlab
from support.agreeing import assert_engines_agree, rulebook
from support.running import plugin, posix, running
from warlab import Move, hookimpl
from warlab.engines.batch import Stop
from warlab.engines.fast.engine import FastEngine
from warlab.plumbing import stalls
from warlab.rulebook.purity.outside import OutsideStateError
from warlab.testing import play

pytestmark = pytest.mark.filterwarnings("ignore:.* never answered in these games")

LOOP = "pickup=winner-first"
FIVE = f"deck:ranks=5:suits=1+{LOOP}"


def figures(result):
    return result.rounds, result.wars, result.outcomes, result.counts


def python_calls(variant, games, **options):
    """How often a rule's own code runs."""
    book, calls = rulebook(variant), []
    engine, [impl] = FastEngine(book, **options), book.play_only
    function = impl.function
    impl.function = lambda *arguments: calls.append(1) or function(*arguments)
    table = engine.play(1, 1, games, 10**6, Stop()).table
    return len(calls), int(table[1].sum())


@pytest.mark.parametrize("seats", [2, 3, 8])
def test_figures_depend_on_neither_jobs_nor_engine(seats):
    @hookimpl
    def warlab_after_round(game):
        game.scratch["lucky"] = game.rng.chance(0.1) and not game.scratch.get("lucky")
        game.count("lucky", game.scratch["lucky"])
        if game.scratch["lucky"] and game.winner == 1 and game.peek(2, 1):
            return Move(from_seat=2, to_seat=1)
        return None

    def run(**options):
        return warlab.compare([f"players={seats}", warlab_after_round], games=40, seed=1, **options)

    one, two, slow = run(jobs=1)[0], run(jobs=2)[0], run(engine="reference")[0]
    assert (one.engine, two.engine) == ("fast", "fast")
    assert figures(one) == figures(two) == figures(slow)


class TestRemembering:
    def test_python_is_asked_once_for_each_situation(self):
        calls, rounds = python_calls("steal=J", games=500)
        assert calls <= 2 * 13 + 1 < rounds / 1000

    def test_cards_are_told_apart_only_as_far_as_they_are_read(self):
        plugin(
            "r.py",
            "battle(card, other, game)",
            "return WAR if card.rank < other.rank - 11 else None",
        )
        assert python_calls("r.py", games=500)[0] == 2 * 13 * 13

    @pytest.mark.parametrize("read", ["game.hand(1)", "game.won_pile(2)", "game.rng.random()"])
    def test_what_cannot_be_remembered_is_asked_each_time(self, read):
        plugin("r.py", "after_round(game)", read)
        calls, rounds = python_calls("r.py", games=20)
        assert calls == rounds

    @pytest.mark.parametrize("pile", ["hand", "won_pile"])
    def test_a_whole_pile_is_a_new_tuple_each_time_on_both_engines(self, pile):
        plugin("r.py", "after_round(game)", f"game.count('n', game.{pile}(1) is game.{pile}(1))")
        assert_engines_agree(rulebook("r.py"), 5)

    def test_only_the_path_that_reads_a_whole_hand_is_slow(self):
        plugin("r.py", "after_round(game)", "if game.depth: game.hand(1)")
        calls, rounds = python_calls("r.py", games=50)
        assert rounds / 30 < calls < rounds / 10

    @pytest.mark.parametrize(
        ("before", "kept"),
        [
            ("MODE = ('sudden', 0)", "MODE"),
            ("MODE = Card(QUEEN)", "MODE"),
            ("MODE = [1]", "MODE"),
            ("MODE = 0.5", "MODE"),
            ("from typing import NamedTuple\nclass Mode(NamedTuple): n: int", "Mode(1)"),
            ("from dataclasses import dataclass\n@dataclass\nclass Mode: n: int", "Mode(1)"),
        ],
    )
    def test_an_object_in_scratch_stays_the_same_object(self, before, kept):
        body = f"""
            if game.scratch and game.scratch["a"] is game.scratch["b"]:
                return Draw() if game.scratch["a"] is {kept} else Win(seat=1)
            if game.depth == 2:
                game.scratch["a"] = game.scratch["b"] = {kept}
        """
        assert_engines_agree(rulebook(plugin("r.py", "after_round(game)", body, before)))
        assert python_calls("r.py", games=100)[0] < 20

    @pytest.mark.parametrize("copier", ["copy", "deepcopy"])
    def test_a_card_can_be_copied(self, copier):
        body = f"return copy.{copier}(card).value + copy.{copier}(game.pot[0]).depth"
        mine = plugin("r.py", "strength(card, game)", body, "import copy")
        classic, copied = warlab.compare("classic", mine, games=20, seed=1)
        assert (copied.engine, copied.rounds) == ("fast", classic.rounds)

    def test_cards_in_hand_are_known_to_be_none_of_those_on_the_table(self):
        body = "return cards[-1] if game.face_up(1) and game.face_up(1).rank > 9 else None"
        plugin("r.py", "choose(cards, game)", body)
        plugin("two.py", "open_cards()", "return 3")
        assert python_calls("two.py+r.py", games=50)[0] < 100

    def test_past_the_budget_the_same_games_are_played_in_no_more_memory(self):
        body = "game.scratch['n'] = (game.scratch.get('n', 0) * 3 + game.holds(1)) % 2**61"
        book = rulebook(plugin("r.py", "after_round(game)", body))
        assert_engines_agree(book, games=5, budget=20_000)

        def peak(games):
            engine = FastEngine(book, budget=500_000)
            tracemalloc.start()
            engine.play(1, 1, games, 10**6, Stop())
            size = tracemalloc.get_traced_memory()[1]
            tracemalloc.stop()
            return size

        assert max(peak(10), peak(100)) < 500_000

    def test_check_names_a_slow_read(self, cli):
        plugin("r.py", "after_round(game)", "game.count('heads', game.rng.random() < 0.5)")
        assert "game.rng.chance(p)" in " ".join(cli("check r.py --games 20").out.split())

    def test_a_pure_hook_with_too_large_a_table_stays_on_the_fast_engine(self):
        @hookimpl
        def warlab_battle(card, other, seat, depth):
            return card if seat == 1 and depth == 1 and card.rank == other.rank else None

        variant = ["deck:copies=6+face-down=0+round-limit=1", warlab_battle]
        assert "warlab_battle" not in rulebook(variant, check_purity=False).tables
        result = warlab.compare(variant, games=200_000, seed=1)[0]
        assert result.engine == "fast"
        # Casino War with six decks, where a second tie goes to seat 1 (i-online-casinos.com).
        assert result.win_shares[0].share == pytest.approx(0.502735, abs=4 * 0.5 / 200_000**0.5)


RARE = "if game.rounds == 1500: "
STATEFUL = {
    "a list": ("log = []", f"{RARE}log.append(1)", "changes `log`"),
    "a nested list": ("log = {'a': ([],)}", f"{RARE}log['a'][0].append(1)", "changes `log`"),
    "a global": ("seen = 0", f"global seen\n{RARE}seen += 1", "changes `seen`"),
    "a default": ("def note(log=[]): log.append(1)", f"{RARE}note()", "changes `note`"),
    "a function": ("def note(): pass", f"{RARE}note.seen = True", "changes `seen`"),
    "a class": ("class Log: seen = 0", f"{RARE}Log.seen += 1", "changes `seen`"),
    "a bound method": ("note = [].append", f"{RARE}note(1)", "changes `note`"),
    "through scratch": (
        "log = []",
        f"game.scratch.setdefault('l', log)\n{RARE}game.scratch['l'].append(1)",
        "changes `log`",
    ),
    "an array": ("import numpy\nlog = numpy.zeros(1)", f"{RARE}log[0] += 1", "uses `log`"),
    "an error": ("class Odd(ValueError): seen = 0", f"{RARE}Odd.seen += 1", "changes `seen`"),
    "a closure": (
        "def make():\n n = 0\n def note():\n  nonlocal n\n  n += 1\n return note\nnote = make()",
        f"{RARE}note()",
        "changes `n`",
    ),
    "a field's factory": (
        "from dataclasses import *\n@dataclass\nclass Note: n: str = field(default_factory=input)",
        f"{RARE}Note()",
        "uses `Note`",
    ),
    "a compiled base": (
        "import functools\nclass Later(functools.partial): pass\nnote = Later([].append, 1)",
        f"{RARE}note()",
        "uses `note`",
    ),
    "a file": ("", f"{RARE}open('r.py').close()", "uses `open`"),
    "the clock": ("from time import time", f"{RARE}time()", "uses `time`"),
    "an import": ("", f"{RARE}import os", "uses `os`"),
    "printing": ("", f"{RARE}print('long')", "uses `print`"),
}  # fmt: skip


class TestStateOutsideTheGame:
    @pytest.mark.parametrize("kind", STATEFUL)
    def test_is_found_and_named(self, kind):
        before, body, reason = STATEFUL[kind]
        book = rulebook(["face-down=0", plugin("r.py", "after_round(game)", body, before)])
        if not book.outside.reason:
            with pytest.raises(OutsideStateError):
                FastEngine(book).play(1, 1, 500, 10**6, Stop())
        assert reason in book.outside.reason

    @pytest.mark.parametrize("jobs", [1, 2])
    @pytest.mark.slow
    def test_a_rare_change_starts_the_run_again(self, cli, jobs):
        plugin("r.py", "after_round(game)", "if game.rounds == 700: log.append(1)", "log = []")
        line = f"compare classic r.py --games 60 --seed 3 --jobs {jobs} --games-csv g.csv"
        ran = cli(f"{line} --format json")
        classic, mine = ran.json["variants"]
        assert (classic["engine"], mine["engine"]) == ("fast", "fast")
        assert "r changes `log` (r.py, line 5)" in ran.out
        assert mine["rounds"] == classic["rounds"]
        assert classic["rounds"]["max"] >= 700
        assert Path("g.csv").read_text().count("\n") == 1 + 2 * 60

    @pytest.mark.slow
    def test_after_round_is_then_called_every_round_and_no_change_is_made_twice(self):
        class Diary:
            def __init__(self):
                self.long_games = 0

            @hookimpl
            def warlab_after_round(self, game):
                if game.rounds >= 700:
                    self.long_games += 1

        diary = Diary()
        warlab.compare(diary, games=60, seed=3, jobs=1)
        lengths = [warlab.play("classic", seed=3, game=n).rounds for n in range(1, 61)]
        assert diary.long_games == sum(max(0, rounds - 699) for rounds in lengths) > 0

    @pytest.mark.parametrize("line", ["log.debug('war')", "print(end='')", "kept.append(seat)"])
    def test_only_the_hook_that_uses_it_goes_to_python(self, line):
        before = "import logging\nlog, kept = logging.getLogger('r'), []\n"
        before += "@hookimpl\ndef warlab_after_round(game): game.count('n', game.depth > 1)"
        book = rulebook(["steal=J", plugin("r.py", "face_down(seat, game)", line, before)])
        with contextlib.suppress(OutsideStateError):
            FastEngine(book).play(1, 1, 1, 1000, Stop())
        engine = FastEngine(book)
        engine.play(1, 1, 300, 1000, Stop())
        games = engine.play(1, 1, 300, 1000, Stop())
        wars, rounds = games.asked["warlab_face_down"], games.asked["warlab_after_round"]
        assert wars.in_python == wars.times > 0 == rounds.in_python
        assert "(r.py, line 8)" in games.hint

    def test_an_error_that_does_not_come_again_is_still_reported(self, cli):
        body = "if next(calls) == 50: raise ValueError('once')"
        plugin("r.py", "after_round(game)", body, "import itertools\ncalls = itertools.count()")
        cli("compare r.py --games 5 --seed 1").refused("once", code=1)

    def test_an_object_that_it_leaves_in_scratch_stays_the_same_object(self):
        body = """
            mine = getattr(game, "scr" + "atch").setdefault("mine", [])
            game.count("same", mine is last[0])
            last[0] = mine
        """
        plugin("r.py", "after_round(game)", body, "last = [None]")
        result = warlab.compare("r.py", games=5, seed=1)[0]
        assert result.counts["same"].mean == pytest.approx(result.rounds.mean - 1)

    def test_plain_data_and_pure_functions_are_no_such_state(self):
        before = """
            import collections, dataclasses, enum, math, operator
            from fractions import Fraction
            POINTS = {"spades": [1, 2], "hearts": (3,)}
            Pair = collections.namedtuple("Pair", "low high")
            class Mood(enum.Enum):
                CALM = 1
            @dataclasses.dataclass(frozen=True, order=True)
            class Size:
                n: int = dataclasses.field(default_factory=int)
            N = operator.attrgetter("n")
            def helper(n, extra=Fraction(1, 2)):
                n = N(max(Size(n), Size()))
                return math.ceil(n + extra) + len(POINTS.get(Suit.SPADES)) + Mood.CALM.value
        """
        body = "return helper(max(map(operator.attrgetter('seat'), game.pot))) + Pair(0, 1).low"

        plugin("r.py", "face_down(game)", body, textwrap.dedent(before))
        mine, six = warlab.compare("r.py", "face-down=6", games=300, seed=1)
        assert (mine.engine, mine.rounds) == ("fast", six.rounds)

    def test_is_found_in_an_object_that_one_hook_passes_to_another(self):
        before = "class Note:\n    def say(self): print()\nNOTE = Note()\n"
        before += "@hookimpl\ndef warlab_face_down(game): game.scratch['note'] = NOTE"
        body = "if game.scratch: game.scratch['note'].say()"
        book = rulebook(plugin("r.py", "after_round(game)", body, before))
        assert "uses `print`" in book.outside.reason

    def test_a_run_stops_if_the_engines_differ(self, cli, monkeypatch):
        from warlab.engines.fast.trees.state_reader import KernelStateReader

        monkeypatch.setattr(KernelStateReader, "holds", lambda self, seat: 1)
        cli("compare catch-up --seed 1").refused("two engines play game 1 of catch-up differently")


class TestCycles:
    def test_are_proven_when_the_position_and_scratch_return(self):
        plugin("idle.py", "after_round(game)", "game.holds(1)")
        plugin(
            "flip.py", "after_round(game)", "game.scratch['n'] = (game.scratch.get('n', 0) + 1) % 4"
        )
        results = [
            play(f"{LOOP}+{name}", "1 3 5", "2 4", rounds=500) for name in ("idle.py", "flip.py")
        ]
        assert [(result.outcome, result.period) for result in results] == [
            ("cycle", 6),
            ("cycle", 12),
        ]

    @pytest.mark.parametrize(
        "body",
        [
            "game.rounds",
            "game.rng.chance(0.5)",
            "game.scratch['n'] = game.scratch.get('n', 0) + 1",
            "log.append(1)",
        ],
    )
    def test_are_not_claimed_when_anything_else_moves_on(self, body):
        plugin("r.py", "after_round(game)", body, "log = []")
        assert play(f"{LOOP}+r.py", "1 3 5", "2 4", rounds=200).outcome == "cutoff"
        outcomes = warlab.compare(f"{FIVE}+r.py", games=40, seed=1, max_rounds=100)[0].outcomes
        assert outcomes.cycle == 0 < outcomes.cutoff

    def test_a_late_verdict_is_not_taken_for_a_cycle(self):
        body = """
            game.scratch["n"] = game.scratch.get("n", 0) + 1
            return Draw() if game.scratch["n"] == 90 else None
        """
        plugin("r.py", "after_round(game)", body)
        outcomes = warlab.compare(f"{FIVE}+r.py", all_deals=True)[0].outcomes
        assert (outcomes.draw, outcomes.cycle) == (30, 0)

    def test_a_cycle_reports_where_it_begins(self):
        result = play(LOOP, "1 3 5", "2 4")
        start, period = result.cycle_start, result.period

        def after(rounds):
            return (
                play(f"{LOOP}+round-limit={rounds}", "1 3 5", "2 4").hands
                if rounds
                else result.deal
            )

        assert after(start) == after(start + period)
        assert start == 0 or after(start - 1) != after(start - 1 + period)

    def test_every_deal_can_be_played(self):
        plugin("r.py", "after_round(game)", "game.count('leads', game.holds(1) > 2)")
        result = warlab.compare(f"{FIVE}+r.py", all_deals=True)[0]
        assert (result.engine, result.games, result.outcomes.cycle) == ("fast", 120, 30)

    @pytest.mark.parametrize("engine", ["fast", "reference"])
    @pytest.mark.parametrize(
        ("signature", "body", "words"),
        [
            ("after_round(game)", "game.holds(1) == 1 and game.rng.chance(0.5)", "r draws from"),
            ("winnings(game)", "return WonPile()", "reshuffled"),
            ("after_round(game)", "log.append(1)", "changes `log`"),
        ],
    )
    def test_chance_during_all_deals_stops_the_run(self, cli, engine, signature, body, words):
        plugin("r.py", signature, body, "log = []")
        cli(f"compare {FIVE}+r.py --all-deals --engine {engine}").refused("--all-deals", words)


class TestFaults:
    @pytest.mark.parametrize("jobs", [1, 2])
    @pytest.mark.parametrize(
        ("signature", "body", "words"),
        [
            ("face_down(game)", "return -1 if game.depth == 3 else None", "with -1"),
            ("pickup_key(depth, game)", "return None if depth == 3 else 1", "whole pot or none"),
            ("pickup_key(depth, game)", "return 'a' if depth == 3 else 1", "cannot be sorted"),
            (
                "pickup_key(depth, game)",
                "return SHUFFLED if depth == 3 else 1",
                "whole pot or none",
            ),
            (
                "after_round(game)",
                "if game.depth == 3: return Move(from_seat=1, to_seat=2, cards=[Card(JOKER)])",
                "has not got <JK>",
            ),
        ],
    )
    def test_a_rare_bad_answer_gets_its_message_and_its_game(
        self, cli, jobs, signature, body, words
    ):
        plugin("r.py", signature, body)
        ran = cli(f"compare r.py --seed 1 --jobs {jobs} --max-rounds 2000")
        ran.refused(words, "To watch that game: warlab play r.py --seed 1 --game")
        assert words in cli(ran.err.split("warlab ")[-1]).err

    def test_a_hook_that_stalls_is_named(self, cli, monkeypatch):
        monkeypatch.setattr(stalls, "PATIENCE_SECONDS", 0.1)
        before = "import time\nwaits = [1]"
        plugin("slow.py", "face_down()", "time.sleep(waits.pop() if waits else 0)", before)
        assert "warlab_face_down of the rule slow has not returned" in cli("show slow.py").err

    @posix
    @pytest.mark.parametrize(
        ("signature", "condition", "jobs"),
        [
            ("face_down()", "True", 1),
            *(("after_round(game)", "game.rounds > 900", n) for n in (1, 2)),
        ],
    )
    @pytest.mark.slow
    def test_ctrl_c_stops_and_names_a_hook_that_loops_for_ever(self, signature, condition, jobs):
        plugin("r.py", signature, f"while {condition}: pass")
        with running(f"compare r.py --seed 1 --jobs {jobs}") as process:
            assert any("of the rule r has not returned" in line for line in process.stderr)
            os.killpg(process.pid, signal.SIGINT)
            assert "of the rule r was still running" in process.stderr.read()
            assert process.wait(timeout=60) == 130

    @posix
    @pytest.mark.parametrize("jobs", [1, 2])
    @pytest.mark.slow
    def test_ctrl_c_stops_a_game_that_is_in_python_every_round(self, jobs):
        plugin("r.py", "after_round(game)", "game.hand(1)")
        with running(
            f"compare replay+deck:ranks=1+r.py --max-rounds 1e12 --jobs {jobs}"
        ) as process:
            assert any("No game has ended yet" in line for line in process.stderr)
            os.killpg(process.pid, signal.SIGINT)
            assert process.wait(timeout=60) == 130
