"""How a kernel gets an answer: from a table, from a tree, or from Python.

A tree lies in `answers`, after the tables. A link is 0 if it is missing, a node's place if it is
positive, and otherwise an answer with its bits inverted. An answer that is a list of numbers is the
place of that list. A node is a header and then one link for each value from `LOW` on.
"""

from typing import Final

import numpy as np
from numba import uint64

from warlab.engines.fast import entries
from warlab.engines.fast.bits import ONE
from warlab.engines.fast.chance import GAMMA, below, fraction
from warlab.engines.fast.compiling import Array, Record, Word, helper, inlined, signed
from warlab.engines.fast.constants import AXES, BY_RULE, MAX_CARDS
from warlab.engines.fast.instructions import call_address, keep_apart, keep_scalar
from warlab.engines.fast.piles import note_chance
from warlab.engines.fast.questions import TABLES

STEP, A, B, C, LOW, SIZE, HEADER = range(7)

# What a node does, with its A, B and C. `word[n]` is the game's n-th word.
READ: Final = 0  # word[A] - word[B], up to C
READ_CARDS: Final = 1  # Some entries, from word[A + word[B]] on
PEEK: Final = 2  # Some cards, from card A on, in the hand of the seat in word[B]
READ_BITS: Final = 3  # Of word[A + word[B]]: C // 64 bits, from bit C % 64
READ_COUNTER: Final = 4  # word[A], which grows, so that no position before this can return
DRAW_BELOW: Final = 5  # A whole number below B, from the stream of rule A
DRAW_UNDER: Final = 6  # Whether a draw of rule A is under a threshold, whose halves are B and C
STORE: Final = 7  # word[A] = B
ADD: Final = 8  # word[A] += B
CALL: Final = 9  # Nothing can be remembered from here on, for the reason numbered A

THRESHOLD_BITS: Final = 24

# One node reads the same trait of up to three cards, as the digits of one number: a tree is then
# less deep, and depth is what a walk waits for. C has the trait, and from these bits up the weights
# of the second and the third card. A card that is not read has no weight.
MOST_CARDS: Final = 3
SECOND_WEIGHT, THIRD_WEIGHT = 2, 16

# For the same reason a question has several trees, of which the caller picks one by what nearly
# every rule would read first: who won, or how many cards there are, up to MANY.
TREES: Final = 16
MANY: Final = 7

TWO: Final = np.uint64(2)
# What lies past the cards that are read may be anything.
_CARD: Final = np.uint64(MAX_CARDS - 1)


@inlined
def ask(book: Record, answers: Array, game: Record, question: int, parts: tuple[int, ...]) -> int:
    """`parts` are those of the hook's question, with a face for each card."""
    pose(game, parts)
    return _answer(book, answers, game, question)


@inlined
def pose(game: Record, parts: tuple[int, ...]) -> None:
    for axis in range(len(parts)):
        game.arguments[axis] = parts[axis]


@helper
def _answer(book: Record, answers: Array, game: Record, question: int) -> int:
    keep_apart()
    if question >= TABLES or not book.tabled[question]:
        return walk(book, answers, game, question, 0)
    cell = signed(book.offset[question])
    for axis in range(AXES):
        place = game.arguments[axis]
        if axis < book.card_axes[question]:
            place = signed(book.kind[uint64(entries.card_of(place))])
        cell += place * signed(book.stride[question, axis])
    return signed(answers[uint64(cell)])


@inlined
def walk(book: Record, answers: Array, game: Record, question: int, tree: int) -> int:
    """Only what is asked in every round calls this itself, and so saves a call."""
    root = book.roots + question * TREES + tree
    link, node, draws = signed(answers[uint64(root)]), uint64(0), 0
    words = game.words
    while link > 0:
        node = uint64(link)
        step = answers[node]
        a, b = uint64(answers[node + uint64(A)]), uint64(answers[node + uint64(B)])
        c, value = signed(answers[node + uint64(C)]), 0
        if step == READ:
            value = min(words[a] - words[b], c)
        elif step == READ_CARDS:
            at = a + uint64(words[b])
            value = _trait(book, c, words[at])
            if c >> SECOND_WEIGHT:
                value += _more(
                    c, _trait(book, c, words[at + ONE]), _trait(book, c, words[at + TWO])
                )
        elif step == PEEK:
            seat = uint64(words[b])
            at, traits = a + uint64(game.head[seat]), book.traits[uint64(c & 3), seat]
            value = signed(traits[game.pile[seat, at] & _CARD])
            second, third = game.pile[seat, at + ONE] & _CARD, game.pile[seat, at + TWO] & _CARD
            value += _more(c, signed(traits[second]), signed(traits[third]))
        elif step == STORE:
            words[a] = signed(b)
            link = signed(answers[node + uint64(HEADER)])
            continue
        elif step == READ_BITS:
            value = words[a + uint64(words[b])] >> (c & 63) & (1 << (c >> 6)) - 1
        elif step == READ_COUNTER:
            value, game.has_snapshot = words[a], False
        elif step == ADD:
            words[a] += signed(b)
        elif step != CALL:
            game.drawn[uint64(draws)], draws = a, draws + 1
            value = _draw(game, signed(step), a, signed(b), c)
        branch = uint64(value - answers[node + uint64(LOW)])
        if branch >= uint64(answers[node + uint64(SIZE)]):
            link = 0
            break
        link = signed(answers[node + uint64(HEADER) + branch])
    return ~link if link < 0 else _missed(book, game, question, root, node, draws)


@inlined
def _trait(book: Record, c: int, entry: int) -> int:
    return signed(book.traits[uint64(c & 3), uint64(entries.seat_of(entry)), uint64(entry) & _CARD])


@inlined
def _more(c: int, second: int, third: int) -> int:
    weights = c >> SECOND_WEIGHT & (1 << THIRD_WEIGHT - SECOND_WEIGHT) - 1, c >> THIRD_WEIGHT
    return second * weights[0] + third * weights[1]


@inlined
def _draw(game: Record, step: int, rule: Word, b: int, c: int) -> int:
    note_chance(game, BY_RULE)
    stream = game.rule_stream[rule] = game.rule_stream[rule] + GAMMA
    if step == DRAW_BELOW:
        return signed(below(stream, b))
    return signed(signed(fraction(stream)) < b << THRESHOLD_BITS | c)


@helper
def _missed(book: Record, game: Record, question: int, root: int, node: Word, draws: int) -> int:
    keep_apart()
    # Python runs the hook from its start, and makes these draws again.
    for draw in range(draws):
        keep_scalar()
        game.rule_stream[game.drawn[draw]] -= GAMMA
    game.root, game.missed = root, node
    return ask_python(book, game, question)


@inlined
def ask_python(book: Record, game: Record, question: int) -> int:
    """After a halt every answer is 0, which is safe to act on, until the kernel has stopped."""
    if game.halted:
        return 0
    # Python clears this when it has an answer, so that no failure can pass for one.
    game.halted = 1
    answer = signed(call_address(book.python, question))
    return 0 if game.halted else answer
