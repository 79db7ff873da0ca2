"""Built-in rules about where a won pot goes, and in what order."""

from typing import Literal

import attrs

from warlab import (
    SHUFFLED,
    Card,
    InputError,
    ScorePile,
    UnderHand,
    WonPile,
    hookimpl,
    option,
    rule,
)

from . import sources

TOPIC = "picking up the pot"

Order = Literal[
    "shuffled",
    "winner-first",
    "loser-first",
    "seat-order",
    "play-order",
    "winner-pairs",
    "loser-pairs",
    "last-pair-first",
    "high-first",
    "low-first",
]

_ONE_ORDER_EACH = "give one order for all, or one for each seat."
_IN_WORDS = {
    "shuffled": "after mixing them up",
    "winner-first": "the winner's own cards first",
    "loser-first": "the loser's cards first",
    "seat-order": "seat 1's cards first, whoever won",
    "play-order": "pair by pair as they were laid, seat 1's card first",
    "winner-pairs": "pair by pair as they were laid, the winner's card first",
    "loser-pairs": "pair by pair as they were laid, the loser's card first",
    "last-pair-first": "pair by pair from the last laid, the winner's card first",
    "high-first": "the highest card first",
    "low-first": "the lowest card first",
}


@rule(
    topic=TOPIC,
    source=sources.STUDY,
    try_for="everyone",
    alternatives=["pickup=ORDER", "one-pass"],
    words=["shuffle", "mix", "winnings"],
)
class Reshuffle:
    """A seat puts won cards on a pile, and shuffles that pile when the hand has run out."""

    @hookimpl
    def warlab_winnings(self) -> WonPile:
        return WonPile()


@rule(
    topic=TOPIC,
    source=f"Tod und Leben ({sources.PAGAT})",
    try_for="everyone",
    words=["once through the deck", "count up", "quick", "shorter"],
)
class OnePass:
    """Won cards are never played again. When a seat has no card to lay, the larger pile wins.

    That holds in a war too, so shortage rules are not asked, and an unfinished last war counts
    for nobody. Equal piles are a draw.
    """

    @hookimpl
    def warlab_winnings(self) -> ScorePile:
        return ScorePile()


@rule(
    topic=TOPIC,
    source=f"{sources.BATAILLE}; {sources.OEIS}",
    try_for="one-seat",
    words=["bottom", "underneath", "no shuffling"],
)
class Pickup:
    """The pot goes under the winner's hand, in this order.

    Give one order for all, or one for each seat's own winnings. Pairs match each seat's k-th
    card, and a card that stays face up counts once. Equal values go by seat and then as laid,
    so only `shuffled` involves chance. Several losers follow seat order.
    """

    order: tuple[Order, ...] = option(
        setting=True,
        help="the order in which the cards come up again",
        worth_trying=["high-first", "shuffled"],
        labels=_IN_WORDS,
    )

    def describe(self) -> str:
        if len(self.order) == 1:
            return f"A seat puts won cards under the hand, {_IN_WORDS[self.order[0]]}."
        return " ".join(
            f"Seat {seat} puts won cards under the hand, {_IN_WORDS[order]}."
            for seat, order in enumerate(self.order, 1)
        )

    def parts(self) -> list[object]:
        # Naming only the arguments that the orders read keeps the table small for large decks.
        by_value = [order in ("high-first", "low-first") for order in self.order]
        if all(by_value):
            return [_ByValue(self)]
        return [_ByEither(self) if any(by_value) else _ByPlace(self)]

    @hookimpl
    def warlab_winnings(self) -> UnderHand:
        return UnderHand()

    @hookimpl
    def warlab_deal(self, seats: int) -> None:
        if len(self.order) not in (1, seats):
            raise InputError(_ONE_ORDER_EACH)

    def _order_of(self, seat: int) -> Order:
        if len(self.order) == 1:
            return self.order[0]
        if seat > len(self.order):
            raise InputError(_ONE_ORDER_EACH)
        return self.order[seat - 1]

    def key(self, winner: int, value: float = 0, seat: int = 0, position: int = 0) -> object:
        """Return a card's sort key, for whichever of the three hooks that `parts` picks from."""
        match self._order_of(winner):
            case "shuffled":
                return SHUFFLED
            case "winner-first":
                return seat != winner
            case "loser-first":
                return seat == winner
            case "seat-order":
                return seat
            case "play-order":
                return position
            case "winner-pairs":
                return position, seat != winner
            case "loser-pairs":
                return position, seat == winner
            case "last-pair-first":
                return -position, seat != winner
            case "high-first":
                return -value
            case "low-first":
                return value


@attrs.frozen
class _ByValue:
    pickup: Pickup

    @hookimpl
    def warlab_pickup_key(self, card: Card, winner: int) -> object:
        return self.pickup.key(winner, value=card.value)


@attrs.frozen
class _ByPlace:
    pickup: Pickup

    @hookimpl
    def warlab_pickup_key(self, seat: int, winner: int, position: int) -> object:
        return self.pickup.key(winner, seat=seat, position=position)


@attrs.frozen
class _ByEither:
    pickup: Pickup

    @hookimpl
    def warlab_pickup_key(self, card: Card, seat: int, winner: int, position: int) -> object:
        return self.pickup.key(winner, card.value, seat, position)


RULES = (Reshuffle, Pickup, OnePass)
