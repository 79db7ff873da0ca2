"""Carrying out an answer to `warlab_after_round`. A card on its way is an entry, for its seat."""

from warlab.engines.fast.jit.compiling import Array, Record, helper, inlined, signed
from warlab.engines.fast.jit.instructions import keep_apart, keep_scalar
from warlab.engines.fast.jit.views import onward
from warlab.engines.fast.kernel.asking import entry_at
from warlab.engines.fast.kernel.collecting import room_for, room_in_hand
from warlab.engines.fast.state import layout
from warlab.engines.fast.state.entries import PLACE, SEAT, card_of
from warlab.engines.fast.state.layout import ANY_OF_KIND, CARRIED, NOWHERE, OUTSIDE
from warlab.engines.fast.state.piles import discard, from_head, holds, make_room, top_card
from warlab.engines.fast.state.seats import every_seat


@helper
def obey(book: Record, answers: Array, game: Record, at: int, result: int) -> int:
    """Take the actions listed from `at`. Return the round's result, which they may change."""
    keep_apart()
    while answers[at] != layout.NO_MORE:
        said = onward(answers, at)
        action, giver, taker, count = said[0], signed(said[1]), signed(said[2]), signed(said[4])
        if action == layout.END_GAME:
            result, at = signed(said[1]), at + 2
            continue
        at += 5 if action == layout.MOVE_FIRST else 5 + count
        if taker != OUTSIDE and not game.playing >> taker & 1:
            continue
        if giver >= 0:
            make_room(game, giver)
        if action == layout.MOVE_FIRST:
            taken = _take_first(book, game, giver, taker, count)
        else:
            taken = _take_named(book, game, giver, onward(said, 5), count)
            if taken < count and action == layout.MOVE_NAMED:
                game.halted = 1
                return result
        _put(book, game, taker, signed(said[3]), taken)
    return result


@inlined
def _take_first(book: Record, game: Record, giver: int, taker: int, count: int) -> int:
    """Take cards into `game.order`. Return how many there were."""
    for taken in range(count):
        if giver >= 0 and holds(game, giver):
            game.order[taken] = top_card(book, game, giver) | giver << SEAT
        elif giver == CARRIED and game.carried:
            game.order[taken] = _from_carried(game, 0)
        elif giver == OUTSIDE and game.discarded[taker]:
            game.order[taken] = _from_pile(game.discard_pile[taker], game.discarded, taker, 0)
        else:
            return taken
    return count


@helper
def _take_named(book: Record, game: Record, giver: int, names: Array, count: int) -> int:
    """The same for those very cards, or else the first of their kinds."""
    keep_apart()
    taken = 0
    for at in range(count):
        said = signed(names[at])
        name = ~said if said < 0 else card_of(entry_at(game, said))
        entry = _take_card(book, game, giver, name)
        if entry == NOWHERE and name < ANY_OF_KIND:
            entry = _take_card(book, game, giver, ANY_OF_KIND + signed(book.kind[name]))
        game.order[taken] = entry
        taken += entry != NOWHERE
    return taken


@helper
def _take_card(book: Record, game: Record, giver: int, name: int) -> int:
    keep_apart()
    if giver == CARRIED:
        at = _place_of(book, game.pot, game.carried, name)
        return NOWHERE if at == NOWHERE else _from_carried(game, at)
    if giver == OUTSIDE:
        for seat in every_seat(book, game):
            at = _place_of(book, game.discard_pile[seat], game.discarded[seat], name)
            if at != NOWHERE:
                return _from_pile(game.discard_pile[seat], game.discarded, seat, at)
        return NOWHERE
    if game.score[giver]:
        # A position has only the size of a score pile.
        game.has_snapshot = False
    at = _place_of(book, from_head(game, giver), holds(game, giver), name)
    if at != NOWHERE:
        at += game.head[giver]
        game.mark[giver] -= at < game.mark[giver]
        return _from_pile(game.pile[giver], game.tail, giver, at)
    at = _place_of(book, game.score_pile[giver], game.score[giver], name)
    return NOWHERE if at == NOWHERE else _from_pile(game.score_pile[giver], game.score, giver, at)


@inlined
def _place_of(book: Record, cards: Array, size: int, name: int) -> int:
    for at in range(size):
        card = card_of(signed(cards[at]))
        if card == name or ANY_OF_KIND + book.kind[card] == name:
            return at
    return NOWHERE


@inlined
def _from_pile(pile: Array, ends: Array, seat: int, at: int) -> int:
    card = signed(pile[at])
    ends[seat] -= 1
    for later in range(at, ends[seat]):
        keep_scalar()
        pile[later] = pile[later + 1]
    return card | seat << SEAT


@helper
def _from_carried(game: Record, at: int) -> int:
    keep_apart()
    pot, start, end = game.pot, game.pot_start, game.pot_size
    if start < game.carried:
        # Later rules must still see this round as it was laid, so they get a copy of it.
        for place in range(start, end):
            keep_scalar()
            pot[place + end - start] = pot[place]
        game.pot_start, game.pot_size = end, 2 * end - start
    entry = signed(pot[at])
    game.carried -= 1
    for later in range(at, game.carried):
        keep_scalar()
        pot[later] = pot[later + 1] - (1 << PLACE)
    return entry


@inlined
def _put(book: Record, game: Record, taker: int, where: int, count: int) -> None:
    if taker == OUTSIDE:
        for at in range(count):
            discard(game, game.order[at])
        return
    if where == layout.WITH_WINNINGS:
        cards = room_for(book, game, taker, count)
    else:
        place = game.head[taker] if where == layout.ON_TOP else game.mark[taker]
        cards = room_in_hand(game, taker, place, count)
    for at in range(count):
        keep_scalar()
        cards[at] = card_of(game.order[at])
