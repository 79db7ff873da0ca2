"""The rule sheet says what is played, step by step, and nothing that a rule has replaced."""

import re
from pathlib import Path

import pytest

from support.running import plugin, write


@pytest.fixture
def sheet(cli):
    def steps(variant, *more):
        shown = cli(f"show {variant} --format json", *more).json["sheet"]
        return {step["title"]: " ".join(s["text"] for s in step["sentences"]) for step in shown}

    return steps


def rule(signature, body, sentence="Seat 1 sings."):
    write("mine.py", f'"""{sentence}"""\n' + Path(plugin("mine.py", signature, body)).read_text())
    return "mine.py"


def test_the_steps_come_in_the_order_of_play(sheet):
    steps = sheet("classic")
    assert list(steps) == ["The deck", "The deal", "A round", "A war", "Running short", "The end"]
    assert "52 cards" in steps["The deck"]
    assert "26 cards" in steps["The deal"]


@pytest.mark.parametrize(
    ("variant", "classic"),
    [
        ("jokers", "52"),
        ("jokers", "26"),
        ("deck:ranks=8", "ordinary deck"),
        ("face-down=1", "three cards"),
        ("face-down=1@1+face-down=2@2", "three cards"),
        ("face-down=1:if-war", "three cards"),
        ("low-wins", "higher card"),
        ("ace-low", "K, A"),
        ("face-up=2", "top card"),
        ("strategy=highest", "top card"),
        ("pickup=high-first", "separate pile"),
        ("one-pass", "separate pile"),
        ("one-pass", "loses by"),
        ("one-pass", "the other wins"),
        ("last-card-up", "loses by"),
        ("suits-break-ties", "face down in a war"),
        ("ties=discard", "face down in a war"),
        ("ties=carry", "too few cards"),
        ("players=3", "the other wins"),
    ],
)
def test_a_replaced_rule_is_not_stated(sheet, variant, classic):
    assert classic in " ".join(sheet("classic").values())
    assert classic not in " ".join(sheet(variant).values())


def test_a_rule_that_a_later_one_overrides_is_not_stated(cli, sheet):
    assert sheet("face-down=1:if-streak=2+face-down=2") == sheet("face-down=2")
    assert sheet("last-card-up+lay-fewer") == sheet("lay-fewer")
    assert (
        "It has no effect here: it is wholly overridden" in cli("show last-card-up+lay-fewer").out
    )
    assert "is a war" not in cli("show players=3+ties=carry").out.partition("Option")[0]


@pytest.mark.parametrize(
    "variant",
    [
        "players=3+head-start=A+deck:ranks=9+jokers+without=7+first-to-wars+round-limit=9",
        "players=3+hand-sizes=9/8/7+face-up=2+strategy=lowest+ace-low+low-wins+slap+honorable",
        "automatic-war+underdog+face-down=1+lay-fewer+pickup=shuffled+take+first-to-cards=40",
    ],
)
def test_every_rule_that_has_an_effect_is_stated(cli, variant):
    steps = cli(f"show {variant} --format json").json["sheet"]
    stated = {sentence["rule"] for step in steps for sentence in step["sentences"]}
    assert stated == {None, *variant.split("+")}


def test_a_rule_for_one_seat_stands_beside_the_others(sheet):
    war = sheet("face-down=1@1")["A war"]
    assert "Seat 1 lays one card face down in a war. Seat 2 lays three cards face down" in war
    assert "Any other seat lays three" in sheet("players=3+face-down=1@1")["A war"]


@pytest.mark.parametrize(
    ("variant", "step", "otherwise"),
    [
        ("face-down=1:if-holds-under=10", "A war", "a seat lays three cards"),
        ("face-down=2+face-down=1:if-behind", "A war", "a seat lays two cards"),
        ("low-wins:if-card=7", "A round", "the higher card wins"),
        ("upset:card=2:beats=A", "A round", "the higher card wins"),
        ("slap", "A round", "the higher card wins"),
    ],
)
def test_an_exception_is_followed_by_what_holds_otherwise(sheet, variant, step, otherwise):
    assert f". Otherwise, {otherwise}" in sheet(variant)[step]


def test_a_wrapper_comes_before_the_rule_that_it_changes(sheet):
    write(
        "double.py",
        '''
        """Stakes are doubled."""
        from warlab import hookimpl

        @hookimpl(wrapper=True)
        def warlab_face_down():
            return 2 * (yield)
        ''',
    )
    assert "doubled. Where that makes no change, a seat lays three" in sheet("double.py")["A war"]
    assert "no change, a seat lays one card" in sheet("double.py+face-down=1")["A war"]


