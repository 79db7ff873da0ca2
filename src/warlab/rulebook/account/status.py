"""The status of each rule in a variant: whether it plays, is replaced, or cannot act, and why.

This is data only. `advice` words it for warnings and for the lab's cards, and the rule sheet leaves
out the rules that do not act. It is worked out before play, from a survey of each hook and from
what `possibility` can rule out. A rule is said not to act only where that is certain, so any doubt
counts as playing. `after_play` then finds the rules that did nothing in a run's games.
"""

import contextlib
import enum
import weakref
from collections.abc import Iterable, Iterator, Sequence

import attrs

from warlab.catalogue.building import build_rule
from warlab.catalogue.names import is_built_in
from warlab.catalogue.rules import RuleUse
from warlab.errors import WarlabError
from warlab.game.answers import Limit
from warlab.game.card_sets import CardSet
from warlab.game.hook import Hook, Stage
from warlab.game.question import Question
from warlab.rulebook.account import possibility
from warlab.rulebook.account.survey import has_wars, is_asked, is_unknown, survey
from warlab.rulebook.book import Rulebook
from warlab.rulebook.dispatch import HookImpl


class StatusKind(enum.Enum):
    """A rule's status in a word or two. If it does not act, `NoEffectCause` says why."""

    PLAYS = "plays"
    PARTLY_REPLACED = "partly replaced"
    """It plays, except where another rule's seat, conditions or cards apply."""
    REPLACED = "replaced"
    CANNOT_ACT = "cannot act"


class NoEffectCause(enum.Enum):
    """Why a rule does not act. Where several hold, the first listed is given."""

    NAMED_AGAIN = "named again"
    """The same list names the rule again, with other options."""
    OVERRIDDEN = "overridden"
    """Other rules decide all that it would."""
    NO_WAR = "no war"
    """It is about wars, and there are none."""
    NOT_ASKED = "not asked"
    """Other rules keep any game from coming to its hook."""
    NO_SUCH_CARD = "no such card"
    """The cards that it names are not in the deck."""
    CONDITIONS = "conditions"
    """Its conditions do not hold, or not together."""
    BOTH_CARDS = "both cards"
    """Its conditions hold for both cards of a battle or for neither, so it picks no winner."""
    CHANGES_NOTHING = "changes nothing"
    """Wherever it answers, the same would happen without it."""
    NO_ANSWER = "no answer"
    """Nothing that it is about comes up with these cards."""


@attrs.frozen
class RuleStatus:
    """What becomes of one rule that the user wrote."""

    use: RuleUse
    place: int | None
    """Its index among the variant's rules. None for a use that a later one was merged with."""
    cause: NoEffectCause | None = None
    """None if it acts."""
    others: tuple[RuleUse, ...] = ()
    """The rules that replace it, wholly or partly, or that keep it from being asked."""
    conditions: tuple[str, ...] = ()
    """The names of the conditions at fault."""
    cards: CardSet | None = None
    """The cards that it names, and that the deck lacks."""
    hook: Hook | None = None
    """The hook that the cause is about."""
    acting_in: tuple[Hook, ...] = ()
    """For a rule that acts, the hooks in which it does."""
    replaced_in: tuple[Hook, ...] = ()
    """For a rule that acts, the hooks in which other rules have replaced it wholly."""
    overridden_option: str | None = None
    """For a rule that acts, an option that only adds hooks in which it has been replaced."""
    observed: bool = False
    """Whether the cause was only seen in some games, and is not certain for all."""

    @property
    def verdict(self) -> StatusKind:
        if self.cause is None:
            return StatusKind.PARTLY_REPLACED if self.others else StatusKind.PLAYS
        is_replaced = self.cause in (NoEffectCause.NAMED_AGAIN, NoEffectCause.OVERRIDDEN)
        return StatusKind.REPLACED if is_replaced else StatusKind.CANNOT_ACT

    @property
    def acts(self) -> bool:
        return self.cause is None

    @property
    def use_as_played(self) -> RuleUse:
        """The use without its `overridden_option`."""
        return _without(self.use, self.overridden_option) if self.overridden_option else self.use


def named_again(uses: Sequence[RuleUse]) -> list[RuleStatus]:
    """Return a status for each use that lost an option to a later use, as in steal=J+steal=Q.

    It runs no rule's code.
    """
    return [
        RuleStatus(earlier, None, NoEffectCause.NAMED_AGAIN, (use,))
        for use in uses
        for earlier in use.replaces
        if any(use.options[name] != text for name, text in earlier.own_options.items())
    ]


_KNOWN = weakref.WeakKeyDictionary[Rulebook, list[RuleStatus]]()


