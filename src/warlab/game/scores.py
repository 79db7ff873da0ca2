"""Scores that a rule gives as tuples, such as a poker hand's `(category, highest, next)`.

The engines and the other rules take a score for a number, so `TupleScore` is one. It orders as its
tuple does, and no engine needs to know the difference.
"""

import itertools
import numbers
from collections.abc import Iterator
from typing import Any, Self


class TupleScore(float):
    """A score that is compared item by item. In arithmetic it is its first item.

    An item is a number, or a tuple of further items. A missing item counts as 0, so the number 7
    ties with `(7,)` and loses to `(7, 1)`. Negating a score negates every item, which reverses the
    order exactly.
    """

    __slots__ = ("items",)
    items: tuple[Any, ...]

    def __new__(cls, items: Any) -> Self:
        frozen = _as_tuples(items, sign=1)
        score = super().__new__(cls, next(_numbers_in(frozen), 0))
        score.items = frozen
        return score

    def __repr__(self) -> str:
        return repr(self.items)

    def __reduce__(self) -> tuple[Any, ...]:
        return TupleScore, (self.items,)

    def __neg__(self) -> "TupleScore":
        return TupleScore(_as_tuples(self.items, sign=-1))

    def __hash__(self) -> int:
        # Equal scores have equal sums, and one that equals a number has that number as its sum.
        not_zero = filter(None, _numbers_in(self.items))
        return hash(sum(number * 31**place for place, number in enumerate(not_zero)))

    def __eq__(self, other: object) -> bool:
        return _compare(self, other) == 0 if isinstance(other, _COMPARABLE) else NotImplemented

    def __ne__(self, other: object) -> bool:
        return not self == other

    def __lt__(self, other: Any) -> bool:
        return _compare(self, other) < 0

    def __le__(self, other: Any) -> bool:
        return _compare(self, other) <= 0

    def __gt__(self, other: Any) -> bool:
        return _compare(self, other) > 0

    def __ge__(self, other: Any) -> bool:
        return _compare(self, other) >= 0


_COMPARABLE = (float, int, tuple, numbers.Real)


def is_tuple_score(answer: object) -> bool:
    """Whether an answer is a tuple or list of numbers. They may be nested, and a bool is one."""
    return isinstance(answer, tuple | list) and bool(answer) and _holds_only_numbers(answer)


def _holds_only_numbers(item: object) -> bool:
    if isinstance(item, tuple | list):
        return all(map(_holds_only_numbers, item))
    return isinstance(item, (int, float, numbers.Real)) and item == item


def _as_tuples(item: Any, sign: int) -> Any:
    if isinstance(item, tuple | list):
        return tuple([_as_tuples(each, sign) for each in item])
    return sign * item


def _numbers_in(items: tuple[Any, ...]) -> Iterator[float]:
    for item in items:
        if isinstance(item, tuple):
            yield from _numbers_in(item)
        else:
            yield item


def _compare(one: Any, other: Any) -> int:
    """Return -1, 0 or 1, as `one` is lower than `other`, equal to it or higher."""
    one, other = (each.items if isinstance(each, TupleScore) else each for each in (one, other))
    if not isinstance(one, tuple) and not isinstance(other, tuple):
        return 1 if one > other else -1 if one < other else 0
    both = (each if isinstance(each, tuple) else (each,) for each in (one, other))
    orders = itertools.starmap(_compare, itertools.zip_longest(*both, fillvalue=0))
    return next(filter(None, orders), 0)
