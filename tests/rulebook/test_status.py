"""Each rule that the user wrote plays, is replaced or cannot act, and every command says so."""

import random

import pytest

import warlab
from support.running import plugin, write
from warlab.catalogue.resolve import Resolver
from warlab.engines.reference.game import ReferenceGame
from warlab.errors import InputError
from warlab.rulebook.account.advice import plain_remark, warnings_before_play
from warlab.rulebook.account.status import NoEffectCause, StatusKind, named_again, rule_statuses
from warlab.rulebook.book import Rulebook


def rulebook(variant):
    return Rulebook(Resolver().one(variant).rules)


def status_of(variant, rule):
    [status] = [each for each in rule_statuses(rulebook(variant)) if str(each.use) == rule]
    return status


def one_line(text):
    return " ".join(text.split())


@pytest.mark.parametrize(
    ("variant", "rule", "cause", "others"),
    [
        ("steal=J+steal=Q", "steal=J", NoEffectCause.NAMED_AGAIN, ["steal=Q"]),
        ("replay+last-card-up", "replay", NoEffectCause.OVERRIDDEN, ["last-card-up"]),
        ("take=2:if-war+take=3", "take=2:if-war", NoEffectCause.OVERRIDDEN, ["take=3"]),
        ("take+take=2@1+take=3@2", "take", NoEffectCause.OVERRIDDEN, ["take=2@1", "take=3@2"]),
        ("give:if-card=J+give=2:if-card=faces", "give:if-card=J", NoEffectCause.OVERRIDDEN, None),
        ("timer=1m+timer=2m:if-round-over=0", "timer=1m", NoEffectCause.OVERRIDDEN, None),
        ("last-card-up+one-pass", "last-card-up", NoEffectCause.NOT_ASKED, ["one-pass"]),
        ("underdog+face-down=0", "underdog", NoEffectCause.NOT_ASKED, ["face-down=0"]),
        ("ties=carry+face-down=1", "face-down=1", NoEffectCause.NO_WAR, []),
        ("suits-break-ties+first-to-wars", "first-to-wars", NoEffectCause.NO_WAR, []),
        ("without=7+steal=7", "steal=7", NoEffectCause.NO_SUCH_CARD, []),
        ("deck:ranks=8+slap", "slap", NoEffectCause.NO_SUCH_CARD, []),
        ("wins-battle:if-margin=1", "wins-battle:if-margin=1", NoEffectCause.BOTH_CARDS, []),
        ("wins-battle:if-war", "wins-battle:if-war", NoEffectCause.BOTH_CARDS, []),
        ("forces-war:if-margin=0", "forces-war:if-margin=0", NoEffectCause.CHANGES_NOTHING, []),
        ("first-to-cards=60", "first-to-cards=60", NoEffectCause.NO_ANSWER, []),
        ("one-pass+first-to-cards=53", "first-to-cards=53", NoEffectCause.NO_ANSWER, []),
        ("players=3+first-to-cards=52", "first-to-cards=52", NoEffectCause.NO_ANSWER, []),
    ],
)
def test_a_rule_that_does_not_act_has_its_cause(variant, rule, cause, others):
    status = status_of(variant, rule)
    assert status.cause is cause
    assert others is None or [str(use) for use in status.others] == others


