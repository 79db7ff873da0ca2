"""Built-in rules about the deck, the number of seats and the deal."""

from collections.abc import Generator, Sequence
from itertools import cycle, islice
from typing import Literal

from warlab import ACE, JOKER, Card, CardSet, Deal, InputError, Suit, hookimpl, option, rule

from . import sources
from .words import counted, listed

TOPIC = "the deck and the seats"


@rule(
    topic=TOPIC,
    source=sources.STUDY,
    try_for="everyone",
    words=["wild card"],
    examples={"Add two jokers": {"count": 2}},
)
class Jokers:
    """Jokers are added. They beat every other card, and tie with each other."""

    count: int = option(default=2, minimum=0, maximum=2048, help="how many")

    def describe(self) -> str:
        # Another rule may change how jokers rank, so the sheet works that out.
        return f"Add {counted(self.count, 'joker')}." if self.count else "No joker is added."

    @hookimpl
    def warlab_extra_cards(self) -> list[Card]:
        return [Card(JOKER)] * self.count


@rule(
    topic=TOPIC,
    source=sources.BATAILLE,
    try_for="everyone",
    words=["pack", "double", "half", "smaller", "fewer cards", "shorter"],
    examples={"Play with two decks": {"copies": 2}},
)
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
        lowest = CardSet.read(str(Card(self._ranks()[0]))).plural
        cards = f"the cards from {lowest} up to the aces" if self.ranks > 1 else "only the aces"
        if self.ranks > 13:
            cards = f"cards numbered from 1 to {self.ranks:,}"
        copies = f", from {counted(self.copies, 'deck')}" if self.copies > 1 else ""
        return f"Use {cards}, in {counted(self.suits, 'suit')}{copies}."

    def _ranks(self) -> range:
        return range(1, self.ranks + 1) if self.ranks > 13 else range(ACE + 1 - self.ranks, ACE + 1)

    @hookimpl
    def warlab_deck(self) -> list[Card]:
        suits = list(islice(cycle(Suit), self.suits))
        return [Card(rank, suit) for rank in self._ranks() for suit in suits] * self.copies


@rule(
    topic=TOPIC,
    source=sources.PAGAT_VARIANTS,
    repeatable=True,
    try_for="nobody",
    words=[
        "remove",
        "leave out",
        "missing",
        "lost",
        "numbers only",
        "no picture cards",
        "no face cards",
    ],
    examples={"Take the face cards out": {"cards": "faces"}},
)
class Without:
    """These cards are taken out of the deck."""

    cards: CardSet = option(help="the cards to take out")

    def describe(self) -> str:
        return f"Take {self.cards.plural} out of the deck."

    @hookimpl
    def warlab_remove_card(self, card: Card) -> bool | None:
        return card in self.cards or None


@rule(topic=TOPIC, source=sources.HOUSE_RULE, try_for="nobody", words=["own pack", "two decks"])
class DeckEach:
    """Each seat starts with a whole deck of its own, and shuffles it.

    The other rules say what a deck is, so with `jokers` every seat has two jokers. Won cards are
    mixed in with the winner's own. A rule that promises cards or sets the size of a hand is
    refused with it.
    """

    @hookimpl
    def warlab_deck_copies(self, seats: int) -> int:
        return seats

    # As a wrapper, it sees what any other rule would have dealt.
    @hookimpl(wrapper=True)
    def warlab_deal(self, deck: Sequence[Card], seats: int) -> Generator[None, Deal, Deal]:
        # The deck is sorted, so the copies of a card lie side by side.
        deal, own = (yield), deck[::seats]
        if any(deal.promised.values()) or set(deal.sizes or ()) - {len(own)}:
            raise InputError(
                "every seat gets a whole deck, so no other rule can choose a seat's cards. Leave "
                "out one of the two."
            )
        return Deal(promised=dict.fromkeys(range(1, seats + 1), own), sizes=[len(own)] * seats)


@rule(
    topic=TOPIC,
    source=sources.CARD_WARS,
    try_for="everyone",
    words=[
        "handicap",
        "advantage",
        "help",
        "younger",
        "little one",
        "always loses",
        "son",
        "daughter",
    ],
    examples={"Seat 1 starts with all the aces": {"cards": "A"}},
)
class HeadStart:
    """Seat 1 is promised these cards.

    The rest are dealt at random to even the hands, or with `only` to the other seats alone. Each
    hand is then shuffled.
    """

    cards: CardSet = option(
        main=True,
        help="the promised cards",
        worth_trying=["As", "As/Ah", "As/Ah/Ad", "A", "K", "Q", "As/Ks"],
    )
    only: bool = option(default=False, help="whether seat 1 gets nothing else")

    def describe(self) -> str:
        if self.only:
            return f"Seat 1 is dealt {self.cards.plural}, and nothing else."
        return f"Seat 1 gets {self.cards.plural} as part of the deal, and shuffles the hand."

    @hookimpl
    def warlab_deal(self, deck: Sequence[Card], seats: int) -> Deal:
        for wanted in self.cards.split():
            if not any(card in wanted for card in deck):
                raise InputError(f"the deck has no {wanted}. Promise a card that it has.")
        promised = [card for card in deck if card in self.cards]
        if not self.only and len(promised) <= len(deck) // seats:
            return Deal(promised={1: promised})
        share = (len(deck) - len(promised)) // (seats - 1)
        if not share:
            raise InputError("too few cards are left for the other seats. Promise fewer.")
        return Deal(promised={1: promised}, sizes=[len(promised)] + [share] * (seats - 1))


