"""Working out which rule decided what, from the hooks' answers that the recorder passes on."""

from typing import Any

from warlab.game.answers import FIRST, SECOND, TIE
from warlab.game.cards import JOKER, Card
from warlab.game.hook import Hook
from warlab.game.question import Question
from warlab.hookspecs import HOOKS
from warlab.plumbing.words import counted
from warlab.render.game.pair_results import PairResult
from warlab.render.game.records import Note
from warlab.render.prose.players import Players
from warlab.rulebook.account.survey import is_unknown, survey
from warlab.rulebook.book import Rulebook


class DecisionLog:
    """Remembers the rule behind each answer, and picks out the answers that need a note."""

    def __init__(self, book: Rulebook, players: Players) -> None:
        self._book, self._players = book, players
        self._low_always_wins = _low_always_wins(book)
        # A rule that holds in every round is told once, above the game.
        counts = (HOOKS["warlab_face_down"], HOOKS["warlab_face_up"])
        self._constant = [survey(book, hook).sole_decider for hook in counts]
        self._rules: dict[tuple[str, int | None], str | None] = {}
        self._value_rules: dict[tuple[int, Card], str | None] = {}
        self._strengths: list[Question] = []
        """The questions about strength since the last battle. They belong to the next one."""

    def rule(self, hook_name: str, seat: int | None = None) -> str | None:
        """The rule behind a hook's last answer about this seat."""
        return self._rules.get((hook_name, seat))

    def hear(self, hook: Hook, question: Question, answer: Any) -> Note | PairResult | None:
        """Take in one answer. Return a note if it needs one, or the result if it is a battle's."""
        rule = _rule_of(question)
        self._rules[hook.name, question.seat or None] = rule
        match hook.name:
            case "warlab_value":
                self._value_rules[question.seat, question.card] = rule
            case "warlab_strength":
                self._strengths.append(question)
            case "warlab_battle":
                return self._pair_result(question, answer)
        if rule is None or question.decided_by in self._constant:
            return None
        text = self._in_words(hook, question, answer)
        return Note(text, rule) if text else None

    def _in_words(self, hook: Hook, question: Question, answer: Any) -> str | None:
        players = self._players
        match hook.name:
            case "warlab_face_up":
                return f"Each turns up {counted(answer, 'card')}."
            case "warlab_face_down":
                own = self._book.dispatcher.goes_by_seat(hook.name)
                whose = f"{players.opening(question.seat)}'s" if own else "The"
                return f"{whose} stake is {counted(answer, 'card')} face down."
            case "warlab_lower_tie" if answer:
                return "Two beaten cards tie, which counts as a tie for all."
            case "warlab_joins_war" if answer != question.is_leader:
                does = "joins the war" if answer else "fights no war"
                return f"{players.opening(question.seat)} {does}."
        return None

    def _pair_result(self, battle: Question, answer: int) -> PairResult:
        """Record how two cards compared, which rule is behind it, and whether it would surprise."""
        strengths, self._strengths = self._strengths, []
        # A live value is asked for again with each strength, and that one decides.
        cards = {battle.seat: battle.card, battle.other_seat: battle.other}
        cards |= {} if battle.answered_by else {each.seat: each.card for each in strengths}
        card, other = cards[battle.seat], cards[battle.other_seat]

        by_value = _higher(card.value, other.value)
        by_rank = by_value if self._book.has_several_up else _higher(card.rank, other.rank)
        expected = _higher(other.value, card.value) if self._low_always_wins else by_value
        is_routine = answer == expected
        # A wrapper has the last word, even if it has changed only one of the two strengths.
        strengths.sort(key=lambda each: not (each.decided_by and each.decided_by.wraps))
        rule = _rule_of(battle) or next(filter(None, map(_rule_of, strengths)), None)
        if is_routine and answer == by_value != by_rank:
            rule = next(filter(None, map(self._value_rule, cards.items())), None)
        seats = (battle.seat, battle.other_seat)[:: -1 if answer == SECOND else 1]
        is_surprising = not is_routine or answer != by_rank
        return PairResult(seats[0], seats[1], answer == TIE, rule, is_surprising, is_routine)

    def _value_rule(self, laid: tuple[int, Card]) -> str | None:
        """The rule that gave a seat's card its value, if that is not its rank."""
        seat, card = laid
        if card.value == card.rank:
            return None
        if laid not in self._value_rules and not self._book.dispatcher.varies("warlab_value"):
            # Pure rules gave the deck its values before play, and may be asked again.
            question = Question(card=Card(card.rank, card.suit), seat=seat)
            self._book.dispatcher.ask(HOOKS["warlab_value"], question)
            self._value_rules[laid] = _rule_of(question)
        return self._value_rules.get(laid)


def _rule_of(question: Question) -> str | None:
    return question.decided_by.rule if question.decided_by else None


def _higher(one: float, other: float) -> int:
    return FIRST if one > other else SECOND if one < other else TIE


def _low_always_wins(book: Rulebook) -> bool:
    """Whether a rule turns the order of all cards round, jokers apart."""
    impls = [*book.dispatcher.impls["warlab_strength"], *book.dispatcher.impls["warlab_value"]]
    return not any(is_unknown(book, impl) for impl in impls) and all(
        book.referee.strength(place, seat) == -card.value
        for seat, deck in enumerate(book.setup.decks, 1)
        for place, card in enumerate(deck)
        if card.rank != JOKER
    )
