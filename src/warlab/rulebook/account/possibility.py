"""What could happen in some game of a variant, found without playing one.

A condition's test, or a live hook, is run on an imagined game in which nothing is fixed until it
is read. Each read chooses among the values that the thing could have, and the test is run again
until every combination of choices has been tried. So nothing here knows a condition or a rule by
name.

The imagined games include every real one, and some that cannot arise. "Impossible" is therefore
certain, while "possible" is not: it is also the answer where there are too many combinations, or
where something is read that is not imagined here.
"""

import contextlib
import functools
import itertools
from collections import defaultdict
from collections.abc import Callable, Hashable, Iterable, Iterator, Mapping, Sequence
from typing import Any, TypeVar, cast

import attrs

from warlab.catalogue.conditions import ABOUT_CARDS, CONDITIONS, About, Conditions
from warlab.game.cards import Card
from warlab.game.hook import Hook
from warlab.game.view import Game, LiveRule, Pile
from warlab.rulebook.account.survey import can_tie, has_wars, values_are_fixed
from warlab.rulebook.book import Rulebook
from warlab.rulebook.dispatch import HookImpl
from warlab.rulebook.referee import NO_LIMIT

T = TypeVar("T")
Values = Mapping[str, Any]
"""Conditions by name, with their values read."""

_MOST_TRIES = 5000


class _NotImaginedError(Exception):
    """A test has read something that an imagined game does not have."""


class _Choices:
    """A depth-first search over the values that a test reads. It holds those of the current run."""

    def __init__(self) -> None:
        self._indices: list[int] = []
        self._counts: list[int] = []
        self._chosen: dict[Hashable, Any] = {}

    def choose(self, name: Hashable, values: Sequence[T]) -> T:
        """One of the values, and the same one each time that a run reads this name."""
        if name not in self._chosen:
            step = len(self._chosen)
            if step == len(self._indices):
                self._indices.append(0)
                self._counts.append(len(values))
            self._chosen[name] = values[self._indices[step]]
        return cast(T, self._chosen[name])

    def advance(self) -> bool:
        """Move to the next combination of values. Return False if all have been tried."""
        self._chosen = {}
        while self._indices and self._indices[-1] + 1 == self._counts[-1]:
            del self._indices[-1], self._counts[-1]
        if self._indices:
            self._indices[-1] += 1
        return bool(self._indices)


@attrs.define(slots=False)
class _ImaginedGame:
    """Stands in for an engine behind the `game` view, choosing each value as it is read."""

    book: Rulebook
    hook: Hook
    seats: int
    numbers: Sequence[int]
    """The rounds and counts that are worth trying, since not all can be."""
    choices: _Choices = attrs.Factory(_Choices)
    _piles: dict[tuple[int, str], int] = attrs.Factory(dict)

    def __getattr__(self, name: str) -> Any:
        raise _NotImaginedError(name)

    def can_satisfy(self, test: Callable[[], object]) -> bool:
        """Whether some choice of values makes the test true, or else the search had to give up."""
        with contextlib.suppress(_NotImaginedError):
            for _ in range(_MOST_TRIES):
                self._piles.clear()
                if test():
                    break
                if not self.choices.advance():
                    return False
        return True

    def view(self) -> Game:
        rule = LiveRule(0)
        rule.asked = self.hook
        return Game(cast(Any, self), rule)

    @property
    def rounds(self) -> int:
        rules = self.book.round_rules
        last = rules.total_round_limit if rules else NO_LIMIT
        # A new deal would start the other limit again, while the rounds count on.
        if rules and not self.book.dispatcher.impls["warlab_out_of_cards"]:
            last = min(last, rules.round_limit)
        return self.choices.choose("rounds", [n for n in self.numbers if 0 < n <= last])

    def rounds_at_least(self, count: int) -> bool:
        return self.rounds >= count

    def rounds_divisible_by(self, count: int) -> bool:
        return self.rounds % count == 0

    def depth(self) -> int:
        return self.choices.choose("depth", self._depths)

    @functools.cached_property
    def _depths(self) -> list[int]:
        # A tie that starts no war still counts as the first step of one.
        last = len(self.book.setup.cards) if has_wars(self.book) else int(can_tie(self.book))
        first = self.hook.first_depth
        return [n for n in self.numbers if first <= n <= max(first, last)]

    def holds(self, seat: int) -> int:
        return self._count(seat, "held")

    def holds_at_least(self, seat: int, count: int) -> bool:
        most = self._piles.get((seat, "held"), self._unplaced())
        return count <= most and self.holds(seat) >= count

    def size(self, seat: int, pile: Pile) -> int:
        if pile != "score":
            raise _NotImaginedError(pile)
        rules = self.book.round_rules
        return self._count(seat, pile) if rules is None or rules.scoring else 0

    def _count(self, seat: int, pile: str) -> int:
        if (seat, pile) not in self._piles:
            sizes = range(self._unplaced(), -1, -1)
            self._piles[seat, pile] = self.choices.choose((seat, pile), sizes)
        return self._piles[seat, pile]

    def _unplaced(self) -> int:
        """How many of the cards that were dealt are in no pile that has been read."""
        return sum(self.book.setup.sizes) - sum(self._piles.values())


