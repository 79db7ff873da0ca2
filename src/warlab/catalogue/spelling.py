"""Guessing what a user meant by an argument that was refused, to suggest it in the error.

It covers a variant typed with spaces or commas, as in `face-down 1`, and a made-up name whose words
fit a real rule. A guess is never played.
"""

import re
from collections import Counter
from collections.abc import Callable, Iterator, Mapping, Sequence

from warlab.errors import InputError, WarlabError
from warlab.plumbing.words import shell_word


def refuse_misspelling(words: Sequence[object], bad: int, read: Callable[[str], object]) -> None:
    """Raise an error with the right spelling of the arguments around `words[bad]`, if one is found.

    `read` tries a spelling, and raises an error if it is no variant.
    """
    for typed in _phrases(words, bad):
        for spelling in _spellings(typed):
            try:
                read(spelling)
            except WarlabError:
                continue
            raise InputError(f"{typed!r} is not a variant. Write {shell_word(spelling)}") from None


def by_words(name: str, texts: Mapping[str, str]) -> list[str]:
    """Return up to three keys of `texts` that best fit a name's words. Rare words count most."""
    words = _words(name)
    fits = {each: words & _words(f"{each} {text}") for each, text in texts.items()}
    users = Counter(word for found in fits.values() for word in found)

    def score(each: str) -> float:
        in_name = _words(each)
        return sum(
            (2 if word in in_name else 1) / users[word] ** 0.5 for word in sorted(fits[each])
        )

    good = [each for each in texts if 2 * len(fits[each]) > len(words)]
    return sorted(good, key=lambda each: -score(each))[:3]


def _words(text: str) -> set[str]:
    return {word.removesuffix("s") for word in re.findall(r"[^\W_]{3,}", text.lower())}


def _phrases(words: Sequence[object], bad: int) -> Iterator[str]:
    """The runs of up to three words that hold the bad one, the longest first."""
    for size in (3, 2, 1):
        for start in range(max(0, bad - size + 1), bad + 1):
            run = [word for word in words[start : start + size] if isinstance(word, str)]
            if len(run) == size:
                yield " ".join(run)


def _spellings(typed: str) -> Iterator[str]:
    """Yield what a text with spaces or commas may have meant: one rule, or several."""
    tight = re.sub(r"\s*([=:+@,])\s*", r"\1", typed.strip())
    with_options = re.sub(r"(,|\s+)(?=[\w-]+=)", ":", tight)
    as_one_rule = re.sub(r"\s+", "=", with_options)
    as_several_rules = re.sub(",(?=[a-zA-Z])", "+", tight)
    for spelling in (as_one_rule, as_several_rules):
        if spelling != typed and " " not in spelling:
            yield spelling
