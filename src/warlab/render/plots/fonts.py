"""The fonts of a picture, and the characters that they lack."""

import matplotlib as mpl
from matplotlib import font_manager

BOX = "\N{WHITE SQUARE}"


def families() -> list[str]:
    """The font families to try: those of the user's matplotlibrc, and then a fallback."""
    # The last one ships with Matplotlib, and has the signs that ticks and headings use.
    return [*mpl.rcParams["font.family"], "DejaVu Sans"]


def _fonts() -> list["mpl.ft2font.FT2Font"]:
    wanted = (font_manager.FontProperties(family=[family]) for family in families())
    return [font_manager.get_font(font_manager.findfont(each)) for each in wanted]


def names() -> list[str]:
    """The names of the installed fonts that `families` comes to, for an SVG to ask for."""
    return list(dict.fromkeys(font.family_name for font in _fonts()))


def lacking(text: str) -> list[str]:
    """The characters of a text that none of the fonts has."""
    unusual = [letter for letter in dict.fromkeys(text) if not letter.isascii()]
    return [each for each in unusual if not any(f.get_char_index(ord(each)) for f in _fonts())]


def drawable(text: str, instead: str = BOX) -> str:
    """The text with `instead` for each character that the fonts lack."""
    return text.translate({ord(letter): instead for letter in lacking(text)})
