"""What happens in a game, in words."""

from collections.abc import Sequence
from typing import NamedTuple

from warlab.game.answers import Draw, Lay, Limit, Lose, Marker, Move, Redeal, Shortage, Stand
from warlab.game.outcomes import GameSummary
from warlab.plumbing.words import counted
from warlab.render.game.records import Cards, ShownCard
from warlab.render.prose.players import Players

_PLACES = {"top": "on top of", "under": "under"}


class Short(NamedTuple):
    """A seat with too few cards for a step of a war."""

    seat: int
    holds: int
    action: Shortage | None
    """What it was told to do. None with score piles, where no rule is asked."""
    rule: str | None


def spelt(cards: Sequence[ShownCard], signs: bool = False) -> str:
    return " ".join(card.written(signs) for card in cards)


def shortage(
    short: Short,
    among: Sequence[Short],
    laid: Sequence[Cards],
    is_out: bool,
    is_won: bool,
    players: Players,
) -> tuple[str, bool]:
    """What came of it, given what each seat laid in that step, and whether its action was taken.

    Another seat's draw, redeal or loss can leave an action undone.
    """
    cards = f"only {counted(short.holds, 'card')}" if short.holds else "no cards"
    start = f"{players.opening(short.seat)} has {cards} left for the war"
    first = next((s for kind in (Draw, Redeal) for s in among if isinstance(s.action, kind)), None)
    own, fought = laid[short.seat - 1], any(card.face_up for each in laid for card in each)
    match short.action:
        case Draw():
            return f"{start}, so the game is a draw.", True
        case Redeal() if short is first:
            return f"{start}, so the game starts over.", True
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


def moved(move: Move, cards: str, players: Players) -> str:
    source, taker = move.from_seat, move.to_seat
    if source is None or isinstance(source, Marker):
        origin = "outside the game" if source is None else "the pot that nobody won"
        if taker is None:
            return f"The pot that nobody won loses {cards} from the game."
        where = f", {_PLACES[move.where]} the hand" if move.where else ""
        return f"{players.opening(taker)} takes {cards} from {origin}{where}."
    giver = players.opening(source)
    if taker is None:
        return f"{giver} puts {cards} out of the game."
    if move.where:
        whose = "the" if taker == source else players.possessive(taker)
        return f"{giver} puts {cards} {_PLACES[move.where]} {whose} hand."
    if taker == source:
        return f"{giver} puts {cards} with the won cards."
    return f"{giver} gives {cards} to {players.name(taker)}."


def limit_reached(limit: Limit, scoring: bool) -> str:
    if limit.wars_won:
        return f"The first to win {counted(limit.wars_won, 'war')} wins the game."
    count = "the largest pile wins" if scoring else "whoever has the most cards wins"
    if limit.rounds:
        return f"The game ends after {counted(limit.rounds, 'round')}, and {count}."
    if limit.seats_out:
        return f"The game ends with {limit.seats_out} out, and {count}."
    return f"The cards have run out, and {count}."


def ending(result: GameSummary, players: Players) -> str:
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
    if result.winner is None:
        return f"A draw after {played}."
    return f"{players.opening(result.winner)} wins after {played}."
