"""What the page's buttons do: each leads from the form as it stands to the next question."""

import contextlib
from collections.abc import Callable, Sequence
from typing import Any, TypeVar

import attrs

from warlab.catalogue.variant import NO_RULES
from warlab.errors import InputError
from warlab.plumbing.words import whole_number
from warlab.render.rules.listing import ListedOption, Listing
from warlab.web import limits
from warlab.web.form import Form
from warlab.web.question import LabQuestion, NamedGame, TypedRule, lettered

T = TypeVar("T")


class Editor:
    def __init__(self, form: Form, listing: Listing) -> None:
        self.form, self._listing = form, listing
        self.focus = ""
        """The id of the element where the keyboard should go next."""

    @property
    def _question(self) -> LabQuestion:
        return self.form.question

    def press(self, button: str) -> None:
        """A button's value is a verb, and what it acts on, as in `remove-rule 2`."""
        verbs: dict[str, Callable[[str], None]] = {
            "start-from": self._start_from,
            "add-rule": self._add_rule,
            "remove-rule": self._remove_rule,
            "add-condition": self._add_condition,
            "remove-condition": self._remove_condition,
            "keep": self._keep,
            "forget": self._forget,
            "take-up": self._take_up,
            "search": self._search,
            "next-deal": self._next_deal,
        }
        verb, _, subject = button.partition(" ")
        # An address that was typed by hand may name a button that the page does not have.
        with contextlib.suppress(InputError, LookupError, ValueError):
            verbs[verb](subject)

    def open(self, file_name: str, data: bytes) -> list[str]:
        """A file's one variant becomes our game. Several become the comparison. Return warnings."""
        *others, last = [
            NamedGame(each.spec or NO_RULES, "" if each.name == each.spec else each.name)
            for each in self.form.resolver.read_upload(file_name, data)
        ]
        if len(others) >= limits.MAX_COMPARED:
            raise InputError(
                f"{file_name} holds {len(others) + 1} variants, and the lab compares at most "
                f"{limits.MAX_COMPARED}. Give the file to warlab compare instead."
            )
        kept = tuple(others) or self._question.kept
        warnings = self.form.resolver.experiment_warnings()
        self._change(game=last, rules=None, kept=kept)
        return warnings

    def _change(self, **parts: Any) -> None:
        question = attrs.evolve(self._question, **parts)
        self.form = Form(question, self.form.resolver.catalogue, self.form.view)

    def _start_from(self, spec: str) -> None:
        self._change(game=NamedGame(spec), rules=None)

    def _add_rule(self, name: str) -> None:
        [rule] = [each for each in self._listing.rules if each.name == name]
        values = {option.name: _first_value(option) for option in rule.options if option.required}
        values |= dict.fromkeys(self.form.from_goal(name, "time"), self._question.setting("within"))
        place = len(self.form.rules)
        self._set_rules((*self.form.rules, TypedRule(name, values)))
        blanks = (f"rule.{place}.{option}" for option, text in values.items() if not text)
        self.focus = next(blanks, f"rule-{place}")

    def _remove_rule(self, place: str) -> None:
        self._set_rules(_replaced(self.form.rules, int(place)))
        self.focus = "add-rule"

    def _add_condition(self, subject: str) -> None:
        place, name = subject.split()
        [condition] = [each for each in self._listing.conditions if each.name == name]
        values = dict(self.form.rules[int(place)].values)
        values.setdefault(name, condition.example)
        self._set_values(int(place), values)
        self.focus = f"rule.{place}.{name}"

    def _remove_condition(self, subject: str) -> None:
        place, name = subject.split()
        values = dict(self.form.rules[int(place)].values)
        del values[name]
        self._set_values(int(place), values)
        self.focus = f"rule-{place}"

    def _keep(self, _subject: str) -> None:
        game = self._question.game
        if self.form.has_game and not self._question.is_kept:
            is_named = any(each.name == game.spec for each in self._listing.variants)
            named = NamedGame(game.spec, game.name or (game.spec if is_named else ""))
            kept = lettered([*self._question.kept, named])
            self._change(game=NamedGame(game.spec), kept=kept)
        self.focus = "add-rule"

    def _forget(self, place: str) -> None:
        self._change(kept=_replaced(self._question.kept, int(place)))
        self.focus = "keep"

    def _take_up(self, spec: str) -> None:
        """Go on with another game, and keep the one that was being set up."""
        if spec != self._question.game.spec:
            self._keep(spec)
            self._start_from(spec)
        self.focus = "answer"

    def _search(self, _subject: str) -> None:
        self._change(settings={**self._question.settings, "search": "yes"})

    def _next_deal(self, _subject: str) -> None:
        number = whole_number(self._question.setting("deal"))
        self._change(settings={**self._question.settings, "deal": str(number + 1)})

    def _set_values(self, place: int, values: dict[str, str]) -> None:
        rule = attrs.evolve(self.form.rules[place], values=values)
        self._set_rules(_replaced(self.form.rules, place, rule))

    def _set_rules(self, rules: tuple[TypedRule, ...]) -> None:
        game = self._question.game if rules else attrs.evolve(self._question.game, spec=NO_RULES)
        self._change(game=game, rules=rules or None)


def _first_value(option: ListedOption) -> str:
    offers = option.choices if option.type == "choice" else option.examples or option.choices
    return next(iter(offers), "")


def _replaced(items: Sequence[T], place: int, *new: T) -> tuple[T, ...]:
    return (*items[:place], *new, *items[place + 1 :])