def test_the_order_of_the_cards_is_the_one_that_wins_battles(sheet):
    assert "worst to best, the cards go A, K," in sheet("jokers+low-wins")["A round"]
    assert "3, 2, joker." in sheet("jokers+low-wins")["A round"]
    assert "A joker still beats every other card" in sheet("jokers+low-wins:if-war")["A round"]


def test_an_end_by_counting_can_be_a_draw(sheet):
    assert "draw" in sheet("timer=5m")["The end"]
    assert "draw" not in sheet("first-to-wars")["The end"]


def test_the_cards_are_dealt_once(sheet):
    assert sheet("hand-sizes=10/12+head-start=A")["The deal"].count("12") == 1


@pytest.mark.parametrize(
    ("signature", "body", "step"),
    [
        ("extra_cards()", "return [Card(JOKER)]", "The deck"),
        ("seats()", "return 3", "The deal"),
        ("value(card)", "return 15 if card.rank == 2 else None", "A round"),
        ("after_round(game)", "return Move(from_seat=1, to_seat=2)", "A round"),
        ("battle(card, other)", "return card if f'{card}{other}' == '2hAs' else None", "A round"),
        ("takes_battle(plays)", "return 1 if len(plays[1]) == 9 else None", "A round"),
        ("takes_battle(plays)", "return plays[7]", "A round"),
        ("face_down(game)", "return game.rounds", "A war"),
        ("out_of_cards()", "return Draw()", "Running short"),
        ("limits()", "return Limit(rounds=9)", "The end"),
        ("after_round(game)", "return Win(seat=1)", "The end"),
    ],
)
def test_a_plugins_sentence_goes_under_its_hooks_step(sheet, signature, body, step):
    steps = sheet(rule(signature, body), "--player", "Ada")
    assert [title for title, text in steps.items() if "Seat 1 sings." in text] == [step]


def test_the_deck_and_the_deal_are_counted(sheet):
    steps = sheet("without=faces/2h+jokers=1+players=3")
    assert (
        "40 cards: 4 each of 3 to 10 and ace, and 3 of the twos, and 1 joker." in steps["The deck"]
    )
    assert "13 cards for each of the 3 seats. Set aside the 1 card left over." in steps["The deal"]


def test_cards_that_are_added_up_have_their_numbers(sheet):
    assert "the queen 12" in sheet("face-up=2")["A round"]


def test_players_have_their_names(cli, sheet):
    text = " ".join(sheet("four-aces+ace-low@2", "--player", "ada", "--player", "Bo").values())
    assert "4 cards for ada and 48 for Bo" in text
    assert "seat" not in text.lower()
    cli("show classic --player A --player B --player C").refused("'C' has no seat")


def test_a_users_own_word_is_not_taken_for_a_seat(sheet):
    assert '"seat"' in sheet("tally=seat", "--player", "Ada")["A round"]


def test_a_numbered_deck_has_no_face_cards(sheet):
    assert "an 11 is turned up" in sheet("deck:ranks=20:suits=1+slap=11")["A round"]


def test_jokers_rank_where_the_rules_put_them(sheet):
    low = " ".join(sheet("jokers+value=0:cards=JK").values())
    assert "the cards go joker, 2," in low
    assert "beat" not in low
    assert "K, A, joker." in sheet("jokers")["A round"]


def test_with_several_cards_up_the_lower_score_wins(cli, sheet):
    text = sheet("addition-war+low-wins+jokers")["A round"]
    assert "The lower score wins. A joker still beats every other card." in text
    assert "A joker counts as 10,000" in text
    assert "lower card" not in cli("play addition-war+low-wins --seed 1").out


@pytest.mark.parametrize("variant", ["mine.py", "players=3+mine.py", "first-out-wins"])
def test_a_seat_with_no_cards_does_not_both_win_and_lose(sheet, variant):
    body = "return next((Win(seat=s) for s in game.seats if not game.holds(s)), None)"
    rule("after_round(game)", body, "The first seat to have no cards left wins.")
    steps = sheet(variant)
    assert "The first seat to have no cards left" in steps["The end"]
    assert not re.search("other wins|is out|loses", steps["The end"] + steps["Running short"])


