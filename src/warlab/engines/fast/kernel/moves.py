"""Carrying out an answer to `warlab_after_round`."""

from warlab.engines.fast.jit.compiling import Array, Record, helper, inlined, signed
from warlab.engines.fast.jit.instructions import keep_apart, keep_scalar
from warlab.engines.fast.kernel.collecting import room_for
from warlab.engines.fast.state.layout import END_GAME, MOVE_TOP, NO_MORE, NOWHERE
from warlab.engines.fast.state.piles import from_head, holds, make_room, top_card


@helper
def obey(book: Record, answers: Array, game: Record, at: int, result: int) -> int:
    """Take the actions listed from `at`. Return the round's result, which they may change."""
    keep_apart()
    while answers[at] != NO_MORE:
        if answers[at] == END_GAME:
            result, at = signed(answers[at + 1]), at + 2
            continue
        by_top, giver, taker = (
            answers[at] == MOVE_TOP,
            signed(answers[at + 1]),
            signed(answers[at + 2]),
        )
        count, wanted = signed(answers[at + 3]), at + 4
        at = wanted if by_top else wanted + 2 * count
        if taker != NOWHERE and not game.playing >> taker & 1:
            continue
        make_room(game, giver)
        count = min(count, holds(game, giver)) if by_top else count
        for moved in range(count):
            if by_top:
                card = top_card(book, game, giver)
            else:
                place, kind = answers[wanted + 2 * moved], answers[wanted + 2 * moved + 1]
                card = _find(book, game, giver, signed(place), signed(kind))
            if card == NOWHERE:
                game.halted = 1
                return result
            game.order[moved] = card
        if taker != NOWHERE:
            cards = room_for(book, game, taker, count)
            for moved in range(count):
                keep_scalar()
                cards[moved] = game.order[moved]
    return result


@inlined
def _find(book: Record, game: Record, seat: int, wanted: int, kind: int) -> int:
    """Take out that very card, or else the first of its kind."""
    held, found = holds(game, seat), NOWHERE
    pile, score_pile = from_head(game, seat), game.score_pile[seat]
    for at in range(held + game.score[seat]):
        card = pile[at] if at < held else score_pile[at - held]
        if card == wanted or (found == NOWHERE and book.kind[card] == kind):
            found = at
    if game.score[seat]:
        # A position has only the size of a score pile.
        game.has_snapshot = False
    if found == NOWHERE:
        return NOWHERE
    if found < held:
        game.mark[seat] -= game.head[seat] + found < game.mark[seat]
        game.tail[seat] -= 1
    else:
        pile, found, held = score_pile, found - held, game.score[seat]
        game.score[seat] -= 1
    taken = signed(pile[found])
    for at in range(found + 1, held):
        keep_scalar()
        pile[at - 1] = pile[at]
    return taken
