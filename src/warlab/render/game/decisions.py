"""What the rules say during a round, where the cards alone would not lead one to expect it."""

from typing import Any

from warlab.game.answers import FIRST, SECOND, TIE
from warlab.game.cards import JOKER, Card, rank_label
from warlab.game.hook import Hook
from warlab.game.question import Question
from warlab.hookspecs import HOOKS
from warlab.plumbing.words import counted
from warlab.render.game.records import Note, ShownCard, number
from warlab.render.prose.players import Players
from warlab.rulebook.book import Rulebook
from warlab.rulebook.deciding import is_unknown, survey


class DecisionLog:
    """Hears each answer, and keeps what the round's record needs of it."""

    def __init__(self, book: Rulebook, players: Players, signs: bool) -> None:
        self._book, self._players, self._signs = book, players, signs
        self._sign = -1 if _low_always_wins(book) else 1
        # A rule that holds in every round is told once, above the game.
        counts = (HOOKS["warlab_face_down"], HOOKS["warlab_face_up"])
        self._constant = [survey(book, hook).sole_decider for hook in counts]
        self._rules: dict[tuple[str, int | None], str | None] = {}
        self._strength_rule: str | None = None

    def rule(self, hook_name: str, seat: int | None = None) -> str | None:
        """The rule behind the last answer about this seat."""
        return self._rules.get((hook_name, seat))

    def hear(self, hook: Hook, question: Question, answer: Any) -> Note | None:
        asker = question.decided_by
        rule, seat = asker.rule if asker else None, question.seat or None
        self._rules[hook.name, seat] = rule
        if hook.name == "warlab_strength":
            self._strength_rule = rule or self._strength_rule
        if hook.name == "warlab_battle":
            rule, self._strength_rule = rule or self._strength_rule, None
        if rule is None or (asker and asker in self._constant):
            return None
        text = self._in_words(hook, question, answer)
        return Note(text, rule) if text else None

    def _in_words(self, hook: Hook, question: Question, answer: Any) -> str | None:
        players = self._players
        match hook.name:
            case "warlab_battle":
                return self._upset(question, answer)
            case "warlab_face_up":
                return f"Each turns up {counted(answer, 'card')}."
            case "warlab_face_down":
                own = self._book.calls.goes_by_seat(hook.name)
                whose = f"{players.opening(question.seat)}'s" if own else "The"
                return f"{whose} stake is {counted(answer, 'card')} face down."
            case "warlab_joins_war" if answer != question.is_leader:
                does = "joins the war" if answer else "fights no war"
                return f"{players.opening(question.seat)} {does}."
        return None

    def _upset(self, battle: Question, verdict: int) -> str | None:
        lead = self._sign * (battle.card.value - battle.other.value)
        if verdict == (FIRST if lead > 0 else SECOND if lead < 0 else TIE):
            return None
        sides = [(battle.seat, battle.card), (battle.other_seat, battle.other)]
        (seat, card), (other_seat, other) = sides[::-1] if verdict == SECOND else sides
        return (
            f"{self._players.opening(seat)}'s {self._shown(card)} "
            f"{'ties with' if verdict == TIE else 'beats'} "
            f"{self._players.possessive(other_seat)} {self._shown(other)}."
        )

    def _shown(self, card: Card) -> str:
        if self._book.has_several_up:
            return number(card.value)
        rank = rank_label(card.rank, self._book.setup.numbered)
        return ShownCard(rank, card.suit).written(self._signs)


def _low_always_wins(book: Rulebook) -> bool:
    """Whether a rule turns the order of all cards round, jokers apart."""
    askers = [*book.calls.askers["warlab_strength"], *book.calls.askers["warlab_value"]]
    return not any(is_unknown(book, asker) for asker in askers) and all(
        book.referee.strength(place, seat) == -card.value
        for seat, deck in enumerate(book.setup.decks, 1)
        for place, card in enumerate(deck)
        if card.rank != JOKER
    )
