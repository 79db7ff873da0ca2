"""Testing a rule's conditions on each question that it is asked.

Conditions read what they can from the question, so that a pure rule stays a table. For the rest
they are a live rule of their own, with their own `game`, scratch and random stream.
"""

from collections.abc import Iterator
from typing import Any

from warlab.catalogue.building import Rule
from warlab.catalogue.conditions import CONDITIONS, About, Condition, goes_by_any_seat
from warlab.game.cards import Card
from warlab.game.hook import Hook, Stage
from warlab.game.question import Question
from warlab.game.view import Game, LiveRule

_ASKED_PER_CARD = frozenset(["warlab_value", "warlab_score"])
_ASKED_PER_PAIR = frozenset(["warlab_battle", "warlab_strength"])
_IN_A_BATTLE = _ASKED_PER_CARD | _ASKED_PER_PAIR | {"warlab_face_up", "warlab_takes_battle"}


class Keeper:
    """What the gates of one rule share: its conditions, and their memory."""

    def __init__(self, rule: Rule, two_seats: bool) -> None:
        """`two_seats` is true if the game surely has no more."""
        self.owner = rule.name, rule.seat
        self.two_seats, self.whole_table = two_seats, rule.whole_table
        self.values = {name: CONDITIONS[name].read(text) for name, text in rule.conditions.items()}
        self.live_rule: LiveRule | None = None
        self.found: set[tuple[str, bool]] = set()
        """Each condition that has been tested, with each outcome that it has had."""
        hooks = _IN_A_BATTLE.intersection(name for name, _ in rule.hooks)
        one_question = len(hooks) < 2 and not hooks & _ASKED_PER_CARD and not rule.whole_table
        one_question &= two_seats or not hooks & _ASKED_PER_PAIR
        self.keeps_draws = "if-chance" in self.values and not one_question
        """Whether a battle comes to the rule as several questions, which must share one draw."""
        self.needs_each_round = self.keeps_draws or "if-streak" in self.values

    def view(self, hook: Hook) -> Game:
        assert self.live_rule is not None
        self.live_rule.asked = hook
        return self.live_rule.game

    def count_pot(self, hook: Hook) -> None:
        game = self.view(hook)
        if (enough := self.values.get("if-streak")) and game.winner:
            before = game.scratch["pots"] if game.winner == game.previous_winner else 0
            # Counting no further lets a position return.
            game.scratch["pots"] = min(before + 1, enough)

    def forget_draw(self, hook: Hook) -> None:
        if self.keeps_draws:
            self.view(hook).scratch.pop("draw", None)


