"""A rule's `warlab_battle`, which is asked from each of the two seats' sides.

A rule is written from one card's point of view: "`card` wins if it is a two". Asking it both ways
round is what makes it fair to both seats.
"""

from collections.abc import Generator
from typing import Any, cast

from warlab.errors import InputError
from warlab.game.answers import FIRST, SECOND, WAR
from warlab.game.question import Question
from warlab.game.view import Game, StateReader
from warlab.rulebook.dispatch.hook_impl import HookImpl, LaterUses, short_repr


class BattleImpl(HookImpl):
    """A `warlab_battle` that is asked both ways round, and makes one answer of the two."""

    def applies(self, question: Question) -> bool:
        return self.seat in (None, question.seat, question.other_seat)

    def takes_over(self, question: Question) -> bool:
        is_cancelled = (self.place, "cancelled") in question.share()
        return self._is_own(question) and not is_cancelled and self.conditions_hold(question)

    def _is_own(self, side: Question) -> bool:
        return self.seat in (None, side.seat)

    def answer(self, question: Question, later_uses: LaterUses = ()) -> Any:
        """Ask both ways round, and return the winning card, WAR or None.

        If conditions give each card the win, the rule has no opinion. Any other disagreement
        between the two answers is an error.
        """
        mirrored = _mirrored(question)
        one_way = self.unchecked_answer(question, later_uses) if self._is_own(question) else None
        other_way = self.unchecked_answer(mirrored, later_uses) if self._is_own(mirrored) else None
        if one_way is None and other_way is None:
            return None
        verdicts = set()
        for side, answer in ((question, one_way), (mirrored, other_way)):
            if answer is not None:
                self.check(side, answer)
                verdicts.add(self.hook.normalise(answer, question))
        if self.condition_check and verdicts == {FIRST, SECOND}:
            self.cancelled = question.share()[self.place, "cancelled"] = True
            return None
        if len(verdicts) > 1:
            raise self._contradiction(question, one_way, other_way)
        self.decided, question.answered_by = True, self
        return (question.card, question.other, WAR)[verdicts.pop()]

    def _contradiction(self, question: Question, one_way: object, other_way: object) -> InputError:
        if self._is_ours:
            error = InputError(
                f"{self.rule} gives both cards the win. Say whose card wins, or when, as in "
                f"{self.rule}@1 or {self.rule}:if-card=7."
            )
            error.reason = (
                "This rule gives both cards the win. Give it to one seat, or add a condition."
            )
            return error
        fix = (
            f"Asked the other way round, it answered {short_repr(other_way)}: a different "
            "winner each way. Return a card only where it wins, and None otherwise."
        )
        if self.live:
            fix += " To use chance once a battle, answer only when seat < other_seat."
        return self.refusal(question, one_way, fix)

    def wrap(self, question: Question, later_uses: LaterUses = ()) -> Generator[None, Any, Any]:
        """Ask the other rules once, and the wrapper from each side until it changes the answer."""
        sides = [side for side in (question, _mirrored(question)) if self._is_own(side)]
        if len(sides) == 2:
            sides = [side for side in sides if self._may_act(side, later_uses)]
        if len(sides) < 2:
            return (yield from super().wrap(sides[0], later_uses)) if sides else (yield)
        if self.live_rule:
            inner, change = yield from self._around_with_game(*sides)
        else:
            inner, change = yield from self._around(question)
            change = change or self._change_of(inner, sides[1])
        return self._accept(question, change) if change else inner

    def _around_with_game(
        self, first: Question, second: Question
    ) -> Generator[None, Any, tuple[Any, Any]]:
        """Ask a live wrapper both ways round, without drawing or changing its scratch twice.

        A wrapper that looks at both cards itself must play as if it were asked once.
        """
        assert self.live_rule is not None
        draws = _RepeatableDraws(self.live_rule.reader)
        game = Game(cast(StateReader, draws), self.live_rule)
        scratch = repr(game.scratch)
        inner, change = yield from self._around(first, game)
        if change or repr(game.scratch) != scratch:
            return inner, change
        drew = draws.rewind()
        change = self._change_of(inner, second, game)
        # A coin that picked `card` would now pick the other. The first side then picks it back.
        if change and drew and draws.rewind() and self._change_of(change, first, game):
            return inner, None
        return inner, change

    def _change_of(self, inner: object, side: Question, game: Game | None = None) -> Any:
        """Run the wrapper on an answer that is already known. Return its own, if that differs."""
        steps = self._around(side, game)
        next(steps)
        try:
            steps.send(inner)
        except StopIteration as done:
            return done.value[1]
        raise AssertionError("_around yields once")


class _RepeatableDraws:
    """Wraps a `StateReader`, so that its random draws come out the same again after `rewind`."""

    def __init__(self, reader: StateReader) -> None:
        self._reader = reader
        self._made: dict[tuple[object, ...], Any] = {}
        self._count = 0

    def rewind(self) -> bool:
        """Start again from the first draw. Return whether there has been one."""
        self._count = 0
        return bool(self._made)

    def __getattr__(self, name: str) -> Any:
        member = getattr(self._reader, name)
        if not name.startswith("draw"):
            return member

        def draw(*arguments: int) -> Any:
            self._count += 1
            if (key := (self._count, name, *arguments)) not in self._made:
                self._made[key] = member(*arguments)
            return self._made[key]

        return draw


def _mirrored(battle: Question) -> Question:
    """Return the same battle as the other seat sees it."""
    return Question(
        card=battle.other,
        other=battle.card,
        seat=battle.other_seat,
        other_seat=battle.seat,
        depth=battle.depth,
        battle=battle,
    )
