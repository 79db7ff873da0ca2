"""Random combinations of rules, built in and made up, on small decks."""

import hashlib
import inspect
from unittest import mock

import attrs
import numpy as np
import pytest
from hypothesis import assume, given, reject, settings
from hypothesis import strategies as st

import warlab
from support.agreeing import (
    assert_engines_agree,
    assert_engines_make_the_same_calls,
    assert_no_card_is_lost,
    reference_games,
    rulebook,
)
from support.made_up import ANSWERS, as_logging_rule, as_rule, scripts
from warlab import hookimpl
from warlab.catalogue.resolve import Resolver
from warlab.engines.fast.engine import FastEngine
from warlab.engines.fast.packing import pack
from warlab.game.measures import END, ROUNDS
from warlab.game.outcomes import CUTOFF, CYCLE
from warlab.hookspecs import HOOKS

ORDERS = """
    shuffled winner-first loser-first seat-order play-order last-pair-first high-first low-first
    winner-pairs loser-pairs
"""
FAMILIES = [
    "immediate-loss last-card-up replay replay=same lay-fewer short-war draw-when-short borrow",
    "face-down=0 face-down=1 face-down=2 face-down=pips",
    "jokers=1 jokers=3 head-start=A head-start=As:only=true",
    "ace-low low-wins suits-break-ties ace-low+low-wins",
    "upset:card=Q:beats=A upset:card=J:beats=K/A automatic-war=K",
    "underdog=K honorable honorable+underdog=Q",
    "first-to-wars=2 round-limit=9 first-to-wars=40",
]
# Each of these is drawn less often, as most take a variant off the tables.
RARER = [
    "face-up=2 face-up=3:score=difference face-up=2:score=product without=Ks end-at-first-out",
    "first-out-wins deck-each borrow@1 face-up=2:target=20",
    "strategy=thrifty strategy=random:cards=2 strategy=lowest:cards=4 strategy=highest@2",
    "streak=2 steal=K:count=2 catch-up slap=K slap=A:chance=0.8 streak=2@1 catch-up@2 steal=A@2",
    "ace-low@2 low-wins@1 upset:card=Q:beats=A@1 face-down=1@1 face-down=pips@2 honorable@1",
    "last-card-up@1 short-war@2 replay@1 underdog=K@2 pickup=high-first@1 reshuffle@2",
]


one_in_five = st.sampled_from([False] * 4 + [True])


@st.composite
def variants(draw, seats=st.sampled_from([2, 2, 2, 3, 4, 5, 8])):  # noqa: B008
    count = draw(seats)
    ranks, suits = draw(st.integers(1, 6)), draw(st.integers(1, 5))
    terms = [f"deck:ranks={ranks}:suits={suits}:copies={draw(st.sampled_from([1, 1, 1, 2, 4]))}"]
    terms.append(f"players={count}:war={draw(st.sampled_from(['tied', 'everyone', 'any-tie']))}")
    terms[-1] += draw(st.sampled_from(["", ":deal=all"]))
    orders = st.sampled_from(ORDERS.split())
    each_seat = st.lists(orders, min_size=count, max_size=count).map("/".join)
    pickups = st.one_of(orders, each_seat).map("pickup={}".format)
    terms.append(draw(st.one_of(st.sampled_from(["reshuffle", "reshuffle", "one-pass"]), pickups)))
    terms += [draw(st.sampled_from(family.split())) for family in FAMILIES if draw(st.booleans())]
    terms += [draw(st.sampled_from(family.split())) for family in RARER if draw(one_in_five)]
    if "first-out-wins" in terms:
        terms = ["reshuffle" if term == "one-pass" else term for term in terms]
    return "+".join(draw(st.permutations(terms)))


def for_any(*strategies, quick, thorough):
    """Test a few examples in every run, and many among the slow tests."""

    def decorate(test):
        @pytest.mark.parametrize("count", [quick, pytest.param(thorough, marks=pytest.mark.slow)])
        def run(count):
            settings(max_examples=count)(given(*strategies)(test))()

        return run

    return decorate


def playable(variant):
    try:
        # A larger table takes seconds to fill, so its hook is left to the trees.
        with mock.patch.multiple("warlab.rulebook.book", MAX_TABLE=50_000, _SAMPLE=2000):
            return rulebook(variant, check_purity=False)
    except warlab.InputError as error:
        if "card" not in str(error) and "score pile" not in str(error):
            raise
        reject()


