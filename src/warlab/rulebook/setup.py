"""The deck and the deal. From here on, a card is its place in the sorted deck."""

import functools
import hashlib
import itertools
from collections import defaultdict
from collections.abc import Iterable, Sequence

import attrs

from warlab.errors import InputError
from warlab.game.answers import Deal
from warlab.game.cards import Card, card_label, deck_order, is_numbered, standard_deck
from warlab.limits import MAX_CARDS, MAX_DISTINCT_CARDS
from warlab.plumbing.words import counted
from warlab.rulebook import faults
from warlab.rulebook.askers import Askers, Question, decide, gather
from warlab.rulebook.purity import check_pure

Hands = tuple[tuple[int, ...], ...]

DECK_HOOKS = ("warlab_deck", "warlab_extra_cards", "warlab_remove_card", "warlab_deal")
"""The hooks that typed hands replace."""


@attrs.frozen(slots=False)
class Setup:
    cards: tuple[Card, ...]
    """Sorted. Copies of a card are equal, but each is an object of its own."""
    sizes: tuple[int, ...]
    promised: Hands
    hands: Hands | None = None
    """The first deal, top card first, if the user typed one."""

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
        """The copies of each distinct card."""
        return tuple(map(tuple, _places(self.cards).values()))

    @functools.cached_property
    def kinds(self) -> tuple[int, ...]:
        """Which distinct card each card is."""
        return tuple(kind for kind, copies in enumerate(self.copies) for _ in copies)

    @functools.cached_property
    def numbered(self) -> bool:
        return is_numbered(self.cards)

    @functools.cached_property
    def deal_key(self) -> int:
        """Equal for variants that have one deck and one way of dealing it."""
        dealing = [list(map(deck_order, self.cards)), self.sizes, self.promised]
        return int.from_bytes(hashlib.sha256(repr(dealing).encode()).digest()[:8])

    def split(self, cards: Iterable[int]) -> Hands:
        """The hands of a deal that is written end to end."""
        rest = iter(cards)
        return tuple(tuple(itertools.islice(rest, size)) for size in self.sizes)

    def label(self, cards: Iterable[int]) -> str:
        return " ".join(card_label(self.cards[card], self.numbered) for card in cards)


def make_setup(askers: Askers, hands: Sequence[Sequence[Card]] | None, vet: bool) -> Setup:
    """Ask the deck hooks. Typed `hands` replace the deck, and `vet` checks for purity."""

    def vetted(hook: str, questions: Sequence[Question]) -> str:
        for asker in askers[hook]:
            if vet and not asker.live:
                check_pure(asker, questions)
        return hook

    seats = int(decide(askers[vetted("warlab_seats", [()])], (), faults.seats, 2))
    if hands is None:
        deck = list(decide(askers[vetted("warlab_deck", [()])], (), faults.cards, standard_deck()))
        for extra in gather(askers[vetted("warlab_extra_cards", [()])], (), faults.cards):
            deck += extra
        deck = _sorted_deck(deck)
        removers = askers[vetted("warlab_remove_card", [(card,) for card in _places(deck)])]
        deck = [card for card in deck if not any(gather(removers, (card,), faults.flag))]
    else:
        _check_hands(hands, seats)
        deck = _sorted_deck([card for hand in hands for card in hand])
    _check_deck(deck, seats)

    if hands is None:
        usual, question = _usual_sizes(len(deck), seats), (tuple(deck), seats)
        dealers = askers[vetted("warlab_deal", [question])]
        deal = decide(dealers, question, lambda answer: faults.deal(answer, deck, usual), Deal())
        sizes = tuple(map(int, deal.sizes or usual))
        promised = _find(deck, [deal.promised.get(seat, ()) for seat in range(1, seats + 1)])
    else:
        sizes, promised = tuple(map(len, hands)), ((),) * seats

    valuers = askers[vetted("warlab_value", [(card,) for card in _places(deck)])]
    pure = [asker for asker in valuers if not asker.live]
    values = {card: decide(pure, (card,), faults.number, card.rank) for card in _places(deck)}
    return Setup(
        cards=tuple(attrs.evolve(card, value=values[card]) for card in deck),
        sizes=sizes,
        promised=tuple(tuple(sorted(hand)) for hand in promised),
        hands=None if hands is None else _find(deck, hands),
    )


def _sorted_deck(cards: Iterable[Card]) -> list[Card]:
    return sorted((Card(card.rank, card.suit) for card in cards), key=deck_order)


def _places(deck: Sequence[Card]) -> dict[Card, list[int]]:
    places = defaultdict(list)
    for place, card in enumerate(deck):
        places[card].append(place)
    return places


def _find(deck: Sequence[Card], hands: Iterable[Iterable[Card]]) -> Hands:
    places = _places(deck)
    return tuple(tuple(places[card].pop(0) for card in hand) for hand in hands)


def _usual_sizes(cards: int, seats: int) -> list[int]:
    return [cards - cards // 2, cards // 2] if seats == 2 else [cards // seats] * seats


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
