"""Saving and loading a run: `record.Run` as JSON, with a checksum of its settings and counts.

A field that is added with a default needs no new format. One that changes needs a new `FORMAT`,
and a function in `migrations.py`, which is the only code that knows the earlier formats.
"""

import functools
import hashlib
import json
from collections.abc import Iterable
from pathlib import Path
from typing import Any

from warlab.errors import InputError
from warlab.plumbing import files
from warlab.plumbing.words import shell_word
from warlab.runs.record import Run
from warlab.runs.storage.migrations import FORMAT, upgrade
from warlab.runs.tally import Group

_KIND = "warlab run"


def save(run: Run, path: files.PathLike) -> None:
    """Write a run to a file, in the present format."""
    body = _converter().unstructure(run)
    document = {"format": FORMAT, "kind": _KIND, "checksum": _checksum(body), **body}
    files.write(path, json.dumps(document, separators=(",", ":")) + "\n")


def load(path: files.PathLike) -> Run:
    """Read a run of any format so far. A damaged or edited file is refused."""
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
    if version not in range(1, FORMAT + 1) or document.get("kind") != _KIND:
        raise InputError(
            f"{path} is not a saved run. Only `warlab compare --save FILE` writes one: what "
            "--format json gives is a report, and lacks the counts."
        )
    try:
        checksum = _checksum(document)
        upgrade(document)
        run: Run = _converter().structure(document, Run)
    except (AttributeError, KeyError, TypeError, ValueError) as error:
        raise _damaged(path, f"a part is missing or malformed: {error}") from None
    if document.get("checksum") != checksum:
        raise _damaged(path, "its counts do not match its checksum")
    return run


def resume_hint(run: Run, path: files.PathLike) -> str:
    """Say what has been saved of an unfinished run, and give the command that goes on."""
    games = "game is" if run.played == 1 else f"{run.played:,} games are"
    plugins = dict.fromkeys(rule.file for v in run.variants for rule in v.rules if rule.file)
    words = ["--resume", str(path), *(word for file in plugins for word in ("--plugin", file))]
    return f"The first {games} saved. To go on: warlab compare {' '.join(map(shell_word, words))}"


def refuse_to_lose(outputs: Iterable[files.PathLike | None]) -> None:
    """Refuse to write to a path that holds an unfinished run."""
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


@functools.cache
def _converter() -> Any:
    import cattrs

    converter = cattrs.Converter(detailed_validation=False)
    # Left alone, cattrs would make text of a number and True of any text.
    for kind in (str, bool):
        converter.register_structure_hook(kind, _exactly)
    # In order, so that a file is the same however its games were split.
    converter.register_unstructure_hook_func(
        lambda hint: hint in (dict[int, int], dict[int, Group]),
        lambda counts: {str(key): converter.unstructure(counts[key]) for key in sorted(counts)},
    )
    return converter


def _exactly(value: object, kind: type) -> object:
    if type(value) is not kind:
        raise TypeError(f"expected {kind.__name__}, found {str(value)[:20]!r}")
    return value
