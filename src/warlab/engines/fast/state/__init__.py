"""A game as both kernels hold it: its memory, cards, seats, piles and random streams."""
