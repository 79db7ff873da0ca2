"""The errors that warlab raises on purpose, and helpers that word them.

Each message names the cause and the fix. The command line prints it with no traceback.
"""

import re
import traceback
from collections.abc import Iterable
from pathlib import Path


class WarlabError(Exception):
    """Anything that warlab reports as a message, with no traceback of its own."""

    reason = ""
    """For an error about one rule: the message without that rule's term, as a sentence."""


class InputError(WarlabError):
    """Bad input, or a rule that is refused. A hook may raise it to refuse a deck or an option."""


class BadRuleError(InputError):
    """A rule that is refused. `check` names the part of `warlab check` that it fails."""

    check = "signatures"


class BadAnswerError(BadRuleError):
    """A hook gave an answer that its contract does not allow."""

    check = "answers"


class ImpureRuleError(BadRuleError):
    """A rule's answers depend on something besides the game, so a seed cannot repeat them."""

    check = "purity"


class EnginesDifferError(BadRuleError):
    """The two engines played different games with the same rules and seed."""

    check = "engines agree"


class RuleError(WarlabError):
    """A rule's own code raised an exception."""


class RuleWarning(UserWarning):
    """A variant runs, but probably not as its author meant."""


def refusal_of(rule: object, reason: str) -> InputError:
    """Make the error "RULE: reason", for a rule that cannot be played as it is written."""
    error = InputError(f"{rule}: {reason}")
    error.reason = reason[:1].upper() + reason[1:]
    return error


def nearest(word: str, choices: Iterable[str]) -> list[str]:
    """Return up to three choices that the word may be a misspelling of, or else a part of."""
    import difflib

    scores = {name: difflib.SequenceMatcher(None, name, word).ratio() for name in sorted(choices)}
    lowest = max(0.75, max(scores.values(), default=0) - 0.15)
    close = sorted((name for name in scores if scores[name] >= lowest), key=lambda n: -scores[n])
    return (close or [name for name in scores if _is_part_of(word, name)])[:3]


def _is_part_of(word: str, name: str) -> bool:
    """Whether one of the name's words starts with `word`. Three letters must be a whole word."""
    ending = "" if len(word) > 3 else "($|[-_.])"
    return len(word) > 2 and bool(re.search(f"(^|[-_.]){re.escape(word)}{ending}", name))


def suggest(word: str, choices: Iterable[str], otherwise: str | None = None) -> str:
    """Return a sentence that offers the nearest choices, or else `otherwise`, or else them all."""
    choices = list(choices)
    if close := nearest(word, choices):
        return f"Did you mean {listed(close, 'or')}?"
    return otherwise or f"Choose from: {', '.join(choices)}."


def listed(words: Iterable[object], joiner: str = "and") -> str:
    """Join one or more words as a sentence would: "a, b and c"."""
    *rest, last = [str(word) for word in words]
    return f"{', '.join(rest)} {joiner} {last}" if rest else last


def in_one_line(error: Exception) -> str:
    """Return an exception's type with the first line of its message."""
    first_line = str(error).strip().partition("\n")[0]
    return f"{type(error).__name__}: {first_line}"


def rule_failure(headline: str, error: BaseException) -> RuleError:
    """Report an exception from a rule's code, showing its author's frames alone."""
    ours = Path(__file__).parent
    frames = [
        frame
        for frame in traceback.extract_tb(error.__traceback__)
        if not Path(frame.filename).is_relative_to(ours)
        and not frame.filename.startswith(("<frozen", "<warlab", "<attrs"))
        and not {"attr", "importlib", "pluggy"} & set(Path(frame.filename).parts[-3:-1])
    ]
    lines = traceback.format_list(frames[-20:]) + traceback.format_exception_only(error)
    if type(error).__name__ == "FrozenInstanceError":
        lines.append("Rules and cards cannot be changed. Keep what must change in game.scratch.")
    return RuleError(f"{headline}:\n{''.join(lines).rstrip()}")
