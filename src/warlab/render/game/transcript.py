"""The transcript that `warlab play` prints: a game's records as lines for a terminal."""

import itertools
import textwrap
from collections.abc import Iterator, Sequence

from warlab.plumbing.words import printable, wrapped
from warlab.render.formats.blocks import NO_BREAK
from warlab.render.game.records import Cards, GameRecord, Gap, Note, PlayedDeal, PlayedRound, spelt
from warlab.render.prose.players import Players
from warlab.render.rules.wording import rules_in_words
from warlab.rulebook.book import Rulebook

_MARGIN = " " * 7


class Transcript:
    """Lays out the rounds as a table with a column for each seat, and their notes below them."""

    def __init__(self, book: Rulebook, players: Players) -> None:
        self._book, self._players = book, players
        self._names = [players.name(seat) for seat in range(1, book.setup.seats + 1)]
        room, widest = (80, 29) if book.has_several_up else (72, 19)
        longest_name = max(map(len, self._names))
        self._width = max(7, longest_name, min(widest, room // book.setup.seats - 4))
        self._pot_width = max(len("to nobody"), len("to ") + longest_name)

    def opening(self) -> Iterator[str]:
        """The lines above the game: each rule's sentence."""
        described = {rule.label for rule in self._book.rules if rule.description}
        for label, sentence in rules_in_words(self._book, self._players).items():
            if label in described:
                yield wrapped(printable(f"{label}: {sentence}"), "", "  ")
        if self._book.dispatcher.impls["warlab_value"]:
            yield "A number after a card, as in 3h[15], is what it counts as."

    def lines(self, record: GameRecord) -> Iterator[str]:
        """The lines for one deal, round or gap."""
        if isinstance(record, Gap):
            left_out = f"Rounds {record.first:,} to {record.last:,} are left out."
            yield f"\n{_MARGIN}{left_out} --all-rounds shows them.\n"
        elif isinstance(record, PlayedDeal):
            yield from self._deal(record)
        else:
            yield from self._round(record)

    def _deal(self, dealt: PlayedDeal) -> Iterator[str]:
        yield "\nThe cards are dealt again." if dealt.round else ""
        for name, hand in zip(self._names, dealt.hands, strict=True):
            yield f"{name}: {spelt(hand)}"
        if dealt.set_aside:
            yield f"set aside: {spelt(dealt.set_aside)}"
        yield ""
        yield from self._row("round", self._names, "pot", "cards held")

    def _round(self, round: PlayedRound) -> Iterator[str]:
        yield from _notes(round.before)
        for depth, step in enumerate(round.steps):
            result, held = "war" if step.tied else "", ""
            if step is round.steps[-1] and round.held:
                result = f"to {self._names[round.winner - 1] if round.winner else 'nobody'}"
                held = " ".join(f"{count:2}" for count in round.held)
            cells = list(map(self._cell, step.cards, step.scores))
            yield from self._row("" if depth else f"{round.number:,}", cells, result, held)
            yield from _notes(step.notes)
        yield from _notes(round.after)

    def _row(self, round: str, cells: Sequence[str], result: str, held: str) -> Iterator[str]:
        """One row of the table. A cell that is too wide goes on in the next line."""
        for parts in itertools.zip_longest(*map(self._folded, cells), fillvalue=""):
            seats = " ".join(part.ljust(self._width) for part in parts).replace(NO_BREAK, " ")
            yield f"{round:>5}  {seats} {result:{self._pot_width}}  {held}".rstrip()
            round = result = held = ""

    def _folded(self, cell: str) -> list[str]:
        if len(cell) <= self._width:
            return [cell]
        return textwrap.wrap(cell, self._width, break_long_words=False, break_on_hyphens=False)

    def _cell(self, laid: Cards, score: str | None) -> str:
        """What one seat laid in a battle, with its face-down cards as # if they do not fit."""
        down = [card for card in laid if not card.face_up]
        up = spelt([card for card in laid if card.face_up])
        if score is not None:
            text = printable(score) if " " in score else f"= {printable(score)}"
            unbroken = text.replace(" ", NO_BREAK) if len(text) <= self._width else text
            up += f": {unbroken}" if " " in score else f" {unbroken}"
        if not down:
            return up
        whole = f"({spelt(down)}) {up}"
        if self._book.has_several_up or len(whole) <= self._width:
            return whole
        hidden = f"{'#' * len(down)} {up}"
        return hidden if len(hidden) <= self._width else f"#x{len(down)} {up}"


def _notes(notes: Sequence[Note]) -> Iterator[str]:
    for note in notes:
        if not note.routine:
            text = f"{note.text} [{printable(note.rule)}]" if note.rule else note.text
            yield wrapped(text, _MARGIN, _MARGIN + "  ")
