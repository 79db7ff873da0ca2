"""The five jobs, in Chromium."""

import csv
import os
import re
import shutil
from pathlib import Path

import pytest
from playwright.sync_api import expect, sync_playwright

import warlab
from support.running import write

pytestmark = pytest.mark.slow

PATIENCE_MS = 280_000
FLAGS = "--disable-gpu --disable-quic --disable-background-networking --disable-component-update"
RUN = {"games": 2000, "seed": 1, "within": "15m", "seconds_per_round": 2, "max_rounds": 20_000}
START = "/?games=2000"


@pytest.fixture(scope="module")
def browser():
    programs = map(shutil.which, ["chromium", "chromium-browser", "google-chrome"])
    if (program := next(filter(None, programs), None)) is None:
        assert not os.environ.get("WARLAB_NEEDS_BROWSER")
        pytest.skip("Chromium is not on PATH")
    expect.set_options(timeout=60_000)
    with sync_playwright() as playwright:
        yield playwright.chromium.launch(executable_path=program, args=FLAGS.split())


@pytest.fixture
def page(browser, server):
    page, faults, fetched = browser.new_page(base_url=server.url), [], []
    page.set_default_timeout(60_000)
    page.on("pageerror", lambda error: faults.append(error))
    page.on("request", lambda request: fetched.append(request.url))
    yield page
    page.close()
    assert faults == []
    assert all(url.startswith(server.url) for url in fetched)


def settled(page, state="ready"):
    for panel in ("#sheet", "#answer"):
        page.wait_for_selector(
            f"{panel}[data-state]:not([data-state=working])", timeout=PATIENCE_MS
        )
    answer = page.locator("#answer")
    assert answer.get_attribute("data-state") == state, answer.inner_text()
    return answer


def press(within, name):
    within.get_by_role("button", name=name, exact=isinstance(name, str)).click()


def add_rule(page, title):
    press(page, "Add a rule")
    page.get_by_label("Search the rules").fill(title)
    press(page.get_by_role("dialog"), re.compile(f"^{title} "))
    return page.get_by_role("group", name=title).last


def assert_shows(page, *variants):
    """The means in the page's full table are those of `warlab.compare`."""
    table = settled(page).locator("#figures table").first
    headings = table.locator("thead th").all_text_contents()
    rows = [row.locator("th, td").all_text_contents() for row in table.locator("tbody tr").all()]
    shown = [row[headings.index("mean rounds")].split("±")[0].strip() for row in rows]
    for text, result in zip(shown, warlab.compare(*variants, **RUN, jobs=1), strict=True):
        assert text == f"{result.rounds.mean:,.{len(text.partition('.')[2])}f}"


def test_setting_up_our_game(page):
    page.goto(START)
    press(page, "Change the game to start from")
    press(page, re.compile("^Bicycle"))
    page.get_by_label("Name of player 2").fill("Bo")
    rule = add_rule(page, "Take")
    rule.get_by_label("For", exact=True).select_option(label="Bo only")
    rule.get_by_text("Only sometimes").click()
    press(rule, "If the player's card is…")
    rule.get_by_label("If the player's card is").fill("K")
    assert_shows(page, "bicycle+take:if-card=K@2")
    expect(page.locator("#sheet mark", has_text="Bo")).to_contain_text("king")

    expect(page.get_by_label("Name of player 3")).to_be_hidden()
    page.goto(f"{START}&game=three-player")
    expect(page.get_by_label("Name of player 3")).to_be_visible(timeout=PATIENCE_MS)


def test_seeing_how_it_goes(page):
    page.goto(START)
    [classic] = warlab.compare("classic", **RUN, jobs=1)
    expect(settled(page).locator(".lead")).to_contain_text(f"{classic.within[0].over.share:.0%}")
    expect(page.get_by_role("img", name="Who wins")).to_be_visible()
    press(page, "Keep this game")
    add_rule(page, "Jokers").get_by_label("How many").fill("4")
    assert_shows(page, "classic", "jokers=4")


def test_finding_rules(page):
    page.goto("/find?games=2000&max-rules=1")
    page.get_by_label("Player 1 wins").fill("any")
    press(page, "Find rules")
    best = warlab.find(**RUN | {"games": 20_000}, wins="any", max_rules=1, from_="classic", jobs=1)[
        0
    ]
    settled(page).get_by_role("link", name="Use this").first.click()
    assert_shows(page, "classic", best.name)