@rule(
    topic=TOPIC,
    source=sources.HOUSE_RULE,
    try_for="everyone",
    words=["handicap", "advantage", "help", "younger", "uneven", "more cards", "fewer cards"],
    examples={
        "Deal 10 cards each": {"cards": 10},
        "Give seat 1 a bigger hand of 30 cards": {"cards": [30, "rest"]},
    },
)
class HandSizes:
    """The seats are dealt this many cards each, and any others are set aside.

    Give one number for all, or one for each seat. After the last number, `rest` shares the other
    cards evenly among the other seats: `30/rest` gives seat 1 thirty.
    """

    cards: tuple[int | Literal["rest"], ...] = option(
        minimum=1,
        help="each seat's number of cards, in order",
        worth_trying=[f"{cards}/rest" for cards in (12, 16, 20, 24, 30, 32, 36)],
        labels={"rest": "the rest"},
    )

    def __attrs_post_init__(self) -> None:
        if "rest" in (self.cards[0], *self.cards[:-1]):
            raise ValueError('give a number first, and "rest" only at the end')

    def describe(self) -> str:
        hands = [counted(size, "card") for size in self.cards if size != "rest"]
        if len(self.cards) == 1:
            return f"Each seat is dealt {hands[0]}."
        each = listed(f"{hand} to seat {seat}" for seat, hand in enumerate(hands, 1))
        others = ", and share the rest evenly among the others" if "rest" in self.cards else ""
        return f"Deal {each}{others}."

    # As the outermost wrapper, it keeps what any rule promised and has the last word on sizes.
    @hookimpl(wrapper=True, tryfirst=True)
    def warlab_deal(self, deck: Sequence[Card], seats: int) -> Generator[None, Deal, Deal]:
        deal, sizes = (yield), self._sizes(len(deck), seats)
        for seat, promised in deal.promised.items():
            size, given = sizes[seat - 1], len(promised)
            # A hand that is all promised, and below an even share, was meant to have nothing else.
            only = deal.sizes and deal.sizes[seat - 1] == given < len(deck) // seats
            if size < given or (only and size > given):
                raise InputError(
                    f"another rule gives seat {seat} {'only ' if only else ''}"
                    f"{counted(given, 'card')}, so it cannot be dealt {size}. Change one of them."
                )
        return Deal(promised=deal.promised, sizes=sizes)

    def _sizes(self, cards: int, seats: int) -> list[int]:
        sizes = [size for size in self.cards if size != "rest"]
        if len(self.cards) == 1:
            sizes *= seats
        elif "rest" in self.cards and (others := seats - len(sizes)) > 0:
            sizes += [max(1, (cards - sum(sizes)) // others)] * others
        if len(sizes) != seats or len(self.cards) > seats:
            raise InputError(
                f'there are {seats} seats. Give one number for each, or end with "rest" for the '
                "others to share."
            )
        if sum(sizes) > cards:
            raise InputError(
                f"that takes {sum(sizes):,} cards, and the deck has {cards:,}. Deal fewer, or end "
                'with "rest" for the other seats to share what is left.'
            )
        return sizes


@rule(
    topic=TOPIC,
    source=sources.PAGAT,
    try_for="nobody",
    words=["children", "kids", "people", "family"],
    examples={"Three players": {"count": 3}},
)
class Players:
    """This many seats play.

    Cards that do not divide evenly among three or more are set aside unseen, or with `deal=all`
    dealt round the table from seat 1. A war is fought by the leaders of the battle (`tied`), or by
    every seat that turned a card (`everyone`). With `any-tie` every seat fights, and the tie need
    not be for first place: 5, 5 and 9 are a war.
    """

    count: int = option(main=True, minimum=2, maximum=8, help="how many seats")
    war: Literal["tied", "everyone", "any-tie"] = option(
        default="tied",
        help="who fights a war",
        labels={
            "tied": "those who tied",
            "everyone": "everyone",
            "any-tie": "everyone, after any two equal cards",
        },
    )
    deal: Literal["even", "all"] = option(
        default="even",
        help="whether every card is dealt",
        labels={"even": "no, hands are equal", "all": "yes"},
    )

    def describe(self) -> str:
        tie = "a tie for any place" if self.war == "any-tie" else "a tie for first place"
        war = "between the tied seats" if self.war == "tied" else "that every seat fights"
        dealt = " Every card is dealt." if self.deal == "all" else ""
        seats = counted(self.count, "seat")
        return f"With {seats}, {tie} is a war {war}.{dealt}"

    def parts(self) -> list[object]:
        dealing: list[object] = [_deal_the_rest] if self.deal == "all" else []
        return [*dealing, _any_tie_is_war] if self.war == "any-tie" else dealing

    @hookimpl
    def warlab_seats(self) -> int:
        return self.count

    @hookimpl
    def warlab_joins_war(self, is_leader: bool) -> bool:
        return is_leader or self.war != "tied"


@hookimpl(specname="warlab_lower_tie")
def _any_tie_is_war() -> bool:
    return True


@hookimpl(specname="warlab_deal", wrapper=True)
def _deal_the_rest(deck: Sequence[Card], seats: int) -> Generator[None, Deal, Deal]:
    """Deal the cards left over round the table, skipping any seat whose hand a rule has fixed."""
    deal = yield
    sizes = list(deal.sizes or [len(deck) // seats] * seats)
    takers = [seat for seat in range(seats) if not (deal.sizes and seat + 1 in deal.promised)]
    for seat in islice(cycle(takers or range(seats)), len(deck) - sum(sizes)):
        sizes[seat] += 1
    return Deal(promised=deal.promised, sizes=sizes)


RULES = (Jokers, Deck, Without, DeckEach, HeadStart, HandSizes, Players)
