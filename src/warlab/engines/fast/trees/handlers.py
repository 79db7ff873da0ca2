"""Turning a kernel's question into a call of the hooks, and their answer back into numbers.

The kernel leaves a question's parts in its memory. A handler reads them through the recorder, so
that the parts on which the answer may depend become steps of the path. It then asks a `Referee`,
just as the reference engine would.
"""

import functools
import itertools
from collections.abc import Callable, Sequence
from typing import Any, Final, NamedTuple

from warlab.engines.fast import hook_numbers
from warlab.engines.fast.codes import code_of, round_rules_cells
from warlab.engines.fast.hook_numbers import PLAY_HOOKS
from warlab.engines.fast.kernel.asking import MANY
from warlab.engines.fast.state import entries, layout
from warlab.engines.fast.trees.card_spans import CardSource
from warlab.engines.fast.trees.forest import Forest, Reply
from warlab.engines.fast.trees.game_memory import ZERO, GameMemory
from warlab.engines.fast.trees.recorder import bits
from warlab.engines.fast.trees.state_reader import KernelStateReader
from warlab.game.answers import FIRST, POT, SECOND, SHUFFLED, TIE, Draw, Move, Win
from warlab.game.cards import Card
from warlab.game.hook import Hook
from warlab.game.outcomes import DRAW
from warlab.game.question import Parts
from warlab.hookspecs import HOOKS
from warlab.limits import MAX_CARDS
from warlab.rulebook.book import Rulebook
from warlab.rulebook.dispatch import HookImpl
from warlab.rulebook.pickup import PickupKey, sort_keys
from warlab.rulebook.questions import FLAGS, SEATS
from warlab.rulebook.referee import NO_LIMIT, CardRef, Referee, ValuedCard

# Value numbers below this are reused in turn. A round needs at most two for each card.
_TEMPORARY: Final = 1 << 13
_VALUE_BITS: Final = bits(entries.DEPTH, 22)
_FIRST_VALUES: Final = 1000
_BYTES_PER_VALUE: Final = 1000
_PLACES: Final = {None: layout.WITH_WINNINGS, "top": layout.ON_TOP, "under": layout.UNDERNEATH}


class _QuestionLayout(NamedTuple):
    """The layout of one hook's question in a kernel's memory. Any cards come first."""

    faces: list[str]
    numbers: list[tuple[str, int, bool, Sequence[int]]]
    """Each other part, its word, whether it can change the answer, and what the word stands for."""


class _ValueNumbers:
    """Numbers that stand for scores, live values and pickup keys, which a kernel only passes on.

    The first values, and any that is met while recording, get a number for good, so that trees can
    hold it. Any other gets a temporary one, and a path that reads such a number is discarded.
    """

    def __init__(self, memory: GameMemory, forest: Forest) -> None:
        self._recorder, self._forest = memory.recorder, forest
        self._values: list[Any] = [None] * _TEMPORARY
        self._numbers: dict[object, int] = {}
        self._last_temporary = 0

    def number(self, value: Any, identity: object) -> int:
        if identity in self._numbers:
            return self._numbers[identity]
        is_kept = self._recorder.active or len(self._numbers) < _FIRST_VALUES
        if is_kept and self._forest.spend(_BYTES_PER_VALUE):
            self._numbers[identity] = len(self._values)
            self._values.append(value)
            return len(self._values) - 1
        if self._recorder.active:
            self._recorder.discard_path()
        self._last_temporary = self._last_temporary % (_TEMPORARY - 1) + 1
        self._values[self._last_temporary] = value
        return self._last_temporary

    def __getitem__(self, number: int) -> Any:
        if number < _TEMPORARY and self._recorder.active:
            self._recorder.discard_path()
        return self._values[number]


