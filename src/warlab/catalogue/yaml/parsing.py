"""Parsing a variant or experiment file into YAML nodes, within limits on its size.

Nodes keep each value's text and line, and duplicate keys, all of which `safe_load` loses.
`nodes.py` then reads values from them.
"""

from collections.abc import Iterator
from pathlib import Path
from typing import Any

import yaml

from warlab.errors import InputError
from warlab.limits import MAX_FILE_BYTES, MAX_NESTING, MAX_YAML_VALUES
from warlab.plumbing import text_files


class FileError(InputError):
    """An error that already names its file and line."""

    line = 1
    """The line of the mistake, for a caller that words the error itself."""


def line_of(mark: Any) -> int:
    """Return a mark's line as an editor numbers it. YAML also counts U+2028 as a line break."""
    return int(mark.buffer.count("\n", 0, mark.pointer)) + 1


def error_at(path: Path, mark: Any, problem: object) -> FileError:
    return _error_on_line(path, line_of(mark), problem)


def _error_on_line(path: Path, line: int, problem: object) -> FileError:
    error = FileError(f"{path}, line {line}: {problem}")
    error.line = line
    return error


def read_text(path: Path) -> str:
    return text_files.read_text(path, MAX_FILE_BYTES)


def decode(data: bytes, path: Path) -> str:
    """Return the text of an uploaded file, which `path` only names."""
    return text_files.decode(data, path, MAX_FILE_BYTES)


def parse(text: str, path: Path) -> list[yaml.Node]:
    """Return the root node of each document that is not empty. There is at least one."""
    text = "\n".join(map(_without_inner_tabs, text.split("\n")))
    try:
        documents = [node for node in _BoundedLoader(text, path).documents() if node.value]
    except yaml.MarkedYAMLError as error:
        raise _syntax_error(error, text, path) from None
    except yaml.reader.ReaderError as error:
        problem = "this is not a text file, or it holds a control character. Remove it."
        raise _error_on_line(path, text.count("\n", 0, error.position) + 1, problem) from None
    if not documents:
        problem = "the file is empty. The shortest variant is `rules: [jokers]`."
        raise _error_on_line(path, 1, problem)
    return documents


def _without_inner_tabs(line: str) -> str:
    """Turn tabs into spaces, as PyYAML refuses them even after a colon or at a line's end."""
    body = line.lstrip(" \t")
    if not body or body.startswith("#"):
        return line.replace("\t", " ").rstrip(" ")
    # A tab that indents has no certain width, so it is left for the parser to refuse.
    return line.removesuffix(body) + body.replace("\t", " ").rstrip(" ")


class _BoundedLoader(yaml.SafeLoader):
    """A YAML loader that refuses deep nesting and ballooning aliases before they cost anything."""

    def __init__(self, text: str, path: Path) -> None:
        super().__init__(text)
        self._path, self._values = path, 0
        self._open: list[tuple[str | None, int]] = []
        """Each unfinished list or mapping's anchor, and the count of values before it."""
        self._anchor_sizes: dict[str | None, int] = {}

    def documents(self) -> Iterator[Any]:
        try:
            while self.check_node():
                yield self.get_node()
        except (ValueError, OverflowError):
            problem = "this escape or number is out of range. For a plain \\, use single quotes."
            raise error_at(self._path, self.get_mark(), problem) from None

    def get_event(self) -> Any:
        event = super().get_event()  # type: ignore[no-untyped-call]
        self._count(event)
        if len(self._open) > MAX_NESTING:
            problem = f"nested more than {MAX_NESTING} levels deep. A variant needs five at most."
        elif self._values > MAX_YAML_VALUES:
            problem = f"more than {MAX_YAML_VALUES:,} values, aliases expanded. Use fewer."
        elif "python" in str(getattr(event, "tag", "")):
            problem = "a variant file cannot run Python. Put the rule in a file, and use --plugin."
        else:
            return event
        raise error_at(self._path, event.start_mark, problem)

    def _count(self, event: yaml.Event) -> None:
        if isinstance(event, yaml.CollectionStartEvent):
            self._open.append((event.anchor, self._values))
            # An alias to a collection that is still open would expand for ever.
            self._anchor_sizes[event.anchor] = MAX_YAML_VALUES
        elif isinstance(event, yaml.CollectionEndEvent):
            anchor, before = self._open.pop()
            self._anchor_sizes[anchor] = self._values - before
        elif isinstance(event, yaml.ScalarEvent):
            self._anchor_sizes[event.anchor] = 1 + len(event.value) // 100
        if isinstance(event, yaml.AliasEvent):
            self._values += self._anchor_sizes.get(event.anchor, 1)
        elif isinstance(event, yaml.NodeEvent):
            self._values += 1


def _syntax_error(error: yaml.MarkedYAMLError, text: str, path: Path) -> FileError:
    mark = error.problem_mark or error.context_mark
    line = line_of(mark)
    source = text.split("\n")[line - 1]
    if "\t" in source:
        return error_at(path, mark, "a tab indents this line. YAML needs spaces there.")
    if source.startswith("```"):
        return error_at(path, mark, "this is a Markdown fence, not YAML. Remove the ``` lines.")
    context = ""
    if error.context and error.context_mark and line_of(error.context_mark) != line:
        context = f" ({error.context} from line {line_of(error.context_mark)})"
    fix = "Check the indentation, and put text that holds ': ' or '#' in quotes."
    return error_at(path, mark, f"this is not valid YAML: {error.problem}{context}. {fix}")
