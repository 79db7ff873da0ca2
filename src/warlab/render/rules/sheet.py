"""The rule sheet of `warlab show` and the lab: a variant as it is played, in the order of play.

A sheet goes through the fixed list of *items* in `_STEPS`, such as how many cards go face down.
Each item names the hooks that can change it. A `Survey` of those hooks says which rules answer
them, and which questions are `left` for the default.

For each item, the sheet gives the sentences of the rules that decide it, exceptions first, and then
the classic sentence if any question is left. A rule whose hook is in no item is told at the end of
"A round", or under "The end". Rules that do not act (see `rulebook.account.status`) are left out.
"""

import re
from collections.abc import Callable, Iterator, Sequence

import attrs

from warlab.catalogue.building import Rule
from warlab.catalogue.names import is_built_in
from warlab.catalogue.variant import Variant
from warlab.catalogue.wording import lowered
from warlab.game.hook import Stage
from warlab.game.question import Question
from warlab.hookspecs import HOOKS
from warlab.render.prose.players import Players
from warlab.render.rules import classic_words as classic
from warlab.render.rules.trial_games import running_out_loses
from warlab.render.rules.wording import rule_in_words, with_names
from warlab.rulebook.account.sentences import described, names_in_code, part_in_words, with_sentence
from warlab.rulebook.account.status import idle_places, later_uses
from warlab.rulebook.account.survey import Survey, can_tie, has_wars, is_asked, is_scoring, survey
from warlab.rulebook.book import Rulebook
from warlab.rulebook.dispatch import HookImpl


@attrs.frozen
class Sentence:
    """One point of a rule sheet."""

    text: str
    rule: str | None = None
    """The label of the rule that it states, or None if it states the classic game."""


@attrs.frozen
class SheetStep:
    """A section of the sheet, such as "A war"."""

    title: str
    sentences: list[Sentence]


@attrs.frozen
class RuleSheet:
    """How to play one variant, as sections of sentences."""

    name: str
    spec: str | None
    """What to type for this variant."""
    description: str
    players: tuple[str, ...]
    steps: list[SheetStep]

    @property
    def title(self) -> str:
        """The heading, which has the variant's name only if a person gave it one."""
        is_typed = self.name == self.spec or re.search(r"[+=:@]|^[a-z\d-]+$", self.name)
        return f"How to play {'War' if is_typed else self.name}"

    @property
    def sentences(self) -> list[Sentence]:
        return [sentence for step in self.steps for sentence in step.sentences]

    @property
    def length(self) -> int:
        """The number of characters, by which the printed page chooses its size of type."""
        return len(self.description) + sum(len(sentence.text) for sentence in self.sentences)


@attrs.frozen
class _Item:
    """One thing that a sheet explains: its classic sentence, and the hooks that can replace it."""

    words: Callable[[Rulebook, classic.Unanswered], str] | None
    hooks: tuple[str, ...] = ()
    """In the order asked. Each hook gets only the questions that those before it leave."""


def _item(words: Callable[[Rulebook, classic.Unanswered], str] | None, hooks: str = "") -> _Item:
    return _Item(words, tuple(f"warlab_{name}" for name in hooks.split()))


_FIRST_RULE_WINS = "Where these rules disagree, follow the one that comes first."
_UNCHANGED = "Where that makes no change"
_ROUND, _WAR, _SHORT, _END = "A round", "A war", "Running short", "The end"
_STEPS = {
    "The deck": [
        _item(classic.base_deck, "deck"),
        _item(None, "extra_cards remove_card"),
        _item(None, "deck_copies"),
        _item(classic.deck),
    ],
    "The deal": [
        _item(None, "seats"),
        _item(None, "deal"),
        _item(classic.deal),
        _item(classic.hands),
    ],
    _ROUND: [
        _item(classic.face_up, "face_up"),
        _item(None, "open_cards"),
        _item(classic.choice, "choose"),
        _item(classic.values, "value"),
        _item(classic.order),
        _item(classic.score, "score"),
        _item(classic.battle, "takes_battle battle strength"),
        _item(classic.pairs),
        _item(classic.lower_ties),
        _item(classic.pot),
        _item(None, "leaves_game"),
        _item(classic.winnings, "winnings"),
        _item(classic.pickup, "pickup_key"),
    ],
    _WAR: [
        _item(classic.tie, "joins_war"),
        _item(None, "lower_tie"),
        _item(classic.face_down, "face_down"),
        _item(classic.war_battle),
        _item(None, "claims_pot"),
    ],
    _SHORT: [_item(classic.shortage, "out_of_cards"), _item(classic.shortage_when_scoring)],
    _END: [_item(None, "limits"), _item(classic.equal_counts)],
}