def rule_statuses(book: Rulebook) -> list[RuleStatus]:
    """Return the status of each of `book.uses`, in order, and then those from `named_again`."""
    if book not in _KNOWN:
        _KNOWN[book] = [*_StatusFinder(book).statuses(), *named_again(book.uses)]
    return _KNOWN[book]


def idle_places(book: Rulebook) -> set[int]:
    """The places of the rules that do not act."""
    return {s.place for s in rule_statuses(book) if s.place is not None and not s.acts}


def later_uses(book: Rulebook, place: int) -> list[int]:
    """Return the places of the later uses of a rule that can take over from the one at `place`."""
    use = book.uses[place]
    return [
        later
        for later, other in enumerate(book.uses)
        if later > place
        and use.is_about_same_event(other)
        and (other.seat == use.seat or None in (other.seat, use.seat))
    ]


def wins_for_either_seat(book: Rulebook, impl: HookImpl) -> bool:
    """Whether a built-in rule gives a battle to whichever card it is asked about."""
    if impl.hook.name != "warlab_battle" or impl.seat or impl.named != ("card",):
        return False
    is_ours = is_built_in(impl.use.type.origin)
    return is_ours and all(impl.call(Question(card=card)) is card for card in book.setup.cards)


def hooks_of(book: Rulebook, place: int) -> list[HookImpl]:
    """Return the impls of the rule at this place, without any placeholders."""
    return [impl for impl in book.impls if impl.place == place and not impl.is_placeholder]


