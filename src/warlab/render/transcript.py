"""One game, written out round by round as it is played."""

from collections import deque
from collections.abc import Callable, Sequence
from typing import Any, cast

from warlab.engines.reference.events import Event
from warlab.engines.reference.state import Entry, State
from warlab.game.answers import Draw, Lay, Lose, Redeal
from warlab.game.outcomes import GameResult
from warlab.plumbing.words import counted
from warlab.rulebook.setup import Setup

LONGEST_WHOLE_GAME = 5000
ROUNDS_AT_EACH_END = 50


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
    def __init__(self, setup: Setup, excerpt: Excerpt) -> None:
        self._setup, self._excerpt = setup, excerpt
        self._width = max(7, min(19, (72 - 3 * setup.seats) // setup.seats - 1))
        self._notes: list[str] = []
        self._scores: dict[tuple[int, int], float] = {}
        self._choices: dict[int, list[str]] = {}
        self._round = 0

    def _write(self, line: str) -> None:
        self._excerpt.add(self._round, line)

    def __call__(self, state: State, event: Event) -> None:
        self._round = state.rounds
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
            self._write(f"{'':7}Seat {seat} chooses {', then '.join(choices)}.")
        for note in self._notes:
            self._write(note)
        self._notes, self._scores, self._choices = [], {}, {}

    def _row(self, number: str, cells: Sequence[str], result: str, held: str) -> None:
        seats = " ".join(cell.ljust(self._width) for cell in cells)
        self._write(f"{number:>5}  {seats} {result:9}  {held}".rstrip())

    def _cell(self, pot: Sequence[Entry], seat: int, depth: int) -> str:
        laid = [entry for entry in pot if (entry.seat, entry.depth) == (seat, depth)]
        down = [entry.card for entry in laid if not entry.face_up]
        up = self._setup.label(entry.card for entry in laid if entry.face_up)
        if (seat, depth) in self._scores:
            up += f" = {self._scores[seat, depth]:g}"
        if not down:
            return up
        forms = (
            f"({self._setup.label(down)}) {up}",
            f"{'#' * len(down)} {up}",
            f"#x{len(down)} {up}",
        )
        return next((form for form in forms if len(form) <= self._width), forms[-1])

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
                cards, to_seat = detail
                if to_seat is None:
                    return f"puts {self._setup.label(cards)} out of the game"
                return f"gives {self._setup.label(cards)} to seat {to_seat}"
            case "seized":
                return "takes the battle by a rule, whatever the cards"
        return f"is short of cards{_shortage(detail, several_up=bool(self._scores))}"


def _shortage(action: object, several_up: bool) -> str:
    if isinstance(action, Lay):
        others = ", and no seat lays more" if action.others_match else ""
        up = "what it can" if several_up else "one"
        return f": it lays {action.face_down} down and {up} up{others}"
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
