"""Putting a question to one rule: for its seat, under its conditions, and checking the answer."""

from warlab.rulebook.askers.asker import Asker, show
from warlab.rulebook.askers.making import live_rules, make_askers

__all__ = ["Asker", "live_rules", "make_askers", "show"]
