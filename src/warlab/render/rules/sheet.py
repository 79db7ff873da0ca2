"""The rule sheet: a variant as it is played, in the order of play."""

import inspect
import re
from collections.abc import Callable, Iterator, Sequence

import attrs

from warlab.catalogue.names import is_built_in
from warlab.catalogue.variant import Variant
from warlab.game.hook import Stage
from warlab.game.question import Question
from warlab.hookspecs import HOOKS
from warlab.render.prose.players import Players
from warlab.render.rules import classic_words as classic
from warlab.render.rules.wording import rule_in_words, with_names
from warlab.rulebook.askers import Asker
from warlab.rulebook.book import Rulebook
from warlab.rulebook.deciding import Survey, survey


@attrs.frozen
class Sentence:
    text: str
    rule: str | None = None
    """The label of the rule that says it."""


@attrs.frozen
class SheetStep:
    title: str
    sentences: list[Sentence]


@attrs.frozen
class RuleSheet:
    name: str
    spec: str | None
    """What to type for this variant."""
    description: str
    players: tuple[str, ...]
    steps: list[SheetStep]

    @property
    def title(self) -> str:
        """With the variant's name, if a person gave it one."""
        is_typed = self.name == self.spec or re.search(r"[+=:@]|^[a-z\d-]+$", self.name)
        return f"How to play {'War' if is_typed else self.name}"

    @property
    def sentences(self) -> list[Sentence]:
        return [sentence for step in self.steps for sentence in step.sentences]

    @property
    def length(self) -> int:
        """In characters."""
        return len(self.description) + sum(len(sentence.text) for sentence in self.sentences)


@attrs.frozen
class _Matter:
    """One thing that a sheet settles: the classic sentence, and the hooks that replace it."""

    words: Callable[[Rulebook, classic.Left], str] | None
    hooks: tuple[str, ...] = ()
    """Each is asked only what those before it leave."""


def _matter(words: Callable[[Rulebook, classic.Left], str] | None, hooks: str = "") -> _Matter:
    return _Matter(words, tuple(f"warlab_{name}" for name in hooks.split()))


_UNCHANGED = "Where that makes no change"
_ROUND, _WAR, _SHORT, _END = "A round", "A war", "Running short", "The end"
_STEPS = {
    "The deck": [
        _matter(classic.base_deck, "deck"),
        _matter(None, "extra_cards remove_card"),
        _matter(classic.deck),
    ],
    "The deal": [
        _matter(None, "seats"),
        _matter(None, "deal"),
        _matter(classic.deal),
        _matter(classic.hands),
    ],
    _ROUND: [
        _matter(classic.face_up, "face_up"),
        _matter(None, "open_cards"),
        _matter(classic.choice, "choose"),
        _matter(classic.values, "value"),
        _matter(classic.order),
        _matter(classic.score, "score"),
        _matter(classic.battle, "takes_battle battle strength"),
        _matter(classic.pot),
        _matter(None, "leaves_game"),
        _matter(classic.winnings, "winnings"),
        _matter(classic.pickup, "pickup_key"),
    ],
    _WAR: [
        _matter(classic.tie, "joins_war"),
        _matter(classic.face_down, "face_down"),
        _matter(classic.war_battle),
        _matter(None, "claims_pot"),
    ],
    _SHORT: [_matter(classic.shortage, "out_of_cards"), _matter(classic.shortage_when_scoring)],
    _END: [_matter(None, "limits"), _matter(classic.equal_counts)],
}


def rule_sheet(variant: Variant, book: Rulebook, players: Players) -> RuleSheet:
    own_words = all(is_built_in(use.type.origin) for use in book.uses)
    return RuleSheet(
        variant.name,
        variant.spec,
        with_names(variant.description, players) if own_words else variant.description,
        tuple(players.opening(seat) for seat in range(1, book.setup.seats + 1)),
        _Writer(book, players).steps(),
    )


def sheet_page(*sheets: RuleSheet) -> str:
    """One printable page for each sheet."""
    from warlab.render.formats import page

    return page.filled("rules/sheet.html.jinja", title=sheets[0].title, sheets=sheets)


