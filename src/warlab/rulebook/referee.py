"""The engines' way of asking a variant's rules: one answer to each question of play.

An engine knows a card only as its index in the sorted deck. The referee turns those indexes into
`Card` objects with their present values, and passes the question on to the `Dispatcher`. Tables are
filled through it too, so a table and a live call cannot differ in how a rule is asked.
"""

import functools
from collections.abc import Callable, Container, Sequence
from typing import Any, Final, NamedTuple, cast

import attrs

from warlab.errors import InputError, listed
from warlab.game.answers import Draw, Move, ScorePile, Win, Winnings
from warlab.game.cards import Card
from warlab.game.question import Parts, Question
from warlab.game.validation import as_list
from warlab.game.view import StateReader
from warlab.hookspecs import HOOKS
from warlab.rulebook.conditional_values import ConditionalValues, ValuedStateReader
from warlab.rulebook.dispatch import HookImpl
from warlab.rulebook.dispatch.dispatcher import Dispatcher
from warlab.rulebook.pickup import PickupKey
from warlab.rulebook.setup import Deck

NO_LIMIT: Final = 2**62


class ValuedCard(NamedTuple):
    """A card's index, with a value that is settled for now: by its play's score, or a live rule."""

    card: int
    value: float


class DeckSlot(NamedTuple):
    """Which object of the referee's decks a `Card` is: in which seat's deck, and at which index."""

    seat: int
    card: int
    value: float | None = None
    """Its conditional value, if it is not the deck's own object."""


CardRef = int | ValuedCard
"""A card as an engine names it in a question: its index, with or without a settled value."""


@attrs.frozen
class RoundRules:
    """Where pots go, and the limits on a game: the rules that are settled as a round starts."""

    winnings: tuple[Winnings, ...]
    """For each seat."""
    round_limit: int
    wars_limit: int
    seats_out_limit: int
    total_round_limit: int
    """Like `round_limit`, but it counts the rounds of abandoned deals too."""

    @property
    def scoring(self) -> bool:
        """Whether pots go to score piles, which are never played again."""
        return isinstance(self.winnings[0], ScorePile)


def _with_value(card: Card, value: float, copy: Card | None) -> Card:
    return copy or Card(card.rank, card.suit, value=value)


