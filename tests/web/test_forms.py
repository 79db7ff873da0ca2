"""The page's form, its buttons and its address. No game is played."""

from urllib.parse import parse_qs, urlsplit

import pytest

from support.lab import Page, address
from warlab.catalogue.conditions import CONDITIONS
from warlab.catalogue.resolve import Resolver
from warlab.render.rules.listing import list_catalogue


def asked(page):
    return parse_qs(urlsplit(page.address).query)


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


@pytest.mark.slow
def test_a_rule_that_is_added_lacks_nothing_but_the_values_that_only_its_user_knows(visit):
    for rule in list_catalogue(Resolver()).rules:
        page = visit(do=f"add-rule {rule.name}")
        assert page.fields["rule.0"] == [rule.name]
        assert set(page.mistakes) <= {f"rule.0.{o.name}" for o in rule.options if o.required}


def test_a_plugin_gets_its_form(visit):
    page = visit()
    assert "Of our <own>" in [title.text for title in page.soup.select("#rule-picker h3")]
    page = page.submit("add-rule lucky")
    assert page.soup.find("label", {"for": "rule.0.rank"}).text == "The lucky rank"
    assert page.soup.select_one(".about").text == "This rank <b>beats</b> all others."
    assert [each.text for each in page.soup.select("[name='rule.0.mood'] option")] == [
        "calm",
        "wild",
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
    assert [each["name"] for each in soup.select(".condition select")] == ["rule.0.if-behind"]


def test_a_new_timer_is_set_to_the_time_that_we_have(visit):
    assert asked(visit().submit("add-rule timer"))["game"] == ["timer=15m"]


def test_a_choice_that_may_be_a_list_can_be_typed(visit):
    page = visit().submit("add-rule pickup")
    several = page.soup.select("[name='rule.0.order'] option")[-1]["value"]
    assert page.submit(rule__0__order=several).soup.select_one("input[name='rule.0.order']")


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
        ("/", "rule.0.count", "two", "must be a whole number"),
        ("/", "rule.1.motto", "a+jokers", "cannot go in a variant's address"),
        ("/", "rule.2.if-card", "Z", "if-card cannot be 'Z'"),
        ("/", "rule.2.if-card", "", "needs a value"),
        ("/", "within", "soon", "This takes rounds (500) or a time"),
        ("/", "seconds-per-round", "0", "above 0"),
        ("/", "games", "1,000,001", "from 1 to 1,000,000"),
        ("/", "seed", "x", "whole number"),
        ("/find", "wins", "200%", "percentage"),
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


class TestOpeningAFile:
    @pytest.fixture
    def upload(self, client):
        def send(data, **fields):
            return Page(client, client.post(address("/", file="ours.yaml", **fields), content=data))

        return send

    def test_one_variant_becomes_our_game(self, upload):
        page = upload("extends: bicycle\nrules: [jokers]".encode("utf-16"), player="Ada")
        assert asked(page) == {"game": ["face-down=1+jokers"], "name": ["ours"], "player": ["Ada"]}

    def test_an_experiment_becomes_the_comparison(self, upload):
        page = upload("games: 5\nvariants: [classic, jokers]")
        assert asked(page) == {"game": ["jokers"], "kept": ["classic"]}
        assert "Only the variants" in page.mistakes["file"]

    @pytest.mark.parametrize(
        ("data", "status", "words"),
        [
            ("rules:\n  - jokres", 400, "ours.yaml, line 2"),
            ("", 400, "ours.yaml"),
            ("variants: []", 400, "ours.yaml"),
            (b"\x89PNG\x00\xff", 400, "ours.yaml"),
            ("variants: [face-down=0..6]", 400, "at most 6"),
            ("#" * 300_000, 413, "256"),
        ],
        ids=["misspelt", "empty", "no variants", "picture", "seven", "large"],
    )
    def test_a_bad_one_costs_nothing(self, upload, data, status, words):
        page = upload(data, game="peace")
        assert (page.status, page.address) == (status, "/?game=peace")
        assert words in page.mistakes["file"]
