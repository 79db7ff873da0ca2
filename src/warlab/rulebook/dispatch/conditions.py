"""Testing a rule's conditions on each question that the rule is asked.

`catalogue/conditions.py` defines each condition's test. The work here is to find the seat and the
cards to test it on, which differ from hook to hook. `RuleConditions` belongs to one use of a rule,
`ConditionCheck` to one of its hooks, and `ConditionContext` to one seat in one question.

Conditions read what they can from the question, so that a pure rule can still be tabulated:
`if-card` on `warlab_battle` needs only `card`. For the rest, such as `if-behind`, they are a live
rule of their own, with their own `game`, scratch and random stream.

Where a rule is about every seat at once, its conditions are tried for each seat. All the `if-`
conditions must then hold for one and the same seat, and an `unless-` must be false for every seat.
"""

from collections.abc import Iterator
from typing import Any, Final

import attrs

from warlab.catalogue.building import Rule
from warlab.catalogue.conditions import ABOUT_CARDS, CONDITIONS, About, Condition, goes_by_any_seat
from warlab.game.cards import Card
from warlab.game.hook import Hook, Stage
from warlab.game.question import Question
from warlab.game.view import Game, LiveRule

_ASKED_PER_CARD: Final = frozenset(["warlab_value", "warlab_score"])
_ASKED_PER_PAIR: Final = frozenset(["warlab_battle", "warlab_strength"])
_IN_A_BATTLE: Final = _ASKED_PER_CARD | _ASKED_PER_PAIR | {"warlab_face_up", "warlab_takes_battle"}
_JUDGE_A_PLAY: Final = _ASKED_PER_PAIR | {"warlab_score"}
_IN_A_CHOICE: Final = frozenset(["warlab_open_cards", "warlab_choose"])
# The card of any other hook stands for all that its seat has face up.
_ABOUT_ONE_CARD: Final = frozenset(["warlab_value", "warlab_claims_pot"])


@attrs.frozen
class PlayShape:
    """What can be told about a variant's battles just from which hooks its rules implement."""

    two_seats: bool
    """Whether there are surely only two seats."""
    several_up: bool
    """Whether a seat may turn up several cards for one battle."""


class RuleConditions:
    """The conditions of one use of a rule, with what they remember. All its hooks share them."""

    def __init__(self, rule: Rule, shape: PlayShape) -> None:
        self.owner, self.shape, self.whole_table = (rule.name, rule.seat), shape, rule.whole_table
        self.tests = [
            (CONDITIONS[name], CONDITIONS[name].read(text))
            for name, text in rule.conditions.items()
        ]
        self.hooks = {name for name, _ in rule.conditional_hooks}
        self.live_rule: LiveRule | None = None
        self.found: set[tuple[str, bool]] = set()
        """Each condition that has been tested, with each outcome that it has had."""
        self.reads_values = any(condition.reads_values for condition, _ in self.tests)
        self.draws = bool(self.values_of("chance"))
        self._longest_streak = max(self.values_of("streak"), default=0)

        in_battle = self.hooks & _IN_A_BATTLE
        one_question = len(in_battle) < 2 and not in_battle & _ASKED_PER_CARD
        one_question &= not rule.whole_table and (
            shape.two_seats or not in_battle & _ASKED_PER_PAIR
        )
        self.keeps_draws = self.draws and not one_question
        """Whether a battle comes to the rule as several questions, which must share one draw."""
        self.needs_round_end = self.keeps_draws or self._longest_streak > 0

    def values_of(self, subject: str) -> list[Any]:
        """Return the values of its `if-` and `unless-` conditions on a subject, such as "war"."""
        return [value for condition, value in self.tests if condition.subject == subject]

    def view(self, hook: Hook) -> Game:
        """Return the `game` that the conditions read while this hook is being asked."""
        assert self.live_rule is not None
        self.live_rule.asked = hook
        return self.live_rule.game

    def count_streak(self, hook: Hook) -> None:
        """Note who has taken this round's pot, if a condition is about streaks."""
        if self._longest_streak and (game := self.view(hook)).winner:
            before = game.scratch["pots"] if game.winner == game.previous_winner else 0
            # Counting no further lets a position return, so that cycles are still found.
            game.scratch["pots"] = min(before + 1, self._longest_streak)

    def forget_draws(self, hook: Hook) -> None:
        """Drop the draws of the round that has ended."""
        if self.keeps_draws:
            self.view(hook).scratch.pop("battle's draws", None)