class Referee:
    """Puts an engine's questions to the rules, and remembers no answer.

    `decks` has each seat's `Card` objects. The referee learns about a card only through those, so
    the fast engine can pass cards that record what is read of them. For the same reason it can pass
    `with_value(card, value, copy)`, which returns a copy of a card with another value. `copy` is
    the one that it returned before, if that same object is wanted again.
    """

    def __init__(
        self,
        dispatcher: Dispatcher,
        decks: Sequence[Deck],
        with_value: Callable[[Card, float, Card | None], Card] = _with_value,
    ) -> None:
        self.dispatcher, self.decks, self._with_value = dispatcher, decks, with_value
        self._values_are_live = dispatcher.varies("warlab_value")
        givers = dispatcher.impls["warlab_value"]
        self._values_need_asking = any(each.sees_game or each.always_called for each in givers)
        self._conditional: ConditionalValues | None = None
        if any(each.gives_conditional_values for each in givers):
            self._conditional = ConditionalValues(dispatcher, decks, self._revalued)
        self._copies: dict[DeckSlot, Card] = {}
        self._plays_are_read = any(
            not a.is_placeholder for a in dispatcher.impls["warlab_takes_battle"]
        )

    def show(self, reader: StateReader) -> None:
        """Make `reader` the game that each live rule, and each rule's conditions, will read."""
        valued = reader
        if self._conditional:
            self._conditional.reader = reader
            valued = cast(StateReader, ValuedStateReader(self._conditional))
        for impl in self.dispatcher.as_named:
            if impl.live_rule:
                impl.live_rule.show(valued)
            if impl.condition_check and (conditions := impl.condition_check.conditions).live_rule:
                conditions.live_rule.show(valued if conditions.reads_values else reader)

    def ask(self, name: str, /, **parts: Any) -> Any:
        """Return the normalised answer to one question, whose cards are given by their indexes."""
        return self.dispatcher.ask(HOOKS[name], self.question(name, parts))

    def question(self, name: str, parts: Parts) -> Question:
        """Make the question that rules are asked, with cards as they see them."""
        question = Question(**parts)
        if name == "warlab_takes_battle" and self._conditional:
            self._conditional.fix()
        for part, seat in HOOKS[name].laid_by.items():
            convert = self._cards if part == "cards" else self.card
            setattr(question, part, convert(parts[part], parts[seat], name != "warlab_choose"))
        if "plays" in parts:
            # Asking for values that nobody reads would change the draws of a live value.
            plays = parts["plays"] if self._plays_are_read else ()
            question.plays = {seat: self._cards(cards, seat) for seat, cards in plays}
        if name == "warlab_battle":
            question.strengths = functools.partial(self._strengths, parts)
        return question

    def card(self, face: CardRef, seat: int, is_laid: bool = True) -> Card:
        """Return a seat's card with the value that it has now."""
        if isinstance(face, ValuedCard):
            return self._with_value(self.decks[seat - 1][face.card], face.value, None)
        card = self.decks[seat - 1][face]
        if not self._values_vary():
            return card
        if self._conditional and not self._values_need_asking:
            return self._conditional.seen(card, seat, is_laid)
        question = Question(card=self._with_value(card, card.rank, None), seat=seat)
        if self._conditional:
            question.acting = self._conditional.acting(card, seat, is_laid)
        return self._with_value(card, self.dispatcher.ask(HOOKS["warlab_value"], question), None)

    def settled(self, card: int, seat: int) -> CardRef:
        """Return a card with its present value attached, so that it is not asked for again."""
        return ValuedCard(card, self.card(card, seat).value) if self._values_vary() else card

    def _values_vary(self) -> bool:
        return self._values_are_live

    def place_of(self, card: Card) -> DeckSlot | None:
        """Find a card object in the decks. None if a rule made it, or a live hook valued it."""
        return self._places.get(id(card))

    def card_at(self, place: DeckSlot) -> Card:
        """Return the card object that `place_of` found there."""
        return self._copies.get(place) or self.decks[place.seat - 1][place.card]

    def _revalued(self, card: Card, value: float) -> Card:
        """Return the same copy each time, so that rules can still tell cards apart with `is`."""
        place = self._places[id(card)]._replace(value=value)
        copy = self._copies[place] = self._with_value(card, value, self._copies.get(place))
        self._places[id(copy)] = place
        return copy

    @functools.cached_property
    def _places(self) -> dict[int, DeckSlot]:
        decks = reversed(list(enumerate(self.decks, 1)))
        return {id(c): DeckSlot(seat, n) for seat, deck in decks for n, c in enumerate(deck)}

    def _cards(self, cards: Any, seat: int, is_laid: bool = True) -> tuple[Card, ...]:
        if self._values_vary():
            return tuple([self.card(card, seat, is_laid) for card in cards])
        deck = self.decks[seat - 1]
        return tuple([deck[card] for card in cards])

    def _strengths(self, parts: Parts, battle: Question) -> list[float]:
        """Ask for the strengths of a battle's two cards, which the classic game compares."""
        sides = (parts["card"], parts["seat"]), (parts["other"], parts["other_seat"])
        if not self.dispatcher.strength_sees_battle:
            return [self.strength(face, seat) for face, seat in sides]
        hook = HOOKS["warlab_strength"]
        asked = ({"card": face, "seat": seat, "battle": battle} for face, seat in sides)
        return [self.dispatcher.ask(hook, self.question(hook.name, each)) for each in asked]

    def strength(self, face: CardRef, seat: int) -> float:
        strength: float = self.ask("warlab_strength", card=face, seat=seat)
        return strength

    def score(self, cards: Sequence[int], seat: int) -> tuple[int, float]:
        """Return the index of a seat's highest face-up card, and what they all count as."""
        question = Question(cards=self._cards(cards, seat), seat=seat)
        values = [card.value for card in question.cards]
        return values.index(max(values)), self.dispatcher.ask(HOOKS["warlab_score"], question)

    def stakes(self, card: CardRef, laid_by: int, depth: int, fighters: Sequence[int]) -> list[int]:
        """Return how many cards each fighter lays face down in a step of a war."""
        parts = {"card": card, "other_seat": laid_by, "depth": depth}
        return self._for_each_seat(
            "warlab_face_down", self.question("warlab_face_down", parts), fighters
        )

    def round_rules(self) -> RoundRules:
        """Ask where each seat's pots go, and take the lowest of each kind of limit."""
        answers = self.dispatcher.ask(HOOKS["warlab_limits"], Question())
        limits = [limit for answer in answers for limit in as_list(answer)]
        seats = range(1, len(self.decks) + 1)
        winnings = self._for_each_seat(
            "warlab_winnings", Question(orders_pot=self.orders_pot), seats
        )
        if len({isinstance(each, ScorePile) for each in winnings}) > 1:
            rules = listed(dict.fromkeys(a.rule for a in self.dispatcher.impls["warlab_winnings"]))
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
        """Whether some rule says in what order a seat picks up its pots."""
        impls = self.dispatcher.impls["warlab_pickup_key"]
        return any((a.live or a.has_answered) and a.seat in (None, seat) for a in impls)

    def _for_each_seat(self, name: str, question: Question, seats: Sequence[int]) -> list[Any]:
        """Ask for each seat in turn. A rule that does not name `seat` is called only once."""
        hook = HOOKS[name]

        def ask(seat: int) -> Any:
            question.seat, question.answered_by, question.changed_by = seat, None, None
            return self.dispatcher.ask(hook, question)

        if not self.dispatcher.goes_by_seat(name):
            return [ask(1)] * len(seats)
        question.shared = {}
        return [ask(seat) for seat in seats]

    def pickup_key(self, **parts: Any) -> PickupKey:
        """Ask for one card's key, noting who gave it so that `sort_keys` can name the rule."""
        question = self.question("warlab_pickup_key", parts)
        key = self.dispatcher.ask(HOOKS["warlab_pickup_key"], question)
        return PickupKey(key, cast("HookImpl | None", question.answered_by), question)

    def after_round(self, impl: HookImpl, winner: int | None) -> list[Move | Win | Draw]:
        """Ask one rule what happens after the round, and return its checked actions."""
        question = Question(winner=winner, seats=len(self.decks))
        answer = impl.unchecked_answer(question)
        if self._conditional and impl is self.dispatcher.impls[impl.hook.name][-1]:
            self._conditional.end_round()
        if answer is None:
            return []
        impl.check(question, answer)
        actions = as_list(answer)
        impl.decided |= bool(actions)
        return actions


class RememberingReferee(Referee):
    """A referee that asks each question of the `remembered` hooks only once."""

    def __init__(
        self, dispatcher: Dispatcher, decks: Sequence[Deck], remembered: Container[str]
    ) -> None:
        super().__init__(dispatcher, decks)
        self._remembered = remembered
        self._answers = functools.lru_cache(1 << 16)(super().ask)
        self._keys = functools.lru_cache(1 << 16)(super().pickup_key)

    def ask(self, name: str, /, **parts: Any) -> Any:
        if name in self._remembered:
            return self._answers(name, **parts)
        return super().ask(name, **parts)

    def pickup_key(self, **parts: Any) -> PickupKey:
        return (self._keys if "warlab_pickup_key" in self._remembered else super().pickup_key)(
            **parts
        )

    def _values_vary(self) -> bool:
        return "warlab_value" not in self._remembered


def _lowest(limits: Sequence[int | None]) -> int:
    return min([NO_LIMIT, *(int(limit) for limit in limits if limit)])
