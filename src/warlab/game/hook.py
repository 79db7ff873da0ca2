"""The record that describes a hook. `warlab.hookspecs` has one for each.

The rulebook and the engines go by these records, so that they need little code for any one hook.
"""

import enum
import functools
import inspect
from collections.abc import Callable, Mapping
from typing import Any, TypeVar

import attrs

from warlab.game.answers import ScorePile, UnderHand, WonPile
from warlab.game.question import Parts, Question

F = TypeVar("F", bound=Callable[..., Any])


class Stage(enum.Enum):
    """When a hook's answer is needed."""

    CATALOGUE = "as a plugin loads"
    SEATING = "before the deal"
    DECK = "before the deal, unless hands are typed"
    CARD = "within another question about a card"
    ROUND = "as a round starts"
    PLAY = "within a round"
    AFTER = "as a round ends"


@attrs.frozen(kw_only=True, slots=False, eq=False)
class Hook:
    """All that warlab knows about one hook: its arguments, its answers, and when it is asked."""

    spec: Callable[..., Any]
    """The function in `hookspecs`, which gives the hook's name, arguments and contract."""
    stage: Stage
    topic: str = ""
    """What it decides, in a few words for `show`."""
    default: str | None = None
    """What happens if no rule answers, in words, where `show` should say so."""

    # Answers
    validate: Callable[[Any, Question], str | None] = lambda _answer, _question: None
    """Checks an answer, and returns how to fix it if it is not valid."""
    normalise: Callable[[Any, Question], Any] = lambda answer, _question: answer
    """Converts the deciding answer to the one form that tables and engines use."""
    every_answer_counts: bool = False
    """Whether all the rules' answers are collected, and not only the first that is given."""

    # Questions
    hidden: tuple[str, ...] = ()
    """Parts of a question that no rule is given, such as whose card it is about."""
    laid_by: Mapping[str, str] = attrs.Factory(dict)
    """For each argument that holds cards, the part that has their seat, as in {"card": "seat"}."""
    own_seat: str | None = None
    """The part that `RULE@SEAT` goes by. A hook with none is about the whole table."""
    always_read: tuple[str, ...] = ()
    """The parts that the default or `validate` reads, even if no rule names them."""
    first_depth: int = 0
    """The lowest `depth` that it is asked at, which is 1 for a hook about wars."""
    possible: Callable[[Parts], bool] = lambda _parts: True
    """Whether a game could ask this combination of arguments."""
    fed_by: tuple[str, ...] = ()
    """The hooks whose answers go into this one's questions or its default."""
    knows_winner: bool = False
    """Whether `game.winner` can be settled by the time that it is asked."""

    # When it is asked at all
    only_with: str | None = None
    """The name of a hook that some rule must implement for this one to be asked, or None.

    For `Stage.PLAY` the default is the hook's own name, so that a new hook costs other variants
    nothing.
    """
    pots: tuple[type, ...] = (WonPile, UnderHand, ScorePile)
    """The hook is asked only if `warlab_winnings` can give one of these answers."""
    unasked: str = ""
    """What to tell a rule's author if `only_with` or `pots` keeps the hook from being asked."""

    @functools.cached_property
    def name(self) -> str:
        return self.spec.__name__

    @functools.cached_property
    def arguments(self) -> tuple[str, ...]:
        return tuple(inspect.signature(self.spec).parameters)

    @functools.cached_property
    def parts(self) -> tuple[str, ...]:
        """The names of a question's arguments and hidden parts, in the order of a table's axes."""
        return (*(name for name in self.arguments if name != "game"), *self.hidden)


HOOKS: dict[str, Hook] = {}
"""Every hook by name. Import it from `warlab.hookspecs`, whose declarations fill it."""


def hook(stage: Stage, **facts: Any) -> Callable[[F], F]:
    """Declare a hook. The function gives its name, its arguments and its contract."""

    def declare(spec: F) -> F:
        if stage is Stage.PLAY:
            facts.setdefault("only_with", spec.__name__)
        HOOKS[spec.__name__] = Hook(spec=spec, stage=stage, **facts)
        return spec

    return declare
