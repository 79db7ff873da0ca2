"""Making a record of each deal and round while the reference engine plays a game.

The recorder has two sources. `watch` gets the engine's events, such as a reshuffle or the end of a
round. `listen` gets each hook's answer, which shows the values that the cards had and the rule that
decided. Both are collected until the round ends, because some sentences depend on its outcome: a
short seat may lose, or may win the war by having the most.
"""

from collections import defaultdict
from collections.abc import Callable, Iterable, Sequence
from typing import Any

import attrs

from warlab.engines.reference.events import Event
from warlab.engines.reference.state import State
from warlab.game.answers import Limit
from warlab.game.cards import Card, rank_label
from warlab.game.hook import Hook
from warlab.game.outcomes import DRAW
from warlab.game.question import Question
from warlab.game.validation import as_list
from warlab.plumbing.words import counted
from warlab.render.game.decisions import DecisionLog
from warlab.render.game.moves import MoveNotes
from warlab.render.game.narration import ShortSeat, joined, limit_reached, shortage
from warlab.render.game.pair_results import PairResult, pair_notes
from warlab.render.game.records import (
    Battle,
    Cards,
    Note,
    PlayedDeal,
    PlayedRound,
    ShownCard,
    spelt,
)
from warlab.render.game.scores import ScoreWriter
from warlab.render.prose.players import Players
from warlab.rulebook.account.survey import is_unknown
from warlab.rulebook.book import Rulebook

_USE_VALUES = ("warlab_choose", "warlab_score", "warlab_takes_battle", "warlab_strength")
# A page has room for only a few lines about a round.
_MOST_CARDS_ON_A_PAGE = 6


@attrs.define
class _BattleLog:
    """What is known so far of one battle."""

    notes: list[Note | ShortSeat] = attrs.Factory(list)
    """A shortage is put into words once its outcome is known."""
    scores: dict[int, str] = attrs.Factory(dict)
    pair_results: dict[frozenset[int], PairResult] = attrs.Factory(dict)
    """By the pair of seats."""
    values: dict[tuple[int, Card], float] = attrs.Factory(dict)
    """The value that each seat's cards had in the battle."""

    @property
    def short(self) -> list[ShortSeat]:
        return [each for each in self.notes if isinstance(each, ShortSeat)]

    def note_loan(self, seat: int) -> None:
        [short] = [each for each in self.short if each.seat == seat]
        self.notes[self.notes.index(short)] = short._replace(has_borrowed=True)


