"""State outside the game: each rule here has a twin that keeps the same in `game.scratch`."""

import textwrap
from pathlib import Path

import pytest

import warlab
from support.agreeing import assert_engines_agree, rulebook
from support.running import plugin, write
from warlab import Win, hookimpl
from warlab.catalogue.resolve import Resolver
from warlab.rulebook.book import Rulebook
from warlab.rulebook.purity.same_game import differ_only_in_observers

pytestmark = pytest.mark.filterwarnings("ignore::warlab.RuleWarning")

SMALL = "deck:ranks=4"
TWO_HOOKS = """
from warlab import *
class Mood:
    late = False
    @hookimpl(specname="{live}")
    def note(self, game):
        {target} = game.rounds % 7 > 3
    @hookimpl
    def warlab_{hook}(self{arguments}):
        if {source}:
            {body}
"""


def run(variant, **options):
    return warlab.compare(f"{SMALL}+{variant}", **{"games": 12, "seed": 1, "jobs": 1, **options})[0]


def report(variant, **options):
    """The whole report, on one line."""
    options = {"games": 12, "seed": 1, "jobs": 1, **options}
    return " ".join(str(warlab.compare(f"{SMALL}+{variant}", **options)).split())


def figures(result):
    return result.rounds, result.wars, result.outcomes, result.counts


def two_hooks(name, hook, arguments, body, place, live="warlab_limits"):
    parts = {"hook": hook, "arguments": arguments, "body": body, "live": live}
    source = "game.scratch.get('late')" if "scratch" in place else place
    return write(name, TWO_HOOKS.format(**parts, target=place, source=source))


class TestAPureHookThatReadsIt:
    @pytest.mark.parametrize(
        ("hook", "arguments", "body"),
        [
            ("battle", ", card, other", "return card if card.rank < other.rank else None"),
            ("strength", ", card", "return -card.rank"),
            ("value", ", card", "return 20 - card.rank"),
            ("face_down", "", "return 0"),
            ("winnings", "", "return UnderHand()"),
        ],
    )
    def test_is_really_called(self, hook, arguments, body):
        two_hooks("out.py", hook, arguments, body, "self.late", "warlab_limits")
        two_hooks("twin.py", hook, f"{arguments}, game", body, "game.scratch['late']")
        expected = figures(run("twin.py", engine="reference"))
        assert expected != figures(run("classic"))
        assert figures(run("out.py")) == figures(run("out.py", engine="reference")) == expected
        one, twin = (warlab.play(f"{SMALL}+{name}", seed=1) for name in ("out.py", "twin.py"))
        assert one.history == twin.history

    def test_keeps_its_table_while_what_it_reads_stays_the_same(self):
        before = "STAKES = [0, 1]\n@hookimpl\ndef warlab_face_down(): return STAKES[1]"
        plugin("r.py", "after_round(game)", "game.count('n', STAKES[0])", before)
        assert "warlab_face_down" in rulebook("r.py").tables
        assert "every time" not in report("r.py")

    def test_keeps_its_table_beside_a_hook_that_logs(self):
        before = "import logging\n@hookimpl\ndef warlab_strength(card): return card.rank % ACE"
        book = rulebook(plugin("r.py", "face_down(game)", "logging.debug(ACE)", before))
        assert [impl.hook.name for impl in book.outside.reasons] == ["warlab_face_down"]
        assert "warlab_battle" in book.tables

    @pytest.mark.parametrize(
        ("before", "write", "read"),
        [
            ("import numpy\nlate = numpy.zeros(1)", "late[0] = {}", "late[0]"),
            ("late = 0", "globals()['late'] = {}", "late"),
            ("late = 0", "global late; late = {}", "globals()['late'] * ACE"),
            ("import math\nmath.late = [0]", "math.late[0] = {}", "math.late[0]"),
        ],
    )
    def test_is_really_called_where_warlab_cannot_follow(self, before, write, read, monkeypatch):
        monkeypatch.setattr("math.late", None, raising=False)
        before += f"\n@hookimpl\ndef warlab_face_down(): return 0 if {read} else 3"
        plugin("r.py", "limits(game)", write.format("game.rounds % ACE > 3"), before)
        plugin("twin.py", "face_down(game)", "return 0 if game.rounds % ACE > 3 else 3")
        assert figures(run("r.py")) == figures(run("twin.py"))

    @pytest.mark.parametrize("reader", ["after_round(game)", "face_down()"])
    def test_a_pure_hook_that_leaves_something_for_another_is_really_called(self, reader):
        before = """
            low = False
            @hookimpl
            def warlab_battle(card, other):
                global low
                low = card.rank == other.rank == JACK
        """
        body = "game.count('n', low)" if "game" in reader else "return 0 if low else 3"
        plugin("r.py", reader, body, textwrap.dedent(before))
        result = run("r.py")
        assert "changes `low` (r.py, line 7)" in report("r.py")
        if "game" in reader:
            assert result.counts["n"].mean > 0
        else:
            plugin("twin.py", "face_down(card)", "return 0 if card.rank == JACK else 3")
            assert figures(result) == figures(run("twin.py"))

    @pytest.mark.parametrize(
        ("keep", "is_all_tables"),
        [("kept['jacks'] = card.rank == JACK", False), ("kept[card, other] = 1", True)],
    )
    def test_pure_hooks_may_add_to_a_container_but_not_pass_things_on(self, keep, is_all_tables):
        before = f"kept = {{}}\n@hookimpl\ndef warlab_battle(card, other): {keep}"
        plugin("r.py", "face_down()", "return 0 if kept.get('jacks') else 3", before)
        assert rulebook(f"{SMALL}+r.py").is_all_tables == is_all_tables
        assert (figures(run("r.py")) == figures(run("classic"))) == is_all_tables

    def test_a_rule_that_never_answers_can_still_change_the_game(self):
        source = """
            from warlab import hookimpl
            late = []
            class Clock:
                @hookimpl
                def warlab_after_round(self, game): late[:] = [1] * (game.rounds > 3)
            class Stakes:
                @hookimpl
                def warlab_face_down(self): return 0 if late else 3
        """
        resolver = Resolver([write("r.py", source)])
        alone, timed = (Rulebook(resolver.one(name).rules) for name in ("stakes", "stakes+clock"))
        assert not differ_only_in_observers(alone, timed)


