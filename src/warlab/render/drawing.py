"""What all pictures share: their style, their colours, and how they become bytes."""

import contextlib
import io
import re
import warnings
from collections.abc import Iterator, Sequence
from typing import Any

import matplotlib as mpl
import matplotlib.style
from matplotlib.axes import Axes
from matplotlib.figure import Figure

from warlab.plumbing.words import printable

# Okabe and Ito's palette for colour-blind readers, without its pale yellow.
COLOURS = ("#0072B2", "#D55E00", "#009E73", "#CC79A7", "#E69F00", "#56B4E9", "#000000", "#777777")
_DASHES = ("-", "--", "-.", ":")
_LONGEST_LABEL = 40
_MISSING_GLYPH = r"Glyph (\d+) .*missing"

_STYLE: Any = {
    # A name such as $5 is text, not mathematics.
    "text.parse_math": False,
    "axes.spines.top": False,
    "axes.spines.right": False,
    "axes.titlelocation": "left",
    "axes.titlesize": 11,
    "axes.grid": True,
    "grid.color": "#E8E8E8",
    "axes.axisbelow": True,
    "legend.frameon": False,
    "legend.fontsize": 9,
    "figure.constrained_layout.use": True,
    "svg.fonttype": "none",
    "svg.hashsalt": "warlab",
}


@contextlib.contextmanager
def styled() -> Iterator[None]:
    """Of a user's matplotlibrc only the fonts count, which their own script may need."""
    fonts: Any = {name: mpl.rcParams[name] for name in ("font.sans-serif", "font.serif")}
    # The last one ships with Matplotlib, and has the signs that ticks and headings use.
    fonts["font.family"] = [*mpl.rcParams["font.family"], "DejaVu Sans"]
    with matplotlib.style.context(["default", fonts, _STYLE]), warnings.catch_warnings():
        # `to_bytes` gives one warning in place of these.
        warnings.filterwarnings("ignore", f"{_MISSING_GLYPH}|Matplotlib currently does not support")
        yield


def line_style(place: int, among: int) -> dict[str, Any]:
    """Lines differ in dash as well as colour, so that they can be told apart in grey too."""
    many = among > len(COLOURS)
    colour = mpl.colormaps["viridis"](0.9 * place / (among - 1)) if many else COLOURS[place]
    return {"color": colour, "linestyle": _DASHES[place % len(_DASHES)], "linewidth": 1.6}


def label(name: str) -> str:
    name, half = printable(name), _LONGEST_LABEL // 2
    return name if len(name) <= _LONGEST_LABEL else f"{name[: half - 1]}…{name[-half:]}"


def legend(axes: Axes, lines: Sequence[Any], names: Sequence[str], **options: Any) -> None:
    # Matplotlib drops an entry whose label starts with an underscore, so labels are set afterwards.
    box = axes.legend(lines, ["name"] * len(lines), **options)
    for text, name in zip(box.get_texts(), names, strict=True):
        text.set_text(label(name))


def to_bytes(figure: Figure, format: str) -> bytes:
    undated: Any = {
        "svg": dict.fromkeys(["Date", "Creator", "Format", "Type"]),
        "pdf": {"CreationDate": None},
    }
    buffer = io.BytesIO()
    with warnings.catch_warnings(record=True) as caught:
        warnings.filterwarnings("always", _MISSING_GLYPH)
        figure.savefig(buffer, format=format, dpi=130, metadata=undated.get(format))
    missing = []
    for warning in caught:
        if found := re.match(_MISSING_GLYPH, str(warning.message)):
            missing.append(chr(int(found[1])))
        else:
            warnings.warn(warning.message, stacklevel=2)
    # An SVG keeps its text as text, for the viewer's own fonts to draw.
    if missing and format != "svg":
        characters = " ".join(dict.fromkeys(missing))
        warnings.warn(
            f"The font lacks {characters}, so the picture has boxes instead. Plot to an .svg "
            "file, or name another font.family in your matplotlibrc.",
            stacklevel=2,
        )
    return buffer.getvalue()
