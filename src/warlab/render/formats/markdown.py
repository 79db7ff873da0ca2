"""Lays out a report's blocks as Markdown, escaped so that users' text stays text."""

import re
from collections.abc import Iterable, Iterator

from tabulate import tabulate

from warlab.plumbing.words import printable
from warlab.render.formats.blocks import NO_BREAK, Block, Chart, Grid, Item, Title


def as_markdown(blocks: Iterable[Block]) -> str:
    return "\n\n".join(part for block in blocks for part in _parts(block))


def _parts(block: Block) -> Iterator[str]:
    if isinstance(block, Title):
        yield f"# {_escaped(block.text)}"
    elif isinstance(block, Grid):
        headings, *rows = (list(map(_escaped, row)) for row in [block.headings, *block.rows])
        aligned = ["left"] * block.left + ["right"] * (len(headings) - block.left) if rows else None
        yield tabulate(rows, headings, "pipe", disable_numparse=True, colalign=aligned)
    elif isinstance(block, Chart):
        yield "\n".join(f"    {printable(line)}" for line in block.lines)
    elif isinstance(block, Item):
        points = [*map(_paragraph, block.details), *map(_code, filter(None, [block.command]))]
        headline = f"{block.number}. **{_paragraph(' '.join(block.headlines))}**"
        yield "\n   - ".join([headline, *points])
    else:
        for line in block.lines:
            yield _paragraph(line.text) + (f" {_code(line.command)}" if line.command else "")


def _escaped(text: str) -> str:
    text = printable(text).replace(NO_BREAK, " ")
    text = re.sub(r"[\\`*_\[\]|~$#@]|:(?=//)|(?<=www)\.", r"\\\g<0>", text)
    return text.replace("&", "&amp;").replace("<", "&lt;").replace(">", "&gt;")


def _paragraph(text: str) -> str:
    """Escape text that starts a line, where a name such as "1." could also open a list."""
    return re.sub(r"^(\d*)([-+]|[.)](?= ))", r"\1\\\2", _escaped(text.lstrip()))


def _code(text: str) -> str:
    """Write a code span, with a fence longer than any run of backticks in it."""
    text = printable(text)
    fence = "`" * (1 + max(map(len, re.findall("`+", text)), default=0))
    return f"`{text}`" if fence == "`" else f"{fence} {text} {fence}"
