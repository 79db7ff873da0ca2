"""The three laws of combining rules, for every rule in the catalogue and for made-up plugins.

Options are drawn from what each rule declares, so a rule that is added later is covered too.
"""

import contextlib
import random

import attrs
import numpy as np
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

import warlab
from support.agreeing import assert_engines_agree, reference_games
from support.built_in import RULES
from support.made_up import as_rule, scripts
from warlab.catalogue.conditions import CONDITIONS
from warlab.catalogue.resolve import Resolver
from warlab.catalogue.rules import RuleUse
from warlab.catalogue.variant import with_rules
from warlab.engines.batch import GameFailedError
from warlab.game.measures import END
from warlab.game.outcomes import CYCLE
from warlab.rulebook.book import Rulebook

ALWAYS = [{"if-round-over": "0"}, {"if-chance": "100%"}, {"unless-round-under": "1"}]
NEVER = [{"if-round-under": "0"}, {"if-chance": "0%"}, {"unless-round-over": "0"}]
# Values of every type, small enough to matter in a game of a dozen cards.
VALUES = ("1", "2", "3", "9", "0.5", "Q", "K/A", "red", "20s", "name")
OF_PLAY = [rule for rule in RULES if rule.takes_conditions]
TRIALS = pytest.mark.parametrize("trials", [1, pytest.param(4, marks=pytest.mark.slow)])
EVERY_RULE = pytest.mark.parametrize("rule", OF_PLAY, ids=lambda rule: rule.name)


def any_use(rule, rng, seats, like=None):
    """A use with random options, and perhaps a seat. One `like` another has only other settings."""
    options = dict(like.own_options) if like else {}
    for name, option in rule.options.items():
        if (option.is_setting or not like) and (option.required or rng.random() < 0.6):
            values = [text for text in (*option.kind.choices, *VALUES) if rule.reads(name, text)]
            options[name] = option.tidy(rng.choice(values))
    has_seat = rule.takes_seat and rng.random() < 0.3
    return RuleUse(rule, options, rng.randint(1, seats) if has_seat else None)


def under(use, conditions, **changes):
    return attrs.evolve(use, options={**use.options, **conditions}, **changes)


def any_condition(rng):
    condition = rng.choice(list(CONDITIONS.values()))
    small = {"holds-over": "4", "holds-under": "3", "round-over": "3", "sum": "25", "card": "red"}
    return {condition.name: small.get(condition.subject, condition.example)}


def any_company(rng, without):
    """A small deck, two to five seats, and a few other rules, some of them with conditions."""
    seats = rng.choice([2, 2, 3, 4, 5])
    deck = f"deck:ranks=4:suits={rng.choice([2, 4])}:copies={rng.choice([1, 2])}"
    pickup = rng.choice(["reshuffle", "pickup=high-first", "pickup=winner-first", "one-pass"])
    uses = list(Resolver().one(f"{deck}+players={seats}+{pickup}").rules)
    for rule in rng.sample([each for each in OF_PLAY if each is not without], 3):
        use = any_use(rule, rng, seats)
        uses.append(under(use, any_condition(rng)) if rng.random() < 0.5 else use)
    return uses, seats


def games_of(uses):
    book = Rulebook(with_rules((), uses), check_purity=False)
    return book, reference_games(book, games=5, max_rounds=40)


def assert_law(pair_of_variants, rng, trials, without=None):
    """Draw company and a pair of variants until enough pairs can be played, and compare them."""
    for _ in range(200):
        company, seats = any_company(rng, without)
        expected, declared = pair_of_variants(company, seats)
        games = None
        # Random options are often refused, alone or with this deck.
        with contextlib.suppress(warlab.InputError, GameFailedError):
            _, games = games_of(expected)
        if games is None:
            continue
        book, others = games_of(declared)
        # A rule that reads more of the game may prove a cycle later.
        ended = (games[END] != CYCLE) & (others[END] != CYCLE)
        np.testing.assert_array_equal(
            games[:, ended], others[:, ended], "+".join(map(str, declared))
        )
        assert_engines_agree(book, games=5, max_rounds=40)
        if not (trials := trials - 1):
            return
    pytest.fail("No playable variant was drawn.")


