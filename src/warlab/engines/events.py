"""What the reference engine reports to whoever watches a game."""

from collections.abc import Callable
from typing import Literal

import attrs

from warlab.state import State


@attrs.frozen
class Event:
    kind: Literal["dealt", "reshuffled", "short", "left", "claimed", "moved", "out", "round"]
    seat: int = 0
    detail: object = None


Watcher = Callable[[State, Event], None]
