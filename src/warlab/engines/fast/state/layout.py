"""The layout of `answers`, and what the numbers in it mean.

`answers` is one array of 32-bit numbers, called *cells*, which holds every table and every tree of
a variant. Python writes an answer there as the codes below (see `codes` and `packing`), and a
kernel acts on them. A name such as SHORTAGE is a question of `hook_numbers`.
"""

from typing import Final

from warlab.engines.fast.constants import MAX_CARDS, MAX_RULES, MAX_SEATS
from warlab.engines.fast.hook_numbers import AFTER_ROUND
from warlab.engines.fast.jit.instructions import BLOCK
from warlab.engines.fast.jit.records import word

# Where a seat's pots go: to its won pile, under its hand, or to its score pile.
WON, UNDER, SCORE = range(3)

# A SHORTAGE answer has the action in its low bits, and above them how many cards go face down.
LOSE, TIE_GAME, REDEAL, REDEAL_SAME, STAND, LAY, LAY_MATCHED, BORROW = range(8)
ACTION_BITS: Final = 3
ACTION: Final = 2**ACTION_BITS - 1

# A TAKES_BATTLE answer is 0 for no opinion, a seat's number, or this.
ALL_TIE: Final = MAX_SEATS + 1

# A PLAY_SCORE answer is the place of the play's highest card, its score's number, and its points.
NO_POINTS: Final = -1

# A limit takes two cells, since it can be large.
HALF_BITS: Final = 31

# An AFTER_ROUND answer is a list of actions that ends in NO_MORE. END_GAME is followed by the end.
# A move is followed by its giver, its taker, its place and a count. One that names its cards then
# has a cell for each: its spot on the table (see `asking`), or its name with the bits inverted. A
# name is a card, or ANY_OF_KIND plus a kind.
NO_MORE, END_GAME, MOVE_FIRST, MOVE_NAMED, MOVE_IF_THERE = range(5)
NOWHERE, OUTSIDE, CARRIED = -1, -2, -3
WITH_WINNINGS, ON_TOP, UNDERNEATH = range(3)
ANY_OF_KIND: Final = MAX_CARDS

# An OPENING cell sums up a two-seat round that starts with these two cards. It is 0 for a tie.
# Otherwise each half has a card, the top one lowest, so that a pile takes both in one store. The
# bits between say how many cards each seat gains, and whether they are shuffled.
UNDER_CARD, FIRST_GAIN, SECOND_GAIN, GAIN_MASK, SHUFFLE = map(word, (16, 12, 28, 3, 1 << 15))
BOTH_CARDS: Final = word((MAX_CARDS - 1) * (1 + 2**16))

# `answers` starts with cells that stay 0: the list that an answer of 0 stands for. Then come the
# roots of the trees, TREES for each question, and from FIRST_TABLE on the tables and the nodes.
ROOTS, TREES = 2 * BLOCK, 16
FIRST_TABLE: Final = ROOTS + (AFTER_ROUND + MAX_RULES) * TREES
