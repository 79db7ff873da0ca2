"""Working out a variant's deck and deal from its rules, once, before any game.

`Rulebook` does this first, since the questions of every other hook depend on the deck. From here
on, a card is known by its index in the sorted deck. Nothing is shuffled here: an engine deals each
game from the `Setup`.
"""

import functools
import hashlib
import itertools
from collections import defaultdict
from collections.abc import Iterable, Sequence
from typing import Any

import attrs

from warlab.errors import InputError
from warlab.game.cards import Card, card_label, deck_order, is_numbered
from warlab.game.hands import AnyOrder
from warlab.game.hook import Stage
from warlab.game.question import Question
from warlab.hookspecs import HOOKS
from warlab.limits import MAX_CARDS, MAX_DISTINCT_CARDS
from warlab.plumbing.words import counted
from warlab.rulebook.dispatch.dispatcher import Dispatcher
from warlab.rulebook.purity.consistency import check_pure

Hands = tuple[tuple[int, ...], ...]
Deck = tuple[Card, ...]

_SETUP_HOOKS = ("warlab_value", *(name for name, hook in HOOKS.items() if hook.stage is Stage.DECK))


@attrs.frozen(slots=False)
class Setup:
    """The cards of a variant, and how they are dealt."""

    decks: tuple[Deck, ...]
    """For each seat, the sorted deck with the values that the cards have when it lays them.

    Copies of a card are equal, but each is an object of its own. Seats whose values are the same
    share one deck.
    """
    sizes: tuple[int, ...]
    """How many cards each seat is dealt."""
    promised: Hands
    """The cards that each seat is sure to be dealt."""
    hands: Hands | None = None
    """The first deal, top card first, if the user typed one."""
    any_order: bool = False
    """Whether each game shuffles those hands."""

    @property
    def cards(self) -> Deck:
        """Seat 1's deck."""
        return self.decks[0]

    @property
    def seats(self) -> int:
        return len(self.sizes)

    @functools.cached_property
    def pool(self) -> tuple[int, ...]:
        """The cards that are dealt at random."""
        promised = {card for hand in self.promised for card in hand}
        return tuple(card for card in range(len(self.cards)) if card not in promised)

    @functools.cached_property
    def copies(self) -> tuple[tuple[int, ...], ...]:
        """For each distinct card, the indexes of its copies."""
        return tuple(map(tuple, _indexes(self.cards).values()))

    @functools.cached_property
    def kinds(self) -> tuple[int, ...]:
        """For each card, its kind: the number of its distinct card, which its copies share."""
        return tuple(kind for kind, copies in enumerate(self.copies) for _ in copies)

    @functools.cached_property
    def numbered(self) -> bool:
        return is_numbered(self.cards)

    @functools.cached_property
    def deal_key(self) -> int:
        """A number that is equal for variants with the same deck and the same way of dealing it."""
        dealing = [list(map(deck_order, self.cards)), self.sizes, self.promised]
        return int.from_bytes(hashlib.sha256(repr(dealing).encode()).digest()[:8])

    def split(self, cards: Iterable[int]) -> Hands:
        """Split a deal that is written end to end into its hands."""
        rest = iter(cards)
        return tuple(tuple(itertools.islice(rest, size)) for size in self.sizes)

    def label(self, cards: Iterable[int]) -> str:
        """Write cards as they are typed in a hand, as in "As 10h"."""
        return " ".join(card_label(self.cards[card], self.numbered) for card in cards)


