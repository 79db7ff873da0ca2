"""Keeping each live rule's `game.scratch`, which a kernel knows only by a number.

Each distinct content is frozen and numbered. Reading the scratch is then one read of that number,
and changing it is one write, so both fit in a tree. A call that uses the scratch gets a dictionary
that is rebuilt from the number. A content that cannot be frozen, or is too large, gets no number:
Python then keeps the dictionary, and is called whenever it is used, for the rest of that game.
"""

from typing import Any, Final

from warlab.engines.fast.kernel import asking
from warlab.engines.fast.trees.forest import Forest
from warlab.engines.fast.trees.game_memory import GameMemory
from warlab.engines.fast.trees.recorder import CardRecorder
from warlab.game.cards import Card
from warlab.rulebook.book import Rulebook
from warlab.rulebook.purity.scratch import Freezer, Frozen, marked_cards, whereabouts
from warlab.rulebook.referee import DeckSlot, Referee

# The number of a scratch whose dictionary Python keeps for the rest of the game. Lower numbers are
# for contents that hold one copy of a card which the deck has twice (see `marked_cards`). Where any
# number is negative, a kernel leaves it to Python to compare positions.
_UNNUMBERED: Final = -1
_MOST_VALUES: Final = 200
# What a numbered content takes in Python, in bytes: generously, so that the budget holds.
_BYTES, _BYTES_PER_VALUE = 250, 90


class ScratchStore:
    """The numbered contents of each live rule's scratch, and the dictionaries now in use."""

    def __init__(
        self,
        book: Rulebook,
        referee: Referee,
        memory: GameMemory,
        recorder: CardRecorder,
        forest: Forest,
    ) -> None:
        self._referee, self._memory, self._setup = referee, memory, book.setup
        self._recorder, self._forest = recorder, forest
        self._freezer = Freezer(self._place_of, book.outside)
        empty, rules = self._freezer.freeze({}), range(len(book.live_rules))
        self._contents: list[dict[int, Frozen]] = [{0: empty} for _ in rules]
        self._numbers: list[dict[Frozen, int]] = [{empty: 0} for _ in rules]
        self._dictionaries: list[dict[Any, Any]] = [{} for _ in rules]
        self._snapshot: tuple[list[Frozen], object] = [], None
        self._with_outside_state = {
            impl.live_rule.number for impl in book.outside.reasons if impl.live_rule
        }
        self.opened: set[int] = set()
        """The rules whose numbered scratch this call has looked at."""

    def open(self, rule: int) -> dict[Any, Any]:
        """Return a rule's scratch, as a dictionary that it may change until `close`."""
        if rule not in self.opened:
            number = self._memory.read(self._memory.scratch + rule)
            if number == _UNNUMBERED:
                self._recorder.give_up(self._why_unnumbered())
            else:
                self.opened.add(rule)
                content = self._contents[rule][number]
                self._dictionaries[rule] = self._freezer.thaw(content, self._card_at)
        return self._dictionaries[rule]

    def close(self, after_outside_state: bool = False) -> None:
        """After a call, give the kernel the number of each opened scratch's new content.

        A hook with outside state may keep any object in its scratch, and rely on its identity.
        So after such a hook, its rule's dictionary stays in Python for the rest of the game.
        """
        for rule in sorted(self.opened):
            word, number = self._memory.scratch + rule, _UNNUMBERED
            if not (after_outside_state and rule in self._with_outside_state):
                number = self._number(rule, self._freezer.freeze(self._dictionaries[rule]))
            if number == _UNNUMBERED:
                self._recorder.give_up(self._why_unnumbered())
            self._memory.words[word] = number
            # Even if it is the same: a walk is quicker where all paths have the same steps.
            self._recorder.change((asking.STORE, word, number, 0))
        self.opened.clear()

    def _why_unnumbered(self) -> str:
        what = f"a {kind}" if (kind := self._freezer.obstacle) else "something that hardly repeats"
        return (
            f"keeps {what} in game.scratch. A few small numbers there are far quicker, and "
            "game.count keeps totals"
        )

    def take_snapshot(self) -> int:
        """Keep the scratches for cycle detection, where their numbers alone cannot be compared."""
        self._snapshot = self._position()
        return 0

    def matches_snapshot(self) -> int:
        """Answer whether every scratch, and any card that it holds, is as in the snapshot."""
        numbers = self._memory.words[self._memory.snapshot_scratch :][: len(self._contents)]
        if min(numbers) >= 0:
            # `take_snapshot` was not called for this snapshot, which has no marked card.
            kept = [each[n] for each, n in zip(self._contents, numbers, strict=True)]
            return int(kept == self._frozen())
        return int(None not in self._snapshot[0] and self._snapshot == self._position())

    def _position(self) -> tuple[list[Frozen], object]:
        memory, words, frozen = self._memory, self._memory.words, self._frozen()
        piles = []
        for seat in range(self._setup.seats):
            piles.append(memory.piles[seat][words[memory.head + seat] : words[memory.tail + seat]])
            piles.append(memory.discard_piles[seat][: words[memory.discarded + seat]])
        return frozen, whereabouts(frozen, self._setup, piles)

    def _frozen(self) -> list[Frozen]:
        numbers = self._memory.words[self._memory.scratch :]
        return [
            self._freezer.freeze(self._dictionaries[rule])
            if numbers[rule] == _UNNUMBERED
            else contents[numbers[rule]]
            for rule, contents in enumerate(self._contents)
        ]

    def _number(self, rule: int, frozen: Frozen | None) -> int:
        numbers, size = self._numbers[rule], self._freezer.size
        if frozen is None or size > _MOST_VALUES:
            return _UNNUMBERED
        if (number := numbers.get(frozen)) is None:
            if not self._forest.spend(_BYTES + _BYTES_PER_VALUE * size):
                return _UNNUMBERED
            is_marked = marked_cards([frozen], self._setup)
            number = numbers[frozen] = _UNNUMBERED - len(numbers) if is_marked else len(numbers)
            self._contents[rule][number] = frozen
        return number

    def _place_of(self, card: Card) -> DeckSlot | None:
        if place := self._referee.place_of(card):
            self._recorder.read_identity(card)
        return place

    def _card_at(self, *place: Any) -> Card:
        if self._recorder.active:
            self._recorder.card_came_from_scratch()
        return self._referee.card_at(DeckSlot(*place))