def rule_sheet(variant: Variant, book: Rulebook, players: Players) -> RuleSheet:
    own_words = all(is_built_in(use.type.origin) for use in book.uses)
    return RuleSheet(
        variant.name,
        variant.spec,
        with_names(variant.description, players) if own_words else variant.description,
        tuple(players.opening(seat) for seat in range(1, book.setup.seats + 1)),
        _SheetWriter(book, players).steps(),
    )


def sheet_page(*sheets: RuleSheet) -> str:
    """One printable page for each sheet."""
    from warlab.render.formats import page

    return page.filled("rules/sheet.html.jinja", title=sheets[0].title, sheets=sheets)


class _SheetWriter:
    """Writes the steps of one sheet."""

    def __init__(self, book: Rulebook, players: Players) -> None:
        self._book, self._players, idle = book, players, idle_places(book)
        self._surveys = {
            name: survey(book, hook, without=idle)
            for name, hook in HOOKS.items()
            # A hook that is skipped only because no rule answers it still has its default.
            if hook.stage is not Stage.CATALOGUE
            and (is_asked(book, hook) or hook.only_with == name)
        }
        self._rules = [described(book, place) for place in range(len(book.rules))]

    def steps(self) -> list[SheetStep]:
        book = self._book
        steps = {title: self._sentences(items) for title, items in _STEPS.items()}
        if not can_tie(book):
            steps |= {_WAR: [Sentence("Cards never tie, so there is no war.")], _SHORT: []}
        elif not has_wars(book):
            steps |= {_WAR: self._sentences(_STEPS[_WAR][:2]), _SHORT: []}

        # A rule that acts between rounds, or through a hook not listed above, is told only once.
        told = {sentence.rule for sentences in steps.values() for sentence in sentences}
        placed = {name for items in _STEPS.values() for m in items for name in m.hooks}
        others = [
            impl
            for name, found in self._surveys.items()
            if name not in placed
            for impl in (*found.deciders, *found.wrappers)
        ]
        untold = [impl for impl in others if impl.rule not in told]
        steps[_ROUND] += self._exceptions_first([a for a in untold if not _only_ends_games(a)])
        steps[_ROUND] += self._sentences([_item(classic.counting)])
        steps[_ROUND].append(Sentence("Then play the next round."))
        # Of the outcomes given after one round, the last stands.
        endings = [a for a in reversed(untold) if _only_ends_games(a)]
        steps[_END] += self._exceptions_first(endings)
        self._add_the_end(steps, [impl for impl in others if _may_end_games(impl)])
        return _once_each(steps)

    def _add_the_end(self, steps: dict[str, list[Sentence]], enders: Sequence[HookImpl]) -> None:
        """Say what running out of cards leads to. `enders` are the hooks that may end a game."""
        book, words = self._book, classic.end(self._book, ())
        if not enders:
            steps[_END].append(self._with_names(words))
            return
        limits = book.dispatcher.impls["warlab_limits"]
        places = {impl.place for impl in (*enders, *limits)}
        tried = {impl: running_out_loses(book, places - {impl.place}) for impl in enders}
        loses = set().union(*tried.values())
        is_replaced = any(
            found == {False} and not (impl.condition_check or impl.seat)
            for impl, found in tried.items()
        )
        # A limit and a rule that replaces the usual end may both speak of a seat with no cards.
        meets_a_limit = False in loses and any(impl.decided or impl.live for impl in limits)
        if meets_a_limit or len({impl.use.type for impl in enders if _only_ends_games(impl)}) > 1:
            # A limit is looked at only after the others.
            rules = {impl.rule for impl in limits}
            steps[_END].sort(key=lambda sentence: sentence.rule in rules or sentence.rule is None)
            steps[_END].append(Sentence(_FIRST_RULE_WINS))
        if not is_replaced:
            lead = "Otherwise" if steps[_END] else "Unless the game has ended already"
            steps[_END].append(self._with_names(f"{lead}, {lowered(words)}"))
        if False in loses and steps[_SHORT] and not is_scoring(book):
            steps[_SHORT] = self._sentences([_item(classic.shortage_when_out_wins, "out_of_cards")])
            if any("loses" in sentence.text for sentence in steps[_SHORT]):
                note = "Here, to lose like that is only to be left with no cards. See the end."
                steps[_SHORT].append(Sentence(note))

    def _sentences(self, items: Sequence[_Item]) -> list[Sentence]:
        return [sentence for item in items for sentence in self._sentences_about(item)]

    def _sentences_about(self, item: _Item) -> Iterator[Sentence]:
        """The sentences about one item: the exceptions first, and then what holds otherwise."""
        found = self._combined_survey(item.hooks)
        if found is None:
            return
        deciders = list(
            {a.place: a for a in found.deciders if not self._only_sets_seats(a)}.values()
        )
        words = item.words(self._book, found.left) if item.words and found.left else ""
        wrappers = [self._said_by(impl) for impl in reversed(found.wrappers)]
        said = [self._said_by(impl) for impl in deciders]
        if deciders and deciders[0].hook.every_answer_counts:
            said = self._exceptions_first(deciders)
        elif deciders[1:] and not found.left and not deciders[-1].seat:
            said[-1] = self._led_by("Otherwise", deciders[-1])
        if wrappers and said and item.words and not found.left:
            yield from [*wrappers, self._led_by(_UNCHANGED, deciders[0]), *said[1:]]
        else:
            yield from [*said, *wrappers]
        if words and wrappers:
            yield self._with_names(f"{_UNCHANGED}, {lowered(words)}")
        elif words:
            yield self._with_names(_for_the_rest(words, found, item) if deciders else words)
        if item.words and len([a for a in deciders if not a.seat]) > 1 + (not found.left):
            yield Sentence(_FIRST_RULE_WINS)

    def _exceptions_first(self, impls: Sequence[HookImpl]) -> list[Sentence]:
        """The sentences of rules that all act, with "Otherwise" between uses for the same event."""
        by_place = {impl.place: impl for impl in impls}
        groups: dict[int, list[int]] = {}
        for place in by_place:
            use = self._book.uses[place]
            same = [p for p in by_place if use.is_about_same_event(self._book.uses[p])]
            groups.setdefault(min(same, default=place), sorted(same, reverse=True) or [place])
        return [
            self._led_by("Otherwise", by_place[place])
            if set(later_uses(self._book, place)) & set(group)
            else self._said_by(by_place[place])
            for group in groups.values()
            for place in group
        ]

    def _combined_survey(self, hooks: Sequence[str]) -> Survey | None:
        """One survey for hooks that are asked in turn. None if no game asks any of them."""
        surveys = [self._surveys[name] for name in hooks if name in self._surveys]
        joined = Survey([], [], [Question()])
        for each in surveys:
            if joined.left:
                deciders = joined.deciders + each.deciders
                joined = Survey(deciders, joined.wrappers + each.wrappers, each.left)
        return joined if surveys or not hooks else None

    def _only_sets_seats(self, impl: HookImpl) -> bool:
        """Whether this hook just sets the seats, for a rule that the sheet states elsewhere."""
        acts_elsewhere = any(
            other.place == impl.place and other is not impl
            for found in self._surveys.values()
            for other in found.deciders
        )
        return impl.hook.stage is Stage.SEATING and acts_elsewhere

    def _rule_for(self, impl: HookImpl) -> Rule:
        """The rule to state for a hook: only that hook's part, if a later hook has exceptions."""
        rule, rivals = self._rules[impl.place], self._ahead_of(impl)
        own = [
            other
            for found in self._surveys.values()
            for other in found.deciders
            if other.place == impl.place
        ]
        parts = {a: part_in_words(self._book, a) for a in own if self._ahead_of(a) <= rivals}
        # If any of these hooks needs the whole sentence, a part would only repeat some of it.
        if len(parts) < len(own) and None not in parts.values() and (part := parts.get(impl)):
            return with_sentence(rule, part)
        return rule

    def _ahead_of(self, impl: HookImpl) -> set[int]:
        """The places of the rules that may answer or change a hook's answer before this one."""
        found = self._surveys[impl.hook.name]
        if impl not in found.deciders or impl.hook.stage is Stage.AFTER:
            return set()
        return {other.place for other in found.deciders[: found.deciders.index(impl)]}

    def _with_names(self, text: str) -> Sentence:
        return Sentence(with_names(text, self._players))

    def _said_by(self, impl: HookImpl) -> Sentence:
        words = rule_in_words(self._rule_for(impl), self._players, self._book.setup.numbered)
        return Sentence(words, impl.rule)

    def _led_by(self, lead: str, impl: HookImpl) -> Sentence:
        """A rule's sentence with some words in front, such as "Otherwise"."""
        said, is_ours = self._said_by(impl), self._book.rules[impl.place].wording.is_ours
        if is_ours and not said.text.startswith(self._names()):
            return Sentence(f"{lead}, {lowered(said.text)}", impl.rule)
        return Sentence(f"{lead}: {said.text}", impl.rule)

    def _names(self) -> tuple[str, ...]:
        return tuple(name for name in self._players.names if name)