HIDDEN = {
    "__new__": """
        class Tally:
            only = None
            def __new__(cls):
                cls.only = cls.only or object.__new__(cls)
                return cls.only
        def tick(): Tally().n = 1
    """,
    "a metaclass": """
        class Counting(type):
            def __call__(cls): cls.calls = 1
        class tick(metaclass=Counting): pass
    """,
    "singledispatch": """
        import functools
        log = []
        @functools.singledispatch
        def note(value): pass
        note.register(int, lambda value: log.append(value))
        def tick(): note(1)
    """,
    "a class pattern": """
        log = []
        class Odd:
            @property
            def size(self): log.append(1)
        def tick():
            match Odd():
                case Odd(size=None): pass
    """,
    "a pattern by position": """
        log = []
        class Odd:
            __match_args__ = ("size",)
            @property
            def size(self): log.append(1)
        def tick():
            match Odd():
                case Odd(None): pass
    """,
    "a copy": """
        import dataclasses
        log = []
        @dataclasses.dataclass
        class Odd:
            def __post_init__(self): log.append(1)
        ODD = Odd()
        def tick(): dataclasses.replace(ODD)
    """,
    "a class method": """
        log = []
        class Odd:
            def __init__(self): log.append(1)
            @classmethod
            def again(cls): cls()
        tick = Odd().again
    """,
    "an enum": """
        import enum
        class Logs(enum.Enum):
            ALL = []
        def tick(): Logs.ALL.value.append(1)
    """,
    "beside print": "log = []\ndef tick(): print(end=''); log.append(1)",
    "setattr": "class Box: pass\nBOX = Box()\ndef tick(): setattr(BOX, 'a' + str(1), 1)",
}


@pytest.mark.parametrize("kind", HIDDEN)
def test_a_change_is_seen_wherever_it_is_made(kind):
    plugin("r.py", "after_round(game)", "if game.depth: tick()", textwrap.dedent(HIDDEN[kind]))
    assert "r changes `" in report("r.py", games=2)


