"""Comparing a sampled figure with one from another sample."""

import math


def standard_errors_apart(ours, printed, sd, games, their_games):
    """`printed` is the other figure as text, so that its rounding is known."""
    rounding = 0.5 * 10 ** -len(printed.partition(".")[2])
    gap = ours - float(printed)
    error = sd * math.sqrt(1 / games + 1 / their_games)
    return math.copysign(max(abs(gap) - rounding, 0), gap) / error


def percent_sd(share):
    return 100 * math.sqrt(share * (1 - share))
