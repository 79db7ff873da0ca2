"""A comparison as one HTML page: a sentence, a picture and a table, with the rest folded away."""

from collections.abc import Iterator

from warlab.analysis.figures import Analysis
from warlab.plumbing.words import counted
from warlab.render import grids
from warlab.render.formats import page
from warlab.render.formats.text import fitted_grids
from warlab.render.plots import pictures
from warlab.render.prose import comeback_words, repeating, sentences, topic
from warlab.render.prose.answer import MOST_NAMED, answer
from warlab.render.prose.caveats import about_the_game, caveats
from warlab.render.prose.rule_key import rule_key
from warlab.rulebook.account.explain import CLASSIC


def as_html(analysis: Analysis) -> str:
    """Fill in `comparison.html.jinja`. This needs Matplotlib."""
    notes, leading = about_the_game(analysis), pictures.leading_panel(analysis)
    others = [each for each in pictures.panels(analysis, True) if each.title != leading.title]
    return page.filled(
        "comparison.html.jinja",
        title=topic.title(analysis),
        answer=answer(analysis),
        picture=(leading.title, pictures.as_element(analysis, leading)),
        grid=grids.leading_grid(analysis),
        caption=caption(analysis),
        notes=notes,
        key=rule_key(analysis),
        has_few_variants=len(analysis.results) <= MOST_NAMED,
        more_pictures=[(each.title, pictures.as_element(analysis, each)) for each in others],
        full_grids=[part for grid in grids.full_grids(analysis) for part in fitted_grids(grid)],
        conclusion="" if sentences.is_unfair_sample(analysis) else sentences.conclusion(analysis),
        examples=list(sentences.examples(analysis)) if analysis.view.examples else [],
        heading=sentences.heading(analysis),
        methods=[caveat for caveat in caveats(analysis) if caveat not in notes],
        classic=CLASSIC,
        run=analysis.run,
        recipe=repeating.recipe(analysis),
        variants_file=repeating.VARIANTS_FILE,
    )


def caption(analysis: Analysis) -> str:
    """The words under a page's first table: how many games it rests on, and at what pace."""
    return " ".join(_captions(analysis))


def _captions(analysis: Analysis) -> Iterator[str]:
    results = analysis.results
    if analysis.exact:
        yield sentences.heading(analysis)
    else:
        each = " with each set of rules" if len(results) > 1 else ""
        yield f"The computer played {counted(analysis.run.played, 'game')}{each}."
    if grids.has_everyday_columns(analysis):
        yield f"Times allow {topic.pace_in_full(analysis)}."
    elif topic.topic_of(analysis) is topic.Topic.COMEBACKS:
        yield from comeback_words.notes(analysis)
        return
    elif not analysis.exact:
        yield "A ± is the margin of error."
    if any(result.finished < result.games for result in results):
        yield "An average length counts only the games that end."