@pytest.mark.parametrize(
    ("holder", "name"),
    [("math", "math"), ("fractions.Fraction", "fractions"), ("copy.copy", "copy"), ("sys", "sys")],
)
def test_data_kept_on_a_library_is_state_too(holder, name, monkeypatch):
    monkeypatch.setattr(f"{holder}.kept", None, raising=False)
    body = """
        if game.rounds == 1: {0}.clear()
        {0}.append(game.winner)
        return Win(seat=1) if {0}.count(2) == 9 else None
    """
    mine, twin = f"{holder}.kept", "game.scratch.setdefault(0, [])"
    plugin("r.py", "after_round(game)", body.format(mine), f"import {name}\n{mine} = []")
    plugin("twin.py", "after_round(game)", body.format(twin))
    assert figures(run("r.py", games=40)) == figures(run("twin.py", games=40))


class EveryThirdDoubleWar:
    seen = 0

    @hookimpl
    def warlab_after_round(self, game):
        self.seen += game.depth >= 2
        if self.seen >= 3 and game.winner:
            self.seen = 0
            return Win(seat=game.winner)
        return None


CARRIED = """
    seen[0] += game.depth >= 2
    if seen[0] >= {every} and game.winner:
        seen[0] = 0
        return Win(seat=game.winner)
"""


class TestGamesThatAffectEachOther:
    def carrying(self, before="seen = [0]", every=3):
        return plugin("r.py", "after_round(game)", CARRIED.format(every=every), before)

    @pytest.mark.parametrize("engine", ["fast", "reference"])
    def test_are_refused_with_the_line_and_the_fix(self, cli, engine):
        ran = cli(f"compare {SMALL}+{self.carrying()} --games 20 --seed 1 --engine {engine}")
        ran.refused("`seen`", "r.py, line", "game.scratch")

    def test_are_refused_from_python_and_leave_the_rule_as_it_was(self):
        rule = EveryThirdDoubleWar()
        with pytest.raises(warlab.InputError, match="changes `seen`"):
            warlab.compare([SMALL, rule], games=40, seed=1)
        assert rule.seen == 0

    @pytest.mark.parametrize(
        ("before", "when", "jobs"),
        [
            ("n = [0]", "> 2500", 2),
            ("n = [0]", "== 2990", 1),
            ("import numpy\nn = numpy.zeros(1)", "> 4500", 1),
        ],
    )
    def test_are_refused_although_that_shows_only_late(self, cli, before, when, jobs):
        body = f"n[0] += game.rounds == 1\nreturn Win(seat=1) if n[0] {when} else None"
        plugin("r.py", "after_round(game)", body, before)
        line = f"compare r.py+round-limit=5 --games 3000 --seed 1 --jobs {jobs}"
        cli(line).refused("`n`", "game.scratch")

    def test_are_refused_in_the_last_games_of_a_run_to_a_precision(self, cli):
        body = "n[0] += game.rounds == 1\nreturn Win(seat=1) if n[0] > 1990 else None"
        plugin("r.py", "after_round(game)", body, "n = [0]")
        line = "compare r.py+round-limit=5 --measure wins --precision 2.5 --seed 1"
        cli(line).refused("`n`", "game.scratch")

    def test_are_refused_if_another_variant_changes_the_state(self):
        played = [0]

        @hookimpl
        def warlab_after_round(game):
            played[0] += game.rounds == 1

        @hookimpl
        def warlab_face_down(game):
            return 0 if played[0] > 50 else 3

        with pytest.raises(warlab.InputError, match="`played`"):
            warlab.compare([SMALL, warlab_after_round], [SMALL, warlab_face_down], games=90, seed=1)

    def test_fail_the_check(self, cli):
        ran = cli(f"check {SMALL}+{self.carrying()} --games 20")
        assert ran.code == 1
        assert "FAILED  purity" in ran.out

    def test_are_found_where_the_state_cannot_be_watched(self, cli):
        self.carrying("import numpy\nseen = numpy.zeros(1)", every=11)
        cli(f"compare {SMALL}+r.py --games 80 --seed 1").refused("uses `seen`", "game.scratch")

    @pytest.mark.parametrize(
        "body",
        [
            "seen.append(game.depth)",
            "if game.rounds == 1: seen[0] = 0" + textwrap.dedent(CARRIED.format(every=2)),
        ],
    )
    def test_a_log_or_a_fresh_start_in_each_game_is_no_such_thing(self, cli, body):
        plugin("r.py", "after_round(game)", body, "seen = [0]")
        assert cli(f"check {SMALL}+r.py --games 10").code == 0
        ran = cli(f"compare {SMALL}+r.py --games 10 --seed 1 --save run.json")
        assert "warlab play" in ran.out
        assert cli("compare --resume run.json --games 12 --plugin r.py").code == 0

    def test_a_log_hears_of_each_game_once_and_in_order(self):
        log = {}

        @hookimpl
        def warlab_after_round(game):
            log.setdefault("rounds", []).append(game.rounds)

        variant = [SMALL, warlab_after_round]
        result = warlab.compare(variant, games=1500, seed=1, jobs=2, keep_games=True)
        lengths = [record["rounds"] for record in result.game_records()]
        assert log["rounds"] == [n for length in lengths for n in range(1, length + 1)]

    def test_a_file_that_a_rule_opens_in_play_is_not_opened_again_mid_run(self):
        body = """
            global file
            file = file or open("log.txt", "w", buffering=1)
            file.write("x\\n" * (game.rounds == 1))
        """
        run(plugin("r.py", "after_round(game)", body, "file = None") + "+round-limit=2", games=1500)
        assert set(Path("log.txt").read_text().split("\n")) == {"x", ""}
        assert Path("log.txt").read_text().count("x") >= 1500

    def test_a_log_stays_in_this_process_when_a_cluster_is_given(self):
        plugin("r.py", "after_round(game)", "log.append(1)", "log = []")
        assert run("r.py", client=object()).games == 12

    def test_a_rule_that_only_prints_keeps_its_cores(self, monkeypatch):
        from warlab.runs.workers import pools

        asked = []
        monkeypatch.setattr(
            pools, "python_pool", lambda w, n, _: asked.append(n) or pools.threads(w, 1)
        )
        run(plugin("a.py", "after_round(game)", "print(end='')"), jobs=2, games=2)
        run(plugin("b.py", "after_round(game)", "log.append(1)", "log = []"), jobs=2, games=2)
        assert asked == [2, 1]


