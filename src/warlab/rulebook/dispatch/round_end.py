"""`warlab_after_round` for a rule that has conditions, or several uses about the same event.

Of those uses, the last whose seat and conditions hold acts, in its own place among the rules. They
are all tested before the first of them moves a card. An engine asks each `warlab_after_round` by
itself, so the outcome of that test waits in the conditions' scratch until the last one is asked.
"""

from collections.abc import Callable, Iterable, Sequence
from typing import Any

from warlab.game.question import Question
from warlab.rulebook.dispatch.hook_impl import HookImpl, LaterUses


def in_round_end_order(impls: Iterable[HookImpl]) -> list[HookImpl]:
    """Sort impls as named, after `tryfirst` and before `trylast`. Placeholders go last."""
    return sorted(
        impls, key=lambda a: (a.is_placeholder, not a.marks["tryfirst"], a.marks["trylast"])
    )


class RoundEndImpl(HookImpl):
    """A `warlab_after_round` that is called only if its use of the rule is the one that acts."""

    event: "RoundEndEvent"

    def unchecked_answer(self, question: Question, later_uses: LaterUses = ()) -> Any:
        event = self.event
        place = event.begin(question) if self is event.steps[0] else event.recall(question)
        answer = self.call(question) if place == self.place and not self.is_placeholder else None
        if self is event.steps[-1]:
            event.end()
        return answer


class RoundEndEvent:
    """The `warlab_after_round` hooks of all the uses of a rule that are about one event."""

    def __init__(self, steps: Sequence[HookImpl]) -> None:
        self.steps = in_round_end_order(steps)
        self._hook = steps[0].hook
        self._uses = list({step.place: step for step in steps}.values())
        """One step of each use, in the order named."""
        self._conditions = [
            step.condition_check.conditions for step in self._uses if step.condition_check
        ]
        self._acts = not self.steps[0].is_placeholder
        self._is_recalled = len(steps) > 1 and not self.steps[1].is_placeholder

    def begin(self, question: Question) -> int | None:
        """Test every use. Return the place of the one that acts in this round, if any does."""
        for conditions in self._conditions:
            conditions.count_streak(self._hook)
        if not self._acts:
            return None
        acting = self._last(lambda use: use.takes_over(question))
        if acting and acting.condition_check and self._is_recalled:
            acting.condition_check.conditions.view(self._hook).scratch["acts"] = True
        return acting.place if acting else None

    def recall(self, question: Question) -> int | None:
        """Return the place that `begin` returned earlier in this round."""

        def held(use: HookImpl) -> bool:
            if use.condition_check:
                return "acts" in use.condition_check.conditions.view(self._hook).scratch
            return use.applies(question)

        acting = self._last(held) if self._is_recalled else None
        return acting.place if acting else None

    def end(self) -> None:
        """Clear this round's notes from the scratch, where they would hide a cycle."""
        for conditions in self._conditions:
            conditions.forget_draws(self._hook)
            if self._is_recalled:
                conditions.view(self._hook).scratch.pop("acts", None)

    def _last(self, holds: Callable[[HookImpl], bool]) -> HookImpl | None:
        holding = [use for use in self._uses if holds(use)]
        return holding[-1] if holding else None