def _for_the_rest(words: str, found: Survey, item: _Item) -> str:
    """Reword a classic sentence to follow exceptions: "Otherwise", or "Any other seat"."""
    own_seat = HOOKS[item.hooks[-1]].own_seat
    seats = {getattr(question, own_seat) for question in found.left} if own_seat else set()
    theirs = {impl.seat for impl in found.deciders}
    if words.startswith("A seat ") and None not in theirs and not seats & theirs:
        return words.replace(
            "A seat", "Any other seat" if len(seats) > 1 else f"Seat {min(seats)}", 1
        )
    return f"Otherwise, {lowered(words)}"


def _may_end_games(impl: HookImpl) -> bool:
    """Whether a rule's code names an answer that ends the game. The same hook moves cards."""
    return bool(names_in_code(impl, helpers=True) & {"Win", "Draw"})


def _only_ends_games(impl: HookImpl) -> bool:
    return _may_end_games(impl) and "Move" not in names_in_code(impl, helpers=True)


def _once_each(steps: dict[str, list[Sentence]]) -> list[SheetStep]:
    """Make the steps, dropping the repeats of a sentence whose rule has several hooks."""
    told: list[Sentence] = []
    kept = []
    for title, sentences in steps.items():
        start, follows_on = len(told), False
        for sentence in sentences:
            # Each step has its own note of which rule wins.
            earlier = told[start:] if sentence.text == _FIRST_RULE_WINS else told
            same_rule = [each for each in earlier if each.rule == sentence.rule]
            is_new = not any(_says(each, sentence.text.lower()) for each in same_rule)
            if is_new:
                told.append(sentence)
            elif follows_on and sentence.rule and sentence.text.startswith("Otherwise"):
                told.append(Sentence("Otherwise, it goes as said above."))
            follows_on = is_new
        kept += [SheetStep(title, told[start:])] if told[start:] else []
    return kept


def _says(sentence: Sentence, text: str) -> bool:
    """Whether two sentences are the same, apart from a lead such as "Otherwise"."""
    return text.endswith(sentence.text.lower()) or sentence.text.lower().endswith(text)