class _Writer:
    def __init__(self, book: Rulebook, players: Players) -> None:
        self._book, self._players = book, players
        self._surveys = {
            name: survey(book, hook)
            for name, hook in HOOKS.items()
            # A hook that is skipped only because no rule answers it still has its default.
            if hook.stage is not Stage.CATALOGUE and (book.is_asked(hook) or hook.only_with == name)
        }

    def steps(self) -> list[SheetStep]:
        steps = {title: self._sentences(matters) for title, matters in _STEPS.items()}
        if not classic.can_tie(self._book):
            steps |= {_WAR: [Sentence("Cards never tie, so there is no war.")], _SHORT: []}
        elif self._nobody_fights():
            steps |= {_WAR: self._sentences(_STEPS[_WAR][:1]), _SHORT: []}

        # A rule that acts between rounds, or through a hook not listed above, is told only once.
        told = {sentence.rule for sentences in steps.values() for sentence in sentences}
        placed = {name for matters in _STEPS.values() for m in matters for name in m.hooks}
        for name, found in self._surveys.items():
            for asker in [] if name in placed else [*found.deciders, *found.wrappers]:
                if asker.rule not in told:
                    steps[_END if _only_ends_games(asker) else _ROUND].append(self._said_by(asker))

        steps[_ROUND].append(Sentence("Then play the next round."))
        steps[_END].append(self._own(classic.end(self._book, ())))
        return [
            SheetStep(title, _once_each(sentences))
            for title, sentences in steps.items()
            if sentences
        ]

    def _nobody_fights(self) -> bool:
        joins = self._surveys["warlab_joins_war"]
        unsure = joins.left or joins.wrappers or any(asker.live for asker in joins.deciders)
        return not unsure and not any(map(any, joins.answers.values()))

    def _sentences(self, matters: Sequence[_Matter]) -> list[Sentence]:
        return [sentence for matter in matters for sentence in self._settle(matter)]

    def _settle(self, matter: _Matter) -> Iterator[Sentence]:
        """The exceptions come first, and then what holds otherwise."""
        found = self._joined(matter.hooks)
        if found is None:
            return
        deciders = list({a.place: a for a in found.deciders if not self._only_seats(a)}.values())
        words = matter.words(self._book, found.left) if matter.words and found.left else ""
        wrappers = [self._said_by(asker) for asker in reversed(found.wrappers)]
        said = [self._said_by(asker) for asker in deciders]
        if deciders[1:] and not found.left and not deciders[-1].seat:
            said[-1] = self._led_by("Otherwise", deciders[-1])
        if wrappers and said and matter.words and not found.left:
            yield from [*wrappers, self._led_by(_UNCHANGED, deciders[0]), *said[1:]]
        else:
            yield from [*said, *wrappers]
        if words and wrappers:
            yield self._own(f"{_UNCHANGED}, {_lowered(words)}")
        elif words:
            yield self._own(_for_the_rest(words, found, matter) if deciders else words)
        if matter.words and len([a for a in deciders if not a.seat]) > 1 + (not found.left):
            yield Sentence("Where these rules disagree, follow the one that comes first.")

    def _joined(self, hooks: Sequence[str]) -> Survey | None:
        """None if no game asks any of them."""
        surveys = [self._surveys[name] for name in hooks if name in self._surveys]
        joined = Survey([], [], [Question()])
        for each in surveys:
            if joined.left:
                deciders = joined.deciders + each.deciders
                joined = Survey(deciders, joined.wrappers + each.wrappers, each.left)
        return joined if surveys or not hooks else None

    def _only_seats(self, asker: Asker) -> bool:
        """The deal gives the number of seats, so a rule that does more is told where it does."""
        return asker.hook.stage is Stage.SEATING and len(self._book.rules[asker.place].hooks) > 1

    def _own(self, text: str) -> Sentence:
        return Sentence(with_names(text, self._players))

    def _said_by(self, asker: Asker) -> Sentence:
        rule, numbered = self._book.rules[asker.place], self._book.setup.numbered
        return Sentence(rule_in_words(rule, self._players, numbered), asker.rule)

    def _led_by(self, lead: str, asker: Asker) -> Sentence:
        text, is_ours = self._said_by(asker).text, self._book.rules[asker.place].wording.is_ours
        if is_ours and text.startswith(("A ", "An ", "Each ", "The ")):
            return Sentence(f"{lead}, {_lowered(text)}", asker.rule)
        return Sentence(f"{lead}: {text}", asker.rule)


def _for_the_rest(words: str, found: Survey, matter: _Matter) -> str:
    """A classic sentence that follows exceptions to it."""
    own_seat = HOOKS[matter.hooks[-1]].own_seat
    seats = {getattr(question, own_seat) for question in found.left} if own_seat else set()
    theirs = {asker.seat for asker in found.deciders}
    if words.startswith("A seat ") and None not in theirs and not seats & theirs:
        return words.replace(
            "A seat", "Any other seat" if len(seats) > 1 else f"Seat {min(seats)}", 1
        )
    return f"Otherwise, {_lowered(words)}"


def _lowered(sentence: str) -> str:
    return sentence[0].lower() + sentence[1:]


def _only_ends_games(asker: Asker) -> bool:
    """One hook both moves cards and ends games. The answers that its code names tell which."""
    code = getattr(inspect.unwrap(asker.function), "__code__", None)
    names = set(code.co_names if code else ())
    return bool(names & {"Win", "Draw"}) and "Move" not in names


def _once_each(sentences: Sequence[Sentence]) -> list[Sentence]:
    first: dict[str, Sentence] = {}
    for sentence in sentences:
        first.setdefault(sentence.rule or sentence.text, sentence)
    return list(first.values())
