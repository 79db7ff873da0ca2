"""A report for the terminal, and for Markdown."""

import re
import textwrap
from collections.abc import Iterator, Sequence

import attrs
from tabulate import tabulate

from warlab.analysis.figures import Analysis
from warlab.plumbing.words import WIDTH, wrapped
from warlab.render.document import Grid, make_document
from warlab.render.histogram import histogram
from warlab.render.prose.sentences import Line


def as_text(analysis: Analysis, encoding: str = "utf-8") -> str:
    document = make_document(analysis)
    plus_minus = "±" if _can_write("±", encoding) else "+/-"

    def encodable(text: str) -> str:
        return text.replace("±", plus_minus).encode(encoding, "backslashreplace").decode(encoding)

    blocks = [wrapped(encodable(text)) for text in (document.title, document.heading) if text]
    for grid in document.grids:
        rows = [[encodable(cell) for cell in row] for row in grid.rows]
        parts = fitted_grids(
            attrs.evolve(grid, headings=list(map(encodable, grid.headings)), rows=rows)
        )
        blocks += (table(part.headings, part.rows) for part in parts)
    if analysis.view.histogram:
        blocks += map(encodable, histogram(analysis, WIDTH, blocks=_can_write("█▌▏", encoding)))
    blocks.append("\n".join(wrapped(encodable(caveat)) for caveat in document.caveats))
    blocks.append("\n".join(encodable(_line(line)) for line in document.conclusion))
    return "\n\n".join(filter(None, blocks))


def _can_write(text: str, encoding: str) -> bool:
    return text.encode(encoding, "ignore").decode(encoding) == text


def _line(line: Line) -> str:
    if line.command is None:
        return wrapped(line.text)
    together = f"{line.text} {line.command}"
    return together if len(together) <= WIDTH else f"{wrapped(line.text)}\n  {line.command}"


def table(headings: Sequence[str], rows: Sequence[Sequence[str]], left: int = 1) -> str:
    """The first `left` columns are aligned left, and the others right."""
    aligned = ["left"] * left + ["right"] * (len(headings) - left)
    # As a row, the headings get none of the padding that would push a table past the width.
    rule, heading, *body, _ = tabulate(
        [headings, *rows], tablefmt="simple", disable_numparse=True, colalign=aligned
    ).split("\n")
    return "\n".join([heading, rule, *body])


def fitted_grids(grid: Grid) -> Iterator[Grid]:
    """The grid itself, or several with the same rows if it would be too wide."""

    def part_with(chosen: Sequence[int]) -> Grid:
        headings, *rows = ([r[0], *(r[at] for at in chosen)] for r in [grid.headings, *grid.rows])
        return Grid(headings, rows)

    def fits(chosen: Sequence[int]) -> bool:
        part = part_with(chosen)
        return len(table(part.headings, part.rows).split("\n")[1]) <= WIDTH

    every = range(1, len(grid.headings))
    groups = [[at for at in every if (at in grid.secondary) == second] for second in (False, True)]
    for group in [every] if fits(every) else filter(None, groups):
        chosen: list[int] = []
        for at in group:
            if chosen and not fits([*chosen, at]):
                yield part_with(chosen)
                chosen = []
            chosen.append(at)
        yield part_with(chosen)


def as_markdown(analysis: Analysis) -> str:
    document = make_document(analysis)
    blocks = [f"# {_escaped(document.title)}"] if document.title else []
    blocks.append(_escaped(document.heading))
    for grid in document.grids:
        rows = [[_escaped(cell) for cell in row] for row in grid.rows]
        aligned = ["left", *["right"] * (len(grid.headings) - 1)] if rows else None
        headings = list(map(_escaped, grid.headings))
        blocks.append(tabulate(rows, headings, "pipe", disable_numparse=True, colalign=aligned))
    if analysis.view.histogram:
        blocks += (textwrap.indent(block, "    ") for block in histogram(analysis, WIDTH, True))
    blocks += map(markdown_paragraph, document.caveats)
    for line in document.conclusion:
        blocks.append(
            markdown_paragraph(line.text)
            + (f" {markdown_code(line.command)}" if line.command else "")
        )
    return "\n\n".join(blocks)


def _escaped(text: str) -> str:
    text = re.sub(r"[\\`*_\[\]|~$#@]|:(?=//)|(?<=www)\.", r"\\\g<0>", text)
    return text.replace("&", "&amp;").replace("<", "&lt;").replace(">", "&gt;")


def markdown_paragraph(text: str) -> str:
    """A name at the start of a line must not open a list either."""
    return re.sub(r"^(\d*)([-+]|[.)](?= ))", r"\1\\\2", _escaped(text.lstrip()))


def markdown_code(text: str) -> str:
    fence = "`" * (1 + max(map(len, re.findall("`+", text)), default=0))
    return f"`{text}`" if fence == "`" else f"{fence} {text} {fence}"
