"""A question, checked field by field. No rule's own code runs here: that is for a worker."""

import contextlib
import re
from collections.abc import Callable, Iterator, Sequence

import attrs

from warlab.analysis import naming
from warlab.catalogue.declare import FromGoal
from warlab.catalogue.names import Catalogue
from warlab.catalogue.resolve import Resolver
from warlab.catalogue.rules import RuleType, RuleUse
from warlab.catalogue.terms import Term, apply_term, read_seat
from warlab.catalogue.variant import Rules, Variant
from warlab.comparison import make_view
from warlab.errors import InputError, WarlabError
from warlab.limits import MAX_GAMES
from warlab.render.prose.players import Players
from warlab.render.rules.wording import all_named
from warlab.runs.settings import checked, checked_seed
from warlab.search.changes import from_goal
from warlab.search.goal_reading import read_share, read_wins
from warlab.web import limits
from warlab.web.question import LabQuestion, NamedGame, TypedRule

Checks = dict[str, Callable[[str], object]]

_CHECKS: Checks = {
    "within": lambda text: make_view({"within": text}),
    "seconds-per-round": lambda text: make_view({"seconds_per_round": text}),
    "games": lambda text: checked("In the lab, the games", text, 1, limits.MAX_GAMES),
    "seed": checked_seed,
}
_CHECKS_OF_A_VIEW: dict[str, Checks] = {
    "find": {
        "share": read_share,
        "wins": lambda text: read_wins(text, seats=2),
        "max-rules": lambda text: checked("In the lab, the rules to change", text, 1, 3),
    },
    "watch": {"deal": lambda text: checked("The game's number", text, 1, MAX_GAMES)},
}


