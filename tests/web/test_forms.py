"""The page's form, its buttons and its address. No game is played."""

import pytest

from support.lab import Page, asked
from warlab.catalogue.conditions import CONDITIONS
from warlab.catalogue.resolve import Resolver
from warlab.render.rules.listing import list_catalogue


def test_the_first_page_asks_for_an_answer_and_a_sheet(visit):
    page = visit()
    assert (page.address, page.asks, page.mistakes) == ("/", "/ask/compare", {})
    assert page.soup.find(id="sheet")["data-ask"] == "/ask/sheet"


def test_a_rule_gets_its_options_a_player_and_a_condition(visit):
    page = visit().submit("add-rule face-down").submit(rule__0__cards=" 1 ", seat__0="2")
    page = page.submit("add-condition 0 if-holds-under", player=["", "Bo"])
    assert asked(page) == {"game": ["face-down=1:if-holds-under=10@2"], "player": ["Bo"]}
    assert page.fields["player"][:2] == ["", "Bo"]
    assert page.soup.select_one("[name='seat.0'] [selected]").text == "Bo only"
    page = page.submit("remove-condition 0 if-holds-under")
    assert asked(page)["game"] == ["face-down=1@2"]
    assert "game" not in asked(page.submit("remove-rule 0"))


def test_buttons_that_are_pressed_in_a_hurry_all_count(visit):
    page = visit(do=["start-from bicycle", "keep", "add-rule jokers"])
    assert (asked(page)["kept"], asked(page)["game"]) == (["bicycle"], ["face-down=1+jokers"])


def test_a_rule_can_be_added_again_for_another_player(visit):
    page = visit(game="face-down=2").submit("add-rule face-down")
    assert page.fields["rule.0.cards"] + page.fields["rule.1.cards"] == ["2", "3"]
    page = page.submit(rule__1__cards="1", seat__1="2")
    assert asked(page) == {"game": ["face-down=2+face-down=1@2"]}


def test_a_named_game_keeps_its_name_until_a_rule_changes(visit):
    page = visit().submit("start-from peace").submit(within="5m")
    assert asked(page) == {"game": ["peace"], "within": ["5m"]}
    assert asked(page.submit(rule__1__cards="4"))["game"] == ["low-wins+face-down=4"]


@pytest.mark.slow
def test_the_form_gives_back_every_named_game_and_every_condition_unchanged(visit):
    names = [variant.name for variant in list_catalogue(Resolver()).variants]
    conditional = "+".join(f"take:{c.name}={c.example}" for c in CONDITIONS.values())
    for spec in [*names, conditional]:
        page = visit(game=spec)
        again = page.submit()
        assert (again.address, again.mistakes) == (page.address, {}), spec


def test_a_plugin_gets_its_form(visit):
    page = visit()
    assert "Of our <own>" in [title.text for title in page.soup.select("#rule-picker h3")]
    page = page.submit("add-rule lucky")
    assert page.soup.find("label", {"for": "rule.0.rank"}).text == "The lucky rank"
    assert page.soup.select_one(".about").text == "This rank <b>beats</b> all others."
    assert [each.text for each in page.soup.select("[name='rule.0.mood'] option")] == [
        "calm",
        "as wild as can be",
    ]
    assert asked(page.submit(rule__0__rank="queen"))["game"] == ["lucky=Q"]


def test_kept_games_are_compared_with_ours_and_can_be_opened_again(visit):
    page = visit().submit("keep").submit("add-rule jokers").submit("keep")
    page = page.submit("add-rule ace-low").submit("take-up classic")
    assert asked(page) == {
        "kept": ["classic", "jokers", "jokers+ace-low"],
        "kept-name": ["classic", "game A", "game B"],
    }
    assert asked(page.submit("forget 1"))["kept-name"] == ["classic", "game B"]


def test_a_bare_number_for_the_time_is_minutes(visit):
    assert asked(visit(within="20"))["within"] == ["20 minutes"]
    assert asked(visit(within="20 rounds"))["within"] == ["20 rounds"]


