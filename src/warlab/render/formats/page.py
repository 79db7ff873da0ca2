"""A report as one self-contained HTML page."""

from pathlib import Path

import jinja2

from warlab.analysis.figures import Analysis
from warlab.errors import listed
from warlab.plumbing.words import printable
from warlab.render.document import make_document
from warlab.render.formats.text import fitted_grids
from warlab.render.plots import pictures
from warlab.render.prose import repeating
from warlab.render.prose.answer import answer, meanings
from warlab.render.prose.caveats import about_the_game
from warlab.rulebook.explain import CLASSIC


def as_html(analysis: Analysis) -> str:
    environment = jinja2.Environment(
        autoescape=True, trim_blocks=True, lstrip_blocks=True, undefined=jinja2.StrictUndefined
    )
    environment.filters["printable"] = printable
    notes = [printable(note) for note in about_the_game(analysis)]
    document = make_document(analysis)
    template = Path(__file__).with_name("page.html.jinja").read_text("utf-8")
    return environment.from_string(template).render(
        title=document.title or _title(analysis),
        answer=answer(analysis),
        meanings=meanings(analysis),
        notes=notes,
        methods=[caveat for caveat in document.caveats if caveat not in notes],
        document=document,
        grids=[part for grid in document.grids for part in fitted_grids(grid)],
        pictures=pictures.panel_svgs(analysis),
        run=analysis.run,
        classic=CLASSIC,
        recipe=repeating.recipe(analysis),
        variants_file=repeating.VARIANTS_FILE,
    )


def _title(analysis: Analysis) -> str:
    names = [result.name for result in analysis.results]
    return listed(names, "vs") if len(names) < 3 else f"{len(names)} variants of War"
