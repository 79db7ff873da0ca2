"""State outside the game: each rule here has a twin that keeps the same in `game.scratch`."""

import textwrap

import pytest

import warlab
from support.agreeing import assert_engines_agree, rulebook
from support.running import plugin, write
from warlab import Win, hookimpl
from warlab.catalogue.resolve import Resolver
from warlab.rulebook.book import Rulebook
from warlab.rulebook.inspection.sameness import differ_only_in_watchers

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
        assert run("r.py").engine == "fast"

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
        assert "changes `low` (r.py, line 7)" in result.engine_reason
        if "game" in reader:
            assert result.counts["n"].mean > 0
        else:
            plugin("twin.py", "face_down(card)", "return 0 if card.rank == JACK else 3")
            assert figures(result) == figures(run("twin.py"))

    @pytest.mark.parametrize(
        ("keep", "engine"),
        [("kept['jacks'] = card.rank == JACK", "reference"), ("kept[card, other] = 1", "fast")],
    )
    def test_pure_hooks_may_add_to_a_container_but_not_pass_things_through_it(self, keep, engine):
        before = f"kept = {{}}\n@hookimpl\ndef warlab_battle(card, other): {keep}"
        result = run(plugin("r.py", "face_down()", "return 0 if kept.get('jacks') else 3", before))
        assert result.engine == engine
        assert (figures(result) == figures(run("classic"))) == (engine == "fast")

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
        assert not differ_only_in_watchers(alone, timed)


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
    assert "r changes `" in run("r.py", games=2).engine_reason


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

    def test_are_played_in_order_from_the_start_whatever_the_jobs(self):
        rule, lengths = EveryThirdDoubleWar(), []
        for number in range(1, 41):
            lengths.append(warlab.play([SMALL, rule], seed=1, game=number).rounds)
        for jobs in (1, 2):
            [result] = warlab.compare([SMALL, EveryThirdDoubleWar()], games=40, seed=1, jobs=jobs)
            assert result.rounds.mean == pytest.approx(sum(lengths) / 40)

    def test_variants_that_share_the_state_take_turns(self):
        lengths = [[], []]
        variants = [
            [name, rule] for rule in [EveryThirdDoubleWar()] for name in (SMALL, "deck:ranks=3")
        ]
        results = warlab.compare(*variants, games=30, seed=1, jobs=2)
        variants[0][1].seen = 0
        for number in range(1, 31):
            for each, variant in zip(lengths, variants, strict=True):
                each.append(warlab.play(variant, seed=1, game=number).rounds)
        assert [r.rounds.mean for r in results] == pytest.approx([sum(n) / 30 for n in lengths])

    def test_stay_in_this_process_when_a_cluster_is_given(self):
        result = run(self.carrying(), client=object())
        assert result.games == 12

    def test_get_a_note_and_no_command_and_cannot_be_resumed(self, cli):
        ran = cli(f"compare {SMALL}+{self.carrying()} --games 20 --seed 1 --save run.json")
        words = " ".join(ran.out.split())
        assert "affect each other" in words
        assert "game.scratch" in words
        assert "warlab play" not in words
        cli("compare --resume run.json --games 30 --plugin r.py").refused("affect each other")

    def test_fail_the_check(self, cli):
        ran = cli(f"check {SMALL}+{self.carrying()} --games 20")
        assert ran.code == 1
        assert "FAILED  purity         its games affect each other" in ran.out

    def test_are_found_where_the_state_cannot_be_watched(self, cli):
        self.carrying("import numpy\nseen = numpy.zeros(1)", every=11)
        assert "affect each other" in cli(f"compare {SMALL}+r.py --games 80 --seed 1").out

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
        assert "affect each other" not in ran.out
        assert cli("compare --resume run.json --games 12 --plugin r.py").code == 0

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
        assert [run(write("r.py", source)).engine for _ in range(2)] == ["fast", "fast"]

    @pytest.mark.parametrize("cache", ["cache", "lru_cache(maxsize=4)"])
    def test_one_of_numbers_is_no_state(self, cache):
        before = f"import functools\n@functools.{cache}\ndef worth(ranks): return max(ranks), 1"
        plugin("r.py", "strength(card, game)", "return worth((card.rank, 12))[0]", before)
        assert run("r.py").engine == "fast"
        assert_engines_agree(rulebook(f"{SMALL}+r.py"), 5)

    @pytest.mark.parametrize("cache", ["cache", "lru_cache(maxsize=4)"])
    @pytest.mark.parametrize(
        ("helper", "call", "kind"),
        [("x.value", "f(card)", "Card"), ("[x]", "f(card.rank)[0]", "list")],
    )
    def test_one_that_could_change_an_answer_is_left_to_python(self, cache, helper, call, kind):
        before = f"import functools\n@functools.{cache}\ndef f(x): return {helper}"
        result = run(plugin("r.py", "strength(card, game)", f"return {call}", before))
        assert f"keeps a {kind} in the cache of `f` (r.py, line 7)" in result.engine_reason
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
