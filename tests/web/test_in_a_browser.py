"""A parent's main jobs, in Chromium."""

import csv
import re
from pathlib import Path

import pytest
from playwright.sync_api import expect

import warlab
from support.browser import PATIENCE_MS, RUN, START, add_rule, assert_shows, press, settled
from support.running import write

pytestmark = pytest.mark.slow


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
