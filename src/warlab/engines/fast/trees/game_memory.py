"""A kernel's game record, as Python reads it while the kernel waits for an answer."""

from typing import TYPE_CHECKING, Any, Final

import numpy as np

from warlab.engines.fast.jit.compiling import Record
from warlab.engines.fast.kernel import asking
from warlab.engines.fast.state.game_record import game_type
from warlab.engines.fast.trees.recorder import CardRecorder
from warlab.rulebook.setup import Setup

ZERO: Final = 0
"""The word that always holds 0."""
_UNCAPPED: Final = 2**31 - 1


class GameMemory:
    """One game record, seen as an array of 64-bit `words`, with reads that are recorded.

    Each field of the record is also an attribute here, and gives the field's index. So
    `words[memory.rounds]` is the number of rounds. Tree nodes name words by the same indices.
    """

    def __init__(self, rules: Record, setup: Setup) -> None:
        kind: Any = game_type(rules["seats"])
        self.games = np.zeros(1, kind)
        game = self.games[0]
        game["numbers"] = range(len(game["numbers"]))
        self.words = memoryview(game["words"])
        self.unsigned = memoryview(game["words"].view(np.uint64))
        self.piles = [memoryview(pile) for pile in game["pile"]]
        self.score_piles = [memoryview(pile) for pile in game["score_pile"]]
        self.discard_piles = [memoryview(pile) for pile in game["discard_pile"]]
        for name, (_, offset) in kind.fields.items():
            if name not in kind.metadata["overlays"] and offset < self.words.nbytes:
                setattr(self, name, offset // 8)
        self.recorder = CardRecorder(rules, setup)

    if TYPE_CHECKING:

        def __getattr__(self, name: str) -> int: ...

    def read(self, word: int, less: int = ZERO, most: int = _UNCAPPED) -> int:
        """Read one word less another, capped at `most`."""
        value: int = min(self.words[word] - self.words[less], most)
        if self.recorder.active:
            self.recorder.read((asking.READ, word, less, most), value)
        return value

    def assume(self, word: int) -> None:
        """Treat a word as read, with no node for it, since the kernel picked the tree by it."""
        self.recorder.assume((asking.READ, word, ZERO, _UNCAPPED))

    def read_bits(self, word: int, bits: int) -> int:
        """Read some bits of a word, as given by `recorder.bits`."""
        value: int = self.words[word] >> (bits & 63) & (1 << (bits >> 6)) - 1
        self.recorder.read((asking.READ_BITS, word, ZERO, bits), value)
        return value

    def read_counter(self, word: int) -> int:
        """Read a word that only grows. No earlier position can then prove a cycle."""
        value: int = self.words[word]
        self.words[self.has_snapshot] = False
        self.recorder.read((asking.READ_COUNTER, word, 0, 0), value)
        return value