@attrs.frozen
class Odd:
    """Arbitrary but fixed answers, which use every argument that a hook offers."""

    salt: int
    hooks: frozenset

    def pick(self, options, *question):
        digest = hashlib.blake2s(repr((self.salt, question)).encode()).digest()
        return options[digest[0] % len(options)]

    def battle(self, card, other, seat, other_seat, depth):
        options = [None, None, None, card, other, warlab.WAR]
        return self.pick(options, card, other, seat, min(depth, 2)) if seat < other_seat else None

    def face_down(self, card, depth, seat):
        return self.pick([0, 1, 2, 5], card, depth, seat * (self.salt % 2))

    def joins_war(self, is_leader):
        return self.pick([True, True, True, False], is_leader)

    def claims_pot(self, card, face_up, last_step):
        return self.pick([True, False, False], card, face_up, last_step)

    def leaves_game(self, card, beaten_by):
        return self.pick([True, *[False] * 6], card, beaten_by)

    def pickup_key(self, card, seat, winner, position, face_up):
        return self.pick([0, 1, 2], card, seat, winner, position, face_up)

    def out_of_cards(self, cards_left, cards_needed, seat, depth):
        options = [warlab.Lose(), warlab.Stand(), warlab.Stand(), warlab.Lose(), warlab.Draw()]
        options += [warlab.Redeal(), warlab.Redeal(same=True), warlab.Borrow()]
        options += [warlab.Lay(face_down=n, others_match=n % 2 == 0) for n in range(cards_left)]
        return self.pick(options, cards_left, cards_needed, seat, depth)

    def rule(self, live):
        """A rule with the chosen hooks. If `live`, each names `game` too."""
        hooks = {}
        for name in sorted(self.hooks):
            arguments = ", ".join(inspect.signature(getattr(self, name)).parameters)
            source = f"lambda self, {arguments}{', game' * live}: answer({arguments})"
            hooks[f"warlab_{name}"] = hookimpl(eval(source, {"answer": getattr(self, name)}))
        return type("OddRule", (), hooks)()


ODD_HOOKS = "battle face_down joins_war claims_pot leaves_game pickup_key out_of_cards"
odd_rules = st.builds(
    Odd,
    st.integers(0, 999),
    st.frozensets(st.sampled_from(ODD_HOOKS.split()), min_size=1, max_size=3),
)
seeds = st.integers(0, 2**64 - 1)


@for_any(variants(), seeds, quick=20, thorough=300)
def test_the_engines_agree_and_no_card_is_lost(variant, seed):
    book = playable(variant)
    assert_engines_agree(book, games=10, seed=seed, max_rounds=150)
    assert_no_card_is_lost(book, games=2, seed=seed, max_rounds=60)


@for_any(variants(st.sampled_from([2, 2, 3, 4])), odd_rules, seeds, quick=8, thorough=120)
def test_any_plugin_plays_alike_pure_and_live(variant, odd, seed):
    if len(playable(variant).setup.cards) > 16:
        variant += "+deck:ranks=3:suits=2:copies=2"
    pure, live = (playable([variant, odd.rule(live)]) for live in (False, True))
    assert_engines_agree(pure, games=10, seed=seed, max_rounds=100)
    assert_no_card_is_lost(pure, games=2, seed=seed, max_rounds=60)
    assert_engines_agree(live, games=4, seed=seed, max_rounds=100)
    expected, played = (reference_games(book, 10, seed, 100) for book in (pure, live))
    # The made-up live rule reaches hashlib, which cannot be watched, so it proves no cycle.
    ended = expected[END] != CYCLE
    np.testing.assert_array_equal(played[:, ended], expected[:, ended])
    assert (played[END, ~ended] == CUTOFF).all()


@for_any(
    variants(),
    st.lists(scripts(), min_size=1, max_size=2),
    seeds,
    one_in_five,
    quick=20,
    thorough=300,
)
def test_the_engines_agree_on_any_live_rules(variant, rules, seed, little_room):
    variant = variant.replace("one-pass", "reshuffle") if "winnings" in str(rules) else variant
    book = playable([variant, *map(as_rule, rules)])
    assert book.outside.reason is None
    assert_engines_agree(
        book, games=6, seed=seed, max_rounds=60, budget=2000 if little_room else 10**7
    )
    assert_no_card_is_lost(book, games=1, seed=seed, max_rounds=40)
    assert book.outside.reason is None