@attrs.frozen
class Dealer:
    """Asks the pure rules about the deck and the deal, checking their purity if asked."""

    dispatcher: Dispatcher
    check_purity: bool

    def seats(self) -> int:
        seats: int = self._ask("warlab_seats")
        return seats

    def random_deal(self, seats: int) -> Setup:
        """Set up a game whose cards the rules decide."""
        if any(self.dispatcher.impls[name] for name in _SETUP_HOOKS):
            return self._ask_for_deal(seats)
        return _classic_setup(seats)

    def _ask_for_deal(self, seats: int) -> Setup:
        deck = self._deck(seats)
        _check_deck(deck, seats)
        cards = len(deck)
        usual = [cards - cards // 2, cards // 2] if seats == 2 else [cards // seats] * seats
        deal = self._ask("warlab_deal", deck=tuple(deck), seats=seats, usual_sizes=usual)
        promised = _find(deck, [deal.promised.get(seat, ()) for seat in range(1, seats + 1)])
        return Setup(
            decks=self._valued(deck, seats),
            sizes=tuple(map(int, deal.sizes or usual)),
            promised=tuple(tuple(sorted(hand)) for hand in promised),
        )

    def typed_deal(self, seats: int, hands: Sequence[Sequence[Card]]) -> Setup:
        """Set up a game whose cards are the hands that the user gave."""
        _check_hands(hands, seats)
        deck = _sorted_deck([card for hand in hands for card in hand])
        _check_deck(deck, seats)
        sizes = tuple(map(len, hands))
        found, any_order = _find(deck, hands), isinstance(hands, AnyOrder)
        return Setup(self._valued(deck, seats), sizes, ((),) * seats, found, any_order)

    def _deck(self, seats: int) -> list[Card]:
        extras = itertools.chain.from_iterable(self._ask("warlab_extra_cards"))
        deck = _sorted_deck([*self._ask("warlab_deck"), *extras])
        distinct = list(_indexes(deck))
        answers = self._ask_each("warlab_remove_card", [Question(card=card) for card in distinct])
        removed = {card for card, said in zip(distinct, answers, strict=True) if any(said)}
        copies = self._ask("warlab_deck_copies", seats=seats)
        return [card for card in deck if card not in removed for _ in range(copies)]

    def _valued(self, deck: Sequence[Card], seats: int) -> tuple[Deck, ...]:
        """Return a deck for each seat, with the values that its cards have for that seat."""
        distinct = list(_indexes(deck))

        def valued(seat: int) -> Deck:
            questions = [Question(card=card, seat=seat) for card in distinct]
            values = dict(zip(distinct, self._ask_each("warlab_value", questions), strict=True))
            return tuple(attrs.evolve(card, value=values[card]) for card in deck)

        if self.dispatcher.goes_by_seat("warlab_value"):
            return tuple(valued(seat) for seat in range(1, seats + 1))
        return (valued(1),) * seats

    def _ask(self, name: str, **arguments: Any) -> Any:
        return self._ask_each(name, [Question(**arguments)])[0]

    def _ask_each(self, name: str, questions: Sequence[Question]) -> list[Any]:
        if self.check_purity:
            for impl in self.dispatcher.impls[name]:
                check_pure(impl, self.dispatcher, questions)
        return [self.dispatcher.ask(HOOKS[name], question) for question in questions]


@functools.cache
def _classic_setup(seats: int) -> Setup:
    """Return the classic deck and deal, built once for all the variants that leave them alone."""
    return Dealer(Dispatcher([]), check_purity=False)._ask_for_deal(seats)


def _sorted_deck(cards: Iterable[Card]) -> list[Card]:
    return sorted((Card(card.rank, card.suit) for card in cards), key=deck_order)


def _indexes(deck: Sequence[Card]) -> dict[Card, list[int]]:
    indexes = defaultdict(list)
    for index, card in enumerate(deck):
        indexes[card].append(index)
    return indexes


def _find(deck: Sequence[Card], hands: Iterable[Iterable[Card]]) -> Hands:
    """Return the hands as indexes in the deck, with a different copy for each repeat of a card."""
    indexes = _indexes(deck)
    return tuple(tuple(indexes[card].pop(0) for card in hand) for hand in hands)


def _check_hands(hands: Sequence[Sequence[Card]], seats: int) -> None:
    if len(hands) != seats:
        raise InputError(
            f"This variant has {seats} seats, but {counted(len(hands), 'hand')} came with it. "
            "Give one hand for each seat, or change the number of seats with the variant's rules."
        )
    if not all(hands):
        raise InputError('A hand is empty. Give each seat at least one card, as in "A K 10".')


def _check_deck(deck: Sequence[Card], seats: int) -> None:
    if len(deck) < seats:
        raise InputError(
            f"There are {seats} seats but only {counted(len(deck), 'card')}. Each seat needs at "
            "least one: use a larger deck or fewer seats."
        )
    if len(deck) > MAX_CARDS or len(set(deck)) > MAX_DISTINCT_CARDS:
        raise InputError(
            f"The deck has {len(deck):,} cards, {len(set(deck)):,} of them distinct. The limits "
            f"are {MAX_CARDS:,} and {MAX_DISTINCT_CARDS:,}: use a smaller deck."
        )
