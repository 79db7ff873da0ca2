"""One game, written out round by round as it is played."""

import itertools
import textwrap
from collections import deque
from collections.abc import Callable, Sequence
from typing import Any, cast

from warlab.engines.reference.events import Event
from warlab.engines.reference.state import Entry, State
from warlab.game.answers import Draw, Lay, Lose, Redeal
from warlab.game.outcomes import GameResult
from warlab.plumbing.words import counted
from warlab.rulebook.book import Rulebook

LONGEST_WHOLE_GAME = 5000
ROUNDS_AT_EACH_END = 50

_LINE = 100
_NO_BREAK = "\N{NO-BREAK SPACE}"


class Excerpt:
    """Writes the lines of a game, but of one over `longest` rounds only the start and the end."""

    def __init__(self, write: Callable[[str], None], longest: int | None) -> None:
        self._write, self._longest = write, longest
        self._held_back: deque[tuple[int, str]] = deque()

    def add(self, round: int, line: str) -> None:
        if self._longest is None or round <= ROUNDS_AT_EACH_END:
            self._write(line)
            return
        self._held_back.append((round, line))
        while round > self._longest and self._held_back[0][0] <= round - ROUNDS_AT_EACH_END:
            self._held_back.popleft()

    def finish(self) -> None:
        resumes = self._held_back[0][0] if self._held_back else 0
        if resumes > ROUNDS_AT_EACH_END + 1:
            self._write(
                f"\n{'':7}Rounds {ROUNDS_AT_EACH_END + 1} to {resumes - 1:,} are left out. "
                "--all-rounds shows them.\n"
            )
        for _, line in self._held_back:
            self._write(line)


