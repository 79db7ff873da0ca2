"""Reading the manual's pages."""

import re

from support.running import ROOT

PAGES = [ROOT / "README.md", ROOT / "CHANGELOG.md", *sorted((ROOT / "docs").glob("*.md"))]


def page(name):
    return (ROOT / "docs" / f"{name}.md").read_text("utf-8")


def blocks(text):
    """Each fenced block's language and text."""
    return re.findall(r"```(\w+)\n(.*?)```", text, re.DOTALL)


def file_name(block):
    """A block that opens with `# name.py`, `# name.yaml` or `# name.txt` is a file."""
    found = re.match(r"# (\S+\.(py|yaml|txt))\n", block)
    return found[1] if found else None


def section(text, heading):
    return re.split(r"\n#+ ", text.split(f"# {heading}\n")[1])[0]
