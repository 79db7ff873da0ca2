"""Checks a question field by field, and turns its rule cards into a variant.

The server does this for every page, and a worker does it again before it answers. No rule's own
code runs here, so mistakes that only that code can find come later, from the worker.
"""

import contextlib
from collections import Counter
from collections.abc import Iterable, Iterator, Sequence

import attrs

from warlab.catalogue.declare import FromGoal
from warlab.catalogue.names import Catalogue, is_built_in
from warlab.catalogue.resolve import Resolver
from warlab.catalogue.rules import RuleType, RuleUse
from warlab.catalogue.terms import Term, apply_term
from warlab.catalogue.variant import Rules, Variant
from warlab.comparison import make_view
from warlab.errors import InputError, WarlabError
from warlab.limits import MAX_SEATS
from warlab.render.prose.players import Players
from warlab.render.rules.wording import all_named
from warlab.search.changes import from_goal
from warlab.web import limits, settings, typed_values, wording
from warlab.web.question import LabQuestion, NamedGame, TypedRule

_SEATS = [str(seat) for seat in range(1, MAX_SEATS + 1)]


class Form:
    """A question with its mistakes found, and a card for each rule of the game being set up.

    Only the fields that `view` uses are checked. That is one of the page's tabs (`compare`, `find`
    or `watch`), or `sheet` for the rule sheet that is beside them all.

    The cards and the game never disagree: each card holds the values that its rule is played
    with, and a card that a later one replaces is listed in `replaced_by`.
    """

    def __init__(self, question: LabQuestion, catalogue: Catalogue, view: str) -> None:
        self.resolver = Resolver(catalogue, names_only=True)
        self.view = view
        self.question = question
        """The question with the shortest address that loses nothing."""
        self.mistakes: dict[str, str] = {}
        """What is wrong, by the name of the field."""
        self.rules: tuple[TypedRule, ...] = question.rules or ()
        """The cards. Each value that has no mistake is in its standard spelling."""
        self.replaced_by: dict[int, int] = {}
        """For each card that names the same use of a rule as a later card, that card's place."""
        self.uses: dict[int, RuleUse] = {}
        """Each card's rule as it was read, by its place, if the question had cards."""
        with self._mistakes_in("game"):
            self._read_game()
        self.has_game = not self.mistakes
        """Whether the game that is being set up has no mistake in its rules."""
        with self._mistakes_in("player"):
            _refuse_repeats("players", question.players)
        self.has_sheet = not self.mistakes
        """Whether the players' names have none either, so that a rule sheet can be written."""
        self.mistakes |= settings.mistakes(question, view)
        if view == "compare":
            self._check_kept()
        if view != "sheet" and not self.mistakes and not question.setting("own-pace"):
            game, *kept = map(self._at_our_pace, (self.question.game, *question.kept))
            self.question = attrs.evolve(self.question, game=game, kept=tuple(kept))

    def variant(self, game: NamedGame) -> Variant:
        variant = self.resolver.one(game.spec)
        _check_size(variant.rules)
        return attrs.evolve(variant, name=game.name or variant.name)

    def players(self, seats: int) -> Players:
        """Return a name for each of so many seats. Any further names stay in the form."""
        return all_named(Players(self.question.players), seats)

    @property
    def own_name(self) -> str:
        """The game's name, unless that only spells its rules, and so would not suit an edit."""
        game = self.question.game
        with contextlib.suppress(WarlabError):
            if game.name and self.spells(game.name, self.variant(game).rules):
                return ""
        return game.name

    @property
    def played_cards(self) -> list[int]:
        """The places of the cards that no later card replaces: one for each rule of the variant."""
        return [place for place in range(len(self.rules)) if place not in self.replaced_by]

    @property
    def seating_rule(self) -> tuple[str, str]:
        """The names of the built-in rule that sets the number of seats, and of that option."""
        rule = next(
            entry
            for entry in self.resolver.catalogue.entries
            if isinstance(entry, RuleType)
            and is_built_in(entry.origin)
            and "warlab_seats" in entry.hook_names
        )
        return self.resolver.catalogue.name_of(rule), rule.option(None).name

    @property
    def seats(self) -> int:
        """The number of players, as the cards have it. A plugin's rule may still change it."""
        name, option = self.seating_rule
        counts = [card.values.get(option) for card in self.rules if card.name == name]
        return next((int(count) for count in reversed(counts) if count in _SEATS[1:]), 2)

    def rule_type(self, name: str) -> RuleType:
        entry = self.resolver.catalogue.find(name)
        if not isinstance(entry, RuleType):
            raise InputError(f"{name} is a whole game, and not one rule. Start from it instead.")
        return entry

    def spells(self, text: str, rules: Rules) -> bool:
        """Whether the text, read as a variant argument, gives just these rules."""
        try:
            return _without_defaults(self.resolver.one(text).rules) == _without_defaults(rules)
        except WarlabError:
            return False

    @contextlib.contextmanager
    def _mistakes_in(self, field: str) -> Iterator[None]:
        """Record any error in the block as a mistake in that field."""
        try:
            yield
        except WarlabError as error:
            self.mistakes.setdefault(field, wording.error_for_page(error))

    def _read_game(self) -> None:
        game = self.question.game
        if self.question.rules is None:
            self.rules = tuple(map(self._card, self.variant(game).rules))
            return
        _check_size(self.rules)
        rules = self._read_cards()
        if self.mistakes:
            return
        # A named game keeps its name for as long as the cards have just its rules.
        if not self.spells(game.spec, rules):
            game = NamedGame(self.resolver.spelt_out(rules), self.own_name)
        cards = self.rules if self.replaced_by else None
        self.question = attrs.evolve(self.question, game=game, rules=cards)

    def _card(self, use: RuleUse) -> TypedRule:
        name = self.resolver.catalogue.name_of(use.type)
        return TypedRule(name, _defaults(use.type) | dict(use.options), str(use.seat or ""))

    def _read_cards(self) -> Rules:
        rules: Rules = ()
        cards = list(self.rules)
        for place, card in enumerate(self.rules):
            with self._mistakes_in(f"rule.{place}"):
                rule, mistakes = self.rule_type(card.name), len(self.mistakes)
                term = self._term(rule, card, place)
                if len(self.mistakes) > mistakes:
                    continue
                rules = apply_term(rules, rule, term)
                self.uses[place] = rules[-1]
                # Conditions stay in the order in which they were added.
                played = self._card(rules[-1])
                cards[place] = attrs.evolve(played, values={**card.values, **played.values})
                for earlier, use in self.uses.items():
                    if not any(use is each for each in rules):
                        self.replaced_by.setdefault(earlier, place)
        self.rules = tuple(cards)
        return _without_defaults(rules)

    def _term(self, rule: RuleType, card: TypedRule, place: int) -> Term:
        """Return the card as a term, and record a mistake for each value that is left out of it."""
        values, defaults = [], _defaults(rule)
        required = {name: "" for name, option in rule.options.items() if option.required}
        for name, text in (required | dict(card.values)).items():
            if name in rule.options and name not in required and text in ("", defaults.get(name)):
                values += [(name, defaults[name])] if name in defaults else []
                continue
            with self._mistakes_in(f"rule.{place}.{name}"):
                values.append((name, self._value(rule, name, text)))
        if card.seat not in ("", *_SEATS):
            self.mistakes[f"seat.{place}"] = "Choose a player."
        return Term(rule.name, tuple(values), card.seat or None)

    def _value(self, rule: RuleType, name: str, typed: str) -> str:
        """Return the standard spelling of what was typed for an option or a condition."""
        field = rule.option(name)
        if not typed:
            raise InputError("This needs a value.")
        if (value := typed_values.read(field, typed)) is None:
            raise InputError(f"“{typed}” will not do here. {wording.what_to_type(field)}")
        alone = apply_term((), rule, Term(rule.name, ((name, value),)))
        if not self.spells(self.resolver.spelt_out(alone), alone):
            raise InputError(
                f"“{typed}” cannot go in the page's address. Leave out any + : , or .."
            )
        return value

    def _at_our_pace(self, game: NamedGame) -> NamedGame:
        """Give the page's pace to each rule that turns minutes into rounds, such as a timer."""
        pace = make_view({"seconds_per_round": self.question.setting("seconds-per-round")}).pace[-1]
        with contextlib.suppress(WarlabError):
            rules = self.variant(game).rules
            paced = _without_defaults(tuple(_paced(use, pace) for use in rules))
            if paced != _without_defaults(rules):
                return attrs.evolve(game, spec=self.resolver.spelt_out(paced))
        return game

    def _check_kept(self) -> None:
        compared = self.question.compared
        with self._mistakes_in("kept"):
            if len(compared) > (most := limits.MAX_COMPARED):
                raise InputError(f"The lab compares at most {most} games. Remove one of these.")
            _refuse_repeats("games", (game.name for game in compared))
            for place, game in enumerate(self.question.kept):
                with self._mistakes_in(f"kept.{place}"):
                    self.variant(game)


