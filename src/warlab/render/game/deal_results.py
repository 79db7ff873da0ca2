"""The report of `warlab play --deals`: a row for each deal, as a table, CSV or JSON."""

from collections import Counter
from collections.abc import Iterator, Sequence
from typing import Any

import attrs

from warlab.errors import InputError, listed
from warlab.game.measures import COUNTS
from warlab.plumbing.words import counted
from warlab.render.formats.blocks import Block, Grid, Title, paragraphs
from warlab.render.formats.report import Report
from warlab.render.prose.players import Players
from warlab.runs.deal_lists import DealResult


@attrs.frozen(repr=False)
class DealResults(Report):
    """The games of a list of deals. Loop over it, or index it, for each deal's result."""

    variant: str
    seed: int
    max_rounds: int
    _results: Sequence[DealResult]
    _players: Players
    _saw_chance: bool

    def __len__(self) -> int:
        return len(self._results)

    def __getitem__(self, index: int) -> DealResult:
        return self._results[index]

    def __iter__(self) -> Iterator[DealResult]:
        return iter(self._results)

    def to_dict(self) -> dict[str, Any]:
        settings = {"variant": self.variant, "seed": self.seed, "max_rounds": self.max_rounds}
        return {**settings, "deals": [attrs.asdict(result) for result in self]}

    def to_records(self) -> list[dict[str, Any]]:
        names, records = self._count_names(), []
        for result in self:
            record = attrs.asdict(result, recurse=False)
            del record["counts"]
            counts = {COUNTS + name: result.counts.get(name, 0) for name in names}
            records.append({**record, **counts, "seed": self.seed})
        return records

    def _count_names(self) -> list[str]:
        return sorted({name for result in self for name in result.counts})

    def _blocks(self) -> Iterator[Block]:
        yield Title(f"{self.variant}, {counted(len(self), 'deal')}, --seed {self.seed}")
        yield self._grid()
        yield paragraphs(
            self._totals(),
            "These rules shuffle or draw after the deal, so another seed may give other results."
            if self._saw_chance
            else None,
            f"To watch a deal, play its hands with --hand, --seed {self.seed} and its --game.",
        )

    def _grid(self) -> Grid:
        figures = ["rounds", "wars", "battles", "cards_laid"]
        figures += [name for name in ("replays", "period") if any(getattr(r, name) for r in self)]
        counts = self._count_names()
        rows = [
            [
                str(result.line),
                str(result.game),
                self._players.name(result.winner) if result.winner else result.outcome,
                *("" if (n := getattr(result, name)) is None else f"{n:,}" for name in figures),
                *(f"{result.counts.get(name, 0):,}" for name in counts),
            ]
            for result in self
        ]
        headings = ["line", "game", "winner", *(name.replace("_", " ") for name in figures)]
        return Grid([*headings, *counts], rows, left=3, may_split=False)

    def _totals(self) -> str:
        wins = Counter(result.winner for result in self if result.winner)
        others = Counter(result.outcome for result in self if not result.winner)
        parts = [
            *(
                f"{counted(wins[seat], 'win')} for {self._players.name(seat)}"
                for seat in sorted(wins)
            ),
            *(counted(others[outcome], outcome) for outcome in sorted(others)),
        ]
        return f"In all: {listed(parts)}."

    def _page(self) -> str:
        raise InputError("A list of deals has no HTML page. Use table, markdown, csv or json.")
