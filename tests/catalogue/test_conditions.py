"""Writing conditions, reading them back, and saying them in words."""

import pickle

import pytest
import yaml

import warlab
from support.manual import page
from support.running import plugin, write
from warlab.catalogue.building import build_rule
from warlab.catalogue.conditions import CONDITIONS
from warlab.catalogue.resolve import Resolver
from warlab.catalogue.yaml.writing import to_yaml


@pytest.fixture(autouse=True)
def files(_in_an_empty_folder):
    plugin("mine.py", "face_down()", "return 1")
    write("ours.yaml", "rules: [low-wins, face-down: 2]")


def spelt(argument, *plugins):
    resolver = Resolver(plugins)
    return resolver.spelt_out(resolver.one(argument).rules)


@pytest.mark.parametrize(
    ("typed", "meant"),
    [
        ("face-down=1:IF_BEHIND", "face-down=1:if-behind"),
        ("face-down:if-behind=true:cards=1@2", "face-down=1:if-behind@2"),
        ("face-down@2=1:if-behind", "face-down=1:if-behind@2"),
        ("low-wins:if-chance=.3:if-card=queens", "low-wins:if-card=Q:if-chance=30%"),
        ("low-wins:if-war=1:if-sum=11/7/7", "low-wins:if-sum=7/11:if-war"),
        ("low-wins:if-war=0:if-round-over=1k", "low-wins:if-war=no:if-round-over=1000"),
        ("peace:if-war@1", "low-wins:if-war@1+face-down=5:if-war@1"),
        ("ours.yaml:if-ahead=no", "low-wins:if-ahead=no+face-down=2:if-ahead=no"),
        ("mine.py:if-behind@1", "mine:if-behind@1"),
        ("mine.py@1:if-behind+jokers", "mine:if-behind@1+jokers"),
        ("face-down=2+face-down=1:if-behind", "face-down=2+face-down=1:if-behind"),
        ("face-down=2:if-card=J/Q+face-down=1:if-card=Q/J", "face-down=1:if-card=Q/J"),
        ("face-down=2+face-down=1:if-behind+face-down=0:if-war@1+face-down=no", "classic"),
    ],
)
def test_spellings(typed, meant):
    assert spelt(typed) == meant == spelt(meant, "mine.py")


@pytest.mark.parametrize("condition", CONDITIONS.values(), ids=CONDITIONS)
def test_each_condition_reads_back_and_is_documented(condition):
    resolver = Resolver()
    variant = resolver.one(f"face-down=1:{condition.name}={condition.example}@2")
    write("again.yaml", to_yaml(variant, resolver.catalogue))
    assert resolver.one("again.yaml").rules == variant.rules
    assert pickle.loads(pickle.dumps(variant.rules)) == variant.rules
    assert f"`if-{condition.subject}" in page("conditions")


def test_numbers_are_swept():
    variants = Resolver().many(["face-down=1:if-streak=2..3", "peace:if-round-over=5,9"])
    assert [(variant.name, variant.sweep) for variant in variants] == [
        ("face-down=1:if-streak=2", {"face-down:if-streak": "2"}),
        ("face-down=1:if-streak=3", {"face-down:if-streak": "3"}),
        ("peace:if-round-over=5", {"peace:if-round-over": "5"}),
        ("peace:if-round-over=9", {"peace:if-round-over": "9"}),
    ]


def test_a_rule_and_its_exception_are_swept_apart():
    variants = Resolver().many(["face-down=1,2+face-down=0,5:if-behind"])
    assert variants[1].sweep == {"face-down": "1", "face-down (2)": "5"}