@pytest.mark.parametrize("variant", ["first-to-cards=40", "first-out-wins:if-round-under=100"])
def test_the_usual_end_stays_where_a_rule_may_leave_it(sheet, variant):
    assert "Otherwise, when a seat has no cards left, the other wins." in sheet(variant)["The end"]


@pytest.mark.parametrize(
    ("variant", "signature", "body", "kept", "replaced"),
    [
        ("addition-war", "score(cards)", "return cards[0].value", "turns up 2 cards", "Add them"),
        ("strategy=highest", "choose(cards)", "return cards[-1]", "top 3 cards", "the highest"),
        ("pickup=high-first", "pickup_key(card)", "return card.rank", "under the hand", "highest"),
    ],
)
def test_the_part_of_a_rule_that_a_plugin_replaces_is_not_stated(
    sheet, variant, signature, body, kept, replaced
):
    text = sheet(f"{variant}+{rule(signature, body)}")["A round"]
    assert replaced in sheet(variant)["A round"]
    assert replaced not in text
    assert kept in text
    assert "Seat 1 sings." in text


def test_a_score_that_a_plugin_may_replace_comes_after_it(sheet):
    text = sheet("addition-war+" + rule("score(cards, game)", "return None"))["A round"]
    assert text.index("Seat 1 sings. Otherwise") < text.index("Add them up")


def test_a_lone_last_card_has_its_score(sheet):
    assert (
        "counts as 1, which is more than every proper fraction" in sheet("fraction-war")["A round"]
    )


@pytest.mark.parametrize(
    ("term", "which"),
    [
        ("upset:card=2:beats=A", "beats an ace. Of several face-up cards, only the highest"),
        ("steal=J", "with a jack. Of several face-up cards, only the last one"),
        ("forces-war:if-margin=1", "Use the scores"),
    ],
)
def test_with_several_cards_up_a_rule_says_which_counts(sheet, term, which):
    assert which in sheet(f"addition-war+{term}")["A round"]
    assert which not in sheet(term)["A round"]


def test_a_rule_that_no_single_card_could_meet_is_stated_for_scores(sheet):
    assert "makes 40" in sheet("addition-war+forces-war:if-sum=40")["A round"]


@pytest.mark.parametrize(
    "rule",
    [
        "forces-war:if-margin=0",
        "take:if-holds-under=10:if-holds-over=40",
        "take:if-ahead:if-behind",
        "first-to-cards=60",
    ],
)
def test_a_rule_that_cannot_act_is_not_stated(sheet, rule):
    assert sheet(f"players=3:war=everyone+{rule}") == sheet("players=3:war=everyone")


def test_a_tie_between_beaten_cards_is_not_promised_a_war(sheet):
    assert "only if it is for first place" in sheet("players=3+forces-war:if-margin=1")["A round"]
    assert "only if" not in sheet("players=3:war=any-tie+forces-war:if-margin=1")["A round"]


def test_of_two_uses_for_one_event_only_one_acts(sheet):
    text = sheet("take=2+take=1:if-card=J")["A round"]
    assert "after winning a round. Otherwise, a seat takes the top two cards" in text
    assert "Otherwise, a seat" not in sheet("steal=J+steal=Q:if-behind")["A round"]


@pytest.mark.parametrize(
    ("variant", "words"),
    [
        ("forces-war:unless-same=suit", "A seat that does not play the same suit as another seat"),
        ("take:if-card=red:unless-card=faces", "plays a red card and does not play a face card"),
        ("take:unless-behind", "A seat that is not behind takes"),
        ("take:unless-streak=2", "A seat that does not make it 2 or more pots in a row takes"),
        ("low-wins:unless-card=7", "If no seat plays a seven, the lower card wins"),
        ("low-wins:unless-war", "Outside a war, the lower card wins"),
        ("take:unless-round-under=6", "From round 6 on, a seat takes"),
        ("replay:if-behind", "A seat that is behind and has too few cards for a war makes"),
        ("strategy=highest:unless-card=7", "Once a card has been turned up in this round, a seat"),
        ("round-limit=30:if-ahead", "only in a round that starts that way"),
        ("take:if-war=2", "In a round whose war reaches step 2, a seat takes"),
        ("wins-battle:if-card=2", "If that fits both seats, it counts for neither."),
        ("round-limit=30:if-chance=50%", "In 50% of the games, after 30 rounds"),
    ],
)
def test_conditions_are_worded_for_the_rule_that_has_them(sheet, variant, words):
    assert words in " ".join(sheet(variant).values())