class _StatusFinder:
    """Works out the statuses of one variant. A rule acts if any of its hooks does."""

    def __init__(self, book: Rulebook) -> None:
        self._book = book
        hooks = dict.fromkeys(impl.hook for impl in book.impls if not impl.is_placeholder)
        self._surveys = {hook: survey(book, hook) for hook in hooks if is_asked(book, hook)}
        # Typed hands are a test of one deal, in which most rules are not expected to come up.
        self._whole_deck = not book.setup.hands
        self._has_wars = not self._whole_deck or not hooks or has_wars(book)

    def statuses(self) -> list[RuleStatus]:
        statuses = [self._of_rule(place) for place in range(len(self._book.uses))]
        # A later use that never answers still has an effect: it keeps the earlier one from acting.
        for place in range(len(statuses)):
            for later in later_uses(self._book, place) if statuses[place].acts else ():
                if statuses[later].cause is NoEffectCause.NO_ANSWER:
                    statuses[later] = RuleStatus(statuses[later].use, later)
        idle = [status.use for status in statuses if not status.acts]
        return [
            attrs.evolve(status, others=tuple(use for use in status.others if use not in idle))
            if status.acts
            else status
            for status in statuses
        ]

    def _of_rule(self, place: int) -> RuleStatus:
        """Return a rule's status, by combining those of its hooks."""
        book, later = self._book, later_uses(self._book, place)
        if self._always_give_way(place, later):
            return self._status(place, NoEffectCause.OVERRIDDEN, later)
        of_hooks = [self._of_hook(impl) for impl in hooks_of(book, place)]
        causes = [each for each in of_hooks if each.cause]
        # The hooks of a built-in rule are parts of one action, so it needs them all to hold.
        never_holds = next((each for each in causes if each.conditions), None)
        if never_holds and is_built_in(book.uses[place].type.origin):
            return never_holds
        if len(causes) == len(of_hooks):
            return min(
                causes,
                key=lambda each: list(NoEffectCause).index(each.cause or NoEffectCause.NO_ANSWER),
            )
        replacing = [each for each in of_hooks if each.verdict is not StatusKind.CANNOT_ACT]
        others = [*(book.uses[each] for each in later), *(u for s in replacing for u in s.others)]
        status = RuleStatus(
            book.uses[place],
            place,
            others=tuple(_distinct(others)),
            acting_in=tuple(each.hook for each in of_hooks if each.hook and each.acts),
            replaced_in=tuple(each.hook for each in replacing if each.hook and not each.acts),
        )
        return attrs.evolve(status, overridden_option=_overridden_option(status))

    def _always_give_way(self, place: int, later: Sequence[int]) -> bool:
        """Whether, for each of its seats, a later use holds wherever this one does."""
        book, use = self._book, self._book.uses[place]
        hooks = [impl.hook for impl in hooks_of(book, place)]
        covered = {
            other.seat
            for other in map(book.uses.__getitem__, later)
            if all(possibility.implies(book, h, use.conditions, other.conditions) for h in hooks)
        }
        seats = {use.seat} if use.seat else set(range(1, book.setup.seats + 1))
        return None in covered or seats <= covered

    def _of_hook(self, impl: HookImpl) -> RuleStatus:
        """Return the status that a rule would have if this were its only hook."""
        book, hook = self._book, impl.hook

        def status(cause: NoEffectCause | None, others: Iterable[int] = ()) -> RuleStatus:
            return attrs.evolve(self._status(impl.place, cause, others), hook=hook)

        if hook.stage is Stage.DECK and not self._whole_deck:
            only_deck = all(each.hook.stage is Stage.DECK for each in hooks_of(book, impl.place))
            return status(None if only_deck else NoEffectCause.NO_ANSWER)
        if not is_asked(book, hook):
            senders = () if hook.only_with else book.dispatcher.impls["warlab_winnings"]
            return status(
                NoEffectCause.NOT_ASKED,
                [a.place for a in senders if a.decided] or [a.place for a in senders[:1]],
            )
        if not self._has_wars and self._needs_a_war(impl):
            return status(NoEffectCause.NO_WAR)
        found = self._surveys[hook]
        ahead = [a.place for a in found.overruled_by.get(impl, ()) if a in found.deciders]
        if impl not in (*found.deciders, *found.wrappers) and ahead:
            return status(NoEffectCause.OVERRIDDEN, ahead)
        if cards := self._missing_cards(impl):
            return attrs.evolve(status(NoEffectCause.NO_SUCH_CARD), cards=cards)
        if impl.condition_check and (names := possibility.impossible_conditions(book, impl)):
            return attrs.evolve(status(NoEffectCause.CONDITIONS), conditions=names)
        if impl.wraps:
            may_change = impl.decided or is_unknown(book, impl) or book.is_asked_in_play(hook)
            return status(None if may_change else NoEffectCause.CHANGES_NOTHING)
        if impl.cancelled if impl not in found.deciders else self._picks_no_winner(impl):
            return status(NoEffectCause.BOTH_CARDS)
        if self._whole_deck and impl in found.redundant:
            return status(NoEffectCause.CHANGES_NOTHING)
        if impl not in found.deciders and hook.name == "warlab_claims_pot" and impl.has_answered:
            return status(
                NoEffectCause.NOT_ASKED,
                [a.place for a in book.dispatcher.impls["warlab_face_down"]],
            )
        if impl not in found.deciders or not possibility.can_answer(book, impl):
            return status(NoEffectCause.NO_ANSWER)
        return status(None, ahead)

    def _missing_cards(self, impl: HookImpl) -> CardSet | None:
        """Return the cards that a built-in rule names, if the deck has none of them.

        A plugin is not judged so, since it may be about all the cards but those that it names.
        """
        book, use = self._book, impl.use
        if (
            not self._whole_deck
            or impl.hook.stage is Stage.DECK
            or not is_built_in(use.type.origin)
        ):
            return None
        for name, option in use.type.options.items():
            if option.kind.names_cards and (text := use.options.get(name, option.default)):
                cards = CardSet.read(text)
                if not any(card in cards for card in book.setup.cards):
                    return cards
        return None

    def _picks_no_winner(self, impl: HookImpl) -> bool:
        """Whether a rule gives each card of a battle the win, and its conditions cannot choose."""
        book = self._book
        return wins_for_either_seat(book, impl) and possibility.holds_for_both(book, impl)

    def _needs_a_war(self, impl: HookImpl) -> bool:
        """Whether a hook can have no effect in a game without wars."""
        is_built = is_built_in(impl.use.type.origin)
        if impl.hook.name == "warlab_limits" and is_built and not impl.sees_game:
            limit = impl.call(Question())
            return isinstance(limit, Limit) and limit == Limit(wars_won=limit.wars_won)
        return impl.hook.first_depth > 0 or impl.hook.name == "warlab_claims_pot"

    def _status(self, place: int, cause: NoEffectCause | None, others: Iterable[int]) -> RuleStatus:
        uses = self._book.uses
        return RuleStatus(uses[place], place, cause, tuple(uses[n] for n in sorted({*others})))


def _overridden_option(status: RuleStatus) -> str | None:
    """Find an option without which a rule would have just the hooks in which it acts."""
    acting = {hook.name for hook in status.acting_in}
    for name in status.use.own_options if status.replaced_in else ():
        with contextlib.suppress(WarlabError):
            if {hook for hook, _ in build_rule(_without(status.use, name)).hooks} == acting:
                return name
    return None


def _without(use: RuleUse, option: str) -> RuleUse:
    return attrs.evolve(use, options={n: text for n, text in use.options.items() if n != option})


def _distinct(uses: Iterable[RuleUse]) -> Iterator[RuleUse]:
    return iter({id(use): use for use in uses}.values())