def test_a_plugins_own_option_keeps_its_meaning():
    write(
        "own.py",
        """
        from warlab import hookimpl, rule

        @rule
        class Own:
            if_war: int = 1
            if_card: int = 0
            if_ahead: str = ""

            @hookimpl
            def warlab_face_down(self):
                return self.if_war
        """,
    )
    [use] = Resolver("own.py").one("own:if-war=0:if-behind").rules
    assert (use.instance().if_war, use.conditions) == (0, {"if-behind": "yes"})
    variants = Resolver("own.py").many(["own:if-card=2..3:if-ahead=yes"])
    typed = ["own:if-card=2:if-ahead=yes", "own:if-card=3:if-ahead=yes"]
    assert [each.name for each in variants] == [str(each.rules[0]) for each in variants] == typed


@pytest.mark.parametrize(
    ("argument", "words"),
    [
        ("low-wins:if-behnd", "no condition called 'if-behnd'. Did you mean if-behind?"),
        ("peace:if-holds=3", "Did you mean if-holds-over or if-holds-under?"),
        ("mine.py:if-wars", "Did you mean if-war?"),
        ("low-wins:behind", "Did you mean if-behind?"),
        ("face-down=1:card=7", "Did you mean cards?"),
        ("low-wins:streak=2", "Did you mean if-streak?"),
        ("low-wins+if-war", "It is a condition, which goes on a rule"),
        ("low-wins:if-card", "if-card needs a value"),
        ("low-wins:if-chance=30", "if-chance cannot be '30'. It takes a percentage"),
        ("low-wins:if-round-every=0", "1 or more"),
        ("low-wins:if-war:if-war=2", "gives if-war twice"),
        ("low-wins:if-card=2..5", "Write 2/3/4/5 for any"),
        ("low-wins=no:if-war", "takes no options"),
        ("jokers:if-war", "jokers takes no conditions"),
        ("players=3:if-war", "players takes no conditions"),
        ("bataille:if-war", "pickup takes no conditions, because it decides the winnings"),
        ("take:ifcard=J", "Did you mean if-card?"),
        ("take:if-not-war", "Did you mean unless-war?"),
        ("reshuffle:if-war", "reshuffle takes no conditions"),
        ("classic:if-war", "no rule to give a condition to"),
        ("peace:cards=1", "is a variant, and has no options"),
        ("wins-battle", "gives both cards the win"),
        ("deck:ranks=20+low-wins:if-card=faces", "names a face card"),
    ],
)
def test_a_mistake_is_named(cli, argument, words):
    cli("show", argument).refused(words)


def test_a_file_takes_variants_and_files_among_its_rules():
    text = """
        - name: mercy
          rules: [face-down: {cards: 0, if-behind}]
        - name: all
          rules:
            - peace@1: {if-round-over: 100}
            - ours.yaml: {if-card: [J, red]}
            - mercy: {if-war: 2}
            - bicycle
        """
    resolver = Resolver()
    assert resolver.terms(resolver.many([write("v.yaml", text)])[1].rules) == [
        "low-wins:if-round-over=100@1",
        "face-down=5:if-round-over=100@1",
        "low-wins:if-card=J/red",
        "face-down=2:if-card=J/red",
        "face-down=0:if-war=2:if-behind",
        "face-down=1",
    ]


@pytest.mark.parametrize(
    ("rules", "line", "words"),
    [
        ("- low-wins:\n    if-war: yes\n    if-behnd: yes", 4, "Did you mean if-behind?"),
        ("- peace:\n    if-war: yes\n    if-streak: many", 4, "if-streak cannot be 'many'"),
        ("- low-wins\n- jokers: {if-war: yes}", 3, "jokers takes no conditions"),
        ("- drunkard: {if-war: yes}", 2, "deck takes no conditions"),
        ("- face-down: 1\n  if-behind: yes", 3, "`face-down: {cards: 1, if-behind: yes}`"),
        ("- low-wins\n- if-war: yes", 3, "It is a condition"),
        ("- low-wins: {if-card: 2..4}", 2, "Write 2/3/4"),
        ("- low-wins:\n    if-sum: 7,11", 3, "in brackets: [7, 11]"),
        ("- low-wins: {if-streak: [2, 3]}", 2, "takes one value"),
        ("- peace: no", 2, "peace is a variant"),
        ("- v.yaml", 2, "loop"),
    ],
)
def test_a_mistake_in_a_file_gets_its_line(cli, rules, line, words):
    cli("show", write("v.yaml", f"rules:\n{rules}")).refused(f"v.yaml, line {line}: ", words)