# One group of rules for each hook, or pair of hooks, that conditions meet.
TO_CONDITION = [
    "wins-battle forces-war suits-break-ties upset:card=Q:beats=A catch-up",
    "low-wins ace-low value=3:cards=K/red value:cards=black:times=-1 value:cards=A:plus=-2",
    "face-down=0 face-down=1 face-down=pips last-card-up short-war replay borrow",
    "underdog=K honorable",
    "take take=2 take=won-pile give give=3 swap-hands wins-game tally=hits streak=2",
    "give-back=best-down give-back=face-up give-back=all discard=worst-down discard=face-up",
    "strategy=thrifty strategy=random:cards=2 face-up=2:score=highest face-up=3:score=difference",
    "face-up=2:target=20 face-up=3:target=30",
    "ties=carry ties=return ties=discard reverse=K slap=K round-limit=7 first-to-wars=2",
]
SOME_CONDITIONS = """
    card=A card=K/Q card=red against=faces against=spades margin=0 margin=1/2 sum=25/27 same=suit
    same=colour war war=no war=2 streak=1 streak=2 streak=3 holds-over=4 holds-under=3 ahead
    ahead=no behind behind=no round-over=3 round-under=9 round-every=2 chance=20% chance=0.7
"""


@st.composite
def declared_rules(draw):
    rule = draw(st.sampled_from(draw(st.sampled_from(TO_CONDITION)).split()))
    conditions = st.lists(
        st.sampled_from(SOME_CONDITIONS.split()),
        min_size=rule == "wins-battle",
        max_size=3,
        unique_by=lambda text: text.partition("=")[0],
    )
    term = rule + "".join(f":if-{text}" for text in draw(conditions))
    takes_seat = Resolver().one(rule).rules[0].type.takes_seat
    return term + (draw(st.sampled_from(["", "", "@1", "@2"])) if takes_seat else "")


@for_any(
    variants(),
    st.lists(scripts(), min_size=1, max_size=2),
    st.lists(st.one_of(scripts().map(as_rule), declared_rules()), max_size=2),
    seeds,
    quick=10,
    thorough=60,
)
def test_hooks_that_keep_a_log_get_the_same_calls_in_the_same_order(variant, logging, others, seed):
    log = []
    rules = [variant.replace("one-pass", "reshuffle"), *others]
    book = playable([*rules, *(as_logging_rule(each, log) for each in logging)])
    assume(assert_engines_make_the_same_calls(book, log, games=4, seed=seed, max_rounds=40))
    assert {impl.place for impl in book.outside.reasons} <= {
        *range(len(book.uses))[-len(logging) :]
    }


PURE_HOOKS = [name for name in ANSWERS if name not in ("after_round", "choose", "takes_battle")]


@pytest.mark.parametrize("name", PURE_HOOKS)
@settings(max_examples=2)
@given(variants(st.sampled_from([2, 3])), seeds)
def test_a_pure_hook_that_reads_a_log_gets_the_same_calls_in_the_same_order(name, variant, seed):
    log = []

    def answer(**given):
        log.append((name, repr(given)))
        return ANSWERS[name](None, given, sum(entry == "round" for entry in log[-30:]) * is_on[0])

    def warlab_after_round(game):
        is_on[0] = 1
        log.append("round")

    is_on, names = [0], [each for each in HOOKS[f"warlab_{name}"].arguments if each != "game"]
    given = ", ".join(f"{each}={each}" for each in names)
    pure = eval(f"lambda {', '.join(names)}: answer({given})", {"answer": answer})
    hooks = {f"warlab_{name}": pure, "warlab_after_round": warlab_after_round}
    rule = type("Pure", (), {key: staticmethod(hookimpl(each)) for key, each in hooks.items()})
    book = playable(
        [variant.replace("one-pass", "reshuffle"), "deck:ranks=4:suits=2:copies=2", rule()]
    )
    assert_engines_make_the_same_calls(book, log, games=3, seed=seed, max_rounds=30)
    assert len(book.outside.reasons) == 2


def assert_same_games(book, other, seed):
    """But for cycles, which rules that read more of the game may prove later."""
    games, others = (reference_games(each, 6, seed, 50) for each in (book, other))
    ended = (games[END] != CYCLE) & (others[END] != CYCLE)
    np.testing.assert_array_equal(games[:, ended], others[:, ended])


