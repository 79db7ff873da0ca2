"""Rules that name `game`, and that the trees can learn, as people write them."""

from warlab import ACE, JACK, Move, hookimpl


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
                game.count("lead changes")
            game.scratch["ahead"] = held > 26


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
            return card if game.rng.chance(0.7) else other
        return None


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


class Mercy:
    @hookimpl
    def warlab_face_down(self, seat, game):
        return 1 if game.holds(seat) < 10 else None


class LowWinsWars:
    @hookimpl
    def warlab_battle(self, card, other, depth):
        return card if depth and card.value < other.value else None


class TwoBeatsAce:
    @hookimpl
    def warlab_battle(self, card, other):
        return card if card.rank == 2 and other.rank == ACE else None