def test_a_variants_own_condition_is_not_overwritten(cli):
    write("late.yaml", "rules: [low-wins: {if-round-over: 50}]")
    cli("show late.yaml:if-round-over=9").refused("has its own if-round-over")


@pytest.mark.parametrize(
    ("argument", "sentence"),
    [
        (
            "face-down=1:if-holds-under=10",
            "A seat that holds fewer than 10 cards lays one card face down",
        ),
        (
            "wins-battle:if-card=3:if-against=faces",
            "A seat that plays a three against a face card wins the battle",
        ),
        ("wins-battle:if-behind@2", "If seat 2 is behind, seat 2 wins the battle"),
        ("wins-battle:if-chance=0.05@2", "5% of the time, seat 2 wins the battle"),
        ("low-wins:if-war", "In a war, the lower card wins"),
        ("low-wins:if-card=7:if-round-over=9", "After round 9, if any seat plays a seven, the"),
        ("wins-battle:if-streak=2", "A seat that took the last 2 pots wins"),
        ("wins-game:if-streak=5", "A seat that makes it 5 or more pots in a row wins"),
        ("ace-low:if-ahead", "For a seat that is ahead, an ace"),
        ("mine.py:if-war=2", "From step 2 of a war, play with mine."),
    ],
)
def test_a_use_says_its_conditions(argument, sentence):
    [use] = Resolver().one(argument).rules
    assert build_rule(use).in_words().startswith(sentence)


def test_a_plugins_own_sentence_is_left_as_it_is():
    plugin("own.py", "face_down()", "return 1", before="__doc__ = 'Nana likes seat 2.'")
    [use] = Resolver().one("own.py:if-behind@2").rules
    assert build_rule(use).in_words(lambda text: text.replace("seat 2", "Bo")) == (
        "For Bo only, if Bo is behind: Nana likes seat 2."
    )


def test_a_run_with_conditions_is_saved_and_resumed(cli):
    run = "compare mine.py:if-behind@1 --with take:if-streak=3:if-chance=.5 --seed 1 --jobs 1"
    whole = cli(f"{run} --games 40 --format json").json
    assert cli(f"{run} --games 20 --save run.json").code == 0
    resumed = cli("compare --resume run.json --plugin mine.py --games 40 --jobs 1 --format json")
    assert resumed.json["variants"] == whole["variants"]


def test_variants_that_differ_in_a_condition_are_not_taken_for_one_game():
    both = warlab.compare("take:if-card=J", "take:if-card=Q", games=5, seed=1, jobs=1)
    assert both[1].vs_baseline.differing > 0


def test_accents_are_written_as_letters(cli):
    write("v.yaml", "name: Règle de Mémé ♠\ndescription: a\u202eb\nrules: [jokers]")
    text = cli("show v.yaml --format yaml").out
    assert "Règle de Mémé ♠" in text
    assert "\u202e" not in text
    # As on a terminal that cannot show them.
    for written in (text, text.encode("ascii", "backslashreplace")):
        document = yaml.safe_load(written)
        assert (document["name"], document["description"]) == ("Règle de Mémé ♠", "a\u202eb")


@pytest.mark.parametrize("name", ["take", "value", "ties", "wins-battle"])
def test_a_users_rule_keeps_its_name_against_a_rule_that_does_one_thing(name):
    resolver = Resolver(plugin(f"{name}.py", "face_down()", "return 1"))
    write("v.yaml", f"rules: [{name}: {{if-behind: yes}}]")
    for argument in (f"{name}:if-behind", "v.yaml"):
        assert resolver.one(argument).rules[0].type.origin.package == name
    assert {use.type.origin.package for use in resolver.one("integer-war").rules} == {"warlab"}
