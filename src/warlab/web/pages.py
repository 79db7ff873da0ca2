"""Filling the lab's templates, which may use those of `render/`."""

from pathlib import Path

import jinja2

from warlab.limits import MAX_SEATS
from warlab.render.formats import page
from warlab.render.prose.players import Players
from warlab.render.rules.wording import all_named, with_names
from warlab.web import limits
from warlab.web.question import DEFAULTS


def _for_players(text: str, plugin: str | None = None) -> str:
    """With `player` for `seat`, as the rule sheet has it. A plugin's own words are left alone."""
    return text if plugin else with_names(text, all_named(Players(), MAX_SEATS))


assert page.TEMPLATES.loader is not None
_OWN = jinja2.FileSystemLoader(Path(__file__).with_name("templates"))
_TEMPLATES = page.TEMPLATES.overlay(loader=jinja2.ChoiceLoader([_OWN, page.TEMPLATES.loader]))
_TEMPLATES.filters = {
    **_TEMPLATES.filters,
    "opening": lambda text: text[:1].upper() + text[1:],
    "in_words": lambda name: name.replace("-", " ").capitalize(),
    "for_players": _for_players,
}


def filled(template: str, **values: object) -> str:
    shared = {"defaults": DEFAULTS, "limits": limits, "seats": range(1, MAX_SEATS + 1)}
    return _TEMPLATES.get_template(f"{template}.html.jinja").render(shared | values)
