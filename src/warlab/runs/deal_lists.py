"""Playing each deal of a list once, for `warlab play --deals`.

Typed hands replace the deck, so each set of cards needs a rulebook of its own, and making one takes
longer than a game does. Deals with the same cards and hand sizes therefore share a rulebook, and a
large group of them goes to the fast engine.

Deal number N is played as game N of the seed. So `warlab play --hand ... --seed S --game N` shows
the very game of its row, even under rules that shuffle.
"""

import functools
import itertools
from collections import defaultdict
from collections.abc import Iterator, Sequence

import attrs
import numpy as np

from warlab.catalogue.variant import Variant
from warlab.engines.batch import Array, Engine, GameFailedError, Games, Stop, off_main_thread
from warlab.engines.choice import why_not_fast
from warlab.engines.fast.jit.obstacles import why_no_kernels
from warlab.engines.reference.engine import ReferenceEngine
from warlab.errors import WarlabError
from warlab.game.cards import deck_order
from warlab.game.deal_lists import DealList, ListedDeal
from warlab.game.measures import ROWS, is_decided
from warlab.game.outcomes import Outcome, outcome_name
from warlab.plumbing.caller import Caller
from warlab.rulebook.account.advice import warnings_before_play
from warlab.rulebook.book import Rulebook
from warlab.rulebook.purity.outside import OutsideStateError
from warlab.runs.workers.set_trial import refuse_set_order
from warlab.runs.workers.small_runs import MOST_ROUNDS

# The reference engine plays the first deals of each group. They show how long the games are, and
# whether they have chance in them, which the fast engine does not always report.
_FIRST_ON_REFERENCE = 10
_BATCH = 500

_Group = dict[int, ListedDeal]
"""Deals with the same cards and hand sizes, by their game numbers in rising order."""


@attrs.frozen(kw_only=True)
class DealResult:
    """How one deal of a list went. The figures mean what those of a `GameResult` do."""

    line: int
    game: int
    outcome: Outcome
    winner: int | None
    rounds: int
    wars: int
    battles: int
    cards_laid: int
    replays: int
    first_out: int | None
    period: int | None
    counts: dict[str, int] = attrs.field(hash=False)


