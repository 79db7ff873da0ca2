"""The report of `warlab reproduce`: the records from `analysis/published.py`, in every format."""

from collections.abc import Iterator, Sequence
from typing import Any

import attrs

from warlab.analysis.published import Agreement
from warlab.errors import listed
from warlab.render.formats.blocks import Block, Grid, paragraphs
from warlab.render.formats.report import Report
from warlab.render.prose import numbers

_VERDICTS = {True: "yes", False: "NO", None: "not run"}


class Reproduction(Report):
    """The report that sets published figures beside ours."""

    def __init__(self, figures: Sequence[Agreement]) -> None:
        self._figures = figures
        self._sources = list(dict.fromkeys(figure.source for figure in figures))

    def to_dict(self) -> dict[str, Any]:
        return {"figures": self.to_records()}

    def to_records(self) -> list[dict[str, Any]]:
        return [attrs.asdict(figure) for figure in self._figures]

    def _blocks(self) -> Iterator[Block]:
        yield paragraphs(self._method())
        yield self._grid()
        yield paragraphs(*self._notes())
        yield paragraphs(self._verdict())

    def _page(self) -> str:
        from warlab.render.formats import page

        return page.filled(
            "reproduction.html.jinja",
            title="Published figures about War, beside ours",
            verdict=self._verdict(),
            grid=self._grid(),
            notes=filter(None, [self._method(), *self._notes()]),
        )

    def _method(self) -> str | None:
        if not (sampled := [figure for figure in self._figures if figure.seed is not None]):
            return None
        games = listed(dict.fromkeys(numbers.whole(figure.games) for figure in sampled), "or")
        seeds = listed(dict.fromkeys(figure.seed for figure in sampled), "or")
        return f"Samples have {games} games (--seed {seeds}). A gap is in standard errors."

    def _grid(self) -> Grid:
        rows = [
            [
                f"[{self._sources.index(each.source) + 1}] {each.variant}",
                each.figure.replace("-", " "),
                each.published,
                each.ours or numbers.NOTHING,
                "" if each.standard_errors is None else f"{each.standard_errors:.1f}",
                _VERDICTS[each.agrees],
            ]
            for each in self._figures
        ]
        headings = ["variant", "figure", "published", "ours", "gap", "agrees"]
        return Grid(headings, rows, left=2, may_split=False)

    def _notes(self) -> Iterator[str]:
        yield from (f"[{number}] {source}" for number, source in enumerate(self._sources, 1))
        for name, share in {f.variant: f.unfinished for f in self._figures if f.unfinished}.items():
            yield f"{numbers.percent(share)} of {name} games never finished, and have no length."

    def _verdict(self) -> str:
        run = [figure.agrees for figure in self._figures if figure.agrees is not None]
        left = len(self._figures) - len(run)
        more = f" --full adds the other {left}." if left else ""
        return f"{sum(run)} of {len(run)} published figures agree.{more}"
