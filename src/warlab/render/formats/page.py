"""Filling a template, to make one self-contained HTML page. It needs the plot extra."""

from pathlib import Path

import jinja2

from warlab.plumbing.words import printable


def _as_printable(value: object) -> object:
    is_raw_text = isinstance(value, str) and not hasattr(value, "__html__")
    return printable(str(value)) if is_raw_text else value


TEMPLATES = jinja2.Environment(
    loader=jinja2.FileSystemLoader(Path(__file__).parent.parent),
    autoescape=True,
    finalize=_as_printable,
    trim_blocks=True,
    lstrip_blocks=True,
    undefined=jinja2.StrictUndefined,
)


def filled(template: str, **values: object) -> str:
    """Render a template, named from `render/`. Each value is escaped, and kept on one line."""
    return TEMPLATES.get_template(template).render(values)