def test_a_condition_that_takes_only_some_words_offers_them(visit):
    soup = visit(game="take:if-behind:if-card=red").soup
    assert [each["name"] for each in soup.select(".condition > select")] == ["rule.0.if-behind"]


def test_if_and_unless_are_one_menu(visit):
    page = visit(game="take:if-card=red").submit(**{"as.0.if-card": "unless-card"})
    assert asked(page)["game"] == ["take:unless-card=red"]
    assert page.soup.find("label", {"for": "rule.0.unless-card"}).text.startswith("Unless the")
    assert asked(page.submit(**{"as.0.unless-card": "if-card"}))["game"] == ["take:if-card=red"]
    both = visit(game="take:if-card=red:unless-card=hearts")
    assert not both.soup.select(".when select")
    assert both.submit().address == both.address


def test_a_new_timer_is_set_to_the_time_that_we_have(visit):
    assert asked(visit().submit("add-rule timer"))["game"] == ["timer=15m"]


def test_choices_are_in_words_and_one_for_each_seat_is_kept(visit):
    menu = visit(game="bataille").soup.select_one("[name='rule.1.order'] [selected]")
    assert menu["value"] == "last-pair-first"
    assert menu.text.startswith("pair by pair from the last laid")
    page = visit(game="pickup=high-first/shuffled")
    assert page.submit().address == page.address


def test_each_player_can_pick_up_in_a_different_order(visit):
    page = visit(game="pickup=shuffled")
    assert not page.soup.find(id="seat.0").parent.has_attr("hidden")
    assert asked(page.submit(seat__0="2"))["game"] == ["pickup=shuffled@2"]


def test_a_timer_follows_the_pace(visit):
    page = visit(game="timer=5m+jokers", kept=["timer=9m", "peace"]).submit(
        seconds_per_round="3..4"
    )
    assert asked(page)["game"] == ["timer:time=5m:seconds-per-round=4+jokers"]
    assert asked(page)["kept"] == ["timer:time=9m:seconds-per-round=4", "peace"]


def test_a_search_waits_for_its_button_and_again_after_a_change(visit):
    page = visit("/find", wins="60%")
    assert page.asks == ""
    assert (page := page.submit("search")).asks == "/ask/find?wins=60%25&search=yes"
    assert page.submit("add-rule jokers").asks == ""


@pytest.mark.parametrize(
    ("path", "field", "typed", "words"),
    [
        ("/", "rule.0.count", "some", "Type a whole number"),
        ("/", "rule.1.motto", "a+jokers", "cannot go in the page's address"),
        ("/", "rule.2.if-card", "Z", "Type cards, such as"),
        ("/", "rule.2.if-card", "", "needs a value"),
        ("/", "within", "soon", "Type a time"),
        ("/", "seconds-per-round", "0", "above 0"),
        ("/", "games", "1,000,001", "from 1 to 1,000,000"),
        ("/", "seed", "x", "whole number"),
        ("/find", "share", "100%", "at most 99.9%"),
        ("/find", "max-rules", "4", "from 1 to 3"),
        ("/watch", "deal", "0", "from 1"),
    ],
)
def test_a_mistake_is_named_beside_its_field_and_nothing_is_lost(
    visit, client, path, field, typed, words
):
    good = visit(path, game="jokers+lucky+take=2:if-card=J@2", player="Ada", kept="peace")
    page = good.submit(**{field: typed})
    assert (list(page.mistakes), page.asks) == ([field], "")
    assert words in page.mistakes[field]
    reloaded = Page(client, client.get(page.address))
    assert page.fields == reloaded.fields == good.fields | {field: [typed]}
    assert page.submit(**{field: good.fields[field]}).address == good.address


def test_an_unknown_game_in_the_address_can_be_mended(visit):
    page = visit(game="jokres")
    assert "Did you mean jokers?" in page.mistakes["game"]
    assert page.submit(game="jokers").asks == "/ask/compare?game=jokers"