@pytest.mark.parametrize(
    ("variant", "conditions"),
    [
        ("take:if-holds-under=10:if-holds-over=40", "if-holds-over if-holds-under"),
        ("take:if-war:if-ahead:if-behind", "if-ahead if-behind"),
        ("take:if-holds-over=30:if-behind", "if-holds-over if-behind"),
        ("take:if-round-over=5:if-round-under=10:if-round-every=5", None),
        ("take:if-streak=9:if-round-under=9", "if-streak if-round-under"),
        ("round-limit=50+take:if-round-over=50", "if-round-over"),
        ("take:unless-streak=1", "unless-streak"),
        ("take:if-chance=0", "if-chance"),
        ("take:if-card=JK", "if-card"),
        ("take:if-card=2:if-sum=20", "if-card if-sum"),
        ("take:if-card=hearts:if-against=black:if-same=colour", None),
        ("low-wins:if-holds-over=60", "if-holds-over"),
        ("addition-war+take:if-margin-over=5:if-margin-under=3", None),
        ("take:if-card=J:unless-card=faces", None),
        ("face-down=1:if-margin=1", "if-margin"),
        ("ties=return:if-sum=15", "if-sum"),
        ("ties=carry+take:if-war=2", "if-war"),
        ("face-down=1:if-war=no", "if-war"),
        ("suits-break-ties+take:if-war", "if-war"),
    ],
)
def test_conditions_that_cannot_hold_are_known_before_play(variant, conditions):
    status = rule_statuses(rulebook(variant))[-1]
    assert status.cause is NoEffectCause.CONDITIONS
    assert list(status.conditions) == (conditions or " ".join(status.use.conditions)).split()


@pytest.mark.parametrize(
    "variant",
    [
        "immediate-loss+reshuffle+face-down=3",
        "bicycle+face-down=2",
        "deck:ranks=8+deck:suits=2",
        "first-to-cards=52",
        "jokers=8+first-to-cards=60",
        "take:if-holds-over=9:if-holds-under=11",
        "take:if-round-over=5:if-round-under=11:if-round-every=5",
        "round-limit=50+replay+take:if-round-over=50",
        "addition-war+forces-war:if-sum=40",
        "addition-war+take:if-card=hearts:if-against=black:if-same=colour",
        "face-down=1+face-down=3:if-behind",
        "take:if-chance=50%+take=2:if-chance=60%",
        "steal=J+steal=Q:if-behind",
        "wins-battle:if-behind",
        "take:unless-streak=2",
        "face-down=1:unless-streak=1",
        "first-to-cards=40+first-to-cards=60:if-round-under=99",
        "low-wins:if-ahead+low-wins:unless-behind",
        "fraction-war+take:if-margin-over=0:if-margin-under=1",
        "round-limit=30+first-to-wars:if-chance=50%",
    ],
)
def test_a_rule_that_can_act_gets_no_warning(variant):
    assert warnings_before_play(rulebook(variant)) == []


def test_an_exception_replaces_a_rule_only_in_part():
    status = status_of("take=2+take=1:if-card=J", "take=2")
    assert status.verdict is StatusKind.PARTLY_REPLACED
    assert [str(use) for use in status.others] == ["take=1:if-card=J"]


def test_naming_a_rule_again_says_how_to_have_both(cli):
    assert "For both, write steal=J/Q." in one_line(cli("show steal=J+steal=Q").err)
    both = write("both.yaml", "rules: [steal: J, steal: Q]")
    assert "steal=J has no effect" in cli("show", both).err
    write("jacks.yaml", "rules: [steal: J]")
    queens = write("queens.yaml", "extends: jacks.yaml\nrules: [steal: Q]")
    assert cli("show jacks.yaml+steal=Q", queens).err == ""


@pytest.mark.parametrize(
    ("variant", "warning"),
    [
        ("steal=J+steal=Q", "steal=J has no effect: it is replaced by steal=Q."),
        (
            "players=3:war=everyone+forces-war:if-margin=0",
            "forces-war:if-margin=0 has no effect: wherever it applies, the same happens",
        ),
        ("take:if-ahead:if-behind", "if-behind can never hold together with if-ahead"),
        (
            "face-up:target=15+low-wins",
            "target=15 has no effect: it is wholly overridden by low-wins",
        ),
        ("first-to-cards=60", "first-to-cards=60 has no effect: it can never come up with the 52"),
    ],
)
def test_every_command_says_the_same(cli, variant, warning):
    small = "--games 2 --seed 1"
    compare = f"compare {variant} {small} --jobs 1 --engine reference"
    for command in (f"show {variant}", f"play {variant} --seed 1", compare):
        assert warning in one_line(cli(command).err), command
    assert warning in one_line(cli(f"check {variant} {small}").out)


