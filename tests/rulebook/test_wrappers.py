"""Wrappers, and the order in which rules are asked."""

import pytest

import warlab
from support.agreeing import assert_engines_agree, reference_games, rulebook
from support.deals import hands_after, hook, played
from support.running import write
from warlab import WAR, Limit, hookimpl, rule


@hookimpl(specname="warlab_face_down", wrapper=True)
def double():
    return 2 * (yield)


@hookimpl(specname="warlab_face_down", wrapper=True)
def one_more():
    return 1 + (yield)


def stake(*rules):
    """How many cards each seat lays face down."""
    return played(list(rules), f"5{' A' * 20} / 5{' K' * 20}").cards_laid - 2


def staking(cards, **marks):
    return hook("face_down", lambda: cards, **marks)


def test_a_pure_wrapper_plays_on_the_fast_engine():
    wrapped = warlab.compare("face-down=6", double, games=500, seed=1, jobs=1)[1]
    assert (wrapped.engine, wrapped.vs_baseline.differing) == ("fast", 0)
    assert rulebook(double).is_all_tables


def test_a_wrapper_goes_around_rules_named_before_it_and_after_it():
    assert (stake(double), stake("face-down=1", double), stake(double, "face-down=1")) == (6, 2, 2)


def test_the_later_wrapper_is_the_outer():
    assert (stake(double, one_more), stake(one_more, double)) == (7, 8)


def test_a_wrapper_that_returns_nothing_leaves_the_answer():
    def only_in_later_steps(depth):
        inner = yield
        return 2 * inner if depth > 1 else None

    assert stake(hook("face_down", only_in_later_steps, wrapper=True)) == 3


def test_a_battles_wrapper_is_asked_once_with_the_lower_seats_card_first():
    asked = []

    def reverse(card, other, seat, other_seat, game):
        asked.append((seat, other_seat))
        winner = yield
        if winner is WAR:
            return WAR
        return other if winner is card else card

    assert played(["players=3", hook("battle", reverse, wrapper=True)], "A / 2 / K").winner == 2
    assert asked == [(1, 2), (1, 3), (2, 3)]


def test_a_pure_wrapper_of_battles():
    def reverse(card, other):
        winner = yield
        if winner is WAR:
            return WAR
        return other if winner is card else card

    book = rulebook(hook("battle", reverse, wrapper=True))
    assert (reference_games(book) == reference_games(rulebook("low-wins"))).all()
    assert_engines_agree(book)


def test_a_wrapper_of_pickup_keys_sees_one_cards_key():
    def reverse():
        return -(yield)

    rules = ["face-down=1+pickup=high-first", hook("pickup_key", reverse, wrapper=True)]
    assert hands_after(rules, "5 2 A / 5 9 K") == "2 5 5 9 K A / -"
    assert_engines_agree(rulebook(rules))


def test_where_every_answer_counts_a_wrapper_gets_and_returns_a_list():
    def twice_as_long():
        return [Limit(rounds=2 * limit.rounds) for limit in (yield)]

    def not_a_list():
        return (yield)[0]

    rules = ["round-limit=1", hook("limits", twice_as_long, wrapper=True)]
    assert played(rules, "A A A / 2 2 2", rounds=9).rounds == 2
    with pytest.raises(warlab.InputError, match="Return a list of answers"):
        played(["round-limit=1", hook("limits", not_a_list, wrapper=True)], "A / 2")


def test_a_wrapper_takes_a_seat_and_show_says_who_wraps_what(cli):
    source = """
        from warlab import hookimpl

        @hookimpl(wrapper=True)
        def warlab_face_down():
            return 2 * (yield)
    """
    write("double.py", source)
    assert hands_after("face-down=1+double.py@2", "5 2 A 3 / 5 4 6 K 7") == "3 5 2 A 5 4 6 K / 7"
    assert "face-down=1, wrapped by double" in cli("show face-down=1+double.py").out
    assert "default: three a step, wrapped by double" in cli("show double.py").out


def test_wrappers_that_cannot_work_are_refused():
    def twice():
        yield
        yield

    def once():
        return (yield)

    for wrapper, words in [
        (hook("face_down", twice, wrapper=True), "yields twice"),
        (hook("face_down", lambda: 1, wrapper=True), "must yield once"),
        (hook("after_round", once, wrapper=True), "takes no wrapper"),
    ]:
        with pytest.raises(warlab.InputError, match=words):
            stake(wrapper)


def test_tryfirst_beats_a_later_rule():
    assert (stake(staking(1), "face-down=2"), stake(staking(1, tryfirst=True), "face-down=2")) == (
        2,
        1,
    )


def test_trylast_yields_to_an_earlier_rule_but_not_to_the_default():
    fallback = staking(1, trylast=True)
    assert (stake("face-down=2", fallback), stake(fallback)) == (2, 1)


def test_tryfirst_and_trylast_order_the_rules_after_a_round():
    asked = []
    last = hook("after_round", lambda: asked.append("last"), trylast=True)
    plain = hook("after_round", lambda: asked.append("plain"))
    first = hook("after_round", lambda: asked.append("first"), tryfirst=True)
    played([last, plain, first], "A / 2")
    assert asked == ["first", "plain", "last"]


def test_an_optional_hook_may_be_unknown():
    def with_a_future_hook(**marks):
        class Future:
            @hookimpl(**marks)
            def warlab_weather(self):
                return "rain"

            @hookimpl(optionalhook=True)
            def warlab_face_down(self):
                return 1

        return Future

    assert stake(with_a_future_hook(optionalhook=True)) == 1
    with pytest.raises(warlab.InputError, match="no hook called warlab_weather"):
        stake(with_a_future_hook())


def test_two_parts_of_a_rule_may_have_the_same_hook():
    @rule
    class Steps:
        def parts(self):
            return [staking(1), hook("face_down", lambda depth: 0 if depth == 1 else None)]

    assert hands_after(Steps(), "5 9 2 A 7 / 5 9 3 K 8") == "7 5 9 2 A 5 9 3 K / 8"
    assert_engines_agree(rulebook(Steps()))


TWO_BEATS_ACE = """
    from warlab import ACE, hookimpl

    @hookimpl(wrapper=True)
    def warlab_battle(card, other):
        yield
        return card if (card.rank, other.rank) == (2, ACE) else None
    """


@pytest.mark.parametrize(
    ("term", "deal", "winner"),
    [
        ("@2", "A / 2", 2),
        ("@2", "2 / A", 2),
        ("@1", "2 / A", 1),
        ("@3+players=3", "A / A / 2", 3),
        ("@2+players=3", "A / 2 / A", 2),
        (":if-card=2", "A / 2", 2),
    ],
)
def test_a_battles_wrapper_for_one_seat_gets_that_seats_card(term, deal, winner):
    assert played(write("two.py", TWO_BEATS_ACE) + term, deal).winner == winner


def test_a_wrapper_of_the_whole_table_takes_no_seat(cli):
    text = "import warlab\n@warlab.hookimpl(wrapper=True)\ndef warlab_limits():\n yield\n return []"
    cli("show", f"round-limit=5+{write('endless.py', text)}@1").refused("about the whole table")


def test_a_wrapper_cannot_catch_an_inner_rules_error_but_is_closed():
    ran = []

    def careful(game):
        try:
            yield
        except Exception:
            ran.append("except")
        finally:
            ran.append("finally")

    with pytest.raises(warlab.RuleError, match="ZeroDivisionError"):
        stake(hook("face_down", lambda game: 1 // 0), hook("face_down", careful, wrapper=True))
    assert ran == ["finally"]
