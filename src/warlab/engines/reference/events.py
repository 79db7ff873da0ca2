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
    """Something that has just happened in a game. What `detail` holds depends on its kind."""

    kind: EventKind
    seat: int = 0
    detail: object = None
    impl: HookImpl | None = None
    """Who gave a move, or ended the game."""


Watcher = Callable[[State, Event], None]


def combine_watchers(watchers: Sequence[Watcher]) -> Watcher | None:
    """Combine watchers into one, or into None if there are none."""

    def tell(state: State, event: Event) -> None:
        for watcher in watchers:
            watcher(state, event)

    return tell if watchers else None