@attrs.define
class _ImaginedContext:
    """What a condition reads about one of two seats. The other stands for its strongest rival."""

    _imagined: _ImaginedGame
    game: Game
    _cards: Sequence[Card]
    seat: int
    _took_the_pot: bool = False
    _draws: Iterator[int] = attrs.Factory(itertools.count)

    def _choose(self, name: Hashable, values: Sequence[T]) -> T:
        return self._imagined.choices.choose(name, values)

    @property
    def card(self) -> Card:
        return self._choose(("card", self.seat), self._cards)

    @property
    def other(self) -> Card:
        return self._choose(("card", 3 - self.seat), self._cards)

    @property
    def depth(self) -> int:
        return self._imagined.depth()

    @property
    def streak(self) -> int:
        fewest, most = int(self._took_the_pot), self._imagined.rounds
        return self._choose(
            ("streak", self.seat), [n for n in self._imagined.numbers if fewest <= n <= most]
        )

    def draws_under(self, chance: float) -> bool:
        return chance >= 1 or (chance > 0 and self._choose(next(self._draws), (True, False)))

    def meets(self, conditions: Values) -> bool:
        return all(
            CONDITIONS[name].test(value, self) != CONDITIONS[name].negated
            for name, value in conditions.items()
        )


def impossible_conditions(book: Rulebook, impl: HookImpl) -> tuple[str, ...]:
    """Return the fewest of a rule's conditions that can never all hold in this hook, if any."""
    rule = book.rules[impl.place]
    is_about_winner = impl.hook.own_seat == "winner" and not rule.whole_table
    can_hold = functools.partial(_can_hold, book, impl.hook, took_the_pot=is_about_winner)
    for group in _related(book, rule.conditions):
        if can_hold(group):
            continue
        smaller = (names for size in (1, 2) for names in itertools.combinations(group, size))
        for names in smaller:
            if not can_hold({name: group[name] for name in names}):
                return names
        return tuple(group)
    return ()


def implies(book: Rulebook, hook: Hook, given: Conditions, wanted: Conditions) -> bool:
    """Whether the `wanted` conditions are sure to hold wherever the `given` ones do."""

    def follows(name: str, text: str) -> bool:
        about = CONDITIONS[name].about
        if CONDITIONS[name].negated and about is not About.TABLE:
            # It may have to be false for every seat, and not only for this one.
            return given.get(name) == text
        if about not in ABOUT_CARDS:
            related = {n: t for n, t in given.items() if CONDITIONS[n].about not in ABOUT_CARDS}
            return not _can_hold(book, hook, related, failing={name: text})
        # Where there is no card, or there are several, only the same condition is sure to hold.
        related = {n: t for n, t in given.items() if CONDITIONS[n].about is About.CARD}
        if about is About.PAIR or book.has_several_up or not related:
            return given.get(name) == text
        return not _can_hold(book, hook, related, failing={name: text})

    return all(follows(name, text) for name, text in wanted.items())


