"""The words for comebacks: how often seat 1 wins once it has so many cards."""

from collections.abc import Iterator

from warlab.analysis.comebacks import comebacks_for_table
from warlab.analysis.figures import Analysis
from warlab.analysis.results import Comeback, VariantResult
from warlab.analysis.verdicts import NOTABLE_SHARE
from warlab.plumbing.words import counted
from warlab.render.prose.numbers import rough_percent
from warlab.render.prose.players import Players

QUESTION = "Can we stop now?"

_MOST_TOLD = 4
# The summary tells of the smallest lead that wins nine games in ten, and of the fewest cards
# that still win one in ten.
_SAFE, _HOPEFUL = 0.9, 0.1


def are_shown(analysis: Analysis) -> bool:
    """Whether comebacks were asked for, and the run has them."""
    return analysis.view.comebacks and analysis.run.settings.tracks_course


def count_in_words(comeback: Comeback) -> str:
    """What seat 1 does to reach a count: `gets to 40 cards`, or `falls to 10 cards`."""
    verb = "falls" if comeback.direction == "down" else "gets"
    return f"{verb} to {counted(comeback.cards, 'card')}"


def in_words(analysis: Analysis) -> str:
    """Sentences to quote: for each of the first few variants, a safe lead and a comeback."""
    if not are_shown(analysis):
        return ""
    told = (_summary(analysis, result) for result in analysis.results[:_MOST_TOLD])
    too_few = "Too few games get far from the deal to tell what a lead is worth."
    return " ".join(filter(None, told)) or too_few


def from_count(analysis: Analysis, result: VariantResult, cards: int) -> str:
    """One sentence on seat 1's chances from any number of cards, in a run that tracked them."""
    assert result.comebacks is not None
    who, _ = _subject(analysis)
    if not 0 <= cards < len(result.comebacks):
        return f"A player has from 0 to {counted(len(result.comebacks) - 1, 'card')} in this game."
    comeback = result.comebacks[cards]
    if _is_reliable(analysis, comeback):
        return f"Once {_chance(analysis, comeback)}."
    games = f"only {comeback.games:,}" if comeback.games else "none"
    return (
        f"There is no telling: {who} {count_in_words(comeback)} in {games} of the "
        f"{counted(result.games, 'game')} played."
    )


def notes(analysis: Analysis) -> Iterator[str]:
    """Yield the note that explains the table of comebacks, if that is shown."""
    if are_shown(analysis):
        who = Players(analysis.view.players).name(1)
        yield f"Each row of comebacks has the games in which {who} ever gets that far, or further."


def _summary(analysis: Analysis, result: VariantResult) -> str:
    """Tell of one variant's smallest safe lead, and the fewest cards that leave some hope."""
    steps = [
        each for each in comebacks_for_table(result.comebacks or ()) if _is_reliable(analysis, each)
    ]
    ups = [each for each in steps if each.direction == "up"]
    downs = [each for each in steps if each.direction == "down"]
    told = [
        *([each for each in ups if (each.wins.share or 0) >= _SAFE][:1] or ups[-1:]),
        *([each for each in downs if (each.wins.share or 0) >= _HOPEFUL][:1] or downs[-1:]),
    ]
    if not told:
        return ""
    if all(each.undecided.share == 1 for each in steps):
        return (
            f"With {result.label}, nobody won a game, so there is no telling what a lead is worth."
        )
    if len(analysis.results) == 1:
        return " ".join(f"Once {_chance(analysis, each)}." for each in told)
    label = f"“{result.label}”" if analysis.view.labels else result.label
    first, *rest = told
    text = f"With {label}, once {_chance(analysis, first)}"
    for each in rest:
        share = rough_percent(each.wins.share or 0)
        text += f", and once down to {counted(each.cards, 'card')}, {share}{_undecided(each)}"
    return f"{text}."


def _is_reliable(analysis: Analysis, comeback: Comeback) -> bool:
    return comeback.games >= analysis.enough_games


def _subject(analysis: Analysis) -> tuple[str, str]:
    """What to call seat 1, and how a sentence goes on to say that it wins."""
    players = Players(analysis.view.players)
    if players.is_named(1):
        return players.name(1), f"{players.name(1)} wins"
    return "the first player", "they win"


def _chance(analysis: Analysis, comeback: Comeback) -> str:
    """A sentence's words after "Once", as in `Ada has 45 cards, Ada wins 91% of games`."""
    who, wins = _subject(analysis)
    has = {"up": "has", "down": "is down to", "dealt": "is dealt"}[comeback.direction]
    share = rough_percent(comeback.wins.share or 0)
    cards = counted(comeback.cards, "card")
    return f"{who} {has} {cards}, {wins} {share} of games{_undecided(comeback)}"


def _undecided(comeback: Comeback) -> str:
    """Say what share nobody wins, which a reader would otherwise give to the other players."""
    share = comeback.undecided.share or 0
    return f" (nobody wins {rough_percent(share)})" if share >= NOTABLE_SHARE else ""
