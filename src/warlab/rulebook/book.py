"""The rulebook: everything that an engine needs to play one variant.

A run makes one `Rulebook` for each variant before any game. That builds the rules, settles the
seats and the deck, checks each pure hook, and asks it all of its questions to make a table. Hooks
with no table are left for the engines to ask during play, through `Rulebook.referee`.

The tables are not final. If a rule turns out to keep state outside the game (see `purity.outside`),
they are made again without the hooks that it answers.
"""

import functools
from collections.abc import Callable, Sequence
from typing import NamedTuple, TypeVar

from warlab.catalogue.building import build_rule
from warlab.catalogue.rules import RuleUse
from warlab.errors import ImpureRuleError, InputError, listed
from warlab.game.cards import Card
from warlab.game.hook import Hook, Stage
from warlab.game.question import Question
from warlab.hookspecs import HOOKS
from warlab.limits import MAX_COUNT_NAMES, MAX_TABLE
from warlab.rulebook.alike import likeness
from warlab.rulebook.dispatch import HookImpl, live_rules, make_impls
from warlab.rulebook.dispatch.dispatcher import Dispatcher
from warlab.rulebook.purity.consistency import asking, check_pure
from warlab.rulebook.purity.outside import OutsideState, RememberedHooks
from warlab.rulebook.questions import QuestionSpace, can_be_listed, space
from warlab.rulebook.referee import NO_LIMIT, RememberingReferee, RoundRules
from warlab.rulebook.setup import Dealer
from warlab.rulebook.tables import Table, TableCache, tabulate

T = TypeVar("T")

_SAMPLE = 20_000
"""How many questions a pure rule is checked on, if there are too many for a table."""
# Games reach only the first few depths of a war, so most of a table by depth is never used. Past
# this size, a tree learns the rest sooner than the table is filled.
_MAX_TABLE_BY_DEPTH = 200_000
_WITH_LISTABLE_QUESTIONS = [name for name, hook in HOOKS.items() if can_be_listed(hook)]
# The round rules depend on what these hooks ever answer, so they are looked at first.
_TRIED_FIRST = ("warlab_strength", "warlab_winnings", "warlab_limits", "warlab_pickup_key")


class FirstAnswers(NamedTuple):
    """The answers as they first were, which keep a fingerprint fixed if tables are dropped."""

    round_rules: RoundRules | None
    tables: dict[str, Table]
    are_all: bool
    """Whether they were all the answers that a game needs."""