class Form:
    """`question` has the shortest address that loses nothing. `mistakes` are by field."""

    def __init__(self, question: LabQuestion, catalogue: Catalogue, view: str) -> None:
        self.resolver = Resolver(catalogue, names_only=True)
        self.question, self.view = question, view
        self.mistakes: dict[str, str] = {}
        self.rules: tuple[TypedRule, ...] = question.rules or ()
        with self.at("game"):
            self._read_rules()
        self.has_game = not self.mistakes
        with self.at("player"):
            naming.player_names(question.players)
        self.has_sheet = not self.mistakes
        if view == "sheet":
            return
        for name, check in (_CHECKS | _CHECKS_OF_A_VIEW.get(view, {})).items():
            with self.at(name):
                check(question.setting(name))
        if view == "compare":
            self._check_kept()
        if not self.mistakes:
            game, *kept = map(self._at_our_pace, (self.question.game, *question.kept))
            self.question = attrs.evolve(self.question, game=game, kept=tuple(kept))

    @contextlib.contextmanager
    def at(self, field: str) -> Iterator[None]:
        """An error in this block is a mistake in that field."""
        try:
            yield
        except WarlabError as error:
            self.mistakes.setdefault(field, _without_flag(str(error)))

    def variant(self, game: NamedGame) -> Variant:
        variant = self.resolver.one(game.spec)
        _check_size(variant.rules)
        return attrs.evolve(variant, name=game.name or variant.name)

    def players(self, seats: int) -> Players:
        """A name whose seat has gone stays in the form, for when the seat is back."""
        return all_named(Players(naming.player_names(self.question.players)), seats)

    def from_goal(self, rule: str, what: FromGoal) -> list[str]:
        """The names of a rule's options that hold the time that we have, or our pace."""
        return _from_goal(self._rule_type(rule), what)

    def _typed(self, rules: Rules) -> tuple[TypedRule, ...]:
        name_of = self.resolver.catalogue.name_of
        return tuple(
            TypedRule(name_of(use.type), use.options, str(use.seat or "")) for use in rules
        )

    def _rule_type(self, name: str) -> RuleType:
        entry = self.resolver.catalogue.find(name)
        if not isinstance(entry, RuleType):
            raise InputError(f"{name} is a whole game, and not one rule. Start from it instead.")
        return entry

    def _read_rules(self) -> None:
        game = self.question.game
        if self.question.rules is None:
            self.rules = self._typed(self.variant(game).rules)
            return
        _check_size(self.rules)
        rules = self._read(self.rules)
        if self.mistakes:
            return
        if not self._is_given_by(game, rules):
            game = attrs.evolve(game, spec=self.resolver.spelt_out(rules))
        # A second use of a rule merges with the first, until it is given a player or a condition.
        merged = len(rules) < len(self.rules)
        self.question = attrs.evolve(self.question, game=game, rules=self.rules if merged else None)

    def _is_given_by(self, game: NamedGame, rules: Rules) -> bool:
        """A named variant keeps its name for as long as the form has just its rules."""
        try:
            return _without_defaults(self.variant(game).rules) == rules
        except WarlabError:
            return False

    def _read(self, typed: Sequence[TypedRule]) -> Rules:
        rules: Rules = ()
        for place, each in enumerate(typed):
            with self.at(f"rule.{place}"):
                rule = self._rule_type(each.name)
                rules = apply_term(rules, rule, self._term(rule, each, place))
        return _without_defaults(rules)

    def _term(self, rule: RuleType, typed: TypedRule, place: int) -> Term:
        """Of the values that have no mistake."""
        values, seat = [], None
        required = {name: "" for name, option in rule.options.items() if option.required}
        for name, text in (required | dict(typed.values)).items():
            option = rule.options.get(name)
            if option and not option.required and not text:
                continue
            with self.at(f"rule.{place}.{name}"):
                self._check_value(rule, name, text)
                values.append((name, text))
        with self.at(f"seat.{place}"):
            read_seat(Term(rule.name, seat=typed.seat or None))
            seat = typed.seat or None
        return Term(rule.name, tuple(values), seat)

    def _check_value(self, rule: RuleType, name: str, text: str) -> None:
        if not text:
            raise InputError("This needs a value.")
        alone = apply_term((), rule, Term(rule.name, ((name, text),)))
        with contextlib.suppress(WarlabError):
            if self.resolver.one(self.resolver.spelt_out(alone)).rules == alone:
                return
        raise InputError(f"{text!r} cannot go in a variant's address. Leave out any + : , or ..")

    def _at_our_pace(self, game: NamedGame) -> NamedGame:
        """A rule that turns minutes into rounds must do so at the page's pace."""
        pace = self.question.setting("seconds-per-round")
        with contextlib.suppress(WarlabError):
            rules = self.variant(game).rules
            paced = tuple(
                _paced(use, make_view({"seconds_per_round": pace}).pace[-1]) for use in rules
            )
            if _without_defaults(paced) != _without_defaults(rules):
                return attrs.evolve(game, spec=self.resolver.spelt_out(_without_defaults(paced)))
        return game

    def _check_kept(self) -> None:
        compared = self.question.compared
        with self.at("kept"):
            if len(compared) > (most := limits.MAX_COMPARED):
                raise InputError(f"The lab compares at most {most} games. Remove one of these.")
            naming.variant_labels([game.name for game in compared])
            for place, game in enumerate(self.question.kept):
                with self.at(f"kept.{place}"):
                    self.variant(game)


def _without_flag(message: str) -> str:
    """A message may begin with its option's flag, which the page does not have."""
    nouns = {"--player": "The player", "--label": "The name"}
    return re.sub(r"^--[a-z-]+", lambda flag: nouns.get(flag[0], "This"), message)


def _from_goal(rule: RuleType, what: FromGoal) -> list[str]:
    return [name for name, option in rule.options.items() if from_goal(option) == what]


def _paced(use: RuleUse, pace: float) -> RuleUse:
    paces = {name: use.type.option(name).tidy(f"{pace:g}") for name in _from_goal(use.type, "pace")}
    return attrs.evolve(use, options={**use.options, **paces})


def _without_defaults(rules: Rules) -> Rules:
    """The form sends every option, and the address needs only those that were changed."""

    def changed(use: RuleUse) -> dict[str, str]:
        defaults = {name: option.default for name, option in use.type.options.items()}
        return {name: text for name, text in use.options.items() if text != defaults.get(name)}

    return tuple(attrs.evolve(use, options=changed(use)) for use in rules)


def _check_size(rules: Sequence[object]) -> None:
    if len(rules) > limits.MAX_RULES:
        raise InputError(f"A game in the lab has at most {limits.MAX_RULES} rules. Remove some.")
