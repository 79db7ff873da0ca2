"""Ending a game early."""

from warlab import Limit, hookimpl, option, rule

from . import sources

TOPIC = "ending the game"


@rule(topic=TOPIC, source=sources.HOUSE_RULE, try_for="everyone")
class FirstToWars:
    """The first seat to win this many wars wins the game.

    A seat that takes all the cards before then wins as usual.
    """

    wars: int = option(default=3, minimum=1, help="how many wars", worth_trying=[1, 2, 3, 5])

    def describe(self) -> str:
        return f"The first seat to win {self.wars} war{'' if self.wars == 1 else 's'} wins."

    @hookimpl
    def warlab_limits(self) -> Limit:
        return Limit(wars_won=self.wars)


@rule(topic=TOPIC, source=sources.HOUSE_RULE, try_for="everyone")
class RoundLimit:
    """After this many rounds, the seat with most cards wins.

    Under `one-pass` the score piles are counted. Equal counts are a draw.
    """

    rounds: int = option(
        minimum=1, help="how many rounds", worth_trying=[25, 50, 75, 100, 150, 200, 300, 500]
    )

    def describe(self) -> str:
        return f"The seat with most cards after round {self.rounds:,} wins."

    @hookimpl
    def warlab_limits(self) -> Limit:
        return Limit(rounds=self.rounds)


@rule(topic=TOPIC, source=sources.HOUSE_RULE, try_for="everyone")
class EndAtFirstOut:
    """The game ends when the first seat goes out. Most cards wins, and a tie is a draw."""

    @hookimpl
    def warlab_limits(self) -> Limit:
        return Limit(seats_out=1)


RULES = (FirstToWars, RoundLimit, EndAtFirstOut)
