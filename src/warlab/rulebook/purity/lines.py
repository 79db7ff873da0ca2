"""Telling a rule author's code from a library's, and naming one of its lines for a message."""

import inspect
import sys
from pathlib import Path
from types import CodeType, FrameType


def is_library(module: str) -> bool:
    """Whether a module is Python's own, warlab's or that of attrs. Any other is an author's."""
    package = module.partition(".")[0]
    is_pythons = package in sys.stdlib_module_names and package != "__main__"
    return is_pythons or package in ("warlab", "attr", "attrs")


def line_of(code: CodeType, line: int | None = None) -> str:
    """Name a line, as in "mine.py, line 7". By default it is the code's first."""
    return f"{Path(code.co_filename).name}, line {line or code.co_firstlineno}"


def running_line() -> str | None:
    """The line of an author's code that is running now, if a hook has been called."""
    frame = inspect.currentframe()
    while frame and is_library(_module_of(frame)):
        frame = frame.f_back
    # What lies past warlab's own frames may also be the program that called warlab.
    caller = frame
    while caller and not _module_of(caller).startswith("warlab.rulebook."):
        caller = caller.f_back
    if frame is None or caller is None or _module_of(frame).startswith("pluggy."):
        return None
    return line_of(frame.f_code, frame.f_lineno)


def _module_of(frame: FrameType) -> str:
    return str(frame.f_globals.get("__name__", ""))
