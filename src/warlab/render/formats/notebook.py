"""A report as a fragment of HTML, which needs no extra."""

from html import escape

from tabulate import tabulate

from warlab.analysis.figures import Analysis
from warlab.render.document import make_document


def as_fragment(analysis: Analysis) -> str:
    document = make_document(analysis)
    parts = [f"<h3>{escape(document.title)}</h3>"] if document.title else []
    parts.append(f"<p>{escape(document.heading)}</p>")
    parts += (tabulate(g.rows, g.headings, "html", disable_numparse=True) for g in document.grids)
    parts += (f"<p><small>{escape(caveat)}</small></p>" for caveat in document.caveats)
    for line in document.conclusion:
        command = f" <code>{escape(line.command)}</code>" if line.command else ""
        parts.append(f"<p>{escape(line.text)}{command}</p>")
    # These classes keep a notebook from reading dollar signs in a name as mathematics.
    return '<div class="tex2jax_ignore mathjax_ignore">\n' + "\n".join(parts) + "\n</div>"
