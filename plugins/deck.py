"""The cards, the seats and the deal."""

from collections.abc import Generator, Sequence
from itertools import cycle, islice
from typing import Literal

from warlab import ACE, JOKER, Card, Deal, InputError, Suit, hookimpl, option, rule

from . import sources

TOPIC = "the deck and the seats"


@rule(topic=TOPIC, source=sources.STUDY, try_for="everyone")
class Jokers:
    """Jokers are added. They beat every other card, and tie with each other."""

    count: int = option(default=2, minimum=0, maximum=2048, help="how many")

    def describe(self) -> str:
        jokers = "1 joker" if self.count == 1 else f"{self.count} jokers"
        return f"The deck has {jokers}. They beat every other card, and tie with each other."

    @hookimpl
    def warlab_extra_cards(self) -> list[Card]:
        return [Card(JOKER)] * self.count


@rule(topic=TOPIC, source=sources.BATAILLE, try_for="everyone")
class Deck:
    """The deck has this many ranks and suits, this many times over.

    Up to 13 ranks are the top ones, so 8 ranks are 7 to ace. More than 13 are numbered from 1,
    and an option that names a face card is then refused. After four suits, they repeat.
    """

    ranks: int = option(
        default=13, minimum=1, maximum=1024, help="how many ranks", worth_trying=[13, 10, 8, 6]
    )
    suits: int = option(
        default=4, minimum=1, maximum=2048, help="cards of each rank", worth_trying=[4, 2]
    )
    copies: int = option(default=1, minimum=1, maximum=2048, help="how many such decks")

    def __attrs_post_init__(self) -> None:
        if not 2 <= (cards := self.ranks * self.suits * self.copies) <= 2048:
            raise ValueError(f"a deck has 2 to 2,048 cards, not {cards:,}")

    def describe(self) -> str:
        lowest, highest = self._ranks()[0], self._ranks()[-1]
        ranks = f"1 to {highest}" if self.ranks > 13 else f"{Card(lowest)} to A"
        copies = f", {self.copies} times over" if self.copies > 1 else ""
        suits = "1 suit" if self.suits == 1 else f"{self.suits} suits"
        return f"The deck has the ranks {ranks} in {suits}{copies}."

    def _ranks(self) -> range:
        return range(1, self.ranks + 1) if self.ranks > 13 else range(ACE + 1 - self.ranks, ACE + 1)

    @hookimpl
    def warlab_deck(self) -> list[Card]:
        suits = list(islice(cycle(Suit), self.suits))
        return [Card(rank, suit) for rank in self._ranks() for suit in suits] * self.copies


@rule(topic=TOPIC, source=sources.PAGAT_VARIANTS, repeatable=True, try_for="nobody")
class Without:
    """These cards are taken out of the deck. A card with no suit means every card of that rank."""

    cards: tuple[Card, ...] = option(help="the cards to take out")

    def describe(self) -> str:
        return f"The deck is without {_in_words(self.cards)}."

    @hookimpl
    def warlab_remove_card(self, card: Card) -> bool | None:
        return any(_matches(card, wanted) for wanted in self.cards) or None


@rule(topic=TOPIC, source=sources.CARD_WARS, try_for="everyone")
class HeadStart:
    """Seat 1 is promised these cards.

    A card with no suit means every card of that rank. The rest are dealt at random to even the
    hands, or with `only` to the other seats alone. Each hand is then shuffled.
    """

    cards: tuple[Card, ...] = option(
        main=True,
        help="the promised cards",
        worth_trying=["As", "As/Ah", "As/Ah/Ad", "A", "K", "Q", "As/Ks"],
    )
    only: bool = option(default=False, help="whether seat 1 gets nothing else")

    def describe(self) -> str:
        return (
            f"Seat 1 is dealt {_in_words(self.cards)}{', and nothing else' if self.only else ''}."
        )

    @hookimpl
    def warlab_deal(self, deck: Sequence[Card], seats: int) -> Deal:
        for wanted in self.cards:
            if not any(_matches(card, wanted) for card in deck):
                raise InputError(f"the deck has no {wanted}. Promise a card that it has.")
        promised = [card for card in deck if any(_matches(card, wanted) for wanted in self.cards)]
        if not self.only and len(promised) <= len(deck) // seats:
            return Deal(promised={1: promised})
        share = (len(deck) - len(promised)) // (seats - 1)
        if not share:
            raise InputError("too few cards are left for the other seats. Promise fewer.")
        return Deal(promised={1: promised}, sizes=[len(promised)] + [share] * (seats - 1))


def _in_words(cards: Sequence[Card]) -> str:
    return " and ".join(f"the {card}" if card.suit else f"every {card}" for card in cards)


def _matches(card: Card, wanted: Card) -> bool:
    return card.rank == wanted.rank and wanted.suit in (None, card.suit)


@rule(topic=TOPIC, source=sources.PAGAT, try_for="nobody")
class Players:
    """This many seats play.

    Cards that do not divide evenly among three or more are set aside unseen, or with `deal=all`
    dealt round the table from seat 1. A war is fought by the leaders of the battle (`tied`), or by
    every seat that turned a card (`everyone`).
    """

    count: int = option(main=True, minimum=2, maximum=8, help="how many seats")
    war: Literal["tied", "everyone"] = option(default="tied", help="who fights a war")
    deal: Literal["even", "all"] = option(default="even", help="whether every card is dealt")

    def describe(self) -> str:
        fighters = "Everyone fights" if self.war == "everyone" else "Only the tied seats fight"
        dealt = ", and every card is dealt" if self.deal == "all" else ""
        return f"{self.count} seats play{dealt}. {fighters} a war."

    def parts(self) -> list[object]:
        return [_deal_the_rest] if self.deal == "all" else []

    @hookimpl
    def warlab_seats(self) -> int:
        return self.count

    @hookimpl
    def warlab_joins_war(self, is_leader: bool) -> bool:
        return is_leader or self.war == "everyone"


@hookimpl(specname="warlab_deal", wrapper=True)
def _deal_the_rest(deck: Sequence[Card], seats: int) -> Generator[None, Deal, Deal]:
    """Where another rule has settled a seat's hand, the rest go round the other seats."""
    deal = yield
    sizes = list(deal.sizes or [len(deck) // seats] * seats)
    takers = [seat for seat in range(seats) if not (deal.sizes and seat + 1 in deal.promised)]
    for seat in islice(cycle(takers or range(seats)), len(deck) - sum(sizes)):
        sizes[seat] += 1
    return Deal(promised=deal.promised, sizes=sizes)


RULES = (Jokers, Deck, Without, HeadStart, Players)