class TestThePage:
    def test_keeps_names_as_text(self, cli):
        ran = cli("show bicycle --output rules.html --player", "<b>Al\\1")
        page = Path("rules.html").read_text("utf-8")
        assert (ran.code, ran.out) == (0, "")
        assert "For &lt;b&gt;Al\\1 and Player 2" in page
        assert "A player lays one card face down" in page

    def test_gives_no_two_seats_one_name(self, cli):
        assert (
            "For Player 2 and Seat 2" in cli("show classic --format html --player", "Player 2").out
        )

    def test_has_the_name_that_a_person_gave(self, cli):
        page = cli("show --format html", write("v.yaml", "name: Bedtime War\nrules: [jokers]")).out
        assert "<h1>How to play Bedtime War</h1>" in page
        assert "<code>v.yaml</code>" in page
        assert "<h1>How to play War</h1>" in cli("show upset:card=2:beats=A --format html").out

    def test_needs_a_name_that_shows_its_format(self, cli):
        cli("show classic --output rules.pdf").refused(".html", "print")

    def test_never_takes_the_place_of_a_file_that_was_read(self, cli):
        cli("show v.yaml --output", write("v.yaml", "rules: [jokers]")).refused("v.yaml")
        assert Path("v.yaml").read_text() == "rules: [jokers]"


@pytest.mark.parametrize("other", ["round-limit=50", "first-to-cards=40", "wins-game:if-card=A"])
def test_an_ending_that_replaces_the_usual_one_does_so_beside_other_endings(sheet, other):
    steps = sheet(f"first-out-wins+{other}")
    assert "the other wins" not in steps["The end"]
    assert steps["Running short"] == sheet("first-out-wins")["Running short"]


def test_of_two_rules_about_the_first_seat_out_the_one_that_decides_comes_first(sheet):
    end = sheet("players=3+first-out-wins+end-at-first-out")["The end"]
    assert end.startswith("The first seat to have no cards left")
    assert "follow the one that comes first" in end


def test_a_target_that_another_rule_replaces_is_neither_stated_nor_shown(sheet, cli):
    assert "nearest" not in sheet("face-up=2:target=15+low-wins")["A round"]
    shown = cli("play face-up=2:target=15+low-wins --hand", "7 8 / 2 3").out
    assert "2 + 3 = 5" in shown
    assert "away" not in shown


def test_low_wins_for_one_seat_does_not_promise_that_its_low_cards_win(sheet):
    text = sheet("low-wins@1")["A round"]
    assert "Seat 1 counts its own cards as below zero" in text
    assert "lower card wins" not in text


@pytest.mark.parametrize(
    ("variant", "words"),
    [
        ("borrow:if-behind", "If both would lose like that, the one with more wins"),
        ("borrow:unless-war", "If both have too few, the one with more wins"),
        ("players=3+last-card-up@1", "If all in the war would lose like that"),
    ],
)
def test_it_says_who_wins_if_all_are_short_beside_an_exception(sheet, variant, words):
    assert words in sheet(variant)["Running short"]


@pytest.mark.parametrize(
    ("variant", "first", "winner"),
    [
        ("first-to-cards=6+first-out-wins", "The first seat to have no cards", 2),
        ("first-out-wins+first-to-cards=6", "A seat that ends a round with six cards", 1),
    ],
)
def test_of_two_endings_in_one_round_the_one_that_stands_comes_first(
    sheet, cli, variant, first, winner
):
    end = sheet(f"players=3+{variant}")["The end"]
    assert end.startswith(first)
    assert "follow the one that comes first" in end
    played = cli(f"play players=3+{variant} --hand", "A 2 3 4 / 3 / 4 5 6").out
    assert re.findall(r"Seat (\d) .*wins the game\. \[", played) == [str(winner)]


def test_each_step_says_which_of_its_rules_wins(sheet):
    steps = sheet("catch-up+wins-battle:if-card=2+first-to-cards=40+wins-game:if-card=A")
    assert all("follow the one that comes first" in steps[each] for each in ("A round", "The end"))


def test_a_rule_is_not_stated_both_in_part_and_in_full(sheet):
    assert sheet("face-up:target=15+low-wins:if-war")["A round"].count("Each seat turns up") == 1
