"""One answer to each question of play, from all of a variant's rules and the defaults."""

import functools
from collections.abc import Callable, Container, Sequence
from typing import Any, Final, NamedTuple, cast

import attrs

from warlab.errors import InputError, listed
from warlab.game.answers import Draw, Move, ScorePile, Win, Winnings
from warlab.game.cards import Card
from warlab.game.faults import as_list
from warlab.game.question import Parts, Question
from warlab.hookspecs import HOOKS
from warlab.rulebook.askers import Asker
from warlab.rulebook.calls import Calls
from warlab.rulebook.pickup import Key
from warlab.rulebook.setup import Deck

NO_LIMIT: Final = 2**62


class Valued(NamedTuple):
    """A card whose value is settled for now: by its play's score, or by a live rule."""

    card: int
    value: float


class Place(NamedTuple):
    """Where a card object is: in which seat's deck, and at which place."""

    seat: int
    card: int


Face = int | Valued
"""A card in a question."""


@attrs.frozen
class RoundRules:
    """What holds for a whole round."""

    winnings: tuple[Winnings, ...]
    """For each seat."""
    round_limit: int
    wars_limit: int
    seats_out_limit: int
    total_round_limit: int
    """Like `round_limit`, but it counts the rounds of abandoned deals too."""

    @property
    def scoring(self) -> bool:
        return isinstance(self.winnings[0], ScorePile)


def _with_value(card: Card, value: float) -> Card:
    return Card(card.rank, card.suit, value=value)