def holds_for_both(book: Rulebook, impl: HookImpl) -> bool:
    """Whether a rule's conditions can never hold for just one of the two cards of a battle."""
    conditions = book.rules[impl.place].conditions
    return not any(
        _can_hold(book, impl.hook, group, failing=group, failing_seat=2)
        for group in _related(book, conditions)
    )


def can_answer(book: Rulebook, impl: HookImpl) -> bool:
    """Whether a live hook could answer in some game.

    Only built-in rules are tried. A plugin's hook may print or keep state, so it is shown real
    games only.
    """
    if not book.rules[impl.place].wording.is_ours or impl.wraps or impl.named != ("game",):
        return True
    imagined = _ImaginedGame(book, impl.hook, book.setup.seats, _numbers_near([]))
    game = imagined.view()
    return imagined.can_satisfy(lambda: impl.function(game) is not None)


def _related(book: Rulebook, conditions: Conditions) -> Iterator[dict[str, str]]:
    """Split conditions into groups that read the same things, so that each is searched alone."""
    groups = defaultdict[object, dict[str, str]](dict)
    for name, text in conditions.items():
        condition = CONDITIONS[name]
        if condition.about not in ABOUT_CARDS:
            groups[None][name] = text
        elif values_are_fixed(book):
            groups["cards"][name] = text
        else:
            # Values may be any numbers, and each kind of condition may go by another card.
            groups[condition.subject.partition("-")[0]][name] = text
    return iter(groups.values())


def _can_hold(
    book: Rulebook,
    hook: Hook,
    holding: Conditions,
    failing: Conditions | None = None,
    failing_seat: int = 1,
    took_the_pot: bool = False,
) -> bool:
    """Whether conditions can all hold for seat 1, while not all of the `failing` ones do."""
    true, false = (
        {name: CONDITIONS[name].read(text) for name, text in conditions.items()}
        for conditions in (holding, failing or {})
    )
    imagined = _ImaginedGame(book, hook, 2, _numbers_near([*true.values(), *false.values()]))
    cards = [*{(card, card.value): card for deck in book.setup.decks for card in deck}.values()]
    if not values_are_fixed(book) and any(CONDITIONS[name].reads_values for name in true):
        cards = _cards_near(true.values())
    follows_a_tie = hook.first_depth > 0 or hook.name == "warlab_joins_war"
    must_tie = follows_a_tie and _only_equal_values_tie(book)
    game = imagined.view()

    def is_so() -> bool:
        one = _ImaginedContext(imagined, game, cards, 1, took_the_pot)
        # The two seats of a battle share their draws, and two rules for one seat do not.
        other = one if failing_seat == 1 else _ImaginedContext(imagined, game, cards, failing_seat)
        if not one.meets(true) or (false and other.meets(false)):
            return False
        return not must_tie or one.card.value == one.other.value

    return imagined.can_satisfy(is_so)


def _only_equal_values_tie(book: Rulebook) -> bool:
    """Whether the two cards that start a step of a war always have the same value."""
    hooks = ("warlab_takes_battle", "warlab_battle", "warlab_strength")
    is_plain = book.setup.seats == 2 and values_are_fixed(book)
    return is_plain and not any(book.dispatcher.impls[name] for name in hooks)


def _cards_near(values: Iterable[Any]) -> list[Card]:
    """Cards whose values are zero, or at or on either side of a number that a condition names."""
    named = {n for value in values for n in (value if isinstance(value, tuple) else [value])}
    return [Card(2, value=0), *(Card(2, value=n + step) for n in named for step in (-0.5, 0, 0.5))]


def _numbers_near(values: Iterable[object]) -> list[int]:
    """Return the counts worth trying: those around each that a condition names, and multiples."""
    named = {0, 1, *(value for value in values if isinstance(value, int))}
    multiples = {(n // k + step) * k for n in named for k in named - {0} for step in (0, 1, 2)}
    return sorted(multiples | {n - 1 for n in named - {0}})
