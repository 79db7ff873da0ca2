"""A kernel's game, as Python reads it while the kernel waits."""

from typing import TYPE_CHECKING, Any, Final

import numpy as np

from warlab.engines.fast.jit.compiling import Record
from warlab.engines.fast.kernel import asking
from warlab.engines.fast.state.game_record import game_type
from warlab.engines.fast.trees.recorder import Recorder
from warlab.rulebook.setup import Setup

ZERO: Final = 0
"""The word that always holds 0."""
_UNCAPPED: Final = 2**31 - 1


class GameMemory:
    """Each of the game's 64-bit fields is an attribute, which gives its place in `words`."""

    def __init__(self, book: Record, setup: Setup) -> None:
        kind: Any = game_type(book["seats"])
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
        self.recorder = Recorder(book, setup)

    if TYPE_CHECKING:

        def __getattr__(self, name: str) -> int: ...

    def read(self, word: int, less: int = ZERO, most: int = _UNCAPPED) -> int:
        value: int = min(self.words[word] - self.words[less], most)
        if self.recorder.active:
            self.recorder.read((asking.READ, word, less, most), value)
        return value

    def assume(self, word: int) -> None:
        self.recorder.assume((asking.READ, word, ZERO, _UNCAPPED))

    def read_bits(self, word: int, bits: int) -> int:
        value: int = self.words[word] >> (bits & 63) & (1 << (bits >> 6)) - 1
        self.recorder.read((asking.READ_BITS, word, ZERO, bits), value)
        return value

    def read_counter(self, word: int) -> int:
        value: int = self.words[word]
        self.words[self.has_snapshot] = False
        self.recorder.read((asking.READ_COUNTER, word, 0, 0), value)
        return value