class ConditionCheck:
    """A rule's conditions as they apply to one of its hooks."""

    def __init__(self, conditions: RuleConditions, hook: Hook, seat: int | None) -> None:
        self.conditions, self.hook = conditions, hook
        about = {condition.about for condition, _ in conditions.tests}
        self._about_a_seat, self._about_a_pair = about != {About.TABLE}, About.PAIR in about
        self._any_seat = conditions.whole_table or goes_by_any_seat(hook, seat)
        self._is_strength = hook.name == "warlab_strength"
        has_own_card = hook.laid_by.get("card", "") == hook.own_seat and not conditions.whole_table
        self._cards = list(hook.laid_by) if has_own_card else []
        """The arguments that hold the seat's card, and then the other card."""
        # A table of every pair of cards at every depth takes longer to fill than a run does.
        self.has_depth = "depth" in hook.parts and len(hook.laid_by) < 2
        self._has_both_cards = len(self._cards) == 2
        if self._is_strength:
            self._has_both_cards = bool(seat) or conditions.shape.two_seats

        from_game = {each.about for each, _ in conditions.tests if not self._is_in_question(each)}
        # Laying cards can change what conditions see. So a rule that says how many are turned up is
        # tested just then, and that settles whether it scores and ranks them too.
        is_tested_once = "warlab_face_up" in conditions.hooks and len(
            conditions.values_of("war")
        ) < len(conditions.tests)
        self._records_result = is_tested_once and hook.name == "warlab_face_up"
        self._reuses_result = is_tested_once and hook.name in _JUDGE_A_PLAY
        self.live = bool(from_game) or self._reuses_result
        """Whether the conditions must look at the game."""
        self.reads_values_from_game = conditions.reads_values and not self._has_both_cards
        self.reads = {*self._cards} if about.intersection(ABOUT_CARDS) else set()
        """The parts of a question that the conditions depend on."""
        if self.has_depth and conditions.values_of("war"):
            self.reads.add("depth")
        if hook.own_seat and from_game - {About.TABLE}:
            self.reads.add(hook.own_seat)
        self.may_meet_seats_that_are_out = (
            self._any_seat and self._about_a_seat and self.live and not conditions.shape.two_seats
        )

    def goes_by_whole_play(self, condition: Condition) -> bool:
        """Whether a condition holds if it does for any of several cards that are face up."""
        is_one_card = condition.about is About.CARD and self.hook.name in _ABOUT_ONE_CARD
        # While a seat is choosing its cards, its play is not yet complete.
        is_one_card |= self.hook.name in _IN_A_CHOICE
        return self.conditions.shape.several_up and condition.kind.names_cards and not is_one_card

    def _is_in_question(self, condition: Condition) -> bool:
        """Whether a condition can be tested with no look at the game."""
        if self.goes_by_whole_play(condition):
            return False
        if condition.about is About.CARD and not self._is_strength:
            return bool(self._cards)
        if condition.about in ABOUT_CARDS:
            return self._has_both_cards
        return condition.subject == "war" and self.has_depth

    def holds(self, question: Question) -> bool:
        """Whether all the conditions hold for a question."""
        if self._reuses_result:
            return bool(self.conditions.view(self.hook).scratch.get("turned up"))
        holds = any(self._all_hold(each) and each.is_in() for each in self._contexts(question))
        if self._records_result:
            self.conditions.view(self.hook).scratch["turned up"] = holds
        return holds

    def _all_hold(self, context: "ConditionContext") -> bool:
        """Whether every condition holds in one context. Each result is noted, for warnings."""
        for condition, value in self.conditions.tests:
            if not condition.negated:
                holds = context.can_test(condition) and context.matches(condition, value)
            elif condition.about is About.TABLE:
                holds = not context.matches(condition, value)
            else:
                every = self._contexts(context.question)
                tested = [each for each in every if each.can_test(condition) and each.is_in()]
                holds = bool(tested) and not any(each.matches(condition, value) for each in tested)
            self.conditions.found.add((condition.name, holds))
            if not holds:
                return False
        return True

    def _contexts(self, question: Question) -> Iterator["ConditionContext"]:
        """Yield a context for each seat that the conditions could hold for, with each rival."""
        if not self._about_a_seat:
            yield ConditionContext(self, question, 0)
        elif self._is_strength and self._battle_is_enough():
            yield from self._sides_of_battle(question)
        elif self._any_seat:
            for seat in self.conditions.view(self.hook).seats:
                yield from self._with_each_rival(question, seat, None)
        elif seat := getattr(question, self.hook.own_seat or ""):
            card, other, *_ = *(getattr(question, part) for part in self._cards), None, None
            if other:
                yield ConditionContext(self, question, seat, card, question.other_seat, other)
            else:
                yield from self._with_each_rival(question, seat, card)

    def _battle_is_enough(self) -> bool:
        """Whether a strength's conditions concern only the two cards that are being compared."""
        if self.conditions.shape.two_seats or not self._any_seat:
            return True
        return len(self.conditions.view(self.hook).seats) == 2

    def _sides_of_battle(self, question: Question) -> Iterator["ConditionContext"]:
        """Yield a context for each of the two cards whose strengths are being compared."""
        # There is no battle while a wrapper is checked for purity, or a strength is shown.
        if battle := question.battle:
            sides = (battle.seat, battle.card), (battle.other_seat, battle.other)
            for own, rival in (sides, sides[::-1]):
                if self._any_seat or own[0] == question.seat:
                    yield ConditionContext(self, question, *own, *rival)

    def _with_each_rival(
        self, question: Question, seat: int, card: Card | None
    ) -> Iterator["ConditionContext"]:
        if not self._about_a_pair:
            yield ConditionContext(self, question, seat, card)
            return
        for other_seat in self.conditions.view(self.hook).seats:
            if other_seat != seat:
                yield ConditionContext(self, question, seat, card, other_seat)


