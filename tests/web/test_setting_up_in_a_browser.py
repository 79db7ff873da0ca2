"""Setting up a game in Chromium, with a parent's words and a parent's slips."""

import re

import pytest
from playwright.sync_api import expect

from support.browser import PHONE, add_rule, press, settled

pytestmark = pytest.mark.slow

# This view plays no game until it is asked to, so these tests wait only for the rule sheet.
START = "/find?"


def sheet(page):
    settled(page, "idle")
    return page.locator("#sheet")


def titles(page):
    return page.locator(".rule h3")


def test_enter_takes_the_best_match_with_the_values_that_were_said(page):
    page.goto(START)
    press(page, "Add a rule")
    page.keyboard.type("a 3 beats a king")
    page.keyboard.press("Enter")
    expect(page.get_by_role("group", name="Upset")).to_be_focused()
    expect(sheet(page).locator("mark")).to_have_text("A three beats a king.")


def test_a_search_that_finds_nothing_leads_to_the_ready_made_rules(page):
    page.goto(START)
    press(page, "Add a rule")
    page.keyboard.type("banana")
    page.keyboard.press("Enter")
    press(page, "See all the rules")
    press(page, "With under ten cards, lay only one down")
    expect(page.get_by_label("If the player holds fewer cards than")).to_have_value("10")
    expect(sheet(page).locator("mark")).to_contain_text("fewer than 10 cards")


def test_a_card_says_that_it_is_not_played_until_it_is_moved_down(page):
    page.goto(f"{START}game=face-down=1:if-behind%2Bface-down=2")
    verdicts = page.locator(".verdict")
    expect(verdicts).to_have_text([re.compile("no effect.*rule 2"), "Played."])
    page.get_by_role("button", name="Move Face down down").first.click()
    expect(verdicts).to_have_text([re.compile("^Played.*gives way to rule 2"), "Played."])
    expect(sheet(page)).to_contain_text("is behind")


def test_a_rule_that_is_added_again_plays_as_its_card_shows(page):
    page.goto(f"{START}game=face-down=1")
    expect(add_rule(page, "Face down").get_by_label("How many")).to_have_value("3")
    expect(page.locator(".verdict").first).to_contain_text("replaced by rule 2")
    before = sheet(page).inner_text()
    assert "three cards face down" in before
    page.get_by_label("Name of player 1").fill("Ada")
    expect(page).to_have_url(re.compile("player=Ada"))
    expect(sheet(page)).to_contain_text("three cards face down")


def test_a_condition_can_be_turned_into_an_unless(page):
    page.goto(f"{START}game=forces-war:if-same=suit")
    page.get_by_label("Whether the two cards have the same").select_option(label="Unless")
    expect(page).to_have_url(re.compile("game=forces-war:unless-same=suit$"))
    expect(page.get_by_label("Unless the two cards have the same")).to_have_value("suit")
    expect(sheet(page).locator("mark")).to_contain_text("suit")


@pytest.mark.parametrize(
    ("query", "button", "left"),
    [
        ("game=jokers%2Bace-low%2Bhonorable", "Remove Jokers", "game=ace-low%2Bhonorable"),
        ("kept=jokers&kept=peace", "Remove game A", "kept=peace"),
    ],
)
def test_a_double_click_removes_one_thing_and_undo_brings_it_back(page, query, button, left):
    page.goto(START + query)
    box = page.get_by_role("button", name=button).bounding_box()
    page.mouse.move(box["x"] + box["width"] / 2, box["y"] + box["height"] / 2)
    # The page is redrawn between the two clicks, which puts the next button under the pointer.
    for clicks in (1, 2):
        page.mouse.down(click_count=clicks)
        page.mouse.up(click_count=clicks)
        expect(page.locator("#notice")).to_be_visible()
        sheet(page)
    assert page.url.endswith(START + left)
    page.get_by_role("link", name="Undo").click()
    expect(page).to_have_url(re.compile(f"{re.escape(query)}$"))


def test_another_starting_game_says_where_the_house_rules_went(page):
    page.goto(f"{START}game=jokers=4")
    press(page, "Change the game to start from")
    press(page, re.compile("^Peace"))
    expect(page.locator("#notice")).to_contain_text("kept under Compare, as “game A”")
    press(page, "Open game A")
    expect(page.get_by_label("How many")).to_have_value("4")


def test_back_closes_a_picker_and_undoes_nothing_behind_it(page):
    page.set_viewport_size(PHONE)
    page.goto(START)
    add_rule(page, "Jokers")
    expect(titles(page)).to_have_text(["Jokers"])
    for close in (page.go_back, lambda: page.keyboard.press("Escape")):
        page.get_by_role("button", name="Add a rule").press("Enter")
        press(page, "Values and ties")
        close()
        expect(page.get_by_role("dialog")).to_have_count(0)
        page.wait_for_function("() => history.state === null")
        expect(sheet(page)).to_contain_text("jokers")
    page.go_back()
    expect(titles(page)).to_have_count(0)


def test_a_third_players_name_cannot_block_the_page_unseen(page):
    page.goto(f"{START}player=Ada&player=Bo&player=Cy")
    sheet(page)
    expect(page.get_by_text("Not in this game").nth(2)).to_be_visible()
    page.get_by_label("Name of player 2").fill("Cy")
    page.locator("#answer").get_by_role("button", name="Show me").click()
    expect(page.get_by_text("Two players are called")).to_be_in_viewport()
    press(page.locator("[data-seat='3']"), "Remove Cy")
    expect(sheet(page)).to_contain_text("26 cards")
    expect(page.get_by_role("button", name="Show me")).to_have_count(0)


def test_players_are_added_and_removed_by_name(page):
    page.goto(f"{START}player=Ada&player=Bo")
    for seat, name in ((3, "Cy"), (4, "Di")):
        press(page, "Add a player")
        expect(page.get_by_label(f"Name of player {seat}")).to_be_focused()
        page.keyboard.type(name)
    expect(sheet(page)).to_contain_text("13 cards")
    press(page, "Remove Bo")
    expect(page.get_by_label("Name of player 3")).to_have_value("Di")
    expect(page.get_by_label("Name of player 4")).to_be_hidden()
    expect(sheet(page)).to_contain_text("17 cards")


def test_fields_take_what_is_typed_and_leave_it_alone_meanwhile(page):
    page.goto(f"{START}game=timer=5m%2Bwithout=7")
    page.get_by_label("When it rings").fill("15")
    page.get_by_label("The cards to take out").fill("twos, an ace")
    expect(sheet(page)).to_contain_text("Take the twos and the aces out")
    expect(page.get_by_label("The cards to take out")).to_have_value("twos, an ace")
    expect(page.get_by_label("When it rings")).to_have_value("15 minutes")
