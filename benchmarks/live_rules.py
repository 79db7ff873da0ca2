"""Rules that name `game`, as people write them. Run as a script, it times any one variant.

Those that end in `Before` say the same in the words that version 0.1.0 has.
"""

import sys
import time

import warlab
from warlab import JACK, Move, hookimpl


class JackSteals:
    @hookimpl
    def warlab_after_round(self, game):
        if game.winner and game.face_up(game.winner).rank == JACK:
            return Move(from_seat=3 - game.winner, to_seat=game.winner)
        return None


class ThreeInARow:
    @hookimpl
    def warlab_after_round(self, game):
        last, pots = game.scratch.get("streak", (None, 0))
        pots = pots + 1 if game.winner == last else 1
        game.scratch["streak"] = game.winner, pots % 3
        if game.winner and pots == 3:
            return Move(from_seat=3 - game.winner, to_seat=game.winner)
        return None


class LeadChanges:
    @hookimpl
    def warlab_after_round(self, game):
        held = game.holds(1)
        if held != 26:
            if game.scratch.get("ahead", held > 26) != (held > 26):
                self.count(game)
            game.scratch["ahead"] = held > 26

    def count(self, game):
        game.count("lead changes")


class LeadChangesBefore(LeadChanges):
    def count(self, game):
        game.scratch["changes"] = game.scratch.get("changes", 0) + 1


class EveryTenth:
    @hookimpl
    def warlab_after_round(self, game):
        if game.rounds % 10 == 0 and game.holds(1) != game.holds(2):
            leader = 1 if game.holds(1) > game.holds(2) else 2
            return Move(from_seat=3 - leader, to_seat=leader)
        return None


class LuckyTies:
    @hookimpl
    def warlab_battle(self, card, other, seat, game):
        if seat == 1 and card.value == other.value:
            return card if self.is_lucky(game) else other
        return None

    def is_lucky(self, game):
        return game.rng.chance(0.7)


class LuckyTiesBefore(LuckyTies):
    def is_lucky(self, game):
        return game.rng.random() < 0.7


class BehindWinsTies:
    @hookimpl
    def warlab_battle(self, card, other, seat, other_seat, game):
        if card.value == other.value and game.holds(seat) < game.holds(other_seat):
            return card
        return None


class HoldsFirst:
    @hookimpl
    def warlab_battle(self, card, other, seat, other_seat, game):
        if game.holds(seat) < game.holds(other_seat) and card.value == other.value:
            return card
        return None


class SumsAHand:
    @hookimpl
    def warlab_after_round(self, game):
        if sum(card.value for card in game.hand(1)) > 300:
            return Move(from_seat=1, to_seat=2)
        return None


class NeverRepeats:
    @hookimpl
    def warlab_after_round(self, game):
        game.scratch["history"] = (game.scratch.get("history", 0) * 3 + game.holds(1)) % 2**61


def named(name):
    return globals().get(name, name)


if __name__ == "__main__":
    variant, games = named(sys.argv[1]), int(sys.argv[2])
    # A first small run loads the kernel. What it learns is gone with it.
    warlab.compare(variant, games=1, seed=1, jobs=1)
    began = time.perf_counter()
    warlab.compare(variant, games=games, seed=1, jobs=1)
    print(time.perf_counter() - began)
