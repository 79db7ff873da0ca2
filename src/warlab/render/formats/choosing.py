"""Choosing a format, and checking before a run that it can be written."""

import importlib
from pathlib import Path

from warlab.errors import InputError, listed, suggest
from warlab.plumbing.files import PathLike

FORMATS = ("table", "markdown", "csv", "json", "html")
PICTURES = ("png", "svg", "pdf")

_SUFFIXES = {".txt": "table", ".md": "markdown", ".csv": "csv", ".json": "json", ".html": "html"}
_OTHER_SUFFIXES = {".markdown": "markdown", ".htm": "html"}


def choose_format(named: str | None, output: PathLike | None) -> str:
    """Return the format that is named, or else that of the file's extension, or else a table."""
    if named is None and output is not None:
        named = (_SUFFIXES | _OTHER_SUFFIXES).get(Path(output).suffix.lower())
        if named is None:
            raise InputError(
                f"The name {output} does not show a format. End it in {listed(_SUFFIXES, 'or')}, "
                "or add --format. For a picture, use --plot."
            )
    if named is not None and named not in FORMATS:
        raise InputError(f"There is no format called {named!r}. {suggest(named, FORMATS)}")
    if named == "html":
        _need_plot_extra("An HTML report", "matplotlib", "jinja2")
    return named or "table"


def picture_format(path: PathLike) -> str:
    """Return the format for a picture's file, or refuse one that could not be drawn."""
    suffix = Path(path).suffix.lower().removeprefix(".")
    if suffix not in PICTURES:
        raise InputError(f"Cannot plot to {path}. End its name in .png, .svg or .pdf.")
    _need_plot_extra("A plot", "matplotlib")
    return suffix


def check_plot(path: PathLike | None) -> None:
    """Refuse a plot that could not be drawn. `path` is None if the figure is not to be saved."""
    if path is None:
        _need_plot_extra("A plot", "matplotlib")
    else:
        picture_format(path)


def _need_plot_extra(purpose: str, *modules: str) -> None:
    for module in modules:
        try:
            importlib.import_module(module)
        except ImportError:
            raise InputError(
                f'{purpose} needs the plot extra. In warlab\'s folder, run: pip install ".[plot]"'
            ) from None
