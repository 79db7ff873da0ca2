"""Card values that depend on the game only through a condition, as in `ace-low:if-behind`.

Such a card must have the same value for every rule that looks at it, in a battle or afterwards.
So the conditions are tested once for each card that is laid, as its battle is fought, and which
rules held is kept in a scratch until the round is over. A card that is still in a hand has the
value that it would have now. The rules themselves are pure, so the value follows from the card,
its seat and the set of rules that held.

In the fast engine, all that is read here becomes a node of a decision tree. That is why cards are
tested for membership of a set, which has two outcomes, before their rank is looked at.
"""

from collections.abc import Callable, Collection, Iterable, Mapping, Sequence
from typing import Any

import attrs

from warlab.game.cards import Card, Suit
from warlab.game.question import Question
from warlab.game.view import Laid, Pile, StateReader, make_laid
from warlab.hookspecs import HOOKS
from warlab.rulebook.dispatch import HookImpl
from warlab.rulebook.dispatch.dispatcher import Dispatcher

Acting = tuple[int, ...]
"""The places of the rules whose conditions hold for a card."""
Revalue = Callable[[Card, float], Card]
"""Returns the one object that stands for a card of the deck with another value."""

_VALUE = HOOKS["warlab_value"]


@attrs.frozen
class _ExactCards:
    """A set of cards that the fast engine tests in one tree node, shared by all equal sets."""

    _cards: frozenset[Card]

    def __contains__(self, card: Card) -> bool:
        return card._is_among(self)

    def _has(self, card: Card) -> bool:
        return card in self._cards


class _Changes:
    """The cards that get another value while certain rules act, with those values."""

    def __init__(self, values: Mapping[Card, float]) -> None:
        self._cards = _ExactCards(frozenset(values))
        self._distinct = list(dict.fromkeys(values.values()))
        self._by_rank: dict[int, dict[Suit | None, float]] = {}
        for card, value in values.items():
            self._by_rank.setdefault(card.rank, {})[card.suit] = value

    def value_of(self, card: Card) -> float | None:
        """Return the card's new value, reading no more of the card than that needs."""
        if card not in self._cards:
            return None
        if len(self._distinct) == 1:
            return self._distinct[0]
        by_suit = self._by_rank[card.rank]
        first, *others = by_suit.values()
        return by_suit[card.suit] if any(value != first for value in others) else first


