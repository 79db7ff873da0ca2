"""Checking that the answers to `warlab_pickup_key` put a whole pot in one order.

The hook is asked about one card at a time, so its answers can only be checked together: by `tables`
before play, or by an engine as a pot is picked up.
"""

from collections.abc import Sequence
from typing import Any

import attrs

from warlab.errors import InputError
from warlab.game.answers import SHUFFLED
from warlab.game.question import Question
from warlab.rulebook.dispatch import HookImpl, short_repr


@attrs.frozen(eq=False)
class PickupKey:
    """One card's answer to `warlab_pickup_key`."""

    value: Any
    impl: HookImpl | None
    """Who gave it, if not the default."""
    question: Question


def sort_keys(keys: Sequence[PickupKey], impls: Sequence[HookImpl]) -> list[Any] | None:
    """Return the sort keys of a pot, or None if it is to be shuffled.

    Refuse the rule at fault if it has keyed only part of the pot, or its keys cannot be compared.
    """
    answered = {key.impl for key in keys}
    if len(answered) > 1:
        impl = next(impl for impl in impls if impl in answered)
        own = next(key for key in keys if key.impl is impl)
        passed = next(key for key in keys if key.impl is not impl)
        raise _partly_keyed(impl, own, attrs.evolve(passed, value=None))
    shuffled = [key for key in keys if key.value is SHUFFLED]
    if len(shuffled) == len(keys):
        return None
    keyed = next(key for key in keys if key.value is not SHUFFLED)
    blamed = impls[0] if impls and impls[0].wraps else keyed.impl
    values = [key.value for key in keys]
    if blamed and shuffled:
        raise _partly_keyed(blamed, keyed, shuffled[0])
    try:
        sorted(values)
    except TypeError as error:
        assert blamed is not None
        fix = f"Its keys for one pot cannot be sorted together ({error}). Use one type of key."
        raise blamed.refusal(keyed.question, keyed.value, fix) from None
    return values


def _partly_keyed(impl: HookImpl, keyed: PickupKey, other: PickupKey) -> InputError:
    fix = (
        f"But it answered {impl.asked(keyed.question)} with {short_repr(keyed.value)}. "
        "A rule keys a whole pot or none of it: return a key for every card."
    )
    return impl.refusal(other.question, other.value, fix)