class DealPlayer:
    """Plays a list of deals under one variant."""

    def __init__(self, variant: Variant, seed: int, max_rounds: int, caller: Caller) -> None:
        self.variant, self.seed, self.max_rounds, self._caller = variant, seed, max_rounds, caller
        self._played = self._total = 0
        self.saw_chance = False
        """Whether a game is known to have shuffled or drawn after its deal."""

    def play(self, listed: DealList) -> list[DealResult]:
        """One result for each deal, in the order of the list."""
        results: list[DealResult] = []
        warnings: list[str] | None = None
        self._played, self._total = 0, len(listed.deals)
        for group in _groups(listed.deals):
            first = next(iter(group.values()))
            try:
                book = Rulebook(self.variant.rules, first.hands, check_purity=not results)
                for note in [] if results else refuse_set_order([book], first.hands):
                    self._caller.warn(note)
                # A rule that is idle with one deal's cards may matter with another's.
                if warnings is None or warnings:
                    found = warnings_before_play(book)
                    warnings = [text for text in found if warnings is None or text in warnings]
                results += self._play_group(book, group)
            except GameFailedError as failure:
                line = group[failure.number].line
                raise type(failure.error)(listed.located(line, failure.error)) from None
            except WarlabError as error:
                raise type(error)(listed.located(first.line, error)) from None
        for text in warnings or ():
            self._caller.warn(text)
        return sorted(results, key=lambda result: result.game)

    def _play_group(self, book: Rulebook, group: _Group) -> list[DealResult]:
        """Play a group, and start it again if a rule turns out to keep state outside the game."""
        played_before = self._played
        while True:
            play = self._play_each_alone if book.outside.may_carry_over else self._play_together
            try:
                return list(play(book, group))
            except OutsideStateError:
                book.outside.restore()
                self._played = played_before

    def _play_together(self, book: Rulebook, group: _Group) -> Iterator[DealResult]:
        numbers = list(group)
        reference, rest = ReferenceEngine(book), numbers[_FIRST_ON_REFERENCE:]
        first = list(self._play_on(book, reference, group, numbers[:_FIRST_ON_REFERENCE]))
        yield from first
        rounds_left = sum(result.rounds for result in first) * len(rest) / len(first)
        if rounds_left <= MOST_ROUNDS or why_not_fast(book) or why_no_kernels():
            yield from self._play_on(book, reference, group, rest)
            return
        from warlab.engines.fast.engine import FastEngine
        from warlab.engines.fast.jit.compiling import on_first_compile

        with on_first_compile(self._caller.compiling):
            yield from self._play_on(book, FastEngine(book), group, rest)

    def _play_each_alone(self, book: Rulebook, group: _Group) -> Iterator[DealResult]:
        """Undo a rule's changes to its own data after each game, so no deal affects another."""
        engine = ReferenceEngine(book)
        for number in group:
            yield from self._play_on(book, engine, group, [number])
            book.outside.restore()

    def _play_on(
        self, book: Rulebook, engine: Engine, group: _Group, numbers: list[int]
    ) -> Iterator[DealResult]:
        for batch in _batches(numbers):
            deals, stop = _as_rows([group[number] for number in batch]), Stop()
            play = functools.partial(
                engine.play, self.seed, batch[0], len(batch), self.max_rounds, stop, deals
            )
            # Ctrl-C is not seen while a kernel compiles or runs on the main thread.
            watched = functools.partial(book.with_own_chance, play, self.variant.name)
            games = off_main_thread(watched, stop)
            self.saw_chance |= bool(games.chance)
            self._played += len(batch)
            self._caller.progress(self._played, self._total, "deals")
            yield from _results(games, batch, group)


def _groups(deals: Sequence[ListedDeal]) -> list[_Group]:
    groups: dict[object, _Group] = defaultdict(dict)
    for number, deal in enumerate(deals, 1):
        cards = tuple(sorted(map(deck_order, itertools.chain(*deal.hands))))
        groups[cards, tuple(map(len, deal.hands))][number] = deal
    return list(groups.values())


def _batches(numbers: Sequence[int]) -> Iterator[list[int]]:
    """Split game numbers into consecutive ranges, which is how an engine takes them."""
    runs = itertools.groupby(enumerate(numbers), lambda at: (at[1] - at[0], at[0] // _BATCH))
    return ([number for _, number in run] for _, run in runs)


def _as_rows(deals: Sequence[ListedDeal]) -> Array:
    """A row for each deal: its hands end to end, with each card as its place in the sorted deck."""
    rows = np.empty((len(deals), sum(map(len, deals[0].hands))), np.uint16)
    for row, deal in zip(rows, deals, strict=True):
        keys = [deck_order(card) for hand in deal.hands for card in hand]
        row[sorted(range(len(keys)), key=keys.__getitem__)] = range(len(keys))
    return rows


def _results(games: Games, numbers: Sequence[int], group: _Group) -> Iterator[DealResult]:
    for index, (number, column) in enumerate(zip(numbers, games.table.T.tolist(), strict=True)):
        totals = dict(zip(ROWS, column, strict=False))
        counts = {name: int(each[index]) for name, each in sorted(games.counts.items())}
        yield DealResult(
            line=group[number].line,
            game=number,
            outcome=outcome_name(totals["end"]),
            winner=totals["end"] if is_decided(totals["end"]) else None,
            rounds=totals["rounds"],
            wars=totals["wars"],
            battles=totals["battles"],
            cards_laid=totals["cards_laid"],
            replays=totals["replays"],
            first_out=totals["first_out"] or None,
            period=totals["period"] or None,
            counts={name: total for name, total in counts.items() if total},
        )
