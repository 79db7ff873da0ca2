"""Built-in rules that end a game before one seat has all the cards."""

from fractions import Fraction

from warlab import Draw, Duration, Game, Limit, Win, hookimpl, option, rule

from . import sources
from .words import counted

TOPIC = "ending the game"


@rule(
    topic=TOPIC,
    source=sources.HOUSE_RULE,
    try_for="everyone",
    effort="some",
    words=["best of", "shorter", "quick"],
    examples={"The first to win three wars wins": {"wars": 3}},
)
class FirstToWars:
    """The first seat to win this many wars wins the game.

    A seat that takes all the cards before then wins as usual.
    """

    wars: int = option(
        default=3, minimum=1, setting=True, help="how many wars", worth_trying=[1, 2, 3, 5]
    )

    def describe(self) -> str:
        return f"The first seat to win {counted(self.wars, 'war')} wins the game."

    @hookimpl
    def warlab_limits(self) -> Limit:
        return Limit(wars_won=self.wars)


@rule(
    topic=TOPIC,
    source=sources.HOUSE_RULE,
    try_for="everyone",
    effort="some",
    whole_table=True,
    words=["target", "stop early", "shorter", "quick"],
    examples={"The first to 40 cards wins": {"cards": 40}},
)
class FirstToCards:
    """The first seat to hold this many cards after a round wins.

    A score pile counts too. If several get there at once, most cards wins, and equal counts are a
    draw. A seat that is dealt more can win in the first round.
    """

    cards: int = option(minimum=1, setting=True, help="how many cards", worth_trying=[35, 40, 45])

    def describe(self) -> str:
        # Not "the first seat to": with a condition, the first may be passed over.
        return f"A seat that ends a round with {counted(self.cards, 'card')} or more wins the game."

    # Last, so that it counts the cards that other rules move.
    @hookimpl(trylast=True)
    def warlab_after_round(self, game: Game) -> Win | Draw | None:
        there = [
            seat
            for seat in game.seats
            if game.holds_at_least(seat, self.cards - game.size(seat, "score"))
        ]
        if not there:
            return None
        most = max(map(game.owns, there))
        first, *level = [seat for seat in there if game.owns(seat) == most]
        return Draw() if level else Win(seat=first)


@rule(
    topic=TOPIC,
    source=sources.HOUSE_RULE,
    try_for="everyone",
    effort="much",
    words=["turns", "stop early", "too long", "shorter"],
    examples={"Stop after 100 rounds": {"rounds": 100}},
)
class RoundLimit:
    """After this many rounds, the seat with most cards wins.

    Under `one-pass` the score piles are counted. Equal counts are a draw.
    """

    rounds: int = option(
        minimum=1,
        setting=True,
        help="how many rounds",
        worth_trying=[25, 50, 75, 100, 150, 200, 300, 500],
    )

    def describe(self) -> str:
        return f"After {counted(self.rounds, 'round')}, the seat with the most cards wins."

    @hookimpl
    def warlab_limits(self) -> Limit:
        return Limit(rounds=self.rounds)


@rule(
    topic=TOPIC,
    source=sources.HOUSE_RULE,
    try_for="everyone",
    words=["time limit", "clock", "bedtime", "hour", "too long", "shorter", "quick"],
    examples={"Stop after 15 minutes": {"time": "15m"}},
)
class Timer:
    """When the timer rings, the seat with most cards wins.

    It plays as `round-limit`, with as many whole rounds as fit in the time at that pace. But it
    runs on through a new deal by `replay`.
    """

    time: Duration = option(main=True, setting=True, help="when it rings", from_goal="time")
    seconds_per_round: int | float = option(
        default=2, setting=True, help="the pace of play", from_goal="pace"
    )

    def __attrs_post_init__(self) -> None:
        if self.seconds_per_round <= 0:
            raise ValueError("seconds-per-round must be above 0")
        if not self._rounds():
            raise ValueError(f"no round of {self.seconds_per_round} seconds fits. Give more time")

    def describe(self) -> str:
        time = self.time.in_words
        return f"Set a timer for {time}. When it rings, the seat with the most cards wins."

    def _rounds(self) -> int:
        # As floats, 0.3 seconds would hold only two rounds of 0.1.
        return self.time.seconds // Fraction(str(self.seconds_per_round))

    @hookimpl
    def warlab_limits(self) -> Limit:
        return Limit(total_rounds=self._rounds())


@rule(
    topic=TOPIC,
    source=sources.HOUSE_RULE,
    try_for="everyone",
    words=["knocked out", "eliminated", "waiting", "sitting out"],
)
class EndAtFirstOut:
    """As soon as any seat is out of cards, the seat with the most cards wins.

    Equal counts are a draw.
    """

    @hookimpl
    def warlab_limits(self) -> Limit:
        return Limit(seats_out=1)


RULES = (FirstToWars, FirstToCards, RoundLimit, Timer, EndAtFirstOut)
