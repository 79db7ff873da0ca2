"""Asking about a battle, in which each of two seats has a side."""

from typing import Any

from warlab.errors import InputError
from warlab.game.answers import FIRST, SECOND, WAR
from warlab.game.question import Question
from warlab.rulebook.askers.asker import Asker, show


class BattleAsker(Asker):
    """Asks both ways round, and makes one answer of the two."""

    def applies(self, question: Question) -> bool:
        return self.seat in (None, question.seat, question.other_seat)

    def _sides(self, question: Question) -> list[Question]:
        return [side for side in (question, _mirrored(question)) if self.seat in (None, side.seat)]

    def answer(self, question: Question) -> Any:
        mirrored = _mirrored(question)
        one_way = self.opinion(question) if self.seat in (None, question.seat) else None
        other_way = self.opinion(mirrored) if self.seat in (None, mirrored.seat) else None
        if one_way is None and other_way is None:
            return None
        verdicts = set()
        for asked, answer in ((question, one_way), (mirrored, other_way)):
            if answer is not None:
                self.check(asked, answer)
                verdicts.add(self.hook.plain(answer, question))
        if self.gate and verdicts == {FIRST, SECOND}:
            self.cancelled = True
            return None
        if len(verdicts) > 1:
            raise self._contradiction(question, one_way, other_way)
        self.decided, question.answered_by = True, self
        return (question.card, question.other, WAR)[verdicts.pop()]

    def _contradiction(self, question: Question, one_way: object, other_way: object) -> InputError:
        if self._is_ours:
            return InputError(
                f"{self.rule} gives both cards the win. Say whose card wins, or when, as in "
                f"{self.rule}@1 or {self.rule}:if-card=7."
            )
        fix = (
            f"Asked the other way round, it answered {show(other_way)}: a different winner each "
            "way. Return a card only where it wins, and None otherwise."
        )
        if self.live:
            fix += " To use chance once a battle, answer only when seat < other_seat."
        return self.refusal(question, one_way, fix)


def _mirrored(battle: Question) -> Question:
    return Question(
        card=battle.other,
        other=battle.card,
        seat=battle.other_seat,
        other_seat=battle.seat,
        depth=battle.depth,
        battle=battle,
    )
