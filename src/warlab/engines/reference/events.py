"""What the reference engine reports to whoever watches a game."""

from collections.abc import Callable, Sequence
from typing import Literal

import attrs

from warlab.engines.reference.state import State
from warlab.rulebook.askers import Asker

EventKind = Literal[
    "dealt", "reshuffled", "chose", "scored", "seized", "short", "borrowed", "left", "claimed",
    "moved", "out", "round", "ended", "limit",
]  # fmt: skip


@attrs.frozen
class Event:
    kind: EventKind
    seat: int = 0
    detail: object = None
    asker: Asker | None = None
    """Who gave a move, or ended the game."""


Watcher = Callable[[State, Event], None]


def to_all(watchers: Sequence[Watcher]) -> Watcher | None:
    def tell(state: State, event: Event) -> None:
        for watcher in watchers:
            watcher(state, event)

    return tell if watchers else None