@for_any(
    variants(), st.lists(declared_rules(), min_size=1, max_size=3), seeds, quick=15, thorough=150
)
def test_the_engines_agree_on_any_conditions_and_no_card_is_lost(variant, rules, seed):
    book = playable([variant, *rules])
    assert book.outside.reason is None
    assert_engines_agree(book, games=6, seed=seed, max_rounds=50)
    assert_no_card_is_lost(book, games=1, seed=seed, max_rounds=40)


@for_any(
    variants(),
    declared_rules().filter(lambda term: "if-round" not in term),
    seeds,
    quick=6,
    thorough=50,
)
def test_a_condition_that_always_or_never_holds_changes_nothing(variant, term, seed):
    rule, at, seat = term.partition("@")
    # Naming a rule again would otherwise replace it, where other conditions keep both.
    variant += f"+{rule.partition(':')[0].partition('=')[0]}=no"
    always, never = (
        playable([variant, f"{rule}:if-round-{x}=0{at}{seat}"]) for x in ("over", "under")
    )
    assert_same_games(never, playable(variant), seed)
    assert_same_games(always, playable([variant, term]), seed)


SEATED_HOOKS = [
    name for name, hook in HOOKS.items() if hook.own_seat and name != "warlab_after_round"
]


def rule_for_seat(name, salt, seat, live, wraps):
    """A hook with arbitrary but fixed answers, written plainly or as a wrapper."""

    def answer(**given):
        n = int.from_bytes(hashlib.blake2s(repr((salt, given)).encode()).digest()[:2])
        if name == "warlab_battle":
            return [None, given["card"], given["other"], warlab.WAR][n % 4]
        return ANSWERS[name.removeprefix("warlab_")](None, given, n)

    names = [each for each in HOOKS[name].arguments if each != "game"]
    scope = {"answer": answer}
    given = ", ".join(f"{each}={each}" for each in names)
    body = f"{'yield; ' * wraps}return answer({given})"
    exec(f"def {name}({', '.join(names + ['game'] * live)}): {body}", scope)
    variant = Resolver().one(hookimpl(wrapper=wraps)(scope[name]))
    return attrs.evolve(variant, rules=(attrs.evolve(variant.rules[0], seat=seat),))


@pytest.mark.parametrize("name", SEATED_HOOKS)
@settings(max_examples=4)
@given(st.sampled_from([2, 3, 5, 8]), st.integers(0, 999), st.booleans(), seeds)
def test_a_wrapper_for_one_seat_plays_as_the_plain_rule_does(name, seats, salt, live, seed):
    variant = f"deck:ranks=3:suits=2:copies=3+players={seats}+face-down=1+last-card-up"
    variant += {"warlab_score": "+face-up=2", "warlab_choose": "+strategy=lowest"}.get(name, "")
    seat = seats - salt % seats
    plain, wrapper = (
        playable([variant, rule_for_seat(name, salt, seat, live, wraps)]) for wraps in (False, True)
    )
    assert_same_games(plain, wrapper, seed)
    if not live:
        assert_engines_agree(wrapper, games=4, seed=seed, max_rounds=30)


STEADY = ("holds", "winner", "peek", "pot", "ranks", "scratch", "list", "hand", "kept card", "set")


@for_any(
    scripts(("claims_pot", "after_round", "face_down", "pickup_key"), STEADY),
    seeds,
    st.sampled_from([0, 10**7]),
    quick=8,
    thorough=100,
)
def test_the_engines_prove_the_same_cycles_of_live_rules(rule, seed, budget):
    book = rulebook(["deck:ranks=7:suits=1+pickup=winner-first", as_rule(rule)], check_purity=False)
    assert_engines_agree(book, games=8, seed=seed, max_rounds=150, budget=budget)


@hookimpl(specname="warlab_after_round")
def count_to_three(game):
    game.scratch["recent"] = [(game.scratch.get("recent", [0])[0] + 1) % 3]


@pytest.mark.parametrize("budget", [0, 10**7])
def test_a_cycle_is_proven_although_a_scratch_keeps_changing(budget):
    book = rulebook(
        ["deck:ranks=7:suits=1+pickup=winner-first", count_to_three], check_purity=False
    )
    assert CYCLE in assert_engines_agree(book, games=8, max_rounds=300, budget=budget)[END]


