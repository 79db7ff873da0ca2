"""Reading a text file that a person wrote, such as a variant file or a list of deals."""

import logging
import re
from pathlib import Path

from warlab.errors import InputError

# The decoder's own complaints would be printed beside ours, even about an empty file.
logging.getLogger("bs4.dammit").addHandler(logging.NullHandler())


def read_text(path: Path, most_bytes: int) -> str:
    """Return a file's text, as `decode` does. A file that is too large is never read whole."""
    try:
        with path.open("rb") as file:
            data = file.read(most_bytes + 1)
    except (OSError, ValueError) as error:
        reason = getattr(error, "strerror", error)
        raise InputError(f"Cannot read {path}: {reason}. Check the path.") from None
    return decode(data, path, most_bytes)


def decode(data: bytes, path: Path, most_bytes: int) -> str:
    r"""Decode UTF-8, cp1252 or any text with a byte-order mark. `path` is only for messages.

    Lines end in "\n". The odd spaces that editors and web pages leave become plain ones, and
    zero-width characters are dropped.
    """
    # It is slow to import, and only a user's file needs it.
    from bs4.dammit import UnicodeDammit

    if len(data) > most_bytes:
        size = f"{most_bytes >> 20} MiB" if most_bytes >> 20 else f"{most_bytes >> 10} KiB"
        raise InputError(f"{path} is over {size}, the limit for this kind of file.")
    decoded = UnicodeDammit(data, user_encodings=["utf-8", "cp1252"])
    text = decoded.unicode_markup or ""
    if text and (decoded.contains_replacement_characters or "\0" in text):
        raise InputError(f"{path} is not text in a known encoding. Save it as UTF-8.")
    # Some Windows tools end a file with Ctrl-Z.
    text = re.sub("\r+\n|\r", "\n", text).rstrip("\x1a")
    text = re.sub("[\u200b\u2060\ufeff]", "", text)
    return re.sub("[\u00a0\u2000-\u200a\u202f\u3000]", " ", text)
