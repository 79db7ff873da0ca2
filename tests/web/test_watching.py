"""Watching a game in the lab, in Chromium."""

import re

import pytest
from playwright.sync_api import expect

import warlab
from support.browser import PHONE, RUN, START, press, settled
from support.lab import address, jargon_in
from warlab.game.hands import read_hands

pytestmark = pytest.mark.slow

DESKTOP = {"width": 1280, "height": 800}
# The parts that are outside the window, or under the bar at its bottom.
OUT_OF_VIEW = """parts => {
  const bar = document.querySelector(".jumps").getBoundingClientRect();
  const bottom = bar.height ? bar.top : innerHeight;
  return parts.filter((part) => {
    const box = part.getBoundingClientRect();
    return box.top < -1 || box.bottom > bottom + 1 || box.left < 0 || box.right > innerWidth;
  }).map((part) => part.textContent);
}"""


def watch(page, game, **fields):
    page.goto(address("/watch", game=game, **fields))
    return settled(page)


def part(page, name):
    return page.locator(f"[data-part={name}]")


def go_to(page, round):
    page.get_by_label("Round", exact=True).fill(str(round))


def test_the_longest_game_is_watched_to_its_end(page):
    spec = "deck:ranks=6+steal=A"
    [result] = warlab.compare(spec, **RUN, jobs=1)
    game = warlab.play(spec, seed=1, game=result.examples["longest"].game)
    page.goto(f"{START}&game={spec.replace('+', '%2B')}&player=Ada")
    settled(page).get_by_role("link", name="Watch the longest game").click()
    press(page, "Step")
    expect(part(page, "title")).to_have_text("Round 1")
    corners = page.locator(".card .corner").all_text_contents()
    assert corners[0][:-2] == game.deal[0].split()[0][:-1]
    press(page, "Next war")
    expect(page.get_by_text("War!")).to_be_visible()
    press(page, "Start")
    press(page, "Play")
    expect(part(page, "notes").locator("small").first).to_contain_text("ace")
    press(page, "End")
    expect(part(page, "title")).to_have_text(f"Round {result.rounds.max:,}")
    expect(page.locator(".held")).to_have_text([str(cards) for cards in game.holdings])
    points = page.locator("polyline").first.get_attribute("points")
    assert len(points.split()) == game.rounds + 1


def test_a_game_that_is_stopped_says_so_in_plain_words(page):
    watch(page, "deck:ranks=2:suits=1+ties=return+forces-war:if-round-under=99999")
    go_to(page, 51)
    expect(part(page, "title")).to_have_text("Rounds 51 to 19,950 are left out")
    press(page, "End")
    expect(page.locator(".ending")).to_contain_text("Nobody has won after 20,000 rounds")
    assert not jargon_in(page.locator(".stage").inner_text())


@pytest.mark.parametrize("window", [DESKTOP, PHONE], ids=["desktop", "phone"])
@pytest.mark.parametrize("game", ["addition-war", "players=8:war=everyone"])
def test_the_buttons_the_seats_and_the_result_stay_in_view(page, window, game):
    page.set_viewport_size(window)
    watch(page, game)
    parts = page.locator(".controls > *, .seat, .centre h2, .round-notes")
    for button in ("Step", "Next war", "Next war", "End"):
        press(page, button)
        assert parts.evaluate_all(OUT_OF_VIEW) == []
    expect(part(page, "outcome")).to_contain_text(" wins the ")


@pytest.mark.parametrize(
    ("game", "said"),
    [
        ("peace", r"Player \d's .+ beats Player \d's .+\. The lower card wins\."),
        ("players=8+low-wins", r"beats every other card\. The lower card wins\."),
        ("swap-hands", r"^Player 1 and Player 2 swap hands\. A player swaps [^♠♥♦♣]*$"),
    ],
)
def test_a_round_explains_itself(page, game, said):
    watch(page, game)
    press(page, "Step")
    expect(part(page, "notes")).to_have_text(re.compile(said))


def test_a_score_has_its_working(page):
    watch(page, "addition-war")
    press(page, "Step")
    hand, _ = read_hands(warlab.play("addition-war", seed=1).deal).cards
    one, other = hand[0].rank, hand[1].rank
    expect(page.locator(".score").first).to_have_text(f"{one} + {other} = {one + other}")


def test_a_tie_with_no_war_is_not_called_a_war(page):
    watch(page, "deck:ranks=1+ties=return+round-limit=3")
    press(page, "Step")
    expect(part(page, "notes")).to_contain_text("No war is fought")
    expect(part(page, "outcome")).to_have_text("A tie")
    expect(part(page, "war")).to_be_hidden()
    expect(part(page, "next-war")).to_have_attribute("aria-disabled", "true")


def test_the_game_keeps_its_place(page):
    watch(page, "classic")
    title, peek = part(page, "title"), page.get_by_label("Peek at")
    go_to(page, 12)
    page.get_by_label("Round", exact=True).press("Enter")
    expect(page.get_by_label("Round", exact=True)).to_be_focused()
    peek.press("Enter")
    expect(peek).to_be_checked()
    expect(title).to_have_text("Round 12")

    page.get_by_label("Name of player 1").fill("Ada")
    expect(page.locator(".seat .name").first).to_have_text("Ada")
    expect(title).to_have_text("Round 12")

    page.reload()
    expect(title).to_have_text("Round 12")
    expect(peek).to_be_checked()

    press(page, "Deal another")
    expect(title).to_have_text("The deal")
    page.go_back()
    expect(title).to_have_text("Round 12")
