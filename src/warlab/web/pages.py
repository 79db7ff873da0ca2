"""Fills the lab's templates, which may import those of `render/`."""

from pathlib import Path

import jinja2

from warlab.limits import MAX_SEATS
from warlab.render.formats import page
from warlab.web import limits, wording
from warlab.web.question import DEFAULTS

assert page.TEMPLATES.loader is not None
_OWN = jinja2.FileSystemLoader(Path(__file__).with_name("templates"))
_TEMPLATES = page.TEMPLATES.overlay(loader=jinja2.ChoiceLoader([_OWN, page.TEMPLATES.loader]))
_TEMPLATES.filters = {
    **_TEMPLATES.filters,
    "opening": lambda text: text[:1].upper() + text[1:],
    "for_players": wording.for_players,
}


def filled(template: str, **values: object) -> str:
    """Return `templates/TEMPLATE.html.jinja` with the values in it, each escaped as text."""
    shared = {"defaults": DEFAULTS, "limits": limits, "seats": range(1, MAX_SEATS + 1)}
    return _TEMPLATES.get_template(f"{template}.html.jinja").render(shared | values)
