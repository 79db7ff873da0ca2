"""One row for each game and variant: for `--games-csv`, and for `Comparison.game_records`."""

import itertools
from collections.abc import Iterable, Iterator, Sequence
from typing import Any

import attrs

from warlab.engines.batch import Games
from warlab.game.measures import (
    COURSE_MEASURES,
    Measure,
    Rows,
    built_in_measures,
    count_measure,
    finished,
)
from warlab.game.outcomes import DRAW, outcome_name
from warlab.runs.counting import rows_of
from warlab.runs.tally import FEWEST_CARDS, MOST_CARDS

# The order of these columns is fixed, since programs read them.
# 0 in the last two means that there is no such round.
_FIRST_ROWS = ("rounds", "wars", "battles", "cards_laid", "replays", "first_out", "period")
_LATER_MEASURES = [
    m for m in built_in_measures(with_course=False) if m.name not in _FIRST_ROWS and not m.is_share
]
_COURSE_HEADER = [*(measure.name for measure in COURSE_MEASURES), MOST_CARDS, FEWEST_CARDS]


@attrs.define
class KeptGames:
    """Each variant's games in one chunk, which a worker sends back if the run needs every game."""

    may_count: bool
    """Whether a rule may count measures of its own, which would need further columns."""
    games: list[Games] = attrs.Factory(list)
    hands: list[list[list[str]]] = attrs.Factory(list)
    """For each variant and seat, the first hand in each game. No seats unless asked for."""


class GameRows:
    """A base class that turns chunks of games into rows, for a subclass to write or keep.

    The columns depend on the chunks so far, since the names that rules count show only in play.
    """

    def __init__(self, names: Sequence[str]) -> None:
        self._names = names
        self._counted: list[set[str]] = [set() for _ in names]
        self._seats = 0
        self._has_course = False

    def add(self, first: int, kept: KeptGames) -> None:
        """Take the games that are numbered from `first`."""
        self._seats = max(map(len, kept.hands))
        self._has_course |= any(games.course for games in kept.games)
        self._counted = [
            old | set(new.counts) for old, new in zip(self._counted, kept.games, strict=True)
        ]

    def _header(self) -> list[str]:
        return [
            *("variant", "game", "outcome", "winner", *_FIRST_ROWS),
            *(measure.name for measure in _LATER_MEASURES),
            *(_COURSE_HEADER if self._has_course else ()),
            *self._count_header(),
            *(f"hand_{seat}" for seat in range(1, self._seats + 1)),
        ]

    def _rows(self, first: int, kept: KeptGames) -> Iterator[Sequence[object]]:
        """Yield rows by game and then by variant, so they are the same however a run is split."""
        variants = [self._variant_rows(place, first, kept) for place in range(len(self._names))]
        return (row for game in itertools.zip_longest(*variants) for row in game if row)

    def _variant_rows(self, place: int, first: int, kept: KeptGames) -> Iterator[Sequence[object]]:
        games, hands = kept.games[place], kept.hands[place]
        rows = rows_of(games)
        ends = rows["end"].tolist()
        return zip(
            [self._names[place]] * len(ends),
            range(first, first + len(ends)),
            map(outcome_name, ends),
            [end if end > DRAW else None for end in ends],
            *(rows[name].tolist() for name in _FIRST_ROWS[:-2]),
            *([value or None for value in rows[name].tolist()] for name in _FIRST_ROWS[-2:]),
            *(measure.values(rows).tolist() for measure in _LATER_MEASURES),
            *(_course_columns(rows) if games.course else ()),
            *self._count_columns(place, rows),
            *hands,
            *[[None] * len(ends)] * (self._seats - len(hands)),
            strict=True,
        )

    @property
    def _count_names(self) -> list[str]:
        return sorted(set().union(*self._counted))

    def _count_header(self) -> list[str]:
        return [count_measure(name).name for name in self._count_names]

    def _count_columns(self, place: int, rows: Rows) -> Iterator[Iterable[object]]:
        for name in self._count_names:
            values = count_measure(name).values(rows).tolist()
            yield values if name in self._counted[place] else [None] * len(values)


def _course_columns(rows: Rows) -> list[list[int | None]]:
    def column(measure: Measure) -> list[int | None]:
        values = measure.values(rows).astype(object)
        if measure.covers is not finished:
            # A game that nobody won has no winner's lead, and no loser.
            values[~measure.covers(rows)] = None
        return list(values)

    return [*map(column, COURSE_MEASURES), rows[MOST_CARDS].tolist(), rows[FEWEST_CARDS].tolist()]


class GamesInMemory(GameRows):
    """Keeps every game of a run, for `Comparison.game_records`."""

    def __init__(self, names: Sequence[str]) -> None:
        super().__init__(names)
        self._chunks: list[tuple[int, KeptGames]] = []

    def add(self, first: int, kept: KeptGames) -> None:
        super().add(first, kept)
        self._chunks.append((first, kept))

    def records(self) -> list[dict[str, Any]]:
        header = self._header()
        rows = (row for chunk in self._chunks for row in self._rows(*chunk))
        return [dict(zip(header, row, strict=True)) for row in rows]
