"""Recording the reads, draws and changes of one call of a hook, as a path for a tree.

A recording ends in one of three ways. If it is whole, the path leads to the answer. After
`give_up`, it leads to a node that always calls Python. After `discard_path`, nothing is added.
"""

from typing import Final, NamedTuple

from warlab.engines.fast.trees.forest import Step
from warlab.rulebook.purity.lines import running_line

_LONGEST_PATH: Final = 100
# A path's *ways* are how many combinations of cards its reads tell apart: 169 for two ranks. With
# more than _MANY_WAYS it would hardly ever come again. So it is cut just past _FEW_WAYS, and that
# much is kept because other paths may branch off there.
_MANY_WAYS, _FEW_WAYS = 10**6, 100


class CallReason(NamedTuple):
    """Why a question must go to Python: what the hook does, the quicker way, and the line."""

    what: str
    line: str | None = None
    names_the_rule: bool = False
    """Whether `what` already names the rule and the line, so that a message need not."""


class PathRecorder:
    """The steps of the call that is being recorded, each with the value that it gave."""

    def __init__(self) -> None:
        self.active = False
        self.path: list[tuple[Step, int]] = []
        self.effects: list[tuple[Step, int]] = []
        """What the call has changed, as steps to follow the path."""
        self.cut: tuple[int, CallReason] | None = None
        """After how many steps Python must always be asked, and why."""
        self.is_discarded = False
        """Whether the path means nothing beyond this call."""

    def begin(self) -> None:
        self.active, self.path, self.effects, self.cut, self.is_discarded = (
            True,
            [],
            [],
            None,
            False,
        )
        self._steps: set[Step] = set()
        self._ways, self._few_ways_end = 1, 0

    def read(self, step: Step, value: int, ways: int = 1) -> None:
        """Record a read, unless it was made before. `ways` is how many values cards can give it."""
        if not self.active or step in self._steps:
            return
        self._steps.add(step)
        self.take(step, value)
        if ways > 1 and self._ways < _FEW_WAYS:
            self._few_ways_end = len(self.path)
        self._ways *= ways
        if self._ways > _MANY_WAYS:
            why = "looks at many cards at once. Looking at fewer is far quicker"
            self.give_up(why, after=self._few_ways_end)

    def assume(self, step: Step) -> None:
        """Treat a read as already made, since the kernel picked the tree by it."""
        if self.active:
            self._steps.add(step)

    def take(self, step: Step, value: int) -> None:
        """Add a step to the path, even if it was taken before, as a draw may be."""
        self.path.append((step, value))
        if len(self.path) > _LONGEST_PATH:
            self.give_up("does too much in one call", after=self._few_ways_end)

    def change(self, step: Step) -> None:
        """Record a write, which the kernel will repeat at the end of the path."""
        if self.active:
            self.effects.append((step, 0))

    def give_up(self, why: str, after: int | None = None) -> None:
        """Stop recording. The tree will always call Python from here, or from step `after`."""
        if self.active:
            self.active = False
            self.cut = len(self.path) if after is None else after, CallReason(why, running_line())

    def discard_path(self) -> None:
        """Stop recording, and learn nothing from this call."""
        self.active, self.is_discarded = False, True