class Transcript:
    def __init__(self, book: Rulebook, excerpt: Excerpt) -> None:
        self._setup, self._excerpt, self._several_up = book.setup, excerpt, book.has_several_up
        room, widest = (80, 29) if book.has_several_up else (72, 19)
        self._width = max(7, min(widest, room // book.setup.seats - 4))
        self._notes: list[str] = []
        self._scores: dict[tuple[int, int], float] = {}
        self._choices: dict[int, list[str]] = {}
        self._round = 0

    def _write(self, line: str) -> None:
        self._excerpt.add(self._round, line)

    def __call__(self, state: State, event: Event) -> None:
        self._round = state.rounds
        if event.kind in ("ended", "limit"):
            return
        if event.kind == "dealt":
            self._dealt(state)
        elif event.kind == "round":
            self.round(state)
        elif event.kind == "scored":
            self._scores[event.seat, state.depth] = float(cast("float", event.detail))
        elif event.kind == "chose":
            card, cards = cast("tuple[int, Sequence[int]]", event.detail)
            choice = f"{self._setup.label([card])} from {self._setup.label(cards)}"
            self._choices.setdefault(event.seat, []).append(choice)
        elif event.kind == "seized" and not event.seat:
            self._notes.append(f"{'':7}A rule calls a war, whatever the cards.")
        elif event.kind == "out":
            self._write(f"{'':7}Seat {event.seat} is out.")
        elif event.kind == "reshuffled" and not state.depth and state.winner is None:
            self._write(f"{'':7}Seat {event.seat} {self._happening(event)}.")
        else:
            self._notes.append(f"{'':7}Seat {event.seat} {self._happening(event)}.")

    def _dealt(self, state: State) -> None:
        self._write("\nThe cards are dealt again." if state.replays else "")
        for seat in state.seats:
            self._write(f"seat {seat.number}: {self._setup.label(seat.hand)}")
        if state.gone:
            self._write(f"set aside: {self._setup.label(state.gone)}")
        self._write("")
        self._row("round", [f"seat {seat.number}" for seat in state.seats], "pot", "cards held")

    def round(self, state: State, finished: bool = True) -> None:
        depths = sorted({entry.depth for entry in state.pot})
        for depth in depths:
            cells = [self._cell(state.pot, seat.number, depth) for seat in state.seats]
            result, held = "war" if depth < state.depth else "", ""
            if depth == depths[-1] and finished:
                result = f"to seat {state.winner}" if state.winner else "to nobody"
                held = " ".join(f"{seat.holds + len(seat.score):2}" for seat in state.seats)
            self._row("" if depth else f"{state.rounds:,}", cells, result, held)
        for seat, choices in self._choices.items():
            sentence = f"{'':7}Seat {seat} chooses {', then '.join(choices)}."
            for line in textwrap.wrap(sentence, _LINE, subsequent_indent=" " * 9):
                self._write(line)
        for note in self._notes:
            self._write(note)
        self._notes, self._scores, self._choices = [], {}, {}

    def _row(self, number: str, cells: Sequence[str], result: str, held: str) -> None:
        """A cell that is too wide goes on in the next line."""
        wrapped = [textwrap.wrap(cell, self._width, break_long_words=False) for cell in cells]
        for parts in list(itertools.zip_longest(*wrapped, fillvalue="")) or [tuple(cells)]:
            seats = " ".join(part.ljust(self._width) for part in parts).replace(_NO_BREAK, " ")
            self._write(f"{number:>5}  {seats} {result:9}  {held}".rstrip())
            number = result = held = ""

    def _cell(self, pot: Sequence[Entry], seat: int, depth: int) -> str:
        laid = [entry for entry in pot if (entry.seat, entry.depth) == (seat, depth)]
        down = [entry.card for entry in laid if not entry.face_up]
        up = self._setup.label(entry.card for entry in laid if entry.face_up)
        if (seat, depth) in self._scores:
            up += f" ={_NO_BREAK}{self._scores[seat, depth]:.15g}"
        if not down:
            return up
        whole = f"({self._setup.label(down)}) {up}"
        if self._several_up or len(whole) <= self._width:
            return whole
        hidden = f"{'#' * len(down)} {up}"
        return hidden if len(hidden) <= self._width else f"#x{len(down)} {up}"

    def _happening(self, event: Event) -> str:
        detail: Any = event.detail
        match event.kind:
            case "reshuffled":
                return "shuffles its won pile"
            case "left":
                return f"loses its {self._setup.label([detail])}, which leaves the game"
            case "claimed":
                return "lost the war, but claims the pot"
            case "moved":
                cards, to_seat = detail[0], getattr(detail[1], "to_seat", detail[1])
                if to_seat is None:
                    return f"puts {self._setup.label(cards)} out of the game"
                return f"gives {self._setup.label(cards)} to seat {to_seat}"
            case "seized":
                return "takes the battle by a rule, whatever the cards"
        return f"is short of cards{_shortage(detail, self._several_up)}"


def _shortage(action: object, several_up: bool) -> str:
    if isinstance(action, Lay):
        others = ", and no seat lays more" if action.others_match else ""
        up = "" if several_up else " and one up"
        return f": it lays {action.face_down} down{up}{others}"
    words = {Lose: ", which loses", Draw: ", which makes a draw", Redeal: ": the game starts over"}
    return words.get(type(action), ": its face-up card stays")


def ending(result: GameResult) -> str:
    played = f"{counted(result.rounds, 'round')} and {counted(result.wars, 'war')}"
    if result.replays:
        played += f", with {counted(result.replays, 'replay')}"
    if result.period and result.cycle_start is not None:
        start = f"after round {result.cycle_start:,}" if result.cycle_start else "at the deal"
        again = result.cycle_start + result.period
        return (
            f"A cycle: the position {start} returns after round {again:,}. "
            f"The game never ends (period {result.period:,})."
        )
    if result.outcome == "cutoff":
        return f"Cutoff: stopped by --max-rounds after {played}, with nothing proven."
    return (
        f"Seat {result.winner} wins after {played}." if result.winner else f"A draw after {played}."
    )