@pytest.mark.parametrize(
    "query",
    [
        "do=remove-rule+x",
        "do=add-condition+7+if-war",
        "do=add-rule+nothing",
        "do=next-deal&deal=x",
        "do=take-up",
        "rule.0=peace",
        "rule.0=nothing&rule.0.a=1&seat.0=99",
        "rule.0=jokers&rule.0.=1&rule.0.nothing=%FF",
        "game=face-down%3D1..3",
        "game=%00&kept=%00&kept-name=a&kept-name=b",
        "player=a&player=a" + "&player=b" * 20,
    ],
)
def test_an_address_that_was_typed_by_hand_still_gives_the_page(client, query):
    assert Page(client, client.get(f"/?{query}")).status == 200


def test_users_text_stays_text(visit):
    text = "\"'><script>alert(1)</script>"
    page = visit(game="face-down@1", name=text, player=text, kept=text, kept_name=text, seed=text)
    assert [script.get("src") for script in page.soup("script")] == ["/static/lab.js"]
    assert {page.fields[name][0] for name in ("name", "player", "kept", "kept-name")} == {text}


@pytest.mark.parametrize("path", ["/", "/find", "/watch"])
def test_every_control_has_a_label(visit, path):
    soup = visit(path, game="lucky+take:if-war@1", kept="peace").soup
    for control in soup.select("input:not([type=hidden]), select"):
        assert control.get("aria-label") or soup.find("label", {"for": control["id"]}).text
    ids = [element["id"] for element in soup.select("[id]")]
    assert len(ids) == len(set(ids))


def test_a_typed_share_of_the_wins_has_a_field_of_its_own(visit):
    page = visit("/find").submit(wins="other")
    assert (asked(page)["wins"], page.fields["wins-other"]) == (["60%"], ["60%"])
    assert asked(page.submit(wins_other="55 to 65"))["wins"] == ["55 to 65"]
    assert "percentage" in page.submit(wins_other="200%").mistakes["wins"]
    assert asked(page.submit(wins="bit-more"))["wins"] == ["bit-more"]


class TestTheCardsAreTheGame:
    def test_a_rule_that_is_added_again_is_played_as_its_new_card_shows(self, visit):
        page = visit(game="face-down=1").submit("add-rule face-down")
        assert (page.fields["rule.1.cards"], asked(page)["game"]) == (["3"], ["face-down"])
        assert asked(page.submit(player="Ada"))["game"] == ["face-down"]

    def test_a_blank_field_plays_the_default_that_it_shows(self, visit):
        page = visit(game="face-down=1").submit("add-rule face-down").submit(rule__1__cards="")
        assert asked(page)["game"] == ["face-down"]

    def test_cards_can_change_places(self, visit):
        page = visit(game="face-down=1:if-behind+face-down=2").submit("move-down 0")
        assert asked(page)["game"] == ["face-down=2+face-down=1:if-behind"]
        assert asked(page.submit("move-up 1"))["game"] == ["face-down=1:if-behind+face-down=2"]


class TestSlips:
    def test_hurried_presses_act_on_what_was_under_each_button(self, visit):
        rules = "jokers+ace-low+honorable"
        assert asked(visit(game=rules, do=["remove-rule 0", "remove-rule 1"]))["game"] == [
            "honorable"
        ]
        assert asked(visit(game=rules, do=["remove-rule 0"] * 2))["game"] == ["ace-low+honorable"]
        assert asked(visit(kept=rules.split("+"), do=["forget 0"] * 2))["kept"] == [
            "ace-low",
            "honorable",
        ]

    @pytest.mark.parametrize(
        "button",
        ["remove-rule 0", "remove-condition 1 if-war", "forget 0", "remove-player 2"],
    )
    def test_whatever_is_removed_is_named_and_can_be_had_back(self, visit, button):
        page = visit(game="players=3+take:if-war@2", kept="peace", player=["Ada", "Bo"])
        notice = page.submit(button).soup.find(id="notice")
        assert not notice.has_attr("hidden")
        assert notice.p.text.startswith("Removed")
        assert notice.a["href"] == page.address

    def test_another_starting_game_keeps_the_house_rules_and_the_players(self, visit):
        page = visit(game="jokers=4+players=3").submit("start-from bicycle")
        assert asked(page)["game"] == ["face-down=1+players=3"]
        assert asked(page)["kept"] == ["jokers=4+players=3"]
        assert "“game A”" in page.soup.find(id="notice").text
        assert "kept" not in asked(visit(game="peace").submit("start-from bicycle"))

    def test_a_name_that_is_a_mistake_is_in_sight(self, visit):
        page = visit(player=["Ada", "Bo", "Ada"])
        assert "Two players are called “Ada”" in page.mistakes["player"]
        assert not page.soup.find(id="player-3").parent.has_attr("hidden")
        assert page.submit("remove-player 3").mistakes == {}


