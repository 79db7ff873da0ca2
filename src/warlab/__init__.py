"""Find out what a rule does to the card game War.

The names in `__all__`, and `warlab.testing`, are the whole public API.
"""

from warlab.answers import (
    SHUFFLED,
    WAR,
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
from warlab.cards import ACE, JACK, JOKER, KING, QUEEN, Card, Rank, Suit
from warlab.errors import InputError, RuleError, RuleWarning, WarlabError
from warlab.hookspecs import hookimpl
from warlab.outcomes import GameResult
from warlab.rules.declare import option, rule
from warlab.version import VERSION as __version__
from warlab.view import Game, Laid