def test_watching_a_game(page):
    spec = "deck:ranks=6+steal=A"
    [result] = warlab.compare(spec, **RUN, jobs=1)
    game = warlab.play(spec, seed=1, game=result.examples["longest"].game)
    page.goto(f"{START}&game={spec.replace('+', '%2B')}&player=Ada")
    settled(page).get_by_role("link", name="Watch the longest game").click()
    title, held = settled(page).locator("[data-part=title]"), page.locator(".held")
    press(page, "Step")
    expect(title).to_have_text("Round 1")
    corners = page.locator(".card .corner").all_text_contents()
    assert corners[0][:-2] == game.deal[0].split()[0][:-1]
    press(page, "Next war")
    expect(page.get_by_text("War!")).to_be_visible()
    press(page, "Start")
    press(page, "Play")
    expect(page.locator(".deeds small").first).to_contain_text("ace")
    press(page, "End")
    expect(title).to_have_text(f"Round {result.rounds.max:,}")
    expect(held).to_have_text([str(cards) for cards in game.holdings])
    points = page.locator("polyline").first.get_attribute("points")
    assert len(points.split()) == game.rounds + 1


def test_watching_a_game_that_never_ends(page):
    page.goto("/watch?game=deck:ranks=2:suits=1%2Bties=return%2Bforces-war:if-round-under=99999")
    settled(page).get_by_label("Round", exact=True).fill("51")
    expect(page.locator("[data-part=title]")).to_have_text("Rounds 51 to 19,950 are left out")
    press(page, "End")
    expect(page.locator(".ending")).to_contain_text("20,000 rounds")


def test_keeping_it(page):
    page.goto(START)
    add_rule(page, "Jokers")
    settled(page)
    add_rule(page, "Ace low")
    settled(page)
    page.reload()
    assert_shows(page, "jokers+ace-low")
    for link in ("This page", "CSV", "Page to print", "YAML"):
        with page.expect_download(timeout=PATIENCE_MS) as download:
            page.get_by_role("link", name=link).click()
        download.value.save_as(download.value.suggested_filename)
    [row] = csv.DictReader(Path("war.csv").read_text("utf-8").splitlines())
    [result] = warlab.compare("game.yaml", **RUN, jobs=1)
    assert float(row["rounds_mean"]) == result.rounds.mean
    assert "<svg" in Path("war.html").read_text("utf-8")
    assert "jokers" in Path("rules.html").read_text("utf-8")

    page.go_back()
    expect(page.locator(".rule h3")).to_have_text(["Jokers"])
    assert_shows(page, "jokers")
    page.get_by_label("Open a YAML file").set_input_files(write("ours.yaml", "extends: peace"))
    assert_shows(page, "peace")


def test_an_old_answer_goes_at_once_and_a_mistake_loses_nothing(page):
    page.goto(f"{START}&game=jokers")
    answer, field = settled(page), page.get_by_label("How many")
    field.fill("-1")
    assert answer.locator(".content").evaluate("old => old.inert")
    settled(page, "failed")
    expect(page.locator(".rule .mistake", has_text="at least")).to_be_visible()
    expect(answer.locator(".lead")).to_have_count(0)
    expect(field).to_have_value("-1")
    expect(field).to_be_focused()


def test_typing_does_not_undo_a_button_that_is_still_on_its_way(page):
    page.goto(START)
    page.route(re.compile("do=add-rule"), lambda _held_back: None, times=1)
    add_rule(page, "Jokers")
    page.get_by_label("Name of player 1").fill("Ada")
    assert_shows(page, "jokers")


def test_trying_again_asks_what_the_form_now_says(page):
    page.goto(f"{START}&game=jokers")
    answer = settled(page)
    page.route("**/*", lambda route: route.abort())
    page.get_by_label("How many").fill("4")
    expect(settled(page, "failed")).to_contain_text("still running?")
    page.unroute("**/*")
    press(answer, "Try again")
    assert_shows(page, "jokers=4")


def test_an_answer_that_never_comes_can_be_stopped(page):
    page.goto("/watch?game=faulty=looping")
    answer = page.locator("#answer")
    expect(answer).to_contain_text("has not returned", timeout=PATIENCE_MS)
    press(answer, "Stop")
    settled(page, "failed")
    press(page, "Remove Faulty")
    expect(settled(page)).to_contain_text("The deal")


def test_by_keyboard_on_a_phone(page):
    page.set_viewport_size({"width": 340, "height": 700})
    page.goto(f"{START}&kept=three-player")
    page.get_by_role("button", name="Add a rule").focus()
    page.keyboard.press("Enter")
    page.keyboard.type("jokers added")
    for key in ("Tab", "Tab", "Enter"):
        page.keyboard.press(key)
    expect(page.get_by_role("group", name="Jokers")).to_be_focused()
    for tab in ("See how it goes", "Watch a game"):
        page.get_by_role("link", name=tab).press("Enter")
        settled(page)
        assert page.evaluate("document.documentElement.scrollWidth") == 340
