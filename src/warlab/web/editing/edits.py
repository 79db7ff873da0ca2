"""What the page's buttons do: each leads from the form as it stands to the next question."""

import contextlib
from collections.abc import Callable, Iterable, Iterator, Sequence
from typing import Any, TypeVar
from urllib.parse import parse_qsl

import attrs

from warlab.catalogue.conditions import CONDITIONS
from warlab.catalogue.rule_options import Option
from warlab.catalogue.rules import RuleType
from warlab.catalogue.variant import NO_RULES
from warlab.errors import InputError
from warlab.limits import MAX_SEATS
from warlab.plumbing.words import whole_number
from warlab.web import typed_values
from warlab.web.editing import saved_questions
from warlab.web.editing.offers import Offers, example_values, title_of
from warlab.web.form import Form, options_from_goal
from warlab.web.question import (
    LabQuestion,
    NamedGame,
    TypedRule,
    with_default_names,
    without_blank_end,
)

T = TypeVar("T")

_OWN_GAME, _SUGGESTED_GAME = "our own game", "suggested game"
_SAMPLE_VALUES = {"cards": "7", "card": "7", "rank": "7", "time": "15m"}


class Editor:
    """Applies button presses and opened files to a form.

    Several presses can arrive together, when they come faster than the page is redrawn. Each names
    its card, kept game or player by the place that it had on the page, whatever has moved since.
    """

    def __init__(self, form: Form, offers: Offers) -> None:
        self.form, self._offers = form, offers
        self.focus = ""
        """The id of the element where the keyboard should go next."""
        self.notices: list[str] = []
        """What was removed or replaced. The page shows these with a way to undo them."""
        # For each item as it is now, the place that it had on the page.
        self._cards = [str(place) for place in range(len(form.rules))]
        self._kept = [str(place) for place in range(len(form.question.kept))]
        self._seats = [str(seat) for seat in range(1, MAX_SEATS + 1)]

    @property
    def _question(self) -> LabQuestion:
        return self.form.question

    def press(self, button: str) -> None:
        """Act on a button's value: a verb and what it acts on, as in `remove-rule 2`.

        `forget` is for removing a kept game, `take-up` for
        opening one, and `use` is a suggestion's "Use this".
        """
        verbs: dict[str, Callable[[str], None]] = {
            "start-from": self._start_from,
            "add-rule": self._add_rule,
            "remove-rule": self._remove_rule,
            "move-up": lambda card: self._move(card, -1),
            "move-down": lambda card: self._move(card, 1),
            "add-condition": self._add_condition,
            "remove-condition": self._remove_condition,
            "add-player": self._add_player,
            "remove-player": self._remove_player,
            "keep": self._keep,
            "forget": self._forget,
            "take-up": self._take_up,
            "use": self._use,
            "search": self._search,
            "next-deal": self._next_deal,
        }
        verb, _, subject = button.partition(" ")
        # An address that was typed by hand may name a button that the page does not have.
        with contextlib.suppress(InputError, LookupError, ValueError):
            verbs[verb](subject)

    def open(self, file_name: str, data: bytes) -> None:
        """Take the question from a YAML file."""
        question, remarks = saved_questions.read(self.form, file_name, data)
        self.form = Form(question, self.form.resolver.catalogue, self.form.view)
        self.notices += [f"Opened {file_name}.", *remarks]

    def _change(self, **parts: Any) -> None:
        question = attrs.evolve(self._question, **parts)
        self.form = Form(question, self.form.resolver.catalogue, self.form.view)

    # Rules

    def _add_rule(self, subject: str) -> None:
        name, _, query = subject.partition(" ")
        rule = self.form.rule_type(name)
        self._append(TypedRule(name, self._first_values(rule, dict(parse_qsl(query)))))
        self.focus = f"rule-{len(self.form.rules) - 1}"

    def _first_values(self, rule: RuleType, given: dict[str, str]) -> dict[str, str]:
        """Return a value for every option, so that a new card opens with no mistake."""
        values = {name: _first_value(option) for name, option in rule.options.items()}
        example = example_values(rule, next(iter(rule.examples.values()), {}))
        if any(option.required and name not in given for name, option in rule.options.items()):
            # Values that are each fine may not suit each other, but an example's do.
            values |= {name: text for name, text in example.items() if name in values}
        elif not (rule.options or given) and rule.hook_names == ["warlab_battle"]:
            # Without the example's condition, it would say the same of both cards in a battle.
            values = example
        for name in options_from_goal(rule, "time"):
            if time := typed_values.read(rule.options[name], self._question.setting("within")):
                values[name] = time
        return values | given

    def _remove_rule(self, card: str) -> None:
        place = self._cards.index(card)
        self.notices.append(f"Removed {title_of(self.form.rules[place].name)}.")
        self._drop([place])
        self.focus = f"rule-{place}" if place < len(self.form.rules) else "add-rule"

    def _move(self, card: str, step: int) -> None:
        place = self._cards.index(card)
        if 0 <= (other := place + step) < len(self.form.rules):
            rules = list(self.form.rules)
            rules.insert(other, rules.pop(place))
            self._cards.insert(other, self._cards.pop(place))
            self._set_rules(rules)
            self.focus = f"rule-{other}"

    def _add_condition(self, subject: str) -> None:
        card, name = subject.split()
        place = self._cards.index(card)
        values = dict(self.form.rules[place].values)
        values.setdefault(name, CONDITIONS[name].example)
        self._set_values(place, values)
        self.focus = f"rule.{place}.{name}"

    def _remove_condition(self, subject: str) -> None:
        card, name = subject.split()
        place = self._cards.index(card)
        values = dict(self.form.rules[place].values)
        del values[name]
        self._set_values(place, values)
        self.notices.append("Removed the condition.")
        self.focus = f"rule-{place}"

    def _append(self, card: TypedRule) -> None:
        self._cards.append("")
        self._set_rules((*self.form.rules, card))

    def _drop(self, places: Sequence[int]) -> None:
        self._cards = list(_without(self._cards, places))
        self._set_rules(_without(self.form.rules, places))

    def _set_values(self, place: int, values: dict[str, str]) -> None:
        rules = list(self.form.rules)
        rules[place] = attrs.evolve(rules[place], values=values)
        self._set_rules(rules)

    def _set_rules(self, cards: Iterable[TypedRule]) -> None:
        if rules := tuple(cards):
            self._change(rules=rules)
        else:
            self._change(game=NamedGame(NO_RULES, self.form.own_name), rules=None)

    # Players

    def _add_player(self, _subject: str) -> None:
        if (seats := self.form.seats + 1) <= MAX_SEATS:
            self._set_seats(seats)
            self.focus = f"player-{seats}"

    def _remove_player(self, on_the_page: str) -> None:
        """Take away a player's name, seat and own rules. The later players move up."""
        seat, seats = self._seats.index(on_the_page) + 1, self.form.seats
        if seat <= seats == 2:
            return
        name = self.form.players(MAX_SEATS).name(seat)
        self._seats.remove(on_the_page)
        own = [place for place, card in enumerate(self.form.rules) if card.seat == str(seat)]
        self.notices.append(f"Removed {name}{', and the rules for that player' if own else ''}.")
        moved = {str(later): str(later - 1) for later in range(seat + 1, MAX_SEATS + 1)}
        self._drop(own)
        self._set_rules(attrs.evolve(c, seat=moved.get(c.seat, c.seat)) for c in self.form.rules)
        winner = self._question.setting("winner")
        winner = "1" if winner == str(seat) else moved.get(winner, winner)
        self._change(
            players=without_blank_end(list(_without(self._question.players, [seat - 1]))),
            settings=self._question.with_settings(winner=winner).settings,
        )
        if seat <= seats:
            self._set_seats(seats - 1)
        self._change(kept=tuple(self._seated_last(game, seat) for game in self._question.kept))
        self.focus = "add-player"

    def _seated_last(self, game: NamedGame, seat: int) -> NamedGame:
        """Move a seat's rules to the last seat of a kept game, and the later seats' rules up.

        A kept game keeps its number of players. All games share one list of names, so without
        this a child's own rule would pass to whoever now has that child's place in the list.
        """
        alone = Form(LabQuestion(game=game), self.form.resolver.catalogue, "sheet")
        if not alone.has_game:
            return game
        seats = range(seat, alone.seats + 1)
        moved = dict(zip(seats, [*seats[-1:], *seats[:-1]], strict=True))
        rules = alone.variant(game).rules
        after = tuple(attrs.evolve(u, seat=moved[u.seat]) if u.seat in moved else u for u in rules)
        return game if after == rules else NamedGame(alone.resolver.spelt_out(after), game.name)

    def _set_seats(self, seats: int) -> None:
        name, option = self.form.seating_rule
        places = [place for place, card in enumerate(self.form.rules) if card.name == name]
        if seats == 2:
            self._drop(places)
        elif places:
            self._set_values(places[-1], {**self.form.rules[places[-1]].values, option: str(seats)})
        else:
            self._append(TypedRule(name, {option: str(seats)}))

    # Whole games

    def _start_from(self, spec: str) -> None:
        """Go over to a named game, for the same players. House rules are kept for comparing."""
        seats, name = self.form.seats, self.form.seating_rule[0]
        has_house_rules = any(card.name != name for card in self.form.rules)
        if has_house_rules and not self._is_named_game and not self._question.is_kept:
            kept_as = self._keep_as("")
            self.notices.append(
                f"Your rules are kept under Compare, as “{kept_as}”."
                if kept_as
                else f"{title_of(spec)} has taken the place of your rules."
            )
        self._open(NamedGame(spec))
        if self.form.seats == 2 < seats:
            self._set_seats(seats)
        self.focus = "start-from"

    def _keep(self, _subject: str) -> None:
        self._keep_as("")
        self.focus = "add-rule"

    def _forget(self, game: str) -> None:
        place = self._kept.index(game)
        del self._kept[place]
        self.notices.append(f"Removed “{self._question.compared[place].name}”.")
        self._change(kept=tuple(_without(self._question.kept, [place])))
        self.focus = "keep"

    def _take_up(self, spec: str) -> None:
        """Go on with another game, and keep the one that was being set up."""
        if spec != self._question.game.spec:
            if not self._keep_as(""):
                self.notices.append("The rules that had a mistake could not be kept.")
            self._open(NamedGame(spec))
        self.focus = "answer"

    def _use(self, spec: str) -> None:
        """Go on with a game that a search suggested, beside the family's own."""
        if spec != self._question.game.spec:
            own = self._keep_as(_OWN_GAME)
            is_free = all(game.name != _SUGGESTED_GAME for game in self._question.kept)
            self._open(NamedGame(spec, _SUGGESTED_GAME if is_free else ""))
            self.notices.append(
                f"The suggestion is now your game. The one you had is kept as “{own}”."
            )
        self.focus = "answer"

    @property
    def _is_named_game(self) -> bool:
        return any(game.name == self._question.game.spec for game in self._offers.games)

    def _keep_as(self, name: str) -> str:
        """Keep the game, by this name if it has none. Return its name, or "" if it has mistakes."""
        if not self.form.has_game:
            return ""
        game, kept = self._question.game, self._question.kept
        if not self._question.is_kept:
            names = (game.name, name, game.spec if self._is_named_game else "")
            free = next((n for n in names if n and all(n != each.name for each in kept)), "")
            kept = with_default_names([*kept, NamedGame(game.spec, free)])
            self._kept.append("")
            self._change(game=NamedGame(game.spec), kept=kept)
        return next(each.name for each in self._question.compared if each.spec == game.spec)

    def _open(self, game: NamedGame) -> None:
        self._change(game=game, rules=None)
        self._cards = [""] * len(self.form.rules)

    # Settings

    def _search(self, _subject: str) -> None:
        self._change(settings=self._question.with_settings(search="yes").settings)

    def _next_deal(self, _subject: str) -> None:
        number = whole_number(self._question.setting("deal"))
        self._change(settings=self._question.with_settings(deal=number + 1).settings)


def _first_value(option: Option) -> str:
    """Return an option's default or, if it has none, some value that it takes."""
    if not option.required:
        return option.default or ""
    declared, kind = option.field.metadata, typed_values.kind_of(option)
    if worth_trying := declared.get("worth_trying"):
        return option.write(worth_trying[0])
    if kind == "choice":
        return option.kind.choices[0]
    if kind == "text":
        return option.name
    number = 1 if declared.get("minimum") is None else max(declared["minimum"], 1)
    number = number if declared.get("maximum") is None else min(declared["maximum"], number)
    return _SAMPLE_VALUES.get(kind, f"{number:g}")


def _without(items: Sequence[T], places: Sequence[int]) -> Iterator[T]:
    return (item for place, item in enumerate(items) if place not in places)
