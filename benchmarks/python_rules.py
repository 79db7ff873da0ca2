"""Rules for which Python is asked at nearly every question, written as a newcomer would."""

import enum
import functools
from collections import Counter
from dataclasses import dataclass

from warlab import Move, Win, hookimpl


class RobsAPile:
    """Win with the rank that the other seat last won with, and take its won pile."""

    @hookimpl
    def warlab_after_round(self, game):
        if winner := game.winner:
            loser, game.scratch[winner] = 3 - winner, game.face_up(winner).rank
            if game.scratch[winner] == game.scratch.get(loser) and (pile := game.won_pile(loser)):
                return Move(from_seat=loser, to_seat=winner, cards=pile)
        return None


class BuriesStakes:
    """After a war, each seat's lowest stake leaves the game."""

    @hookimpl
    def warlab_after_round(self, game):
        for seat in (1, 2) if game.depth and game.winner else ():
            if stakes := [laid.card for laid in game.pot if laid.seat == seat and not laid.face_up]:
                lowest = min(stakes, key=lambda card: card.value)
                yield Move(from_seat=game.winner, to_seat=None, cards=[lowest])


class CountsSpoils:
    @hookimpl
    def warlab_after_round(self, game):
        game.count("spoils", sum(laid.card.rank for laid in game.pot if laid.seat != game.winner))


@functools.cache
def _worth(ranks):
    groups = sorted(((times, rank) for rank, times in Counter(ranks).items()), reverse=True)
    return (5 - len(groups)) * 1000 + groups[0][0] * 100 + groups[0][1]


class SetsWin:
    """Five cards are turned up, and fewer different ranks win."""

    @hookimpl
    def warlab_face_up(self):
        return 5

    @hookimpl
    def warlab_score(self, cards):
        return _worth(tuple(sorted(card.rank for card in cards)))


class Way(enum.Enum):
    UP = 1
    DOWN = -1


@dataclass
class Weather:
    way: Way = Way.UP


class TurnsAbout:
    """A win with an eight turns the order round, and one with a seven exchanges the hands."""

    @hookimpl
    def warlab_strength(self, card, game):
        return card.value * game.scratch.setdefault("weather", Weather()).way.value

    @hookimpl
    def warlab_after_round(self, game):
        rank = game.winner and game.face_up(game.winner).rank
        if rank == 8:
            weather = game.scratch.setdefault("weather", Weather())
            weather.way = Way(-weather.way.value)
        elif rank == 7:
            yield from (Move(from_seat=s, to_seat=3 - s, cards=game.hand(s)) for s in (1, 2))


class KeepsItsOwnCount:
    """The fifth double war wins. The count is outside the game, and starts again in each."""

    doubles = 0

    @hookimpl
    def warlab_after_round(self, game):
        self.doubles = (self.doubles if game.rounds > 1 else 0) + (game.depth > 1)
        return Win(seat=game.winner) if self.doubles == 5 and game.winner else None
