"""Find out what a rule does to the card game War.

The names in `__all__`, and `warlab.testing`, are the whole public API.
"""

import importlib
from typing import TYPE_CHECKING

from warlab import version
from warlab.catalogue.declare import option, rule
from warlab.catalogue.implementations import unconditional
from warlab.errors import InputError, RuleError, RuleWarning, WarlabError
from warlab.game.answers import (
    POT,
    SHUFFLED,
    WAR,
    Borrow,
    Deal,
    Draw,
    Lay,
    Limit,
    Lose,
    Move,
    Redeal,
    ScorePile,
    Stand,
    UnderHand,
    Win,
    WonPile,
)
from warlab.game.card_sets import CardSet
from warlab.game.cards import ACE, JACK, JOKER, KING, QUEEN, Card, Rank, Suit, highest, lowest
from warlab.game.view import Game, Laid
from warlab.hookspecs import hookimpl
from warlab.plumbing.durations import Duration

if TYPE_CHECKING:
    from warlab.analysis.results import VariantResult
    from warlab.api import compare, find, load, play
    from warlab.comparison import Comparison, Interrupted
    from warlab.one_game import GameResult
    from warlab.render.findings import Findings
    from warlab.render.game.deal_results import DealResults
    from warlab.search.suggestions import Suggestion

__all__ = [
    "ACE",
    "JACK",
    "JOKER",
    "KING",
    "POT",
    "QUEEN",
    "SHUFFLED",
    "WAR",
    "Borrow",
    "Card",
    "CardSet",
    "Comparison",
    "Deal",
    "DealResults",
    "Draw",
    "Duration",
    "Findings",
    "Game",
    "GameResult",
    "InputError",
    "Interrupted",
    "Laid",
    "Lay",
    "Limit",
    "Lose",
    "Move",
    "Rank",
    "Redeal",
    "RuleError",
    "RuleWarning",
    "ScorePile",
    "Stand",
    "Suggestion",
    "Suit",
    "UnderHand",
    "VariantResult",
    "WarlabError",
    "Win",
    "WonPile",
    "__version__",
    "compare",
    "find",
    "highest",
    "hookimpl",
    "load",
    "lowest",
    "option",
    "play",
    "rule",
    "unconditional",
]

__version__ = version.VERSION

# Every plugin imports this package, so what only a run needs is loaded on first use.
_ON_FIRST_USE = {
    **dict.fromkeys(("compare", "find", "load", "play"), "warlab.api"),
    **dict.fromkeys(("Comparison", "Interrupted"), "warlab.comparison"),
    "VariantResult": "warlab.analysis.results",
    "GameResult": "warlab.one_game",
    "DealResults": "warlab.render.game.deal_results",
    "Findings": "warlab.render.findings",
    "Suggestion": "warlab.search.suggestions",
}

if not TYPE_CHECKING:

    def __getattr__(name):
        if name not in _ON_FIRST_USE:
            raise AttributeError(f"module 'warlab' has no attribute {name!r}")
        return getattr(importlib.import_module(_ON_FIRST_USE[name]), name)


def __dir__() -> list[str]:
    return sorted(__all__)
