"""Saved runs. Format 1 is `record.Run` as JSON, with a checksum of its settings and counts."""

import hashlib
import json
import types
import typing
from collections.abc import Iterable
from pathlib import Path
from typing import Any

import attrs

from warlab.errors import InputError
from warlab.plumbing import files
from warlab.plumbing.words import counted, shell_word
from warlab.runs.record import Run

FORMAT = 1
_KIND = "warlab run"


def save(run: Run, path: files.PathLike) -> None:
    body = _plain(run)
    document = {"format": FORMAT, "kind": _KIND, "checksum": _checksum(body), **body}
    files.write(path, json.dumps(document, separators=(",", ":")) + "\n")


def load(path: files.PathLike) -> Run:
    try:
        document = json.loads(Path(path).read_bytes())
    except OSError as error:
        raise InputError(f"Cannot read {path}: {error.strerror}. Check the path.") from None
    except (ValueError, RecursionError):
        raise _damaged(path, "it is not complete JSON") from None
    version = document.get("format") if isinstance(document, dict) else None
    if isinstance(version, int) and version > FORMAT:
        raise InputError(
            f"{path} has format {version}, from a newer warlab, and this one reads up to format "
            f"{FORMAT}. Upgrade warlab to open it."
        )
    if version != FORMAT or document.get("kind") != _KIND:
        raise InputError(
            f"{path} is not a saved run. Only `warlab compare --save FILE` writes one: what "
            "--format json gives is a report, and lacks the counts."
        )
    try:
        run: Run = _typed(Run, document)
    except (KeyError, TypeError, ValueError) as error:
        raise _damaged(path, f"a part is missing or malformed: {error}") from None
    if document.get("checksum") != _checksum(document):
        raise _damaged(path, "its counts do not match its checksum")
    return run


def resume_hint(run: Run, path: files.PathLike) -> str:
    plugins = dict.fromkeys(rule.file for v in run.variants for rule in v.rules if rule.file)
    words = ["--resume", str(path), *(word for file in plugins for word in ("--plugin", file))]
    return (
        f"The first {counted(run.played, 'game')} are saved. To go on: "
        f"warlab compare {' '.join(map(shell_word, words))}"
    )


def refuse_to_lose(outputs: Iterable[files.PathLike | None]) -> None:
    for path in outputs:
        if path is None or not Path(path).is_file():
            continue
        with Path(path).open("rb") as file:
            if _KIND.encode() not in file.read(100):
                continue
        try:
            earlier = load(path)
        except InputError:
            continue
        if earlier.played and not earlier.complete:
            raise InputError(
                f"{path} holds an unfinished run, which would be overwritten. Delete it, or "
                f"write to another file. {resume_hint(earlier, path)}"
            )


def _damaged(path: files.PathLike, reason: str) -> InputError:
    return InputError(
        f"{path} is damaged or is not a saved run: {reason}. Restore it from a copy, or run the "
        "comparison again."
    )


def _checksum(body: dict[str, Any]) -> str:
    tallies = [[v[key] for key in ("tally", "seats", "paired", "deals")] for v in body["variants"]]
    text = json.dumps([body["settings"], body["played"], body["complete"], tallies], sort_keys=True)
    return hashlib.sha256(text.encode()).hexdigest()[:16]


def _plain(value: Any) -> Any:
    if type(value) is int:
        return value
    if attrs.has(type(value)):
        return {
            field.name: _plain(getattr(value, field.name)) for field in attrs.fields(type(value))
        }
    if isinstance(value, dict):
        keys = value if all(isinstance(key, str) for key in value) else sorted(value)
        return {str(key): _plain(value[key]) for key in keys}
    return [_plain(item) for item in value] if isinstance(value, list | tuple) else value


def _typed(hint: Any, value: Any) -> Any:
    origin, arguments = typing.get_origin(hint), typing.get_args(hint)
    if origin is types.UnionType:
        return None if value is None else _typed(arguments[0], value)
    expected = dict if attrs.has(hint) else list if origin is tuple else origin or hint
    if type(value) is not expected and (expected, type(value)) != (float, int):
        raise TypeError(f"expected {expected.__name__}, found {str(value)[:20]!r}")
    if attrs.has(hint):
        return hint(**{f.name: _typed(f.type, value[f.name]) for f in attrs.fields(hint)})
    if origin is dict:
        return {arguments[0](key): _typed(arguments[1], item) for key, item in value.items()}
    return origin(_typed(arguments[0], item) for item in value) if origin else value
