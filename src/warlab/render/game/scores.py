"""A score in words, with its working, for the record of a battle."""

from collections.abc import Sequence

from warlab.errors import rule_failure
from warlab.game.cards import JOKER, Card
from warlab.game.question import Question
from warlab.game.scores import TupleScore
from warlab.render.game.records import number
from warlab.rulebook.account.status import rule_statuses
from warlab.rulebook.book import Rulebook


class ScoreWriter:
    """Writes each score as the rule that gave it says, if that rule has a `describe_score`."""

    def __init__(self, book: Rulebook) -> None:
        self._describers = {}
        for impl in book.dispatcher.impls["warlab_score"]:
            use = rule_statuses(book)[impl.place].use_as_played
            self._describers[impl.rule] = getattr(use.instance(), "describe_score", None)

    def write(self, question: Question, score: float) -> str:
        """The text for the answer to a question of `warlab_score`."""
        if question.decided_by is None:
            return _as_sum(question.cards, score)
        rule = question.decided_by.rule
        if describe := self._describers[rule]:
            try:
                text = describe(question.cards)
            except Exception as error:
                where = f"describe_score({list(question.cards)})"
                raise rule_failure(f"The rule {rule} failed in {where}", error) from None
            if text is not None:
                return str(text)
        if isinstance(score, TupleScore):
            return repr(score)
        return "joker" if _has_joker(question.cards) and abs(score) >= JOKER else number(score)


def _as_sum(cards: Sequence[Card], total: float) -> str:
    """The default score. With a joker it has no total, which would mean nothing to a player."""
    first, *rest = ("joker" if card.value == JOKER else number(card.value) for card in cards)
    working = " + ".join([first, *(f"({each})" if each[0] == "-" else each for each in rest)])
    return working if not rest or _has_joker(cards) else f"{working} = {number(total)}"


def _has_joker(cards: Sequence[Card]) -> bool:
    return any(card.value == JOKER for card in cards)