class Gate:
    """A rule's conditions, as one of its hooks meets them."""

    def __init__(self, keeper: Keeper, hook: Hook, seat: int | None) -> None:
        self.keeper, self.hook = keeper, hook
        self._tests = [(CONDITIONS[name], value) for name, value in keeper.values.items()]
        about = {condition.about for condition, _ in self._tests}
        self._about_a_seat, self._about_a_pair = about != {About.TABLE}, About.PAIR in about
        self._any_seat = keeper.whole_table or goes_by_any_seat(hook, seat)
        self._sees_battle = hook.name == "warlab_strength"
        has_own_card = hook.laid_by.get("card", "") == hook.own_seat and not keeper.whole_table
        self._cards = list(hook.laid_by) if has_own_card else []
        """The parts of the question that hold the seat's card, and then the other."""
        # A table of every pair of cards at every depth takes longer to fill than a run does.
        self.has_depth = "depth" in hook.parts and len(hook.laid_by) < 2
        self._sees_both = len(self._cards) == 2
        if self._sees_battle:
            self._sees_both = bool(seat) or keeper.two_seats

        from_game = {each.about for each, _ in self._tests if not self._is_in_question(each)}
        self.live = bool(from_game)
        self.reads_values_from_game = About.PAIR in from_game and bool(
            keeper.values.keys() & {"if-margin", "if-sum"}
        )
        self.reads = {*self._cards} if about & {About.CARD, About.PAIR} else set()
        """The parts of a question that the conditions depend on."""
        if self.has_depth and "if-war" in keeper.values:
            self.reads.add("depth")
        if hook.own_seat and from_game - {About.TABLE}:
            self.reads.add(hook.own_seat)

    def _is_in_question(self, condition: Condition) -> bool:
        """Whether it can be tested with no look at the game."""
        if condition.about is About.CARD and not self._sees_battle:
            return bool(self._cards)
        if condition.about in (About.CARD, About.PAIR):
            return self._sees_both
        return condition.name == "if-war" and self.has_depth

    def is_open(self, question: Question) -> bool:
        return any(self._passes(scene) and scene.is_in() for scene in self._scenes(question))

    def _passes(self, scene: "_Scene") -> bool:
        for condition, value in self._tests:
            holds = scene.has(condition.about) and condition.test(value, scene)
            self.keeper.found.add((condition.name, holds))
            if not holds:
                return False
        return True

    def _scenes(self, question: Question) -> Iterator["_Scene"]:
        """One for each seat that the conditions could hold for, with each seat that it meets."""
        if not self._about_a_seat:
            yield _Scene(self, question, 0)
        elif self._sees_battle and self._battle_is_enough():
            yield from self._sides_of_battle(question)
        elif self._any_seat:
            for seat in self.keeper.view(self.hook).seats:
                yield from self._meetings(question, seat, None)
        elif seat := getattr(question, self.hook.own_seat or ""):
            cards = [getattr(question, part) for part in self._cards]
            if len(cards) == 2:
                yield _Scene(self, question, seat, *cards)
            else:
                yield from self._meetings(question, seat, cards[0] if cards else None)

    def _battle_is_enough(self) -> bool:
        """Whether a strength's conditions concern only the two cards that are being compared."""
        if self.keeper.two_seats or not self._any_seat:
            return True
        return len(self.keeper.view(self.hook).seats) == 2

    def _sides_of_battle(self, question: Question) -> Iterator["_Scene"]:
        # As a wrapper is vetted, or a card's strength is shown, there is no battle.
        if battle := question.battle:
            card, other = battle.card, battle.other
            sides = (battle.seat, card, other), (battle.other_seat, other, card)
            for seat, *cards in sides:
                if self._any_seat or seat == question.seat:
                    yield _Scene(self, question, seat, *cards)

    def _meetings(self, question: Question, seat: int, card: Card | None) -> Iterator["_Scene"]:
        if not self._about_a_pair:
            yield _Scene(self, question, seat, card)
            return
        for other_seat in self.keeper.view(self.hook).seats:
            if other_seat != seat:
                yield _Scene(self, question, seat, card, other_seat=other_seat)

    def could_be_out(self) -> bool:
        """Whether a scene may be about a seat that has left the game."""
        return self._any_seat and self._about_a_seat and self.live and not self.keeper.two_seats


class _Scene:
    """One seat in one question. A card that the question lacks is its seat's last face-up card."""

    def __init__(
        self,
        gate: Gate,
        question: Question,
        seat: int,
        card: Card | None = None,
        other: Card | None = None,
        other_seat: int = 0,
    ) -> None:
        self._gate, self._question, self._other_seat = gate, question, other_seat
        self.seat = seat
        self.card: Any = card
        self.other: Any = other

    def has(self, about: About) -> bool:
        """Look up the cards that such a condition is about, and say whether there are any."""
        if about in (About.SEAT, About.TABLE):
            return True
        self.card = self.card or self.game.face_up(self.seat)
        if self.card is None or about is About.CARD:
            return self.card is not None
        self.other = self.other or self.game.face_up(self._other_seat)
        return self.other is not None

    def is_in(self) -> bool:
        """Whether the seat was in the game as this round began."""
        if not self._gate.could_be_out():
            return True
        return self.game.face_up(self.seat) is not None or self.game.holds_at_least(self.seat, 1)

    @property
    def game(self) -> Game:
        return self._gate.keeper.view(self._gate.hook)

    @property
    def depth(self) -> int:
        depth: int = self._question.depth if self._gate.has_depth else self.game.depth
        return depth

    @property
    def streak(self) -> int:
        game = self.game
        is_over = self._gate.hook.stage is Stage.AFTER
        taker = (is_over and game.winner) or game.previous_winner
        pots: int = game.scratch["pots"] if taker == self.seat else 0
        return pots

    def draws_under(self, chance: float) -> bool:
        """A battle has one draw, and so has a question that is put for each seat in turn."""
        game, keeper = self.game, self._gate.keeper
        if keeper.keeps_draws and (keeper.whole_table or self._gate.hook.name in _IN_A_BATTLE):
            if game.scratch.get("draw", [None])[0] != game.depth:
                game.scratch["draw"] = game.depth, game.rng.chance(chance)
            return bool(game.scratch["draw"][1])
        whole = self._question.battle or self._question
        draws = whole.shared = {} if whole.shared is None else whole.shared
        if keeper not in draws:
            draws[keeper] = game.rng.chance(chance)
        return bool(draws[keeper])
