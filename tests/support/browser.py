"""Using the lab in Chromium."""

import re

import warlab

PATIENCE_MS = 280_000
RUN = {"games": 2000, "seed": 1, "within": "15m", "seconds_per_round": 2, "max_rounds": 20_000}
START = "/?games=2000"
PHONE = {"width": 360, "height": 700}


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