def options_from_goal(rule: RuleType, what: FromGoal) -> list[str]:
    """Return the names of a rule's options that hold the time that we have, or our pace."""
    return [name for name, option in rule.options.items() if from_goal(option) == what]


def _refuse_repeats(things: str, names: Iterable[str]) -> None:
    for name, times in Counter(filter(None, names)).items():
        if times > 1:
            raise InputError(f"Two {things} are called “{name}”. Make the names differ.")


def _paced(use: RuleUse, pace: float) -> RuleUse:
    names = options_from_goal(use.type, "pace")
    paces = {name: use.type.option(name).tidy(f"{pace:g}") for name in names}
    return attrs.evolve(use, options={**use.options, **paces})


def _defaults(rule: RuleType) -> dict[str, str]:
    return {name: option.default for name, option in rule.options.items() if option.default}


def _without_defaults(rules: Rules) -> Rules:
    """Drop each option that has its default. A card holds every option, and a spec need not."""

    def changed(use: RuleUse) -> dict[str, str]:
        defaults = _defaults(use.type)
        return {name: text for name, text in use.options.items() if text != defaults.get(name)}

    return tuple(attrs.evolve(use, options=changed(use)) for use in rules)


def _check_size(rules: Sequence[object]) -> None:
    if len(rules) > limits.MAX_RULES:
        raise InputError(f"A game in the lab has at most {limits.MAX_RULES} rules. Remove some.")
