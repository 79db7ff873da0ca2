"""How the general kernel gets an answer: from a table, from a tree, or from Python.

A question with a table is one look-up. Any other has a decision tree, which lies in `answers` and
starts empty. Each node reads one thing from the game, or makes one draw, and has a *link* for each
value seen so far. A walk that comes to a missing link is a *miss*. The kernel then calls Python,
which runs the hooks, adds their path to the tree (see `trees`), and returns the answer.

A node is a row of cells in `answers`:

    STEP  A  B  C  LOW  SIZE  link for LOW  link for LOW + 1  ...  (SIZE links in all)

STEP says what the node does, and A, B and C are its operands. A link is 0 if it is missing, the
index of the next node if it is positive, and otherwise an answer with its bits inverted. An answer
that is a list of numbers is the index at which that list starts in `answers`.

Python runs a hook from its start, so a miss must leave the game as it was. A walk's draws are
therefore undone, and the nodes that write come only after the last that reads.
"""

from typing import Final

from warlab.engines.fast.constants import AXES, BY_RULE, MAX_SEATS
from warlab.engines.fast.hook_numbers import TABLES
from warlab.engines.fast.jit.compiling import helper, inlined, signed, uint64
from warlab.engines.fast.jit.instructions import call_address, keep_scalar, never_inline
from warlab.engines.fast.jit.records import ArrayView
from warlab.engines.fast.jit.views import slice_from
from warlab.engines.fast.state import entries
from warlab.engines.fast.state.game_record import GameRecord
from warlab.engines.fast.state.layout import ROOTS, TREES
from warlab.engines.fast.state.piles import from_head, note_chance
from warlab.engines.fast.state.rules_record import RulesRecord
from warlab.engines.fast.state.streams import GAMMA, below, fraction
from warlab.engines.fast.state.traits import MOST_CARDS

STEP, A, B, C, LOW, SIZE, HEADER = range(7)

# What a node does, with its A, B and C. `word[n]` is `game.words[n]`, and `state.traits` says
# what a reading is.
READ: Final = 0  # word[A] - word[B], up to C
READ_CARDS: Final = 1  # Reading C of the entries from word[A + word[B]] on
PEEK: Final = 2  # Reading C of the cards from A on, in the hand of the seat in word[B]
READ_BITS: Final = 3  # Of word[A + word[B]]: C // 64 bits, from bit C % 64
READ_COUNTER: Final = 4  # word[A], which grows, so that no position before this can return
AT_LEAST: Final = 5  # Whether word[A] - word[B] is C or more
REACHED: Final = 6  # Whether the counter word[A] is C or more, as it then always will be
DIVISIBLE: Final = 7  # Whether the counter word[A] is a multiple of C
IS_ABOVE: Final = 8  # Whether the card at spot A has a higher value than the one at spot B
IS_SAME: Final = 9  # 0 if spots A and B hold different cards, and otherwise 1 + their two seats
DRAW_BELOW: Final = 10  # A whole number below B, from the stream of rule A
DRAW_UNDER: Final = 11  # Whether a draw of rule A is under a threshold, whose halves are B and C
STORE: Final = 12  # word[A] = B
ADD: Final = 13  # word[A] += B
CALL: Final = 14  # Nothing can be remembered from here on, for the reason numbered A

# A *spot* is one number that says where a card lies, so that a tree can refer to whichever card is
# there. `B << SPOT_BITS | A` is the entry in word[A + word[B]]. With its bits inverted, it is card
# A of the hand of the seat in word[B].
SPOT_BITS: Final = 16
_SPOT_MASK: Final = 2**SPOT_BITS - 1

THRESHOLD_BITS: Final = 24

# A question has several trees, of which the caller picks one by what nearly every rule would read
# first: who won, or how many cards there are, up to MANY. That spares the walk a node.
MANY: Final = 7


@inlined
def ask(
    rules: RulesRecord, answers: ArrayView, game: GameRecord, question: int, parts: tuple[int, ...]
) -> int:
    """Answer the question of this number.

    `parts` are those of the hook's question, with a face for each card.
    """
    set_arguments(game, parts)
    return _answer(rules, answers, game, question)


@inlined
def set_arguments(game: GameRecord, parts: tuple[int, ...]) -> None:
    """Put a question's parts in `game.arguments`, where its tree and Python read them."""
    for axis in range(len(parts)):
        game.arguments[axis] = parts[axis]


@helper
def _answer(rules: RulesRecord, answers: ArrayView, game: GameRecord, question: int) -> int:
    """Answer the question whose parts are in `game.arguments`, from its table or else its tree."""
    never_inline()
    if question >= TABLES or not rules.has_table[question]:
        return walk_tree(rules, answers, game, question, 0)
    cell = signed(rules.offset[question])
    for axis in range(AXES):
        place = game.arguments[axis]
        if axis < rules.card_axes[question]:
            place = signed(rules.kind[entries.card_of(place)])
        cell += place * signed(rules.stride[question, axis])
    return signed(answers[cell])


