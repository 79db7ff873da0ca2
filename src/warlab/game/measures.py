"""What is counted in a game."""

from typing import Final

MEASURES: Final = ("rounds", "wars", "battles", "cards_laid", "replays", "first_out")

# The rows of the table in which an engine returns many games. 0 stands for "no such round".
ROWS: Final = ("end", *MEASURES, "period", "double_wars", "triple_wars")
END, ROUNDS, PERIOD = map(ROWS.index, ("end", "rounds", "period"))
