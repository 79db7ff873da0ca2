"""Messages that keep their facts apart from the advice that only a command line can follow.

The library does not know who will read a warning or a note. A terminal prints a `Message` as it
is. The lab, which has no flags, passes it to `reworded` with advice of its own.
"""

from collections.abc import Iterable, Mapping
from typing import Self


class Message(str):
    """The text that a terminal prints, which also remembers the parts that it was made from."""

    fact: str
    """What is so, in words that anyone can read: no flag, term syntax or engine's name. It is
    empty if the whole message is for users of the command line."""
    option: str | None
    """The name of the option that the reader could change to do something about it."""

    def __new__(cls, fact: str = "", detail: str = "", option: str | None = None) -> Self:
        """`detail` follows the fact in a terminal, and may name flags and terms."""
        message = super().__new__(cls, f"{fact} {detail}".strip())
        message.fact, message.option = fact, option
        return message


def reworded(messages: Iterable[str], advice: Mapping[str, str]) -> list[str]:
    """Word messages for a reader who has no command line.

    Each fact is followed by the caller's `advice` about the message's option, if it has any.
    Messages with no fact are dropped, and a plain string counts as a fact.
    """
    texts = []
    for message in messages:
        if not isinstance(message, Message):
            texts.append(message)
        elif message.fact:
            texts.append(f"{message.fact} {advice.get(message.option or '', '')}".strip())
    return texts
