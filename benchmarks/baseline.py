"""`classic` alone in plain Python, as a careful person would write it for speed."""

import random


def play(deck, shuffle):
    """One game. Return its rounds and cards laid."""
    shuffle(deck)
    hand, other_hand, won, other_won = deck[:26], deck[26:], [], []
    rounds = in_wars = 0
    while True:
        if not hand:
            if not won:
                break
            shuffle(won)
            hand, won = won, []
        if not other_hand:
            if not other_won:
                break
            shuffle(other_won)
            other_hand, other_won = other_won, []
        card, other = hand.pop(), other_hand.pop()
        rounds += 1
        pot = [card, other]
        while card == other:
            fewest = min(len(hand) + len(won), len(other_hand) + len(other_won))
            if fewest < 4:
                return rounds, rounds + in_wars + fewest
            for _ in range(4):
                if not hand:
                    shuffle(won)
                    hand, won = won, []
                if not other_hand:
                    shuffle(other_won)
                    other_hand, other_won = other_won, []
                card, other = hand.pop(), other_hand.pop()
                pot += card, other
            in_wars += 4
        if card > other:
            won += pot
        else:
            other_won += pot
    return rounds, rounds + in_wars


def run(games, seed):
    """Return the total rounds and cards laid of so many games."""
    deck, shuffle = list(range(13)) * 4, random.Random(seed).shuffle
    played = [play(deck, shuffle) for _ in range(games)]
    return sum(rounds for rounds, _ in played), sum(laid for _, laid in played)
