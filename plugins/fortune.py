"""Built-in rules that go by what happened earlier in a game, by hand sizes or by chance."""

from collections.abc import Mapping, Sequence

from warlab import Card, Game, Move, hookimpl, option, rule, unconditional

from . import sources
from .actions import from_each_other_seat
from .words import Cards, any_of, cards_of, counted, is_among, top_cards

TOPIC = "history and chance"


@rule(
    topic=TOPIC,
    source=sources.HOUSE_RULE,
    effort="some",
    words=["run", "bonus"],
    examples={"Win three in a row, and take an extra card": {"pots": 3}},
)
class Streak:
    """A seat that takes this many pots in a row also takes the top card of each other seat.

    Its count then starts again, as it does after a pot that nobody wins.
    """

    pots: int = option(
        default=5, minimum=1, setting=True, help="how many in a row", worth_trying=[3, 5]
    )

    def describe(self) -> str:
        rounds = "a round" if self.pots == 1 else f"{counted(self.pots, 'round')} in a row"
        again = "" if self.pots == 1 else " Then the count starts again."
        return f"A seat takes the top card of each other seat, after winning {rounds}.{again}"

    # Every round counts towards a streak. Conditions say only whether it is paid.
    @unconditional
    @hookimpl
    def warlab_after_round(self, game: Game) -> None:
        if game.winner:
            before = game.scratch.get("pots", 0) if game.winner == game.previous_winner else 0
            game.scratch["pots"] = (before + 1) % self.pots

    def parts(self) -> list[object]:
        return [_pay_for_streak]


@hookimpl(specname="warlab_after_round")
def _pay_for_streak(game: Game) -> list[Move] | None:
    if game.winner and game.scratch["pots"] == 0:
        return from_each_other_seat(game, game.winner, 1)
    return None


@rule(
    topic=TOPIC,
    source=sources.HOUSE_RULE,
    words=["thief", "rob", "pirate"],
    examples={"A jack steals a card": {"rank": "J"}},
)
class Steal:
    """A seat that takes a pot, with one of these as its last face-up card, steals more cards.

    It takes that many top cards from each other seat.
    """

    rank: Cards = option(main=True, help="the cards that steal", worth_trying=["J"])
    count: int = option(default=1, minimum=1, setting=True, help="cards from each other seat")

    def describe(self) -> str:
        cards, card = top_cards(self.count), any_of(*self.rank)
        return f"A seat takes {cards} of each other seat, after winning a round with {card}."

    @hookimpl
    def warlab_after_round(self, game: Game) -> list[Move] | None:
        winner = game.winner
        if winner and is_among(game.face_up(winner), self.rank):
            return from_each_other_seat(game, winner, self.count)
        return None


@rule(
    topic=TOPIC,
    source=sources.HOUSE_RULE,
    try_for="everyone",
    effort="some",
    words=["handicap", "behind", "losing", "comeback", "closer", "fairer"],
)
class CatchUp:
    """A seat wins a tie between equal cards, with no war, against a seat that holds more cards.

    That goes by value, and cards are counted after laying. If the seats hold equally many,
    it is war.
    """

    @hookimpl
    def warlab_battle(
        self, card: Card, other: Card, seat: int, other_seat: int, game: Game
    ) -> Card | None:
        if card.value == other.value and game.holds(seat) < game.holds(other_seat):
            return card
        return None


@rule(
    topic=TOPIC,
    source=f"Slap War ({sources.WIKIPEDIA})",
    try_for="everyone",
    whole_table=True,
    words=["snap", "grab", "fastest"],
)
class Slap:
    """When one of these is face up in any battle, the seat that slaps first takes the pot.

    That is seat 1 with this `chance`, and otherwise another seat in the battle, each as likely.
    With no `chance`, or with seat 1 not in the battle, all in it are equally quick.
    """

    rank: Cards = option(default=(5,), main=True, help="the cards to slap")
    chance: float | None = option(
        default=None, minimum=0, maximum=1, setting=True, help="that seat 1 is first"
    )

    def describe(self) -> str:
        slap = f"When {any_of(*self.rank)} is turned up, the first to slap it wins the round."
        if self.chance is None:
            return slap
        return f"{slap} Seat 1 is the quickest {100 * self.chance:g}% of the time."

    def parts(self) -> list[object]:
        # Whether a card is in a set tells far fewer battles apart than its rank does.
        slapped, chance = cards_of(*self.rank), self.chance

        @hookimpl
        def warlab_takes_battle(plays: Mapping[int, Sequence[Card]], game: Game) -> int | None:
            if not any(card in slapped for cards in plays.values() for card in cards):
                return None
            if chance is None or 1 not in plays:
                return game.rng.choice(list(plays))
            return 1 if game.rng.chance(chance) else game.rng.choice(list(plays)[1:])

        return [warlab_takes_battle]


RULES = (Streak, Steal, CatchUp, Slap)
