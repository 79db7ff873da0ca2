"""Growing the decision trees that `kernel/asking.py` walks. That module describes their layout.

All of a variant's trees share one array of 32-bit cells, of a fixed size. Nodes are taken from its
start and never freed. Once it is full nothing more is learnt, and new situations go to Python.

A path is only ever added where a link is missing. If it contradicts what the tree already has, then
a hook's answer did not follow from its reads, and `InconsistentError` is raised.
"""

from array import array
from collections.abc import Sequence
from typing import Final

from warlab.engines.fast.jit.compiling import Array
from warlab.engines.fast.kernel.asking import CALL, HEADER, LOW, SIZE

Step = tuple[int, int, int, int]
"""What a node does: the first four cells of its header."""
Reply = int | tuple[int, ...]
"""An answer as the numbers that a kernel acts on."""

# The first cells are for handing the kernel a list that no tree keeps.
_TEMPORARY_CELLS: Final = 1 << 14
_WIDEST_NODE: Final = 1 << 20
_LARGEST_VALUE: Final = 2**31 - _WIDEST_NODE
# Python's own record of a kept list, in cells.
_LIST_OVERHEAD: Final = 40


class InconsistentError(Exception):
    """A hook read the same things as before, and then went another way."""


class Forest:
    """All of one variant's trees, in the cells of `answers` from `start` on."""

    def __init__(self, answers: Array, start: int) -> None:
        self.cells = answers.data
        self._temporary = start
        self._free, self._end = self._temporary + _TEMPORARY_CELLS, len(answers)
        self._lists: dict[tuple[int, ...], int] = {}
        self.is_full = False

    @staticmethod
    def cells_for(budget: int) -> int:
        """How many cells to set aside for a budget in bytes."""
        return _TEMPORARY_CELLS + budget // 4

    def spend(self, size: int) -> bool:
        """Take bytes from the budget for something kept in Python. Return whether they fit."""
        if self.is_full or self._free + size // 4 > self._end:
            self.is_full = True
        else:
            self._end -= size // 4
        return not self.is_full

    def as_number(self, answer: Reply) -> int:
        """Return an answer as the one number that a kernel takes: for a list, the index of a copy.

        Unless a tree keeps that list, the copy lasts only until the next answer.
        """
        if isinstance(answer, int):
            return answer
        if answer in self._lists:
            return self._lists[answer]
        if len(answer) > _TEMPORARY_CELLS:
            raise OverflowError("too many actions at once")
        self._write(self._temporary, answer)
        return self._temporary

    def add(self, root: int, path: Sequence[tuple[Step, int]], answer: Reply) -> None:
        """Remember that these steps, with these values, lead to this answer."""
        if link := self._follow(root, path):
            if self.cells[link]:
                raise InconsistentError
            if isinstance(answer, int):
                self.cells[link] = ~answer
            elif place := self._kept_list(answer):
                self.cells[link] = ~place

    def add_call(self, root: int, path: Sequence[tuple[Step, int]], cut: int, why: int) -> None:
        """End a path in a CALL node, which always calls Python, for the reason numbered `why`.

        The node goes at the first missing link after the path's first `cut` steps.
        """
        link = self._follow(root, path[:cut])
        for step in path[cut:]:
            if not link or not self.cells[link]:
                break
            link = self._follow(link, [step])
        if link and not self.cells[link]:
            self.cells[link] = self._new_node((CALL, why, 0, 0), 0, 0)

    def _follow(self, link: int, path: Sequence[tuple[Step, int]]) -> int:
        """Make any nodes that are missing. Return the last link's place, or 0 for want of room."""
        cells = self.cells
        for step, value in path:
            node = cells[link]
            if abs(value) > _LARGEST_VALUE:
                return 0
            if not node:
                node = cells[link] = self._new_node(step, value, 1)
            elif node < 0 or tuple(cells[node : node + LOW]) != step:
                if node > 0 and cells[node] == CALL:
                    return 0
                raise InconsistentError
            elif not 0 <= value - cells[node + LOW] < cells[node + SIZE]:
                node = self._widened(node, step, value)
                cells[link] = node or cells[link]
            if not node:
                return 0
            link = node + HEADER + value - cells[node + LOW]
        return link

    def _widened(self, node: int, step: Step, value: int) -> int:
        """Copy a node, with links enough for a new value. It doubles, so that this is rare."""
        cells = self.cells
        old_low, old_size = cells[node + LOW], cells[node + SIZE]
        if value < old_low:
            low, high = min(value, max(old_low - old_size, 0)), old_low + old_size
        else:
            low, high = old_low, max(value + 1, old_low + 2 * old_size)
        wider = self._new_node(step, low, high - low) if high - low <= _WIDEST_NODE else 0
        if wider:
            old, new = node + HEADER, wider + HEADER + old_low - low
            cells[new : new + old_size] = cells[old : old + old_size]
        return wider

    def _new_node(self, step: Step, low: int, size: int) -> int:
        if node := self._take(HEADER + size):
            self._write(node, (*step, low, size))
        return node

    def _kept_list(self, answer: tuple[int, ...]) -> int:
        if answer not in self._lists:
            if not self.spend(4 * (_LIST_OVERHEAD + 2 * len(answer))):
                return 0
            if not (place := self._take(len(answer))):
                return 0
            self._write(place, answer)
            self._lists[answer] = place
        return self._lists[answer]

    def _take(self, count: int) -> int:
        self.is_full |= self._free + count > self._end
        if self.is_full:
            return 0
        self._free += count
        return self._free - count

    def _write(self, place: int, numbers: Sequence[int]) -> None:
        # NumPy's 32-bit integers have the format "i" on Linux, and "l" on Windows.
        self.cells[place : place + len(numbers)] = array(self.cells.format, numbers)