@inlined
def walk_tree(
    rules: RulesRecord, answers: ArrayView, game: GameRecord, question: int, tree: int
) -> int:
    """Follow one of a question's trees to its answer, and ask Python if a link is missing.

    Only what is asked in every round calls this directly, which saves a call.
    """
    root = ROOTS + question * TREES + tree
    game.walks[question] += 1
    link, last, draws, words = signed(answers[root]), 0, 0, game.words
    while link > 0:
        last, node = link, slice_from(answers, link)
        step, a, b, c, value = node[STEP], signed(node[A]), signed(node[B]), signed(node[C]), 0
        if step == READ:
            value = min(words[a] - words[b], c)
        elif step == READ_CARDS:
            found = slice_from(words, a + words[b])
            for place in range(MOST_CARDS):
                value += _term(rules, c, found[place], place)
        elif step == PEEK:
            value = _peek(rules, game, words[b], a, c)
        elif step == STORE:
            words[a] = b
        elif step == READ_BITS:
            value = words[a + words[b]] >> (c & 63) & (1 << (c >> 6)) - 1
        elif step == READ_COUNTER:
            value, game.has_snapshot = words[a], False
        elif AT_LEAST <= step <= IS_SAME:
            value = _test(rules, game, signed(step), a, b, c)
        elif step == ADD:
            words[a] += b
        elif step != CALL:
            game.drawn[draws], draws = a, draws + 1
            value = _draw(game, signed(step), a, b, c)
        link = _link_for(node, value)
    return ~link if link < 0 else _on_miss(rules, game, question, root, last, draws)


@inlined
def _link_for(node: ArrayView, value: int) -> int:
    branch = value - node[LOW]
    return signed(node[HEADER + branch]) if uint64(branch) < uint64(node[SIZE]) else 0


@inlined
def _peek(rules: RulesRecord, game: GameRecord, seat: int, start: int, reading: int) -> int:
    cards, terms, value = slice_from(from_head(game, seat), start), rules.terms[reading, seat], 0
    for place in range(MOST_CARDS):
        value += signed(terms[cards[place], place])
    return value


@inlined
def _term(rules: RulesRecord, reading: int, entry: int, place: int) -> int:
    """Return what one card adds to the number that a node reads. See `state.traits`."""
    return signed(rules.terms[reading, entries.seat_of(entry), entries.card_of(entry), place])


@inlined
def entry_at(game: GameRecord, spot: int) -> int:
    """Return the entry at a spot. For a card in a hand, only its card and its seat are set."""
    if spot >= 0:
        return signed(game.words[(spot & _SPOT_MASK) + game.words[spot >> SPOT_BITS]])
    seat = game.words[~spot >> SPOT_BITS]
    return signed(from_head(game, seat)[~spot & _SPOT_MASK] | seat << entries.SEAT)


@helper
def _test(rules: RulesRecord, game: GameRecord, step: int, a: int, b: int, c: int) -> int:
    """Evaluate a node that compares two things.

    Most rules have none, and would be slowed if this were part of the walk's loop.
    """
    never_inline()
    if step == AT_LEAST:
        return signed(game.words[a] - game.words[b] >= c)
    if step == REACHED:
        game.has_snapshot &= signed(game.words[a] >= c)
        return signed(game.words[a] >= c)
    if step == DIVISIBLE:
        game.has_snapshot = False
        return signed(uint64(game.words[a]) % uint64(c) == 0)
    entry, other = entry_at(game, a), entry_at(game, b)
    seat, card = entries.seat_of(entry), entries.card_of(entry)
    other_seat, other_card = entries.seat_of(other), entries.card_of(other)
    if step == IS_ABOVE:
        return signed(rules.value[seat, card] > rules.value[other_seat, other_card])
    return 1 + seat * MAX_SEATS + other_seat if card == other_card else 0


@inlined
def _draw(game: GameRecord, step: int, rule: int, b: int, c: int) -> int:
    note_chance(game, BY_RULE)
    stream = game.rule_stream[rule] = game.rule_stream[rule] + GAMMA
    if step == DRAW_BELOW:
        return signed(below(stream, b))
    return signed(signed(fraction(stream)) < b << THRESHOLD_BITS | c)


@helper
def _on_miss(
    rules: RulesRecord, game: GameRecord, question: int, root: int, node: int, draws: int
) -> int:
    """Undo a walk's draws, note where it stopped, and ask Python."""
    never_inline()
    # Python runs the hook from its start, and makes these draws again.
    for draw in range(draws):
        keep_scalar()
        game.rule_stream[game.drawn[draw]] -= GAMMA
    game.root, game.missed = root, node
    return ask_python(rules, game, question)


@inlined
def ask_python(rules: RulesRecord, game: GameRecord, question: int) -> int:
    """Call Python for an answer.

    If Python fails, the game is halted. Every answer is then 0, which is safe to act on, until the
    kernel has stopped.
    """
    if game.halted:
        return 0
    # Python clears this when it has an answer, so that no failure can pass for one.
    game.halted = 1
    answer = signed(call_address(rules.python, question))
    return 0 if game.halted else answer