def first_law(use, company, rng):
    at = rng.randint(3, len(company))
    with_use = [*company[:at], use, *company[at:]]
    return with_use, [under(use, rng.choice(ALWAYS)) if each is use else each for each in with_use]


def playable_use(rule, rng, seats, like=None):
    """A rule that favours whoever it is for must be for one seat, as `wins-battle` must."""
    while True:
        use = any_use(rule, rng, seats, like)
        with contextlib.suppress(warlab.InputError, GameFailedError):
            games_of([*Resolver().one(f"deck:ranks=4:suits=2+players={seats}").rules, use])
            return use


@TRIALS
@EVERY_RULE
def test_a_condition_that_always_holds_changes_nothing(rule, trials):
    rng = random.Random(f"{rule.name} always {trials}")

    def pair(company, seats):
        return first_law(any_use(rule, rng, seats), company, rng)

    assert_law(pair, rng, trials, without=rule)


@TRIALS
@EVERY_RULE
def test_a_condition_that_never_holds_leaves_the_rule_out(rule, trials):
    rng = random.Random(f"{rule.name} never {trials}")

    def pair(company, seats):
        # It goes last, since a live rule takes a random stream whether it acts or not.
        return company, [*company, under(playable_use(rule, rng, seats), rng.choice(NEVER))]

    assert_law(pair, rng, trials, without=rule)


def third_law(first, later, company, seats, rng):
    """The first use with an exception, and the same with the first kept out of its way by hand."""
    first, later = attrs.evolve(first, seat=None), attrs.evolve(later, seat=None)
    if first.type.takes_seat and rng.random() < 0.4:
        exceptions = [attrs.evolve(later, seat=seat) for seat in range(1, seats + 1)]
        elsewhere = NEVER[0]
    elif rng.random() < 0.5:
        exceptions, elsewhere = [under(later, ALWAYS[0])], NEVER[0]
    else:
        exceptions, elsewhere = [under(later, {"if-round-every": "2"})], {"unless-round-every": "2"}
    # An unconditional use would be merged with none of these, so each keeps its random stream.
    return [under(first, elsewhere), *company, *exceptions], [first, *company, *exceptions]


@TRIALS
@pytest.mark.parametrize(
    "rule", [rule for rule in OF_PLAY if rule.repeatable is not True], ids=lambda rule: rule.name
)
def test_the_exception_goes_last(rule, trials):
    rng = random.Random(f"{rule.name} exception {trials}")

    def pair(company, seats):
        first = playable_use(rule, rng, seats)
        later = playable_use(rule, rng, seats, like=first)
        if rule.name == "wins-battle":
            first, later = (under(use, {"if-card": "Q"}) for use in (first, later))
        return third_law(first, later, company, seats, rng)

    assert_law(pair, rng, trials, without=rule)


@pytest.mark.parametrize("examples", [6, pytest.param(50, marks=pytest.mark.slow)])
def test_the_laws_hold_for_plugins_and_beside_them(examples):
    @settings(max_examples=examples)
    @given(scripts(), st.integers(0, 2**32))
    def check(script, seed):
        rng, [plugin] = random.Random(seed), Resolver().one(as_rule(script)).rules

        def pair(company, seats):
            law = rng.choice([0, 1, 2, 3]) if plugin.type.takes_conditions else 0
            if law == 0:
                # Whatever a plugin looks at, a conditional value must be the plain one.
                values = Resolver().one(rng.choice(["ace-low", "value:cards=red:plus=3"])).rules
                others = [use for use in company if use.type is not values[0].type]
                return first_law(values[0], [*others, plugin], rng)
            if law == 1:
                return first_law(plugin, company, rng)
            if law == 2:
                return company, [*company, under(plugin, rng.choice(NEVER))]
            return third_law(plugin, plugin, company, seats, rng)

        assert_law(pair, rng, trials=1)

    check()