@attrs.frozen
class ShortByLuck:
    """Every answer that the vectorised kernel has to handle itself."""

    odd: Odd

    @hookimpl
    def warlab_out_of_cards(self, cards_left, cards_needed, seat):
        action = self.odd.out_of_cards(cards_left, cards_needed, seat, 1)
        unfit = action == warlab.Redeal(same=True)
        unfit |= action == warlab.Stand() and cards_left > 0
        return warlab.Lose() if unfit else action


@for_any(
    odd_rules,
    st.sampled_from(
        [
            "face-down=2",
            "face-down=pips+automatic-war=K",
            "round-limit=4",
            "face-down=1+first-to-wars=2",
            "one-pass+face-down=1",
        ]
    ),
    seeds,
    quick=12,
    thorough=100,
)
def test_the_vectorised_kernel_handles_any_shortage_and_claim(odd, rules, seed):
    claims = attrs.evolve(odd, hooks=odd.hooks & {"claims_pot", "leaves_game"})
    extra = [claims.rule(live=False)] if claims.hooks else []
    book = rulebook([f"deck:ranks=3+{rules}", ShortByLuck(odd), *extra], check_purity=False)
    assert FastEngine(book).vectorised
    assert_engines_agree(book, games=150, seed=seed, max_rounds=12)


@pytest.mark.parametrize("face_down", [0, 3, 6, 7])
@pytest.mark.parametrize(
    "rules",
    [
        ["replay=same"],
        ["deck:copies=2"],
        ["one-pass"],
        ["pickup=high-first/shuffled"],
        ["pickup=seat-order", Odd(1, frozenset(["pickup_key"])).rule(live=False)],
    ],
    ids=lambda rules: rules[0],
)
def test_the_fast_path_through_single_wars_plays_the_same_games(rules, face_down):
    book = rulebook([f"deck:ranks=7+face-down={face_down}", *rules], check_purity=False)
    assert bool(pack(book, 0).rules["single_war_cards"]) == (face_down < 7)
    assert_engines_agree(book, games=30, max_rounds=600)


def test_the_vectorised_kernel_counts_long_games():
    book = rulebook("deck:ranks=32:suits=2+face-down=0", check_purity=False)
    assert FastEngine(book).vectorised
    assert_engines_agree(book, games=70, max_rounds=2500)
    assert {2500} < {
        rounds for rounds in reference_games(book, 70, 1, 2500)[ROUNDS] if rounds > 2000
    }


@pytest.mark.parametrize(
    "variant",
    [
        "deck:ranks=16",
        "deck:ranks=16+jokers=1",
        "deck:ranks=256:suits=1:copies=8+pickup=last-pair-first",
        "deck:ranks=1:suits=4:copies=512+last-card-up+face-down=0",
        "deck:ranks=2:suits=4:copies=256+face-down=600+pickup=play-order",
        "deck:copies=20+players=7+head-start=A+replay",
        "deck:ranks=100:suits=1+pickup=winner-first",
    ],
)
def test_the_engines_agree_on_large_decks(variant):
    assert_engines_agree(rulebook(variant, check_purity=False), games=2, max_rounds=2500)


class LowCardsFirst:
    """Unlike `pickup=low-first`, it names no seat."""

    @hookimpl
    def warlab_pickup_key(self, card):
        return card.value


@pytest.mark.parametrize(
    "rule",
    ["classic", "underdog", "replay=same", "deck:copies=3", "pickup=shuffled", LowCardsFirst],
)
@pytest.mark.parametrize("seats", [3, 6])
def test_the_last_two_seats_take_the_short_cut_whichever_they_are(rule, seats):
    book = rulebook([f"deck:ranks=6+players={seats}", rule], check_purity=False)
    assert pack(book, 0).rules["has_fast_path"]
    assert_engines_agree(book, games=40, max_rounds=600)


def test_among_more_seats_a_rule_for_one_of_them_rules_out_the_short_cut():
    assert not pack(rulebook("players=3+ace-low@3", check_purity=False), 0).rules["has_fast_path"]


@pytest.mark.parametrize(
    "rules",
    ["borrow", "borrow@2+last-card-up@1", "borrow+face-down=pips", "borrow+underdog=K+face-down=1"],
)
def test_the_vectorised_kernel_lends_the_same_cards(rules):
    book = rulebook(f"deck:ranks=4+{rules}", check_purity=False)
    assert FastEngine(book).vectorised
    assert_engines_agree(book, games=150, max_rounds=300)