@attrs.define
class ConditionContext:
    """What conditions read about one seat, and one of its rivals, in one question.

    A card that the question does not have is looked up: it is its seat's last face-up card.
    """

    _check: ConditionCheck
    question: Question
    seat: int
    card: Any = None
    _other_seat: int = 0
    other: Any = None

    def can_test(self, condition: Condition) -> bool:
        """Look up the cards that a condition is about, and say whether they have been turned up."""
        if condition.about in (About.SEAT, About.TABLE):
            return True
        self.card = self.card or self.game.face_up(self.seat)
        if self.card is None or condition.about is About.CARD:
            return self.card is not None
        self.other = self.other or self.game.face_up(self._other_seat)
        return self.other is not None

    def matches(self, condition: Condition, value: Any) -> bool:
        """Whether the `if-` form of a condition is true."""
        if not self._check.goes_by_whole_play(condition):
            return condition.test(value, self)
        seat = self.seat if condition.about is About.CARD else self._other_seat
        assert self._check.conditions.live_rule is not None
        return self._check.conditions.live_rule.reader.has_played(seat, value)

    def is_in(self) -> bool:
        """Whether the seat was in the game as this round began."""
        if not self._check.may_meet_seats_that_are_out:
            return True
        return self.game.face_up(self.seat) is not None or self.game.holds_at_least(self.seat, 1)

    @property
    def game(self) -> Game:
        return self._check.conditions.view(self._check.hook)

    @property
    def depth(self) -> int:
        """The step of the war. For a rule that can call off a war, it is that of the tie."""
        condition_check = self._check
        if condition_check.has_depth:
            return self.question.depth
        # The game is by then in the step that the tie would have started.
        is_after_tie = "warlab_joins_war" in condition_check.conditions.hooks and (
            condition_check.hook.name == "warlab_joins_war"
            or (condition_check.hook.stage is Stage.AFTER and not self.question.winner)
        )
        return self.game.depth - is_after_tie

    @property
    def streak(self) -> int:
        """How many pots in a row the seat has taken, up to the most that a condition names."""
        game = self.game
        is_over = self._check.hook.stage is Stage.AFTER
        taker = (is_over and game.winner) or game.previous_winner
        pots: int = game.scratch["pots"] if taker == self.seat else 0
        return pots

    def draws_under(self, chance: float) -> bool:
        """Return True with this chance. The questions that decide one thing all share a draw."""
        draws = self._draws_so_far()
        if chance not in draws:
            draws[chance] = self.game.rng.chance(chance)
        return draws[chance]

    def _draws_so_far(self) -> dict[float, bool]:
        """Return the draws made for this game, battle, choice of a card, or else question."""
        conditions, hook, game = self._check.conditions, self._check.hook.name, self.game
        draws: dict[float, bool]
        if "warlab_limits" in conditions.hooks:
            draws = game.scratch.setdefault("game's draws", {})
        elif conditions.keeps_draws and (conditions.whole_table or hook in _IN_A_BATTLE):
            depth, draws = game.scratch.get("battle's draws", (None, {}))
            draws = draws if depth == game.depth else {}
            game.scratch["battle's draws"] = game.depth, draws
        elif hook == "warlab_choose" and conditions.hooks >= _IN_A_CHOICE:
            draws = game.scratch.setdefault("choice's draws", {})
        else:
            draws = self.question.share().setdefault(conditions, {})
            if hook == "warlab_open_cards" and conditions.hooks >= _IN_A_CHOICE:
                game.scratch["choice's draws"] = draws
        return draws
