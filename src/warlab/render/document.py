"""A comparison's content, before it is laid out as text, Markdown or HTML."""

from collections.abc import Iterator

from warlab.analysis.figures import Analysis
from warlab.analysis.results import Dealt
from warlab.game.cards import parse_rank, rank_plural
from warlab.render import column_names, columns
from warlab.render.formats.blocks import Block, Chart, Grid, Title, paragraphs
from warlab.render.histogram import histogram
from warlab.render.prose import numbers, sentences
from warlab.render.prose.caveats import caveats
from warlab.runs.splits import VALUE


def blocks(analysis: Analysis) -> Iterator[Block]:
    if analysis.view.title:
        yield Title(analysis.view.title)
    yield paragraphs(sentences.heading(analysis))
    yield from grids(analysis)
    if analysis.view.histogram:
        yield from map(Chart, histogram(analysis, blocks=True), histogram(analysis, blocks=False))
    yield paragraphs(*caveats(analysis))
    yield paragraphs(*sentences.conclusion(analysis))


def grids(analysis: Analysis) -> list[Grid]:
    return [_main_grid(analysis), *_dealt_grids(analysis)]


def _main_grid(analysis: Analysis) -> Grid:
    shown = list(columns.columns(analysis, column_names.shown_names(analysis)))
    return Grid(
        ["variant", *(column.heading for column in shown)],
        [
            [result.name, *(column.text(result) for column in shown)]
            for result in columns.in_order(analysis)
        ],
        frozenset(at for at, column in enumerate(shown, 1) if column.about_outcomes),
    )


def _dealt_grids(analysis: Analysis) -> Iterator[Grid]:
    for split in analysis.view.by:
        rows = [
            [
                result.name,
                _band(dealt),
                numbers.whole(dealt.games),
                numbers.share(dealt.wins, dealt.games),
                numbers.estimate(dealt.mean_rounds, dealt.ci95, analysis.exact),
            ]
            for result in columns.in_order(analysis)
            for dealt in analysis.dealt(result, split)
        ]
        headings = [
            "variant",
            dealt_heading(analysis, split),
            "games",
            "seat 1 wins",
            "mean rounds",
        ]
        yield Grid(headings, rows)


def dealt_heading(analysis: Analysis, split: str) -> str:
    if split == VALUE:
        return "value dealt to seat 1"
    return f"{rank_plural(parse_rank(split), analysis.run.variants[0].numbered)} dealt to seat 1"


def _band(dealt: Dealt) -> str:
    return (
        f"{dealt.count:,} to {dealt.up_to:,}" if dealt.up_to > dealt.count else f"{dealt.count:,}"
    )
