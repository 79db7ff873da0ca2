"""How a kernel gets an answer: from a table, from a tree, or from Python.

A tree lies in `answers`, after the tables. A link is 0 if it is missing, a node's place if it is
positive, and otherwise an answer with its bits inverted. An answer that is a list of numbers is the
place of that list. A node is a header and then one link for each value from `LOW` on.
"""

from typing import Final

from numba import uint64

from warlab.engines.fast import entries
from warlab.engines.fast.chance import GAMMA, below, fraction
from warlab.engines.fast.compiling import Array, Record, helper, inlined, signed
from warlab.engines.fast.constants import BY_RULE
from warlab.engines.fast.instructions import call_address, keep_apart
from warlab.engines.fast.piles import note_chance

STEP, A, B, C, LOW, SIZE, HEADER = range(7)

# What a node does, with its A, B and C. `word[n]` is the game's n-th word.
READ: Final = 0  # word[A] - word[B], up to C
READ_CARD: Final = 1  # Trait C of the entry in word[A + word[B]]
PEEK: Final = 2  # Trait C of card A in the hand of the seat in word[B]
READ_BITS: Final = 3  # Of word[A + word[B]]: C // 64 bits, from bit C % 64
READ_COUNTER: Final = 4  # word[A], which grows, so that no position before this can return
DRAW_BELOW: Final = 5  # A whole number below B, from the stream of rule A
DRAW_UNDER: Final = 6  # Whether a draw of rule A is under a threshold, whose halves are B and C
STORE: Final = 7  # word[A] = B
ADD: Final = 8  # word[A] += B
CALL: Final = 9  # Nothing can be remembered from here on, for the reason numbered A

THRESHOLD_BITS: Final = 24


@inlined
def ask(book: Record, answers: Array, game: Record, question: int, parts: tuple[int, ...]) -> int:
    """`parts` are those of the hook's question, with a face for each card."""
    if book.tabled[question]:
        cell = signed(book.offset[question])
        for axis in range(len(parts)):
            is_card = axis < book.card_axes[question]
            place = signed(book.kind[entries.card_of(parts[axis])]) if is_card else parts[axis]
            cell += place * signed(book.stride[question, axis])
        return signed(answers[uint64(cell)])
    return ask_tree(book, answers, game, question, parts)


@inlined
def ask_tree(
    book: Record, answers: Array, game: Record, question: int, parts: tuple[int, ...]
) -> int:
    for axis in range(len(parts)):
        game.arguments[axis] = parts[axis]
    return walk(book, answers, game, question)


@helper
def walk(book: Record, answers: Array, game: Record, question: int) -> int:
    keep_apart()
    link, node, draws = signed(answers[uint64(book.roots + question)]), uint64(0), 0
    words = game.words
    while link > 0:
        node = uint64(link)
        step = answers[node]
        a, b = uint64(answers[node + uint64(A)]), uint64(answers[node + uint64(B)])
        c = signed(answers[node + uint64(C)])
        if step == READ_CARD:
            entry = words[a + uint64(words[b])]
            seat, card = uint64(entries.seat_of(entry)), uint64(entries.card_of(entry))
            value = signed(book.traits[uint64(c), seat, card])
        elif step == READ:
            value = min(words[a] - words[b], c)
        elif step == PEEK:
            seat = uint64(words[b])
            value = signed(
                book.traits[uint64(c), seat, game.pile[seat, uint64(game.head[seat]) + a]]
            )
        elif step == READ_BITS:
            value = words[a + uint64(words[b])] >> (c & 63) & (1 << (c >> 6)) - 1
        elif step == READ_COUNTER:
            value, game.has_snapshot = words[a], False
        elif step == STORE:
            value, words[a] = 0, signed(b)
        elif step == ADD:
            value = 0
            words[a] += signed(b)
        elif step == CALL:
            value = 0
        else:
            note_chance(game, BY_RULE)
            game.drawn[uint64(draws)], draws = a, draws + 1
            stream = game.rule_stream[a] = game.rule_stream[a] + GAMMA
            if step == DRAW_BELOW:
                value = signed(below(stream, b))
            else:
                value = signed(signed(fraction(stream)) < signed(b) << THRESHOLD_BITS | c)
        branch = uint64(value - answers[node + uint64(LOW)])
        if branch >= uint64(answers[node + uint64(SIZE)]):
            link = 0
            break
        link = signed(answers[node + uint64(HEADER) + branch])
    if link < 0:
        return ~link
    # Python runs the hook from its start, and makes these draws again.
    for draw in range(draws):
        game.rule_stream[game.drawn[draw]] -= GAMMA
    game.missed = node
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
