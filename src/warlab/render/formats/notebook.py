"""Lays out a report's blocks as a fragment of HTML for a notebook. It needs no extra."""

from collections.abc import Iterable
from html import escape

from tabulate import tabulate

from warlab.plumbing.words import printable
from warlab.render.formats.blocks import Block, Chart, Grid, Item, Title


def as_fragment(blocks: Iterable[Block]) -> str:
    parts = "\n".join(filter(None, map(_element, blocks)))
    # These classes keep a notebook from reading dollar signs in a name as mathematics.
    return f'<div class="tex2jax_ignore mathjax_ignore">\n{parts}\n</div>'


def _element(block: Block) -> str:
    if isinstance(block, Title):
        return f"<h3>{_escaped(block.text)}</h3>"
    if isinstance(block, Grid):
        headings, *rows = (list(map(printable, row)) for row in [block.headings, *block.rows])
        return tabulate(rows, headings, "html", disable_numparse=True)
    if isinstance(block, Chart):
        return "<pre>{}</pre>".format("\n".join(map(_escaped, block.lines)))
    if isinstance(block, Item):
        headline = f"<strong>{_escaped(' '.join(block.headlines))}</strong>"
        text = "<br>".join([headline, *map(_escaped, block.details)]) + _code(block.command)
        return f'<ol start="{block.number}"><li>{text}</li></ol>'
    return "\n".join(f"<p>{_escaped(line.text)}{_code(line.command)}</p>" for line in block.lines)


def _escaped(text: str) -> str:
    return escape(printable(text))


def _code(command: str | None) -> str:
    return f" <code>{_escaped(command)}</code>" if command else ""
