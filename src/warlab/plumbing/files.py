"""Writing files so that a reader sees the old one or the new one, never a part."""

import contextlib
import os
from collections.abc import Iterable, Iterator
from pathlib import Path
from typing import BinaryIO

from warlab.errors import InputError, WarlabError

PathLike = str | os.PathLike[str]


def check_outputs(outputs: Iterable[PathLike | None], inputs: Iterable[PathLike] = ()) -> None:
    """Refuse, before any work is done, a path that cannot be written or is needed otherwise."""
    taken = {os.path.realpath(path) for path in inputs}
    for path in outputs:
        if path is None:
            continue
        if os.path.realpath(path) in taken:
            raise InputError(f"{path} is already used by this command. Write to another file.")
        taken.add(os.path.realpath(path))
        if os.fspath(path) == "-":
            raise InputError("- is no file name. Name a file, or /dev/stdout for standard output.")
        try:
            if Path(path).suffix.lower() in (".py", ".yaml", ".yml") and Path(path).exists():
                raise InputError(f"{path} looks like a rule or a variant. Write to another file.")
            if Path(path).is_dir() or os.fspath(path).endswith(("/", os.sep)):
                raise InputError(f"Cannot write {path}: it is a folder. Name a file.")
            if not _is_device(path):
                temporary = _beside(path)
                temporary.touch(exist_ok=False)
                temporary.unlink()
        except OSError as error:
            missing = isinstance(error, FileNotFoundError)
            reason = "its folder does not exist" if missing else error.strerror
            raise InputError(f"Cannot write {path}: {reason}. Choose another path.") from None


@contextlib.contextmanager
def replacing(path: PathLike) -> Iterator[BinaryIO]:
    temporary = _beside(path)
    try:
        if _is_device(path):
            with Path(path).open("wb") as file:
                yield file
            return
        with temporary.open("xb") as file:
            yield file
            file.flush()
            os.fsync(file.fileno())
        temporary.replace(os.path.realpath(path))
    except OSError as error:
        raise write_failure(path, error) from None
    finally:
        with contextlib.suppress(OSError):
            temporary.unlink()


def write_failure(path: PathLike, error: OSError) -> WarlabError:
    return WarlabError(f"Cannot write {path}: {error.strerror}. Any earlier file there is intact.")


def write(path: PathLike, data: str | bytes) -> None:
    with replacing(path) as file:
        file.write(data.encode() if isinstance(data, str) else data)


def _is_device(path: PathLike) -> bool:
    return Path(path).exists() and not Path(path).is_file()


def _beside(path: PathLike) -> Path:
    target = Path(os.path.realpath(path))
    return target.with_name(f".{target.name[:50]}.{os.urandom(4).hex()}.tmp")
