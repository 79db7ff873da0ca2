"""A report's content, before it is laid out as text, Markdown or HTML."""

from collections.abc import Iterator

import attrs

from warlab.analysis.figures import Analysis
from warlab.analysis.results import Dealt
from warlab.game.cards import parse_rank, rank_plural
from warlab.plumbing.words import printable
from warlab.render import column_names, columns
from warlab.render.prose import numbers, sentences
from warlab.render.prose.caveats import caveats
from warlab.render.prose.sentences import Line
from warlab.runs.splits import VALUE


@attrs.frozen
class Grid:
    """A table of text whose first column names its rows."""

    headings: list[str]
    rows: list[list[str]]
    secondary: frozenset[int] = frozenset()
    """The columns that move to a second table first, if one is too wide."""


@attrs.frozen
class Document:
    """All its text is printable, but not yet escaped for any markup."""

    title: str | None
    heading: str
    grids: list[Grid]
    caveats: list[str]
    conclusion: list[Line]


def make_document(analysis: Analysis) -> Document:
    return Document(
        analysis.view.title and printable(analysis.view.title),
        printable(sentences.heading(analysis)),
        [_main_grid(analysis), *_dealt_grids(analysis)],
        [printable(caveat) for caveat in caveats(analysis)],
        [
            Line(printable(line.text), line.command and printable(line.command))
            for line in sentences.conclusion(analysis)
        ],
    )


def _main_grid(analysis: Analysis) -> Grid:
    shown = list(columns.columns(analysis, column_names.shown_names(analysis)))
    return Grid(
        ["variant", *(printable(column.heading) for column in shown)],
        [
            [printable(text) for text in (result.name, *(column.text(result) for column in shown))]
            for result in columns.in_order(analysis)
        ],
        frozenset(at for at, column in enumerate(shown, 1) if column.about_outcomes),
    )


def _dealt_grids(analysis: Analysis) -> Iterator[Grid]:
    for split in analysis.view.by:
        rows = [
            [
                printable(result.name),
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