class Referee:
    """Asks anew each time. It learns about a card only through the `Card` that `decks` has."""

    def __init__(
        self,
        calls: Calls,
        decks: Sequence[Deck],
        with_value: Callable[[Card, float], Card] = _with_value,
    ) -> None:
        self.calls, self.decks, self._with_value = calls, decks, with_value
        self._values_are_live = any(asker.live for asker in calls.askers["warlab_value"])

    def ask(self, name: str, /, **parts: Any) -> Any:
        """The plain answer to one question, whose cards are given as faces."""
        return self.calls.ask(HOOKS[name], self.question(name, parts))

    def question(self, name: str, parts: Parts) -> Question:
        """With cards as hooks see them."""
        question = Question(**parts)
        for part, seat in HOOKS[name].laid_by.items():
            convert = self._cards if part == "cards" else self.card
            setattr(question, part, convert(parts[part], parts[seat]))
        if "plays" in parts:
            question.plays = {seat: self._cards(cards, seat) for seat, cards in parts["plays"]}
        if name == "warlab_battle":
            question.strengths = functools.partial(self._strengths, parts)
        return question

    def card(self, face: Face, seat: int) -> Card:
        """With the value that it has now."""
        if isinstance(face, Valued):
            return self._with_value(self.decks[seat - 1][face.card], face.value)
        card = self.decks[seat - 1][face]
        if not self._values_vary():
            return card
        question = Question(card=self._with_value(card, card.rank), seat=seat)
        return self._with_value(card, self.calls.ask(HOOKS["warlab_value"], question))

    def settled(self, card: int, seat: int) -> Face:
        """A face whose value will not be asked for again."""
        return Valued(card, self.card(card, seat).value) if self._values_vary() else card

    def _values_vary(self) -> bool:
        return self._values_are_live

    def place_of(self, card: Card) -> Place | None:
        """None for a card that a rule has made, or given another value."""
        return self._places.get(id(card))

    @functools.cached_property
    def _places(self) -> dict[int, Place]:
        decks = reversed(list(enumerate(self.decks, 1)))
        return {id(c): Place(seat, n) for seat, deck in decks for n, c in enumerate(deck)}

    def _cards(self, cards: Any, seat: int) -> tuple[Card, ...]:
        if self._values_vary():
            return tuple([self.card(card, seat) for card in cards])
        deck = self.decks[seat - 1]
        return tuple([deck[card] for card in cards])

    def _strengths(self, parts: Parts, battle: Question) -> list[float]:
        sides = (parts["card"], parts["seat"]), (parts["other"], parts["other_seat"])
        if not self.calls.strength_sees_battle:
            return [self.strength(face, seat) for face, seat in sides]
        hook = HOOKS["warlab_strength"]
        asked = ({"card": face, "seat": seat, "battle": battle} for face, seat in sides)
        return [self.calls.ask(hook, self.question(hook.name, each)) for each in asked]

    def strength(self, face: Face, seat: int) -> float:
        strength: float = self.ask("warlab_strength", card=face, seat=seat)
        return strength

    def score(self, cards: Sequence[int], seat: int) -> tuple[int, float]:
        """Which of a seat's face-up cards is its highest, and what they count as together."""
        question = Question(cards=self._cards(cards, seat), seat=seat)
        values = [card.value for card in question.cards]
        return values.index(max(values)), self.calls.ask(HOOKS["warlab_score"], question)

    def stakes(self, card: Face, laid_by: int, depth: int, fighters: Sequence[int]) -> list[int]:
        """How many cards each fighter lays face down."""
        parts = {"card": card, "other_seat": laid_by, "depth": depth}
        return self._for_each_seat(
            "warlab_face_down", self.question("warlab_face_down", parts), fighters
        )

    def round_rules(self) -> RoundRules:
        answers = self.calls.ask(HOOKS["warlab_limits"], Question())
        limits = [limit for answer in answers for limit in as_list(answer)]
        seats = range(1, len(self.decks) + 1)
        winnings = self._for_each_seat(
            "warlab_winnings", Question(orders_pot=self.orders_pot), seats
        )
        if len({isinstance(each, ScorePile) for each in winnings}) > 1:
            rules = listed(dict.fromkeys(a.rule for a in self.calls.askers["warlab_winnings"]))
            raise InputError(
                f"With {rules}, only some seats' pots go to a score pile. Score piles change how "
                "the whole game ends, so give them to every seat or to none."
            )
        return RoundRules(
            tuple(winnings),
            round_limit=_lowest([limit.rounds for limit in limits]),
            wars_limit=_lowest([limit.wars_won for limit in limits]),
            seats_out_limit=_lowest([limit.seats_out for limit in limits]),
            total_round_limit=_lowest([limit.total_rounds for limit in limits]),
        )

    def orders_pot(self, seat: int) -> bool:
        askers = self.calls.askers["warlab_pickup_key"]
        return any((a.live or a.has_opinion) and a.seat in (None, seat) for a in askers)

    def _for_each_seat(self, name: str, question: Question, seats: Sequence[int]) -> list[Any]:
        """A rule that does not name `seat` is asked once, and its answer holds for all."""
        hook = HOOKS[name]
        if not self.calls.goes_by_seat(name):
            return [self.calls.ask(hook, attrs.evolve(question, seat=1))] * len(seats)
        question.shared = {}
        return [self.calls.ask(hook, attrs.evolve(question, seat=s)) for s in seats]

    def pickup_key(self, **parts: Any) -> Key:
        question = self.question("warlab_pickup_key", parts)
        key = self.calls.ask(HOOKS["warlab_pickup_key"], question)
        return Key(key, cast("Asker | None", question.answered_by), question)

    def after_round(self, asker: Asker, winner: int | None) -> list[Move | Win | Draw]:
        question = Question(winner=winner, seats=len(self.decks))
        answer = asker.opinion(question)
        if answer is None:
            return []
        asker.check(question, answer)
        actions = as_list(answer)
        asker.decided |= bool(actions)
        return actions


class RememberingReferee(Referee):
    """Asks only once what cannot vary: the questions of the `steady` hooks."""

    def __init__(self, calls: Calls, decks: Sequence[Deck], steady: Container[str]) -> None:
        super().__init__(calls, decks)
        self._steady = steady
        self._answers = functools.lru_cache(1 << 16)(super().ask)
        self._keys = functools.lru_cache(1 << 16)(super().pickup_key)

    def ask(self, name: str, /, **parts: Any) -> Any:
        if name in self._steady:
            return self._answers(name, **parts)
        return super().ask(name, **parts)

    def pickup_key(self, **parts: Any) -> Key:
        return (self._keys if "warlab_pickup_key" in self._steady else super().pickup_key)(**parts)

    def _values_vary(self) -> bool:
        return "warlab_value" not in self._steady


def _lowest(limits: Sequence[int | None]) -> int:
    return min([NO_LIMIT, *(int(limit) for limit in limits if limit)])
