"""A report as one self-contained HTML page."""

from warlab.analysis.figures import Analysis
from warlab.errors import listed
from warlab.render import document
from warlab.render.formats import page
from warlab.render.formats.text import fitted_grids
from warlab.render.plots import pictures
from warlab.render.prose import repeating, sentences
from warlab.render.prose.answer import answer, meanings
from warlab.render.prose.caveats import about_the_game, caveats
from warlab.rulebook.explain import CLASSIC


def as_html(analysis: Analysis) -> str:
    notes = about_the_game(analysis)
    return page.filled(
        "comparison.html.jinja",
        title=analysis.view.title or _title(analysis),
        heading=sentences.heading(analysis),
        conclusion=list(sentences.conclusion(analysis)),
        answer=answer(analysis),
        meanings=meanings(analysis),
        notes=notes,
        methods=[caveat for caveat in caveats(analysis) if caveat not in notes],
        grids=[part for grid in document.grids(analysis) for part in fitted_grids(grid)],
        pictures=pictures.panel_svgs(analysis),
        run=analysis.run,
        classic=CLASSIC,
        recipe=repeating.recipe(analysis),
        variants_file=repeating.VARIANTS_FILE,
    )


def _title(analysis: Analysis) -> str:
    names = [result.name for result in analysis.results]
    return listed(names, "vs") if len(names) < 3 else f"{len(names)} variants of War"
