"""Lays out a report's blocks as plain text that fits a terminal's width and encoding."""

from collections.abc import Iterable, Iterator, Sequence

import attrs
from tabulate import tabulate

from warlab.plumbing.words import WIDTH, printable, wrapped
from warlab.render.formats.blocks import NO_BREAK, Block, Chart, Grid, Item, Line, Title

_INDENT = "   "


def as_text(blocks: Iterable[Block], encoding: str = "utf-8") -> str:
    terminal = _Terminal(encoding)
    return "\n\n".join(filter(None, map(terminal.block, blocks)))


@attrs.frozen
class _Terminal:
    """Writes each kind of block, using only the characters that `encoding` has."""

    encoding: str

    def block(self, block: Block) -> str:
        if isinstance(block, Title):
            return self._wrapped(block.text)
        if isinstance(block, Grid):
            headings, *rows = (list(map(self._safe, row)) for row in [block.headings, *block.rows])
            parts = fitted_grids(attrs.evolve(block, headings=headings, rows=rows))
            return "\n\n".join(map(_table, parts))
        if isinstance(block, Chart):
            lines = block.lines if self._can_write("█▌▏") else block.plain
            return "\n".join(map(self._safe, lines))
        if isinstance(block, Item):
            return "\n".join(self._item(block))
        return "\n".join(map(self._line, block.lines))

    def _can_write(self, text: str) -> bool:
        return text.encode(self.encoding, "ignore").decode(self.encoding) == text

    def _safe(self, text: str) -> str:
        text = printable(text if self._can_write("±") else text.replace("±", "+/-"))
        return text.encode(self.encoding, "backslashreplace").decode(self.encoding)

    def _wrapped(self, text: str, indent: str = "", hanging: str | None = None) -> str:
        text = NO_BREAK.join(map(self._safe, text.split(NO_BREAK)))
        return wrapped(text, indent, hanging).replace(NO_BREAK, " ")

    def _line(self, line: Line) -> str:
        text = self._wrapped(line.text)
        if line.command is None:
            return text
        command = self._safe(line.command)
        return f"{text} {command}" if len(text) + len(command) < WIDTH else f"{text}\n  {command}"

    def _item(self, item: Item) -> Iterator[str]:
        first, *others = item.headlines
        yield self._wrapped(first, f"{item.number}. ", _INDENT)
        yield from (self._wrapped(text, _INDENT) for text in (*others, *item.details))
        if item.command:
            yield f"{_INDENT}  {self._safe(item.command)}"


def _table(grid: Grid) -> str:
    aligned = ["left"] * grid.left + ["right"] * (len(grid.headings) - grid.left)
    # As a row, the headings get none of the padding that would push a table past the width.
    rule, heading, *body, _ = tabulate(
        [grid.headings, *grid.rows], tablefmt="simple", disable_numparse=True, colalign=aligned
    ).split("\n")
    return "\n".join([heading, rule, *body])


def fitted_grids(grid: Grid) -> Iterator[Grid]:
    """Yield the grid, or split its columns among several grids if it would be too wide."""

    def part_with(chosen: Sequence[int]) -> Grid:
        headings, *rows = (
            [*row[: grid.left], *(row[at] for at in chosen)] for row in [grid.headings, *grid.rows]
        )
        return Grid(headings, rows, left=grid.left)

    def fits(chosen: Sequence[int]) -> bool:
        return not grid.may_split or len(_table(part_with(chosen)).split("\n")[1]) <= WIDTH

    every = range(grid.left, len(grid.headings))
    groups = [[at for at in every if (at in grid.secondary) == second] for second in (False, True)]
    for group in [every] if fits(every) else filter(None, groups):
        chosen: list[int] = []
        for at in group:
            if chosen and not fits([*chosen, at]):
                yield part_with(chosen)
                chosen = []
            chosen.append(at)
        yield part_with(chosen)