class QuestionHandlers:
    """Has a function in `questions` for each question that a kernel can ask, by its number."""

    def __init__(
        self,
        book: Rulebook,
        referee: Referee,
        memory: GameMemory,
        reader: KernelStateReader,
        forest: Forest,
    ) -> None:
        self._book, self._referee, self._memory, self._reader = book, referee, memory, reader
        self._words, self._recorder = memory.words, memory.recorder
        self._values = _ValueNumbers(memory, forest)
        self._scored = book.has_several_up
        self._score_goes_by_seat = book.dispatcher.goes_by_seat("warlab_score")
        self._faces_have_values = self._scored or book.dispatcher.varies("warlab_value")
        self._kinds = dict(zip(book.setup.cards, book.setup.kinds, strict=True))
        self._names = {id(card): ~n for deck in referee.decks for n, card in enumerate(deck)}
        self._layouts = {hook: self._layout_of(hook) for hook in HOOKS.values()}
        self.questions: dict[int, Callable[[], Reply]] = {
            **{n: functools.partial(self._any_hook, n) for n in range(len(PLAY_HOOKS))},
            hook_numbers.FACE_DOWN: self._stakes,
            hook_numbers.PLAY_SCORE: self._score,
            hook_numbers.PICKUP: self._pickup_key,
            hook_numbers.VALUE: self._value,
            hook_numbers.COMPARE: self._compare,
            hook_numbers.ROUND_RULES: self._round_rules,
        }
        for number, impl in enumerate(
            book.dispatcher.impls["warlab_after_round"], hook_numbers.AFTER_ROUND
        ):
            self.questions[number] = self._after_round(impl)

    def _any_hook(self, number: int) -> int:
        """Answer a hook's question that needs no handler of its own."""
        hook = HOOKS[PLAY_HOOKS[number]]
        return code_of(number, self._referee.ask(hook.name, **self._parts(hook)))

    def _parts(self, hook: Hook) -> Parts:
        """Read a hook's question from the kernel's memory."""
        parts: Parts = {}
        memory, (faces, numbers) = self._memory, self._layouts[hook]
        if faces:
            cards = self._reader.cards_in(memory.arguments, ZERO, len(faces), CardSource.QUESTION)
            for word, (part, card) in enumerate(zip(faces, cards, strict=True), memory.arguments):
                parts[part] = self._face(card, word)
        elif "cards" in hook.parts:
            parts["cards"] = self._open_cards(hook)
        elif "plays" in hook.parts:
            parts["plays"] = self._plays()
        for part, word, matters, values in numbers:
            parts[part] = values[memory.read(word) if matters else self._words[word]]
        return parts

    def _layout_of(self, hook: Hook) -> _QuestionLayout:
        """Work out a question's layout. A part that no rule names is not recorded as read."""
        read = self._book.dispatcher.parts_read[hook.name]
        if hook.name == "warlab_battle" and self._reader.seats == 2:
            # Between two seats, a battle is always put the same way round.
            read = read.difference(SEATS)
        found = _QuestionLayout([part for part in hook.laid_by if part != "cards"], [])
        for word, part in enumerate(hook.parts, self._memory.arguments):
            if part not in (*hook.laid_by, "plays"):
                first = hook.first_depth if part == "depth" else int(part in (*SEATS, "position"))
                values = (False, True) if part in FLAGS else range(first, NO_LIMIT)
                found.numbers.append((part, word, part in read, values))
        return found

    def _face(self, card: int, word: int) -> CardRef:
        """Return a card as the referee takes it, with any value that the face in `word` names."""
        value = self._memory.read_bits(word, _VALUE_BITS) if self._faces_have_values else 0
        return ValuedCard(card, self._values[value]) if value else card

    def _open_cards(self, hook: Hook) -> Sequence[int]:
        """Return the cards that a seat may choose among. The seat is the kernel's next argument."""
        count, first = self._card_count(), self._memory.arguments
        self._memory.assume(first + hook.parts.index("face_up"))
        return self._reader.top_cards(first + 1, count, CardSource.CHOICE)

    def _card_count(self) -> int:
        """Read how many `cards` a question has. A small count has already picked the tree."""
        word = self._memory.arguments
        count: int = self._words[word]
        if self._recorder.active:
            (self._memory.assume if count < MANY else self._memory.read)(word)
        return count

    def _from_pot(self, start: int, count: int) -> list[int]:
        return self._reader.cards_in(self._memory.pot, start, count, CardSource.QUESTION)

    def _plays(self) -> list[tuple[int, list[int]]]:
        """Read each seat that is in the battle, with its face-up cards."""
        memory = self._memory
        seats = self._seats_in(memory.showing) if self._reader.seats > 2 else [1, 2]
        if self._scored:
            sizes = [memory.read(memory.play_size + seat - 1) for seat in seats]
            starts = [memory.play_start + seat - 1 for seat in seats]
            return list(zip(seats, map(self._from_pot, starts, sizes), strict=True))
        # The faces of neighbouring seats lie side by side.
        cards: list[int] = []
        for _, run in itertools.groupby(enumerate(seats), lambda pair: pair[1] - pair[0]):
            first, *rest = [seat for _, seat in run]
            cards += self._reader.cards_in(
                memory.face + first - 1, ZERO, 1 + len(rest), CardSource.QUESTION
            )
        return [(seat, [card]) for seat, card in zip(seats, cards, strict=True)]

    def _seats_in(self, word: int) -> list[int]:
        seats = self._memory.read(word)
        return [seat + 1 for seat in range(self._reader.seats) if seats >> seat & 1]

    def _stakes(self) -> Reply:
        """Answer how many cards each seat lays face down. `seat` is here the set of fighters."""
        hook, seats = HOOKS["warlab_face_down"], range(1, self._reader.seats + 1)
        parts, fighters = self._parts(hook), list(seats)
        if self._book.dispatcher.goes_by_seat(hook.name):
            fighters = self._seats_in(self._memory.arguments + hook.parts.index("seat"))
        answers = self._referee.stakes(parts["card"], parts["other_seat"], parts["depth"], fighters)
        stakes = dict(zip(fighters, answers, strict=True))
        return tuple(code_of(hook_numbers.FACE_DOWN, stakes.get(seat)) for seat in seats)

    def _score(self) -> Reply:
        """Score a play, given how many cards it has, their seat, and their start in the pot.

        The reply is the place of its highest card, the score's number, and the score as points.
        """
        memory, seat = self._memory, self._memory.arguments + 1
        cards = self._reader.cards_in(memory.pot, seat + 1, self._card_count(), CardSource.QUESTION)
        if self._score_goes_by_seat:
            memory.read(seat)
        highest, score = self._referee.score(cards, self._words[seat] + 1)
        points = int(score) if 0 <= score < 2**31 and score == int(score) else layout.NO_POINTS
        return highest, self._values.number(score, repr(score)), points

    def _value(self) -> int:
        """Answer with the number that stands for a card's present value."""
        parts = self._parts(HOOKS["warlab_value"])
        value = self._referee.card(parts["card"], parts["seat"]).value
        return self._values.number(value, repr(value))

    def _pickup_key(self) -> int:
        """Answer with twice the key's number, or with an odd number for a shuffled pot."""
        key = self._referee.pickup_key(**self._parts(HOOKS["warlab_pickup_key"]))
        if key.value is SHUFFLED:
            return 2 * [None, *self._book.impls].index(key.impl) + 1
        return 2 * self._values.number(key, (key.impl, repr(key.value)))

    def _compare(self) -> int:
        """Answer which of two values, or of two pickup keys, is the higher."""
        words = self._memory.arguments, self._memory.arguments + 1
        pair: Any = [self._values[self._memory.read(word)] for word in words]
        if isinstance(pair[0], PickupKey):
            pair = sort_keys(pair, self._book.dispatcher.impls["warlab_pickup_key"])
        first, second = pair
        return FIRST if first > second else SECOND if first < second else TIE

    def _round_rules(self) -> Reply:
        return round_rules_cells(self._referee.round_rules())

    def _after_round(self, impl: HookImpl) -> Callable[[], Reply]:
        """Make one rule's handler. It may run in every round, and a closure is quickest to call."""
        recorder, words, winner = self._recorder, self._words, self._memory.winner

        def answer() -> Reply:
            if recorder.active:
                self._memory.assume(winner)
            actions = self._referee.after_round(impl, words[winner])
            return self._encode_actions(actions) if actions else 0

        return answer

    def _encode_actions(self, actions: Sequence[Move | Win | Draw]) -> Reply:
        """Encode a rule's actions as the list of numbers that `kernel/moves.py` carries out."""
        numbers: list[int] = []
        for action in actions:
            if isinstance(action, Move):
                numbers += self._move(action)
            else:
                numbers += layout.END_GAME, int(action.seat) if isinstance(action, Win) else DRAW
        return (*numbers, layout.NO_MORE)

    def _move(self, move: Move) -> list[int]:
        way = _source(move.from_seat), _source(move.to_seat), _PLACES[move.where]
        if move.cards is None:
            count = MAX_CARDS if move.count == "all" else min(int(move.count), MAX_CARDS)
            return [layout.MOVE_FIRST, *way, count]
        action = layout.MOVE_IF_THERE if move.missing_ok else layout.MOVE_NAMED
        # A whole pile may be named in every round, so this takes no call of its own for each card.
        names: list[Any] = [*map(self._names.get, map(id, move.cards))]
        if self._recorder.active or None in names:
            names = [*map(self._name, move.cards)]
        return [action, *way, len(names), *names]

    def _name(self, card: Card) -> int:
        """Encode a card to move: by where it lies if possible, so that its tree stays small."""
        if (place := self._referee.place_of(card)) is None:
            return ~(layout.ANY_OF_KIND + self._kinds.get(card, MAX_CARDS))
        spot = self._recorder.find(card)
        return ~place.card if spot is None else spot


def _source(seat: Any) -> int:
    """Encode one end of a move: a seat from 0, the discard piles, or the carried pots."""
    return layout.OUTSIDE if seat is None else layout.CARRIED if seat is POT else int(seat) - 1