class TestPlayers:
    def test_they_come_and_go_with_their_names_and_rules(self, visit):
        page = visit(game="steal=J@2").submit("add-player").submit("add-player")
        assert asked(page)["game"] == ["steal=J@2+players=4"]
        page = page.submit("add-rule ace-low", player=["Ada", "Bo", "Cy", "Di"])
        page = page.submit("remove-player 2", seat__2="4", winner="3")
        assert asked(page) == {
            "game": ["players=3+ace-low@3"],
            "player": ["Ada", "Cy", "Di"],
            "winner": ["2"],
        }
        assert asked(page.submit("remove-player 1"))["game"] == ["ace-low@2"]

    def test_rules_in_a_kept_game_stay_with_their_players(self, visit):
        kept = ["players=4+ace-low@2+face-down=1@4", "peace", "ace-low@2"]
        page = visit(game="players=4", kept=kept, player=["Ada", "Bo", "Cy", "Di"])
        after = asked(page.submit("remove-player 2"))
        assert after["player"] == ["Ada", "Cy", "Di"]
        assert after["kept"] == ["players=4+ace-low@4+face-down=1@3", "peace", "ace-low@2"]

    def test_there_are_two_to_eight(self, visit):
        assert asked(visit(do=["add-player"] * 9))["game"] == ["players=8"]
        assert asked(visit(player="Ada", do="remove-player 1")) == {"player": ["Ada"]}


def test_a_suggestion_is_told_from_the_familys_own_game(visit):
    page = visit(game="jokers", do="use jokers+timer=15m")
    assert asked(page) == {
        "game": ["jokers+timer=15m"],
        "name": ["suggested game"],
        "kept": ["jokers"],
        "kept-name": ["our own game"],
    }


# Each is an address that version 0.3.0 put in the address bar.
@pytest.mark.parametrize(
    "bookmark",
    [
        "/?game=face-down=1:if-holds-under=10@2%2Bjokers&name=school+night&kept=peace"
        "&kept-name=weekend&player=&player=Bo&within=20+minutes&seconds-per-round=3..4"
        "&games=1M&seed=7",
        "/?game=timer:time=5m:seconds-per-round=4&within=200+rounds&seconds-per-round=4",
        "/find?game=three-player&games=50K&share=95%25&wins=55..65%25&max-rules=1&search=yes",
        "/find?wins=any",
        "/watch?game=pickup=high-first/shuffled%2Bslap:chance=0.7&player=Ada&deal=12",
    ],
)
def test_an_old_bookmark_asks_the_same_question(client, bookmark):
    page = Page(client, client.get(bookmark))
    assert (page.address, page.mistakes) == (bookmark, {})
    assert page.submit().address == bookmark.removesuffix("&search=yes")


def test_an_old_bookmark_with_a_rule_named_twice_shows_what_it_played(client):
    bookmark = "/?game=face-down=1&rule.0=face-down&rule.0.cards=1&rule.1=face-down"
    page = Page(client, client.get(bookmark))
    assert (asked(page)["game"], page.fields["rule.1.cards"]) == (["face-down=1"], ["1"])