class Rulebook:
    """One variant's rules, deck and tables of answers.

    `hands`, if the user typed any, replace the deck. Without `check_purity`, pure hooks are trusted
    to be pure. Rulebooks that are given one `table_cache` share the tables that they have in
    common.
    """

    def __init__(
        self,
        uses: Sequence[RuleUse],
        hands: Sequence[Sequence[Card]] | None = None,
        check_purity: bool = True,
        table_cache: TableCache | None = None,
    ) -> None:
        self.uses, self._check_purity, self._table_cache = uses, check_purity, table_cache
        self.rules = [build_rule(use) for use in uses]
        self.impls = make_impls(self.rules)
        self.live_rules = live_rules(self.impls)
        """The rules and conditions that have a `game`, each with its label."""
        self.dispatcher = Dispatcher(self.impls)
        pure = (
            Dispatcher([a for a in self.impls if not a.live])
            if self.live_rules
            else self.dispatcher
        )

        dealer = Dealer(pure, check_purity)
        seats = dealer.seats()
        _check_seats(uses, seats)
        self.setup = dealer.random_deal(seats) if hands is None else dealer.typed_deal(seats, hands)
        if hands is None and self.setup.numbered:
            _refuse_face_cards(uses)

        self.play_only = [a for a in self.impls if a.live or not can_be_listed(a.hook)]
        """The hooks that cannot be asked before play: they name `game`, or take several cards."""
        in_play = [a for a in self.impls if a.hook.stage not in (Stage.SEATING, Stage.DECK)]
        self.outside = OutsideState(self.play_only, [a for a in in_play if a not in self.play_only])

        self._pure_referee = RememberingReferee(pure, self.setup.decks, _WITH_LISTABLE_QUESTIONS)
        self.stakes: Sequence[int] = range(1, len(self.setup.cards) + 1)
        """The numbers of cards that a step of a war can need, in rising order."""
        self.first_round_rules: RoundRules | None = None
        """What holds for every round. None if a hook that is asked in play has a say in it."""
        self.tables: dict[str, Table] = {}
        for name in _TRIED_FIRST:
            self._try_pure_rules(HOOKS[name])
        self._make_tables(check_purity)
        self.first_answers = FirstAnswers(self.first_round_rules, self.tables, self.is_all_tables)

        self.has_several_up = self.is_asked(HOOKS["warlab_face_up"])
        self.has_choices = self.is_asked(HOOKS["warlab_choose"])
        for impl in self.play_only:
            impl.check_seat()
        self.outside.notice_changes()
        self.outside.restore()
        self._stop_remembering()
        self.outside.on_new_reasons = self._stop_remembering
        self.count_names: dict[str, int] = {}
        """The rules' own measures so far, numbered as they first came."""

    def _stop_remembering(self) -> None:
        """Mark the hooks that must be called every time, and drop the tables that they are in."""
        newly = [impl for impl in self.outside.reasons if not impl.always_called]
        for impl in newly:
            impl.always_called = True
        if not all(impl.sees_game for impl in newly):
            self.outside.restore()
            self._make_tables(check_purity=False)

    def _make_tables(self, check_purity: bool) -> None:
        """Tabulate each hook that only remembered pure rules answer, checking them if asked."""
        fixed = {name for name in _WITH_LISTABLE_QUESTIONS if not self.dispatcher.varies(name)}
        self._remembered = (
            RememberedHooks(fixed, self.outside) if self.outside.sharing_data else fixed
        )
        self.referee = RememberingReferee(self.dispatcher, self.setup.decks, self._remembered)
        self.stakes, self.tables = range(1, len(self.setup.cards) + 1), {}
        are_known = {"warlab_winnings", "warlab_limits"} <= fixed
        self.first_round_rules = self.referee.round_rules() if are_known else None
        for hook in HOOKS.values():
            if hook.stage is Stage.PLAY and can_be_listed(hook):
                if check_purity and hook.name not in _TRIED_FIRST:
                    self._try_pure_rules(hook)
                if hook.name in fixed and self.is_asked(hook):
                    self._tabulate(hook)
        asked_in_play = any(map(self.is_asked_in_play, HOOKS.values()))
        self.is_all_tables = not self.live_rules and not asked_in_play
        """Whether every answer is known before play."""
        vars(self).pop("likeness", None)

    @property
    def round_rules(self) -> RoundRules | None:
        """Where pots go and the game's limits, or None if they are asked as each round starts."""
        hold = "warlab_winnings" in self._remembered and "warlab_limits" in self._remembered
        return self.first_round_rules if hold else None

    def is_asked(self, hook: Hook) -> bool:
        """Whether an engine must ask a hook. `Hook.only_with` and `Hook.pots` can rule it out."""
        if hook.only_with and not self.dispatcher.impls[hook.only_with]:
            return False
        rules = self.first_round_rules
        return rules is None or any(isinstance(each, hook.pots) for each in rules.winnings)

    def is_asked_in_play(self, hook: Hook) -> bool:
        """Whether games come to a hook whose answers were not all known beforehand."""
        if hook.stage is Stage.PLAY:
            return self.is_asked(hook) and hook.name not in self.tables
        if hook.stage is Stage.CARD:
            fed = [other for other in HOOKS.values() if hook.name in other.fed_by]
            return bool(self.dispatcher.impls[hook.name]) and any(map(self.is_asked_in_play, fed))
        return self.dispatcher.varies(hook.name)

    @functools.cached_property
    def likeness(self) -> tuple[int, ...]:
        """A number for each card, equal for cards that no rule tells apart.

        Unless every answer is in a table, only the copies of one card count as alike.
        """
        return likeness(self.setup, self.tables) if self.is_all_tables else self.setup.kinds

    @property
    def limits_rounds(self) -> bool:
        """Whether rounds are limited, so that cycle detection must compare round counts too."""
        return self.round_rules is not None and self.round_rules.round_limit != NO_LIMIT

    @property
    def limits_wars(self) -> bool:
        """Whether wars are limited, so that cycle detection must compare the wars won too."""
        return self.round_rules is not None and self.round_rules.wars_limit != NO_LIMIT

    @property
    def drawing_streams(self) -> dict[str, int]:
        """The random stream of each rule that has drawn from one so far, by its label."""
        return {label: rule.stream for rule, label in self.live_rules.items() if rule.drew}

    def suspects(self, variant_name: str) -> str:
        """Name the rules that may be why a game cannot be repeated, or else the variant."""
        impls = self.outside.reasons or self.play_only
        return listed(dict.fromkeys(impl.rule for impl in impls) or [variant_name], "or")

    def with_own_chance(self, play: Callable[[], T], variant_name: str, closely: bool = False) -> T:
        """Play, and refuse the result if a rule drew from any generator but `game.rng`.

        `closely` also watches, slowly, the code that could not be read before play. The watch
        covers only the calling thread.
        """
        played: list[T] = []
        if self.outside.generators.are_drawn_from(lambda: played.append(play()), closely):
            raise ImpureRuleError(
                f"The rule {self.suspects(variant_name)} draws from a random generator that is "
                "not the game's, so no seed could repeat its games. Name `game`, and use game.rng."
            )
        return played[0]

    def count_number(self, name: str) -> int:
        """Return the index of a name given to `game.count`, adding the name if it is new."""
        if name not in self.count_names and len(self.count_names) == MAX_COUNT_NAMES:
            raise InputError(
                f"{name!r} is one name too many for game.count: a variant has at most "
                f"{MAX_COUNT_NAMES}. Count fewer things at a time."
            )
        return self.count_names.setdefault(name, len(self.count_names))

    def _space(self, hook: Hook, read: frozenset[str]) -> QuestionSpace:
        return space(hook, read, self.setup, self.stakes)

    def _fits_a_table(self, every: QuestionSpace) -> bool:
        by_depth = dict(zip(every.hook.parts, every.shape, strict=True)).get("depth", 1) > 1
        return every.size <= (min(MAX_TABLE, _MAX_TABLE_BY_DEPTH) if by_depth else MAX_TABLE)

    def _try_pure_rules(self, hook: Hook) -> None:
        """Ask each pure rule a hook's questions, to check it and to see if it ever answers."""
        referee = self._pure_referee
        for impl in referee.dispatcher.impls[hook.name]:
            read = {*impl.named, *hook.always_read}
            if impl.seat and hook.own_seat:
                read.add(hook.own_seat)
            seats = set(hook.laid_by.values())
            every = self._space(hook, frozenset(read | seats if read & seats else read))
            asked = iter(every) if self._fits_a_table(every) else every.sample(_SAMPLE)
            questions = [referee.question(hook.name, parts) for parts in asked if parts is not None]
            for question in questions:
                question.orders_pot = referee.orders_pot
            if impl in self.outside.sharing_data:
                self._watch_for_changes(impl, questions)
            if self._check_purity:
                check_pure(impl, referee.dispatcher, questions)
            elif not impl.wraps:
                own = filter(impl.applies, questions)
                impl.has_answered = any(impl.call(question) is not None for question in own)

    def _watch_for_changes(self, impl: HookImpl, questions: Sequence[Question]) -> None:
        """Notice if a pure hook changes data that another hook reads. A table would skip that."""
        ask = asking(impl, self._pure_referee.dispatcher)
        for question in filter(impl.applies, questions):
            if self.outside.changes and impl in self.outside.reasons:
                break
            self.outside.try_pure(functools.partial(ask, question))

    def _tabulate(self, hook: Hook) -> None:
        """Add a hook's table to `tables`, unless its questions are too many."""
        every = self._space(hook, self.dispatcher.parts_read[hook.name])
        # A score can be any number, so the cards that carry one cannot be listed.
        scored = "warlab_score" in hook.fed_by and self.is_asked(HOOKS["warlab_score"])
        if scored or not self._fits_a_table(every):
            return
        self.tables[hook.name] = table = tabulate(self.referee, every, self._table_cache)
        if hook.name == "warlab_face_down":
            self.stakes = sorted({face_down + 1 for face_down in table.cells})


def _check_seats(uses: Sequence[RuleUse], seats: int) -> None:
    for use in uses:
        if use.seat is not None and use.seat > seats:
            error = InputError(
                f"{use} is for seat {use.seat}, but this game has {seats} seats. Name one of "
                "those, or add seats."
            )
            error.reason = (
                f"This rule is for seat {use.seat}, but the game has {seats} seats. Choose "
                "another, or add a seat."
            )
            raise error


def _refuse_face_cards(uses: Sequence[RuleUse]) -> None:
    """Refuse a rule that names a face card or an ace, in a deck of plain numbers."""
    for use in uses:
        for name, text in use.options.items():
            if use.type.option(name).kind.names_face_card(text):
                error = InputError(
                    f"{use} names a face card, but this deck's ranks are plain numbers. "
                    f"Give {name} as a number."
                )
                error.reason = (
                    "This rule names a face card, but the deck's cards are plain numbers. Give a "
                    "number."
                )
                raise error
