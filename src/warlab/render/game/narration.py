"""The recorder's sentences for a seat that is short of cards, for a limit and for a game's end.

It also joins the notes that say the same of several seats, to save room on a page.
"""

from collections import defaultdict
from collections.abc import Sequence
from typing import NamedTuple

from warlab.game.answers import Borrow, Draw, Lay, Limit, Lose, Redeal, Shortage, Stand
from warlab.game.outcomes import GameSummary
from warlab.plumbing.words import counted
from warlab.render.game.records import Cards, Note
from warlab.render.prose.players import Players

# The things that several seats often do at once, and the plural of each.
_PLURALS = {
    "joins the war.": "join the war.",
    "fights no war.": "fight no war.",
    "shuffles the won pile.": "shuffle their won piles.",
    "has no cards left for the war, and loses.": "have no cards left for the war, and lose.",
    "is out.": "are out.",
}


class ShortSeat(NamedTuple):
    """A seat with too few cards for a step of a war."""

    seat: int
    holds: int
    action: Shortage | None
    """What a rule told the seat to do. None with score piles, where no rule is asked."""
    rule: str | None
    has_borrowed: bool = False

    @property
    def gives_up(self) -> bool:
        """Whether it was told to lose, or to borrow cards that nobody could lend."""
        return self.action == Lose() or (self.action == Borrow() and not self.has_borrowed)


def shortage(
    short: ShortSeat,
    among: Sequence[ShortSeat],
    laid: Sequence[Cards],
    is_out: bool,
    is_won: bool,
    is_saved: bool,
    players: Players,
) -> tuple[str, bool]:
    """Say what became of a short seat, and return whether its rule's action was carried out.

    Another seat's draw, redeal or loss can leave an action undone. `among` are all the seats that
    were short in this step, and `laid` is what each seat laid in it. `is_won` says that someone
    took the pot, and `is_saved` that a rule then gave this seat the game or a draw.
    """
    cards = f"only {counted(short.holds, 'card')}" if short.holds else "no cards"
    start = f"{players.opening(short.seat)} has {cards} left for the war"
    first = next((s for kind in (Draw, Redeal) for s in among if isinstance(s.action, kind)), None)
    own, fought = laid[short.seat - 1], any(card.face_up for each in laid for card in each)
    if short.action == Borrow() and short.gives_up and first is None:
        start += ", cannot borrow enough"
    match Lose() if short.gives_up else short.action:
        case Draw():
            return f"{start}, so the game is a draw.", True
        case Redeal() if short is first:
            return f"{start}, so the game starts over.", True
        case Lose() if first is None and is_out and is_saved:
            return f"{start}{', and gives up all that is left' if short.holds else ''}.", True
        case Lose() if first is None and is_out:
            return f"{start}, and {'loses' if is_won or fought else 'cannot go on'}.", True
        case Lose() if first is None:
            return f"{start}, but has the most, and so wins the war.", True
        case Stand() if fought:
            return f"{start}, and fights on with what is face up.", True
        case Lay(others_match=matched) if fought:
            up = sum(card.face_up for card in own)
            others = " Nobody lays more." if matched else ""
            return f"{start}, and lays {len(own) - up} down and {up} up.{others}", True
    return f"{start}.", False


def joined(notes: Sequence[Note], players: Players, seats: int) -> list[Note]:
    """Make one note of those that say the same of several seats, as in `Ada and Bo are out`."""
    plural_of = {
        f"{players.opening(seat)} {singular}": (seat, plural)
        for seat in range(1, seats + 1)
        for singular, plural in _PLURALS.items()
    }
    groups: dict[object, list[Note]] = defaultdict(list)
    for place, note in enumerate(notes):
        groups[(plural_of[note.text][1], note.rule) if note.text in plural_of else place].append(
            note
        )

    def as_one(group: list[Note]) -> Note:
        first = group[0]
        if len({note.text for note in group}) == 1:
            return first
        who = players.several(sorted({plural_of[note.text][0] for note in group}), opening=True)
        return Note(f"{who} {plural_of[first.text][1]}", first.rule)

    return [as_one(group) for group in groups.values()]


def limit_reached(limit: Limit, scoring: bool) -> str:
    """Say why a game ends early. An empty limit means that play with score piles is over."""
    if limit.wars_won:
        return f"The first to win {counted(limit.wars_won, 'war')} wins the game."
    count = "the largest pile wins" if scoring else "whoever has the most cards wins"
    if rounds := limit.rounds or limit.total_rounds:
        return f"The game ends after {counted(rounds, 'round')}, and {count}."
    if limit.seats_out:
        return f"The game ends with {limit.seats_out} out, and {count}."
    return f"The cards have run out, and {count}."


def ending(result: GameSummary, players: Players, for_page: bool = False) -> str:
    """Say how a game ended. For a page, it uses no flag and no technical term."""
    played = f"{counted(result.rounds, 'round')} and {counted(result.wars, 'war')}"
    if result.replays:
        played += f", with {counted(result.replays, 'replay')}"
    if result.period and result.cycle_start is not None:
        start = f"after round {result.cycle_start:,}" if result.cycle_start else "at the deal"
        again = result.cycle_start + result.period
        if for_page:
            return (
                f"This game never ends: after round {again:,}, the cards are back as they were "
                f"{start}."
            )
        return (
            f"A cycle: the position {start} returns after round {again:,}. "
            f"The game never ends (period {result.period:,})."
        )
    if result.outcome == "cutoff" and for_page:
        return f"Nobody has won after {played}, so we stop here."
    if result.outcome == "cutoff":
        return f"Cutoff: stopped by --max-rounds after {played}, with nothing proven."
    if result.winner is None:
        return f"A draw after {played}."
    return f"{players.opening(result.winner)} wins after {played}."