class TestCaches:
    def test_a_cached_method_that_gives_a_frozen_record_is_no_state(self):
        source = """
            import dataclasses, enum, functools, warlab
            Kind = enum.IntEnum("Kind", "LOW HIGH")
            @dataclasses.dataclass(frozen=True)
            class Worth:
                kind: Kind
            class Halves:
                @functools.cache
                def worth(self, rank): return Worth(Kind(1 + (rank > 12)))
                @warlab.hookimpl
                def warlab_strength(self, card, game): return self.worth(card.rank).kind
        """
        assert not any("every time" in report(write("r.py", source)) for _ in range(2))

    @pytest.mark.parametrize("cache", ["cache", "lru_cache(maxsize=4)"])
    def test_one_of_numbers_is_no_state(self, cache):
        before = f"import functools\n@functools.{cache}\ndef worth(ranks): return max(ranks), 1"
        plugin("r.py", "strength(card, game)", "return worth((card.rank, 12))[0]", before)
        assert "every time" not in report("r.py")
        assert_engines_agree(rulebook(f"{SMALL}+r.py"), 5)

    @pytest.mark.parametrize("cache", ["cache", "lru_cache(maxsize=4)"])
    @pytest.mark.parametrize(
        ("helper", "call", "kind"),
        [("x.value", "f(card)", "Card"), ("[x]", "f(card.rank)[0]", "list")],
    )
    def test_one_that_could_change_an_answer_is_left_to_python(self, cache, helper, call, kind):
        before = f"import functools\n@functools.{cache}\ndef f(x): return {helper}"
        result = run(plugin("r.py", "strength(card, game)", f"return {call}", before))
        assert f"keeps a {kind} in the cache of `f` (r.py, line 7)" in report("r.py")
        assert figures(result) == figures(run("classic"))


class TestMarkedCards:
    DECK = "deck:ranks=5:suits=1:copies=3+bataille"

    def rule(self):
        body = """
            now = game.face_up(1), game.face_up(2)
            first = game.scratch.setdefault("first", now)
            if first is not now and game.winner and all(any(a is b for b in first) for a in now):
                return Win(seat=game.winner)
        """
        return f"{self.DECK}+{plugin('r.py', 'after_round(game)', body)}"

    def test_no_cycle_is_claimed_while_a_kept_copy_is_elsewhere(self):
        result = warlab.play(self.rule(), seed=1, game=167)
        assert (result.winner, result.rounds) == (2, 50)

    def test_both_engines_prove_the_same_cycles(self):
        table = assert_engines_agree(rulebook(self.rule()), 170, max_rounds=400)
        assert table[0].min() < 0