class ConditionalValues:
    """The values that a variant's conditional rules give the cards of one game in progress."""

    def __init__(
        self, dispatcher: Dispatcher, decks: Sequence[Sequence[Card]], revalue: Revalue
    ) -> None:
        hooks = [impl for impl in dispatcher.as_named if impl.hook is _VALUE and not impl.sees_game]
        self._dispatcher, self._revalue = Dispatcher(hooks), revalue
        # Copies, since an engine may be watching the deck's own cards for reads.
        self._usual = [{Card(c.rank, c.suit): c.value for c in deck} for deck in decks]
        self._rules = {a.place: a for a in hooks if a.gives_conditional_values}
        concerned = {place: self._concerned(rule, hooks) for place, rule in self._rules.items()}
        self._cards_of = {
            place: _ExactCards(frozenset(cards)) for place, cards in concerned.items()
        }
        self.any_card = _ExactCards(frozenset().union(*concerned.values()))
        """The cards whose value any of these rules could change."""
        self._changes: dict[tuple[int, Acting], _Changes] = {}
        self._being_tested: set[int] = set()
        self.reader: StateReader
        """The game, with the values that the cards have in the deck."""

    def _concerned(self, rule: HookImpl, hooks: Sequence[HookImpl]) -> list[Card]:
        """Return the cards that a rule, or any other use of it, may give a value to."""
        uses = [hook for hook in hooks if hook.use.type is rule.use.type]
        uses = [h for h in uses if h.place == rule.place or h.use.is_about_same_event(rule.use)]
        seats = range(1, len(self._usual) + 1)
        return [
            card
            for card in self._usual[0]
            if any(
                hook.wraps or hook.call(Question(card=card, seat=seat)) is not None
                for hook in uses
                for seat in seats
                if hook.seat in (None, seat)
            )
        ]

    @property
    def _scratch(self) -> dict[Any, Any]:
        """Where the results are kept: in the scratch of the first rule's conditions."""
        condition_check = next(iter(self._rules.values())).condition_check
        assert condition_check is not None
        assert condition_check.conditions.live_rule is not None
        return self.reader.scratch(condition_check.conditions.live_rule.number)

    # As a round goes on

    def fix(self) -> None:
        """Test the conditions for each card just laid for a battle, and keep the results."""
        depth, fixed = self.reader.depth(), {}
        for index, laid in reversed(list(enumerate(self.reader.pot()))):
            if depth and laid.depth < depth:
                break
            if laid.card in self.any_card:
                fixed[index] = self._acting_now(laid.card, laid.seat)
        if fixed:
            self._scratch.setdefault("pot's values", {}).update(fixed)

    def end_round(self) -> None:
        """Forget the values of this round, except those of cards that nobody has won."""
        carried = []
        for laid in () if self.reader.winner() else self.reader.carried():
            acting = self.acting(laid.card, laid.seat, is_laid=True)
            if self._value(laid.card, laid.seat, acting) is not None:
                carried.append((laid.card, acting))
        self._scratch.pop("pot's values", None)
        self._scratch.pop("carried values", None)
        if carried:
            self._scratch["carried values"] = carried

    # Looking at a card

    def acting(self, card: Card, seat: int, is_laid: bool) -> Acting:
        """Return the rules that give a value to a card of the deck, on the table or in a hand."""
        if card not in self.any_card:
            return ()
        acting = self._as_fixed(card) if is_laid else None
        if acting is None:
            return self._acting_now(card, seat)
        return tuple(place for place in acting if place not in self._being_tested)

    def seen(self, card: Card, seat: int, is_laid: bool) -> Card:
        """Return a card of the deck with the value that rules see now."""
        value = self._value(card, seat, self.acting(card, seat, is_laid))
        return card if value is None else self._revalue(card, value)

    def _as_fixed(self, card: Card) -> Acting | None:
        """Return the rules that held in a laid card's battle, or None if that is still to come."""
        pot = self.reader.pot()
        for index in reversed(range(len(pot))):
            if pot[index].card is card:
                acting: Acting | None = self._scratch.get("pot's values", {}).get(index)
                return acting
        carried = self._scratch.get("carried values", ())
        return next((acting for each, acting in carried if each is card), ())

    def _acting_now(self, card: Card, seat: int) -> Acting:
        """Test each rule's conditions afresh, and return the places of those that hold."""
        return tuple(
            place
            for place, rule in self._rules.items()
            if place not in self._being_tested
            and rule.seat in (None, seat)
            and card in self._cards_of[place]
            and self._holds(rule, card, seat)
        )

    def _holds(self, rule: HookImpl, card: Card, seat: int) -> bool:
        """Test a rule's conditions, which see the values that cards have without that rule."""
        assert rule.condition_check is not None
        self._being_tested.add(rule.place)
        try:
            shown = (
                self.seen(card, seat, False)
                if rule.condition_check.conditions.reads_values
                else card
            )
            return rule.condition_check.holds(Question(card=shown, seat=seat))
        finally:
            self._being_tested.discard(rule.place)

    def _value(self, card: Card, seat: int, acting: Acting) -> float | None:
        """Return a card's value under these rules, or None if it is the one in the deck."""
        if not acting:
            return None
        if (seat, acting) not in self._changes:
            self._changes[seat, acting] = self._tabulate(seat, acting)
        return self._changes[seat, acting].value_of(card)

    def _tabulate(self, seat: int, acting: Collection[int]) -> _Changes:
        usual = self._usual[seat - 1]
        values = {
            card: self._dispatcher.ask(_VALUE, Question(card=card, seat=seat, acting=acting))
            for card in usual
        }
        return _Changes({card: value for card, value in values.items() if value != usual[card]})


class ValuedStateReader:
    """Wraps an engine's `StateReader`, so that the cards it gives have their conditional values."""

    def __init__(self, values: ConditionalValues) -> None:
        self._values, self._reader = values, values.reader

    def __getattr__(self, name: str) -> Any:
        return getattr(self._reader, name)

    def face_up(self, seat: int) -> Card | None:
        card = self._reader.face_up(seat)
        return card and self._values.seen(card, seat, is_laid=True)

    def peek(self, seat: int, count: int) -> tuple[Card, ...]:
        return self._held(self._reader.peek(seat, count), seat)

    def pile(self, seat: int, pile: Pile) -> tuple[Card, ...]:
        return self._held(self._reader.pile(seat, pile), seat)

    def pot(self) -> tuple[Laid, ...]:
        return tuple(map(self._laid, self._reader.pot()))

    def carried(self) -> tuple[Laid, ...]:
        return tuple(map(self._laid, self._reader.carried()))

    def _held(self, cards: Iterable[Card], seat: int) -> tuple[Card, ...]:
        return tuple([self._values.seen(card, seat, is_laid=False) for card in cards])

    def _laid(self, laid: Laid) -> Laid:
        if laid.card not in self._values.any_card:
            return laid
        card = self._values.seen(laid.card, laid.seat, is_laid=True)
        return make_laid(card, laid.seat, laid.position, laid.face_up, laid.depth)
