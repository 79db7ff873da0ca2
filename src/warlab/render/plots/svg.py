"""Writing a figure as an SVG whose text stays text, and whose bytes are the same each time.

Matplotlib can do both, but only through the rcParams `svg.fonttype` and `svg.hashsalt`. All threads
share those, so setting them, even in `rc_context`, would change the pictures of the program that
calls warlab. It also warns of every character that its fonts lack, although a browser will draw
them.
"""

import hashlib
import io
import math
import re
from typing import Any

from matplotlib.backend_bases import FigureCanvasBase
from matplotlib.backends.backend_svg import RendererSVG
from matplotlib.colors import to_hex
from matplotlib.figure import Figure
from matplotlib.font_manager import FontProperties

from warlab.render.plots import fonts

POINTS_AN_INCH = 72

_ANCHORS = {"left": ("start", 0), "center": ("middle", 0.5), "right": ("end", 1)}
_RANDOM_ID = re.compile(r' id="(\w[0-9a-f]{10})"')


class SvgCanvas(FigureCanvasBase):
    """A canvas that measures text as an SVG will have it. Its figure has one dot for each point."""

    def __init__(self, figure: Figure) -> None:
        super().__init__(figure)
        self._measuring = _Renderer(figure, io.StringIO())

    def get_renderer(self) -> RendererSVG:
        return self._measuring


class _Renderer(RendererSVG):
    """Matplotlib's SVG renderer, but writing `<text>` elements in place of outlines."""

    def __init__(self, figure: Figure, file: io.StringIO) -> None:
        width, height = figure.get_size_inches() * POINTS_AN_INCH
        undated = dict.fromkeys(["Date", "Creator", "Format", "Type"])
        super().__init__(width, height, file, metadata=undated)  # type: ignore[no-untyped-call]

    def get_text_width_height_descent(self, s: str, prop: FontProperties, ismath: Any) -> Any:
        # The viewer's fonts will draw what ours lack.
        measure: Any = super().get_text_width_height_descent
        return measure(fonts.drawable(s, instead="M"), prop, ismath)

    def draw_text(
        self,
        gc: Any,
        x: float,
        y: float,
        s: str,
        prop: FontProperties,
        angle: float,
        ismath: Any = False,
        mtext: Any = None,
    ) -> None:
        # Held by its aligned end, text stays in place in a font of another width.
        is_aligned = mtext and (angle == 0 or mtext.get_rotation_mode() == "anchor")
        anchor, part = _ANCHORS[mtext.get_horizontalalignment() if is_aligned else "left"]
        along = part * self.get_text_width_height_descent(s, prop, ismath)[0]
        x += along * math.cos(math.radians(angle))
        y -= along * math.sin(math.radians(angle))
        families = ", ".join(f"'{name}'" for name in fonts.names())
        font = f"{prop.get_size_in_points():g}px {families}, sans-serif"
        self.writer.element(  # type: ignore[no-untyped-call]
            "text",
            s,
            style=f"font: {font}; text-anchor: {anchor}; fill: {to_hex(gc.get_rgb())}",
            transform=f"translate({x:.2f} {y:.2f}) rotate({-angle:g})",
        )


def as_svg(figure: Figure) -> str:
    file = io.StringIO()
    renderer: Any = _Renderer(figure, file)
    figure.draw(renderer)
    renderer.finalize()
    return _with_repeatable_ids(file.getvalue())


def _with_repeatable_ids(svg: str) -> str:
    """Replace Matplotlib's random ids by a digest of the picture, so two on a page still differ."""
    if not (ids := _RANDOM_ID.findall(svg)):
        return svg
    any_id = re.compile("|".join(ids))
    digest = hashlib.sha256(any_id.sub("", svg).encode()).hexdigest()[:8]
    return any_id.sub(lambda found: f"i{digest}-{ids.index(found[0])}", svg)
