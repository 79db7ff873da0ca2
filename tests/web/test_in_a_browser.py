"""A parent's main jobs, in Chromium."""

import csv
import re

import pytest
from playwright.sync_api import expect

import warlab
from support.browser import (
    PATIENCE_MS,
    PHONE,
    RUN,
    START,
    add_rule,
    assert_shows,
    downloaded,
    press,
    settled,
)
from support.lab import jargon_in
from support.running import write

pytestmark = pytest.mark.slow

WITHOUT_COMMAND = "all => all.textContent.replace(all.querySelector('#repeat').textContent, '')"


def test_setting_up_our_game(page):
    page.goto(START)
    press(page, "Change the game to start from")
    press(page, re.compile("^Bicycle"))
    expect(page.locator(".rule h3")).to_have_text(["Face down"])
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


def test_finding_rules_for_one_child_and_going_back_to_them(page):
    page.goto("/find?game=round-limit=40&player=Ada&player=Bo&games=2000")
    page.get_by_label("Which player").select_option(label="Bo")
    page.get_by_label("Should win").select_option(label="a bit more often")
    page.get_by_label("Change at most").select_option(label="1 rule")
    press(page, "Find rules")
    goal = {"seat": 2, "wins": "55..65%", "max_rules": 1, "from_": "round-limit=40"}
    best = warlab.find(**RUN | {"games": 20_000}, **goal, jobs=1)[0]
    share, found = best.decided_wins_by_seat[1].share, settled(page)
    expect(found.locator(".figures").first).to_contain_text(f"Bo wins {share:.1%} of decided")
    assert jargon_in(found.evaluate(WITHOUT_COMMAND)) == []

    found.get_by_role("link", name="Use this").first.click()
    judged = settled(page).locator(".judged")
    expect(judged).to_contain_text(f"with “our own game” and {share:.0%} with “suggested game”")
    with page.expect_response(re.compile("/ask/find")) as again:
        page.go_back()
    assert '"progress"' not in again.value.text()
    expect(settled(page).get_by_role("link", name="Use this").first).to_be_visible()


def test_asking_whether_we_can_stop_now(page):
    page.goto(f"{START}&player=Ada")
    [classic] = warlab.compare("classic", **RUN, comebacks=True, jobs=1)
    section = settled(page).get_by_role("region", name="Can we stop now?")
    field, said = section.get_by_label("does Ada have now"), section.get_by_role("status")
    for typed, cards in (("41", 41), ("twelve", 12)):
        field.fill(typed)
        expect(said).to_contain_text(
            f"{cards} cards, Ada wins {classic.comebacks[cards].wins.share:.0%}"
        )
    field.fill("99")
    expect(said).to_contain_text("0 to 52 cards")


def test_keeping_it(page):
    page.goto(START)
    add_rule(page, "Jokers")
    settled(page)
    add_rule(page, "Ace low")
    settled(page)
    page.reload()
    assert_shows(page, "jokers+ace-low")
    lines = downloaded(page, "For a spreadsheet").read_text("utf-8-sig").splitlines()
    [row], [result] = csv.DictReader(lines), warlab.compare("jokers+ace-low", **RUN, jobs=1)
    assert float(row["rounds_mean"]) == result.rounds.mean
    assert "<svg" in downloaded(page, "This page").read_text("utf-8")
    assert "jokers" in downloaded(page, "Page to print").read_text("utf-8")

    page.go_back()
    expect(page.locator(".rule h3")).to_have_text(["Jokers"])
    assert_shows(page, "jokers")
    page.get_by_label("Open a file").set_input_files(write("ours.yaml", "extends: peace"))
    assert_shows(page, "peace")


def test_a_saved_file_brings_the_answer_back(page):
    page.goto(f"{START}&game=timer=30m")
    page.get_by_label("Time we have").fill("20")
    page.get_by_label("Seconds a round").fill("4")
    page.get_by_label("Name of player 2").fill("Zoë")
    press(page, "Keep this game")
    add_rule(page, "Jokers")
    before = settled(page).inner_text()
    assert "Zoë wins" in before
    saved = downloaded(page, "Save to a file")
    page.goto(START)
    page.get_by_label("Open a file").set_input_files(saved)
    expect(page.locator("#notice")).to_contain_text("Opened")
    assert settled(page).inner_text() == before


def test_a_download_shows_its_progress_and_its_failure(page):
    page.goto(START)
    settled(page)
    held = []
    page.route(re.compile("/ask/war.csv"), lambda route: held.append(route), times=1)
    press(page, "For a spreadsheet")
    toast = page.locator("#downloads")
    expect(toast.get_by_role("progressbar")).to_be_in_viewport()
    expect(toast.get_by_role("button", name="Stop")).to_be_in_viewport()
    held[0].abort()
    expect(toast).to_contain_text("still running?")
    assert downloaded(page, "Try again").name == "war.csv"


@pytest.mark.parametrize("size", [PHONE, {"width": 1280, "height": 600}], ids=["phone", "desktop"])
def test_progress_and_stop_stay_in_view(page, size):
    page.set_viewport_size(size)
    page.goto(START)
    answer = settled(page)
    page.route(re.compile("/ask/compare"), lambda _held_back: None)
    page.get_by_text("More settings").click()
    page.get_by_label("Games to play").fill("3000")
    page.evaluate("scrollTo(0, document.body.scrollHeight)")
    expect(answer.get_by_role("progressbar")).to_be_in_viewport(ratio=1)
    expect(answer.get_by_role("button", name="Stop")).to_be_in_viewport(ratio=1)


def test_on_a_phone_nothing_covers_the_sheet_and_a_wide_table_says_so(page):
    page.set_viewport_size(PHONE)
    kept = "".join(f"&kept=face-down={cards}%2Bplayers=4" for cards in (1, 2, 4))
    page.goto(f"/?games=100&game=players=4{kept}")
    expect(settled(page).get_by_text("Slide the table").first).to_be_visible()
    page.evaluate("scrollTo(0, document.body.scrollHeight)")
    expect(page.locator("#glimpse")).to_contain_text("game C")
    page.evaluate("scrollTo(0, document.body.scrollHeight)")
    last_line, strip = (page.locator(each).last.bounding_box() for each in ("#sheet p", "#glimpse"))
    assert last_line["y"] + last_line["height"] <= strip["y"]
    assert page.evaluate("document.documentElement.scrollWidth") == PHONE["width"]


def test_an_old_answer_goes_at_once_and_a_mistake_loses_nothing(page):
    page.goto(f"{START}&game=jokers")
    answer, field = settled(page), page.get_by_label("How many", exact=True)
    field.fill("-1")
    assert answer.locator(".content").evaluate("old => old.inert")
    settled(page, "idle")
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
    page.get_by_label("How many", exact=True).fill("4")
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
    page.keyboard.press("Enter")
    expect(page.get_by_role("group", name="Jokers")).to_be_focused()
    for tab in ("See how it goes", "Watch a game"):
        page.get_by_role("link", name=tab).press("Enter")
        settled(page)
        assert page.evaluate("document.documentElement.scrollWidth") == 340