class GameRecorder:
    """Gives `emit` a record of each deal and round.

    With `for_page`, its sentences write suits as signs, count a long list of cards, and name
    together the seats that do the same thing.
    """

    def __init__(
        self,
        book: Rulebook,
        players: Players,
        emit: Callable[[PlayedDeal | PlayedRound], None],
        for_page: bool,
    ) -> None:
        self._book, self._players, self._emit = book, players, emit
        self._for_page = for_page
        self._decisions, self._scores = DecisionLog(book, players), ScoreWriter(book)
        self._state = State(0)
        self._last: PlayedRound | None = None
        """The last round. It is held back, because seats go out and games end after a round."""
        self._carried = 0
        """How many cards that nobody had won were waiting as this round began."""
        self._start_round()

    def _start_round(self) -> None:
        self._before: list[Note] = []
        self._after: list[Note] = []
        self._moves = MoveNotes(self._after, self._players, self._moved_cards)
        self._declared: int | None = None
        """The winner of the game, or DRAW, if a rule has named one."""
        self._declaration: Note | None = None
        """The note that says so."""
        self._logs: dict[int, _BattleLog] = defaultdict(_BattleLog)

    def listen(self, hook: Hook, question: Question, answer: Any) -> None:
        """Take in a hook's answer."""
        log = self._logs[self._state.depth]
        # A battle that no rule answers goes by strengths, for which values are asked anew.
        if hook.name in _USE_VALUES or (hook.name == "warlab_battle" and question.answered_by):
            for seat, card in _cards_in(hook, question):
                # Once a play is scored, its highest card carries the score as its value.
                if seat not in log.scores:
                    log.values[seat, card] = card.value
        if hook.name == "warlab_score":
            log.scores[question.seat] = self._scores.write(question, answer)
        heard = self._decisions.hear(hook, question, answer)
        if isinstance(heard, PairResult):
            log.pair_results.setdefault(frozenset([heard.seat, heard.other_seat]), heard)
        elif heard:
            log.notes.append(heard)

    def watch(self, state: State, event: Event) -> None:
        """Take in an event of the engine."""
        self._state, log = state, self._logs[state.depth]
        detail: Any = event.detail
        match event.kind:
            case "dealt":
                self._emit_last_round()
                hands = tuple(self._face_down(seat.hand) for seat in state.seats)
                self._emit(PlayedDeal(state.rounds, hands, self._face_down(state.gone)))
                self._carried = 0
            case "round":
                self._end_round(tuple(seat.holds + len(seat.score) for seat in state.seats))
            case "scored":
                pass  # `listen` has heard the score, along with the rule that gave it.
            case "short":
                rule = self._decisions.rule("warlab_out_of_cards", event.seat) if detail else None
                holds = state.seat(event.seat).holds
                log.notes.append(ShortSeat(event.seat, holds, detail, rule))
            case "moved":
                rule = event.impl.rule if event.impl else None
                self._moves.add(state, detail[1], detail[0], rule)
            case "ended":
                notes = self._notes_for(event)
                # The last outcome given stands.
                if self._declaration:
                    notes.remove(self._declaration)
                self._declared, self._declaration = event.seat, self._event_note(event)
                notes.append(self._declaration)
            case _:
                if event.kind == "borrowed":
                    log.note_loan(event.seat)
                self._notes_for(event).append(self._event_note(event))

    def finish(self) -> None:
        """Pass on the last round, even if an error has cut it short."""
        if self._state.pot and not (self._last and self._last.number == self._state.rounds):
            self._end_round(held=())
        self._emit_last_round()

    def _emit_last_round(self) -> None:
        """Emit the round that was held back, now that nothing more can be added to it."""
        if last := self._last:
            if self._for_page:
                for notes in (last.before, *(step.notes for step in last.steps), last.after):
                    notes[:] = joined(notes, self._players, self._book.setup.seats)
            self._emit(last)
        self._last = None

    # What happened

    def _notes_for(self, event: Event) -> list[Note] | list[Note | ShortSeat]:
        """The list of notes that an event's sentence belongs in."""
        state = self._state
        if self._last and self._last.number == state.rounds:
            return self._last.after
        if state.winner or event.kind in ("left", "claimed", "ended", "limit"):
            return self._after
        if event.kind == "reshuffled" and not state.depth:
            return self._before
        return self._logs[state.depth].notes

    def _event_note(self, event: Event) -> Note:
        detail: Any = event.detail
        seat, rule = event.seat, self._decisions.rule
        who, own_rule = self._players.opening(seat), event.impl.rule if event.impl else None
        match event.kind:
            case "reshuffled":
                return Note(f"{who} shuffles the won pile.")
            case "chose":
                card, cards = (
                    self._spelt_face_up([detail[0]], seat),
                    self._spelt_face_up(detail[1], seat),
                )
                return Note(f"{who} chooses {card} from {cards}.", rule("warlab_choose", seat))
            case "seized":
                does = f"{who} takes the battle" if seat else "It is war"
                return Note(f"{does}, whatever the cards.", rule("warlab_takes_battle"))
            case "borrowed":
                cards, lender = counted(len(detail[1]), "card"), self._players.name(detail[0])
                text = f"{who} borrows {cards} from {lender}."
                return Note(text, rule("warlab_out_of_cards", seat))
            case "left":
                text = f"{who}'s {self._spelt(self._face_down([detail]))} leaves the game."
                return Note(text, rule("warlab_leaves_game", seat))
            case "claimed":
                text = f"{who} lost the war, but claims the pot."
                return Note(text, rule("warlab_claims_pot", seat))
            case "ended" if seat == DRAW:
                return Note("The game ends in a draw.", own_rule)
            case "ended":
                has_cards = self._state.seat(seat).holds or self._state.seat(seat).score
                how = "" if has_cards else "has no cards left, and "
                return Note(f"{who} {how}wins the game.", own_rule)
            case "limit":
                scoring = any(seat.score for seat in self._state.seats)
                return Note(limit_reached(detail, scoring), self._rule_of(detail))
        return Note(f"{who} is out.")

    def _rule_of(self, limit: Limit) -> str | None:
        """The rule that set a limit.

        Pure rules are asked again. A live one cannot be, so it is named only if no other fits.
        """
        wanted = {item for item in attrs.asdict(limit).items() if item[1]}
        impls = self._book.dispatcher.impls["warlab_limits"] if wanted else []
        unknown = [impl for impl in impls if impl.wraps or is_unknown(self._book, impl)]
        for impl in impls:
            limits = [] if impl in unknown else as_list(impl.answer(Question()) or [])
            if any(wanted <= attrs.asdict(each).items() for each in limits):
                return impl.rule
        return unknown[0].rule if len(unknown) == 1 else None

    # The round's record

    def _end_round(self, held: tuple[int, ...]) -> None:
        """Make the round's record, and hold it back. `held` is empty if an error cut it short."""
        state = self._state
        steps = [self._battle(depth) for depth in range(state.depth + 1)]
        fought = any(card.face_up for cards in steps[-1].cards for card in cards)
        is_war = any(any(steps[d].cards) or self._logs[d].short for d in range(1, len(steps)))
        if state.depth and not any(steps[-1].cards):
            # A step in which nobody laid a card gets no row. Its notes go under the tie.
            told = steps.pop().notes
            if told and held and not state.winner and not self._logs[state.depth].short:
                told = [Note("No war is fought.", told[0].rule)]
            steps[-1].notes.extend(told)
        self._emit_last_round()
        after = [*self._about_the_pot(fought), *self._after] if held else []
        self._last = PlayedRound(
            state.rounds, steps, state.winner, held, self._before, after, is_war
        )
        self._carried = len(state.carried)
        self._start_round()

    def _battle(self, depth: int) -> Battle:
        """Make the record of one battle. `depth` is 0 for the first, and then counts war steps."""
        state, log = self._state, self._logs[depth]
        laid: list[list[ShownCard]] = [[] for _ in state.seats]
        for entry in state.pot:
            if entry.depth == depth:
                laid[entry.seat - 1].append(self._shown(entry.card, entry.seat, entry.face_up, log))
        cards = tuple(map(tuple, laid))

        def told(short: ShortSeat) -> Note:
            is_out, is_won = state.seat(short.seat).out, state.winner is not None
            is_saved = self._declared in (short.seat, DRAW)
            text, acted = shortage(short, log.short, cards, is_out, is_won, is_saved, self._players)
            return Note(text, short.rule if acted else None)

        notes = [told(each) if isinstance(each, ShortSeat) else each for each in log.notes]
        notes += pair_notes(
            log.pair_results.values(), self._players, lambda seat: self._play_of(seat, depth)
        )
        scores = tuple(log.scores.get(seat.number) for seat in state.seats)
        return Battle(cards, scores, depth < state.depth, notes)

    def _play_of(self, seat: int, depth: int) -> str:
        """The cards that a seat fights a battle with, which may be from an earlier step."""
        up = [e for e in self._state.pot if e.seat == seat and e.face_up and e.depth <= depth]
        log = self._logs[up[-1].depth]
        last = [entry.card for entry in up if entry.depth == up[-1].depth]
        return self._spelt([self._shown(card, seat, True, log) for card in last])

    def _about_the_pot(self, fought: bool) -> Iterable[Note]:
        """Notes on a pot that nobody won, or that was won without a battle."""
        state = self._state
        if state.winner is None:
            goes_on = sum(seat.holds > 0 for seat in state.seats) > 1
            if goes_on and len(state.carried) > self._carried:
                yield Note("Nobody wins the pot, so it waits for the next round's winner.")
            elif len(state.carried) > self._carried and self._logs[state.depth].short:
                yield Note("Nobody wins the war.")
            return
        who, short = self._players.opening(state.winner), self._logs[state.depth].short
        if not fought and not any(s.seat == state.winner and s.gives_up for s in short):
            yield Note(f"{who} is the only one left in the war, and wins it.")
        if self._carried:
            yield Note(f"{who} also takes the {counted(self._carried, 'card')} that nobody won.")

    # Cards

    def _shown(self, place: int, seat: int, face_up: bool, log: _BattleLog | None) -> ShownCard:
        """The card at this place in the deck, with the value that it had in the battle."""
        card = self._book.setup.decks[seat - 1][place]
        value = log.values.get((seat, card), card.value) if log else card.value
        return ShownCard(
            rank_label(card.rank, self._book.setup.numbered),
            card.suit and card.suit.value,
            face_up,
            float(value) if face_up and value != card.rank else None,
        )

    def _face_down(self, places: Iterable[int]) -> Cards:
        return tuple(self._shown(place, 1, False, None) for place in places)

    def _spelt_face_up(self, places: Iterable[int], seat: int) -> str:
        log = self._logs[self._state.depth]
        return self._spelt([self._shown(place, seat, True, log) for place in places])

    def _spelt(self, cards: Sequence[ShownCard]) -> str:
        return spelt(cards, self._for_page)

    def _moved_cards(self, places: Sequence[int]) -> str:
        if self._for_page and len(places) > _MOST_CARDS_ON_A_PAGE:
            return counted(len(places), "card")
        return self._spelt(self._face_down(places))


def _cards_in(hook: Hook, question: Question) -> Iterable[tuple[int, Card]]:
    """Each card that a question is about, with its seat."""
    plays = dict(question.plays or {})
    for part, seat in hook.laid_by.items():
        plays[getattr(question, seat)] = question.cards or [getattr(question, part)]
    return [(seat, card) for seat, cards in plays.items() for card in cards]
