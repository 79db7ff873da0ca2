"""From a file's bytes to YAML nodes, however the file was saved.

Nodes keep each value's text and line, and duplicate keys, all of which `safe_load` loses.
"""

import codecs
import re
import unicodedata
from collections.abc import Iterator
from pathlib import Path
from typing import Any

import yaml

from warlab.errors import InputError
from warlab.limits import MAX_FILE_BYTES, MAX_NESTING, MAX_YAML_VALUES

_MARKS = (
    (codecs.BOM_UTF32_LE, "utf-32"),
    (codecs.BOM_UTF32_BE, "utf-32"),
    (codecs.BOM_UTF16_LE, "utf-16"),
    (codecs.BOM_UTF16_BE, "utf-16"),
)


class FileError(InputError):
    """An error that already names its file and line."""


def error_at(path: Path, line: int, problem: object) -> FileError:
    return FileError(f"{path}, line {line + 1}: {problem}")


def read_documents(path: Path) -> list[yaml.Node]:
    text = _clean(_decode(_read(path), path))
    try:
        documents = list(_BoundedLoader(text, path).documents())
    except yaml.MarkedYAMLError as error:
        raise _syntax_error(error, text, path) from None
    except yaml.reader.ReaderError as error:
        problem = "this is not a text file, or it holds a control character. Remove it."
        raise error_at(path, text.count("\n", 0, error.position), problem) from None
    documents = [node for node in documents if node.value]
    if not documents:
        problem = "the file is empty. The shortest variant is `rules: [jokers]`."
        raise error_at(path, 0, problem)
    return documents


def _read(path: Path) -> bytes:
    try:
        with path.open("rb") as file:
            data = file.read(MAX_FILE_BYTES + 1)
    except (OSError, ValueError) as error:
        reason = getattr(error, "strerror", error)
        raise InputError(f"Cannot read {path}: {reason}. Check the path.") from None
    if len(data) > MAX_FILE_BYTES:
        raise InputError(
            f"{path} is over {MAX_FILE_BYTES // 1024} KiB, the limit for a variant file."
        )
    return data


def _decode(data: bytes, path: Path) -> str:
    encodings = [encoding for mark, encoding in _MARKS if data.startswith(mark)][:1]
    if not encodings and b"\0" in data[:2]:
        encodings = ["utf-16-be" if data[0] == 0 else "utf-16-le"]
    for encoding in encodings or ["utf-8", "cp1252"]:
        try:
            return data.decode(encoding)
        except UnicodeDecodeError:
            continue
    raise error_at(path, 0, "this is not text in a known encoding. Save it as UTF-8.")


def _clean(text: str) -> str:
    text = unicodedata.normalize("NFC", text)
    text = re.sub("\r+\n|\r", "\n", text).rstrip("\x1a")
    text = re.sub("[\u200b\u2060\ufeff]", "", text)
    text = re.sub("[\u00a0\u2000-\u200a\u202f\u3000]", " ", text)
    lines = []
    for line in text.split("\n"):
        # A tab that indents has no certain width, so it is left for the parser to refuse.
        body = line.strip(" \t")
        indent = line[: len(line) - len(line.lstrip(" \t"))] if body[:1] not in "#" else ""
        lines.append(indent + body.replace("\t", " "))
    return "\n".join(lines)


class _BoundedLoader(yaml.SafeLoader):
    """Refuses deep nesting and growing aliases as it reads, before anything recurses far."""

    def __init__(self, text: str, path: Path) -> None:
        super().__init__(text)
        self._path, self._values = path, 0
        self._open: list[tuple[str | None, int]] = []
        self._sizes: dict[str | None, int] = {}

    def documents(self) -> Iterator[Any]:
        while self.check_node():
            yield self.get_node()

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
        raise error_at(self._path, event.start_mark.line, problem)

    def _count(self, event: yaml.Event) -> None:
        if isinstance(event, yaml.CollectionStartEvent):
            self._open.append((event.anchor, self._values))
            self._sizes[event.anchor] = MAX_YAML_VALUES
        elif isinstance(event, yaml.CollectionEndEvent):
            anchor, before = self._open.pop()
            self._sizes[anchor] = self._values - before
        elif isinstance(event, yaml.ScalarEvent):
            self._sizes[event.anchor] = 1 + len(event.value) // 100
        if isinstance(event, yaml.AliasEvent):
            self._values += self._sizes.get(event.anchor, 1)
        elif isinstance(event, yaml.NodeEvent):
            self._values += 1


def _syntax_error(error: yaml.MarkedYAMLError, text: str, path: Path) -> FileError:
    mark = error.problem_mark or error.context_mark
    line = mark.line if mark else 0
    source = [*text.split("\n"), ""][line]
    if "\t" in source:
        return error_at(path, line, "a tab indents this line. YAML needs spaces there.")
    if source.startswith("```"):
        return error_at(path, line, "this is a Markdown fence, not YAML. Remove the ``` lines.")
    context = ""
    if error.context and error.context_mark and error.context_mark.line != line:
        context = f" ({error.context} from line {error.context_mark.line + 1})"
    fix = "Check the indentation, and put text that holds ': ' or '#' in quotes."
    return error_at(path, line, f"this is not valid YAML: {error.problem}{context}. {fix}")
