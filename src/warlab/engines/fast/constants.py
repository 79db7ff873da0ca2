"""Every value from outside this folder that is compiled into a kernel.

Kernels import such values from here alone, so that the cache notices when one changes.
"""

from typing import Final

from warlab import hookspecs, limits
from warlab.game import answers, measures, outcomes, streams
from warlab.rulebook import referee

MAX_CARDS: Final = limits.MAX_CARDS
MAX_SEATS: Final = limits.MAX_SEATS
MAX_RULES: Final = limits.MAX_RULES
MAX_COUNT_NAMES: Final = limits.MAX_COUNT_NAMES
NO_LIMIT: Final = referee.NO_LIMIT

DRAW: Final = outcomes.DRAW
CYCLE: Final = outcomes.CYCLE
CUTOFF: Final = outcomes.CUTOFF

FIRST: Final = answers.FIRST
SECOND: Final = answers.SECOND
TIE: Final = answers.TIE

GAMMA: Final = streams.GAMMA
FIRST_MULTIPLIER: Final = streams.FIRST_MULTIPLIER
SECOND_MULTIPLIER: Final = streams.SECOND_MULTIPLIER
FRACTION_BITS: Final = streams.FRACTION_BITS
SMALL_DECK: Final = streams.SMALL_DECK
DEALER: Final = streams.DEALER
POT: Final = streams.POT
RULE: Final = streams.RULE
PURPOSES: Final = streams.PURPOSES

Totals = measures.Totals
ROW_NAMES: Final = measures.ROWS
ROWS: Final = len(measures.ROWS)

BY_RULE: Final = int(streams.Chance.RULE)
BY_RESHUFFLE: Final = int(streams.Chance.RESHUFFLE)
BY_POT: Final = int(streams.Chance.POT)
BY_DEAL: Final = int(streams.Chance.DEAL)

AXES: Final = max(len(hook.parts) for hook in hookspecs.HOOKS.values())
