"""Using the lab in Chromium."""

from pathlib import Path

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
    """Add a rule from the picker's full list, and return its card."""
    cards = page.locator(".rule").count()
    press(page, "Add a rule")
    page.locator("#all-rules li b").get_by_text(title, exact=True).click()
    return page.locator(f"#rule-{cards}")


def downloaded(page, button):
    """Press a download's button, and return the path of the file in the working folder."""
    with page.expect_download(timeout=PATIENCE_MS) as download:
        press(page, button)
    download.value.save_as(path := Path(download.value.suggested_filename))
    return path


def assert_shows(page, *variants):
    """The means in the page's full table are those of `warlab.compare`."""
    table = settled(page).locator("#figures table").first
    headings = table.locator("thead th").all_text_contents()
    rows = [row.locator("th, td").all_text_contents() for row in table.locator("tbody tr").all()]
    shown = [row[headings.index("mean rounds")].split("±")[0].strip() for row in rows]
    for text, result in zip(shown, warlab.compare(*variants, **RUN, jobs=1), strict=True):
        assert text == f"{result.rounds.mean:,.{len(text.partition('.')[2])}f}"
