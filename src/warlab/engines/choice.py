"""Which engine can play a rulebook."""

import importlib

from warlab.engines.fast import hook_numbers
from warlab.errors import in_one_line, listed
from warlab.game.hook import Stage
from warlab.rulebook.book import Rulebook

_BEFORE_PLAY = (Stage.CATALOGUE, Stage.SEATING, Stage.DECK)


def why_not_fast(book: Rulebook) -> str | None:
    """None if the fast engine can play it."""
    used = dict.fromkeys(a.hook.name for a in book.askers if a.hook.stage not in _BEFORE_PLAY)
    if unknown := hook_numbers.unknown(used):
        return f"no kernel asks {listed(unknown, 'or')} yet"
    return book.outside.reason


def why_no_kernels() -> tuple[str, str] | None:
    """What keeps any kernel from running here, and the fix."""
    try:
        numba = importlib.import_module("numba")
    except Exception as error:
        # Not always an ImportError: a missing LLVM library gives an OSError.
        return f"Numba could not load ({in_one_line(error)})", "Reinstall Numba"
    return ("NUMBA_DISABLE_JIT is set", "Unset it") if numba.config.DISABLE_JIT else None
