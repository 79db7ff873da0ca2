"""The right spelling of a variant that was typed with spaces or commas in it."""

import re
from collections.abc import Callable, Iterator, Sequence

from warlab.errors import InputError, WarlabError
from warlab.plumbing.words import shell_word


def refuse_misspelling(words: Sequence[object], bad: int, read: Callable[[str], object]) -> None:
    """Raise an error with the right spelling, if `read` takes one for the words around `bad`."""
    for typed in _phrases(words, bad):
        for spelling in _spellings(typed):
            try:
                read(spelling)
            except WarlabError:
                continue
            raise InputError(f"{typed!r} is not a variant. Write {shell_word(spelling)}") from None


def _phrases(words: Sequence[object], bad: int) -> Iterator[str]:
    """The runs of up to three words that hold the bad one, the longest first."""
    for size in (3, 2, 1):
        for start in range(max(0, bad - size + 1), bad + 1):
            run = [word for word in words[start : start + size] if isinstance(word, str)]
            if len(run) == size:
                yield " ".join(run)


def _spellings(typed: str) -> Iterator[str]:
    tight = re.sub(r"\s*([=:+@,])\s*", r"\1", typed.strip())
    with_options = re.sub(r"(,|\s+)(?=[\w-]+=)", ":", tight)
    as_one_rule = re.sub(r"\s+", "=", with_options)
    as_several_rules = re.sub(",(?=[a-zA-Z])", "+", tight)
    for spelling in (as_one_rule, as_several_rules):
        if spelling != typed and " " not in spelling:
            yield spelling
