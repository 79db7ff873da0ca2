"""A comparison's page leads with its answer."""

import os
import re
import shutil

import pytest
from bs4 import BeautifulSoup

import warlab
from warlab.render.plots import pictures

OURS = "jokers+face-down=1+pickup=shuffled"


def run(*variants, **options):
    return warlab.compare(*variants, **{"games": 300, "seed": 1, "jobs": 1} | options)


@pytest.fixture
def page(monkeypatch):
    """A run's page, with empty pictures."""
    monkeypatch.setattr(pictures, "as_element", lambda *_: "<svg></svg>")
    return lambda result: BeautifulSoup(result.render("html"), "html.parser")


def lead(page):
    return page.select_one(".lead").text


def cells(table):
    return [[cell.text for cell in row.find_all(["th", "td"])] for row in table.find_all("tr")]


def test_it_leads_with_what_was_asked(page):
    result = run("classic", "pickup=high-first/shuffled", "jokers", games=3000)
    assert f"takes {result[0].rounds.mean * 2 / 60:.1f} minutes with classic" in lead(page(result))
    timed = result.view(within="10m")
    slow = next(within for within in timed[0].within if within.seconds_per_round == 2)
    chance = f"The chance of finishing within 10 minutes is {slow.over.share:.0%} with classic"
    assert lead(page(timed)).startswith(chance)
    assert page(timed).h1.text == "Is a game of War over within 10 minutes?"
    wins = page(result.view(measure="wins"))
    assert f"{result[1].win_shares[0].share:.0%} with pickup" in lead(wins)
    assert "For jokers, any gap from classic could be luck" in lead(wins)
    assert "Bonferroni" in wins.select_one("#methods").text


def test_all_but_one_picture_one_table_and_the_rules_is_folded_away(page):
    shown = page(run(OURS, f"{OURS}+round-limit=99", within="20m", seconds_per_round=6))
    for folded in shown.select("details:not([open])"):
        folded.decompose()
    assert [len(shown.select(each)) for each in ("svg", "table", "details")] == [1, 1, 1]


def test_the_table_has_round_figures_for_each_player(page):
    players = ["Ada", "Bo", "Cy"]
    result = run("players=3", "players=3+round-limit=50", seconds_per_round=6, players=players)
    headings, first, second = cells(page(result).table)
    assert headings[3:] == ["Ada wins", "Bo wins", "Cy wins", "drawn"]
    assert first[:3] == [
        "the base game",
        f"{result[0].rounds.mean / 10:.0f}",
        f"{result[0].rounds.p90 / 10:.0f}",
    ]
    assert second[3:6] == [f"{wins.share:.0%}" for wins in result[1].win_shares]


def test_nine_in_ten_are_of_all_games_and_not_of_those_that_end(page):
    assert cells(page(run("classic", max_rounds=300)).table)[1][1] == "-"


def test_shared_rules_are_spelt_once_outside_the_command():
    result = run(OURS, f"{OURS}+round-limit=99", within="20m")
    shown = BeautifulSoup(result.render("html"), "html.parser")
    assert shown.select_one("#command").extract().text.count(OURS) == 2
    assert [str(shown).count(term) for term in OURS.split("+")[1:]] == [1, 1]


def test_a_rule_for_one_player_has_the_name(page):
    rules = page(run("classic", "ace-low@2", players=["Ada", "Bo"])).select_one("#rules").text
    assert "Bo" in rules
    assert "seat 2" not in rules


def test_it_owns_up_to_endless_games_and_few_games(page):
    text = page(run("codingame", games=200, measure="wins")).select_one(".answer").text
    assert all(words in text for words in ("are drawn", "never end", "only 200 games"))


def test_a_run_in_which_no_game_ends_still_has_a_page():
    assert "No game came to an end" in run("classic", max_rounds=1, games=5).render("html")


def test_a_title_stays_text(page):
    result = run("classic", games=5, title="<b>*Who*</b> $1$\n\x1b[31m")
    assert result.render("markdown").startswith(r"# &lt;b&gt;\*Who\*")
    assert page(result).h1.text.startswith("<b>*Who*")
    for text in (result.render("html"), result._repr_html_()):
        assert not re.search("<b>|\x1b", text)
    result.plot("a.svg")
    assert "\x1b" not in str(result)


@pytest.mark.slow
def test_in_a_browser_it_fits_a_phone_and_one_sheet_of_paper():
    from playwright.sync_api import sync_playwright

    programs = map(shutil.which, ["chromium", "chromium-browser", "google-chrome"])
    if (program := next(filter(None, programs), None)) is None:
        assert not os.environ.get("WARLAB_NEEDS_BROWSER")
        pytest.skip("Chromium is not on PATH")
    result = run(OURS, f"{OURS}+round-limit=99", within="20m", players=["Ada", "Bo"])
    with sync_playwright() as playwright:
        tab, fetched = playwright.chromium.launch(executable_path=program).new_page(), []
        tab.on("request", fetched.append)
        tab.set_content(result.render("html"))
        for width in (360, 1280):
            tab.set_viewport_size({"width": width, "height": 800})
            for selector in ("html", ".table"):
                box = tab.locator(selector).first
                assert box.evaluate("box => box.scrollWidth - box.clientWidth") == 0
            assert tab.locator("#picture svg").bounding_box()["width"] > 300
        assert len(re.findall(rb"/Type\s*/Page\b", tab.pdf())) == 1
        tab.get_by_text("Repeat this run").click()
        assert "--seed 1" in tab.locator("#command").inner_text()
    assert not fetched
