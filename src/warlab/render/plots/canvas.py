"""Making a Matplotlib figure in warlab's style, and saving it once it is drawn.

The style is set on each figure and its axes, and never in rcParams, which every thread shares.
"""

import io
import warnings
from typing import Any

from matplotlib.artist import Artist
from matplotlib.axes import Axes
from matplotlib.axis import Axis
from matplotlib.backends.backend_agg import FigureCanvasAgg
from matplotlib.figure import Figure
from matplotlib.text import Text
from matplotlib.ticker import FuncFormatter

from warlab.plumbing import files
from warlab.render.formats.choosing import picture_format
from warlab.render.plots import fonts, svg

INK = "black"
_DOTS_AN_INCH = 130


class _Picture(Figure):
    """A figure that a notebook can show, although pyplot has never been used."""

    def _repr_png_(self) -> bytes:
        """IPython calls this to show the figure."""
        buffer = io.BytesIO()
        self.savefig(buffer, format="png")
        return buffer.getvalue()


def new_figure(width: float, height: float) -> Figure:
    """Make an empty figure of this size in inches."""
    figure = _Picture((width, height), svg.POINTS_AN_INCH, facecolor="white", layout="constrained")
    svg.SvgCanvas(figure)
    return figure


def new_axes(figure: Figure, title: str, place: Any = 111) -> Axes:
    """Add axes in warlab's style. `place` is as for Matplotlib's `add_subplot`."""
    axes: Axes = figure.add_subplot(place, facecolor="white", axisbelow=True)
    axes.set_title(title, loc="left", size=11, color=INK)
    axes.spines[["top", "right"]].set_visible(False)
    axes.spines[:].set_color(INK)
    axes.grid(True, color="#E8E8E8", linestyle="-")
    style_axis(axes.xaxis)
    style_axis(axes.yaxis)
    return axes


def style_axis(axis: Axis) -> None:
    axis.set_tick_params(which="both", colors=INK, labelsize=10)
    axis.label.set(size=10, color=INK)
    axis.offsetText.set(size=10)
    axis.set_major_formatter("{x:,.10g}")


def as_plain_text(artist: Artist) -> None:
    """Keep a name such as $5 from being read as mathematics. Call it before text is measured."""
    for text in artist.findobj(Text):
        text.set(parse_math=False, usetex=False, fontfamily=fonts.families())


def save_or_return(figure: Figure, path: files.PathLike | None) -> Figure | None:
    """Write the figure to a file or, with no path, return it ready for the user to show."""
    if path is not None:
        files.write(path, to_bytes(figure, picture_format(path)))
        return None
    as_plain_text(figure)
    FigureCanvasAgg(figure)
    figure.set_dpi(100)
    return figure


def to_bytes(figure: Figure, format: str) -> bytes:
    """The figure as a PNG, SVG or PDF, with no date in it, so that a run repeats exactly."""
    as_plain_text(figure)
    if format == "svg":
        return svg.as_svg(figure).encode()
    _box_what_the_fonts_lack(figure)
    buffer, undated = io.BytesIO(), {"CreationDate": None} if format == "pdf" else None
    figure.savefig(buffer, format=format, dpi=_DOTS_AN_INCH, metadata=undated, facecolor="white")
    return buffer.getvalue()


def _box_what_the_fonts_lack(figure: Figure) -> None:
    """Put a box for each character that no font has, with one warning in place of many."""
    texts = figure.findobj(Text)
    if not (lacking := fonts.lacking("".join(text.get_text() for text in texts))):
        return
    warnings.warn(
        f"The font lacks {' '.join(lacking)}, so the picture has boxes instead. Plot to an .svg "
        "file, or name another font.family in your matplotlibrc.",
        stacklevel=2,
    )
    for text in texts:
        text.set_text(fonts.drawable(text.get_text()))
    for axis in figure.findobj(Axis):
        write = axis.get_major_formatter()
        axis.set_major_formatter(FuncFormatter(lambda x, at, f=write: fonts.drawable(f(x, at))))