def test_a_report_does_not_state_a_rule_that_cannot_act(cli):
    run = "compare classic first-to-cards=60 --games 2 --jobs 1 --engine reference --format html"
    page = cli(run).out
    assert "It has no effect here" in page
    assert "60 cards or more wins" not in page


def test_a_remark_for_the_lab_has_no_typed_terms():
    status = rule_statuses(rulebook("take:if-ahead:if-behind"))[0]
    assert plain_remark(status, str) == (
        "This rule has no effect: “is behind” can never hold together with “is ahead”."
    )
    [status] = named_again(Resolver().one("steal=J+steal=Q").rules)
    assert "replaced by rule 2. To have both" in plain_remark(status, lambda use: "rule 2")
    [warning] = warnings_before_play(rulebook("replay+lay-fewer"))
    assert "replay" not in warning.fact
    assert "start over" in warning.fact


def test_a_plugins_live_hook_is_shown_no_imagined_game(cli):
    loud = plugin("loud.py", "after_round(game)", "print('peeked', game.holds(1))")
    assert "peeked" not in cli("show", loud).out


def test_a_condition_that_could_hold_but_never_did_is_named_after_play():
    with pytest.warns(warlab.RuleWarning, match="if-streak=40 never held together with if-card=J"):
        warlab.compare("take:if-card=J:if-streak=40", games=3, seed=1, jobs=1, engine="reference")


def test_a_game_with_a_conditional_value_can_be_watched(cli):
    played = cli("play ace-low:if-round-over=0 --hand A --hand 2")
    assert (played.code, "A[1]" in played.out) == (0, True)


RULES = """
    take give=2 swap-hands steal=J steal=4 wins-battle forces-war face-down=0 face-down=3 low-wins
    ace-low value=14:cards=A upset:card=J:beats=A upset:card=A:beats=J automatic-war=9 underdog=9
    honorable suits-break-ties ties=carry last-card-up lay-fewer first-to-cards=21 first-to-cards=15
    first-to-wars face-up=2 catch-up
""".split()  # noqa: SIM905
CONDITIONS = """
    if-card=J if-card=faces if-card=2 if-against=red if-margin=0 if-margin=6 if-sum=21 if-sum=44
    if-same=suit if-war if-war=no if-streak=3 if-holds-over=12 if-holds-under=8 if-ahead if-behind
    if-round-over=4 if-round-under=4 if-round-every=2 unless-card=faces unless-war unless-behind
    if-margin-over=2 if-margin-under=2
""".split()  # noqa: SIM905


def random_term(choose):
    conditions = {text.partition("=")[0]: text for text in choose.sample(CONDITIONS, 3)}
    kept = [*conditions.values()][: choose.choice([0, 0, 1, 1, 2, 3])]
    return ":".join([choose.choice(RULES), *kept]) + choose.choice(["", "", "", "@1"])


def games_of(book):
    played = [(game := ReferenceGame(book, n), game.run(60)) for n in range(12)]
    return [(game.state.rounds, [s.holds for s in game.state.seats], end) for game, end in played]


@pytest.mark.parametrize("seed", range(4))
def test_a_rule_that_is_said_not_to_act_changes_no_game(seed):
    choose, tried = random.Random(seed), 0
    while tried < 8:
        terms = [f"deck:ranks=5+players={choose.choice([2, 2, 3])}"]
        terms += [random_term(choose) for _ in range(3)]
        try:
            book = Rulebook(Resolver().one("+".join(terms)).rules, check_purity=False)
            idle = {s.place for s in rule_statuses(book) if not s.acts} - {None}
            games = games_of(book) if idle else None
        except InputError:
            continue
        if idle:
            rest = Rulebook(
                [u for n, u in enumerate(book.uses) if n not in idle], check_purity=False
            )
            assert games_of(rest) == games, "+".join(terms)
            tried += 1
