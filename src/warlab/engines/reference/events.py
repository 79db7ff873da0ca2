"""What the reference engine reports as it plays, for transcripts, histories and the lab."""

from collections.abc import Callable, Sequence
from typing import Literal

import attrs

from warlab.engines.reference.state import State
from warlab.rulebook.dispatch import HookImpl

EventKind = Literal[
    "dealt", "reshuffled", "chose", "scored", "seized", "short", "borrowed", "left", "claimed",
    "moved", "out", "round", "ended", "limit",
]  # fmt: skip


@attrs.frozen
class Event:
    """Something that has just happened in a game, to `seat` if that is not 0.

    The kinds, with their `detail` if they have one:

    - dealt: the cards were dealt, or dealt again.
    - reshuffled: the seat is about to shuffle its won pile.
    - chose: it chose a card to lay. The card, and those that it chose among.
    - scored: its face-up cards were scored. The score.
    - seized: `warlab_takes_battle` gave it the battle or, for seat 0, declared war.
    - short: it has too few cards for a war. What it does, or None where pots are scored.
    - borrowed: it borrowed cards for a war. The lender, and the cards.
    - left: its beaten card left the game. The card.
    - claimed: it lost the war, but takes the pot.
    - moved: a rule moved cards from it or, for seat 0, from no seat. The cards, and the `Move`.
    - round: the round is over, and so are the rules' moves after it.
    - out: it has no cards, and is out of the game.
    - ended: a rule made it the winner or, for DRAW, ended the game in a draw.
    - limit: a limit ended the game. The `Limit`, which is empty if a game of score piles ran out.
    """

    kind: EventKind
    seat: int = 0
    detail: object = None
    impl: HookImpl | None = None
    """The rule's hook that made the move, or ended the game."""


Watcher = Callable[[State, Event], None]


def combine_watchers(watchers: Sequence[Watcher]) -> Watcher | None:
    """Combine watchers into one, or into None if there are none."""

    def tell(state: State, event: Event) -> None:
        for watcher in watchers:
            watcher(state, event)

    return tell if watchers else None
