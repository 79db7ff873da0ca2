"""Writing output files so that a reader sees the old one or the new one, never a part.

A command first calls `check_outputs`, so that a bad path is refused before any long work, and holds
`locked` while it works. It then writes through `replacing`, which fills a hidden file in the same
folder and renames that over the target. A stream, such as /dev/stdout or a pipe, cannot be
replaced, so it is appended to.
"""

import contextlib
import os
import stat
import zlib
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
        if os.fspath(path) == "-":
            raise InputError("- is no file name. Name a file, or /dev/stdout for standard output.")
        try:
            if Path(path).suffix.lower() in (".py", ".yaml", ".yml") and Path(path).exists():
                raise InputError(f"{path} looks like a rule or a variant. Write to another file.")
            if Path(path).is_dir() or os.fspath(path).endswith(("/", os.sep)):
                raise InputError(f"Cannot write {path}: it is a folder. Name a file.")
            if not is_stream(path):
                taken.add(os.path.realpath(path))
                temporary = _temporary_beside(path)
                temporary.touch(exist_ok=False)
                temporary.unlink()
                _refuse_if_open(path)
        except OSError as error:
            missing = isinstance(error, FileNotFoundError)
            reason = "its folder does not exist" if missing else error.strerror
            raise InputError(f"Cannot write {path}: {reason}. Choose another path.") from None


def _refuse_if_open(path: PathLike) -> None:
    """Refuse a file that another program has open, which Windows would not let be replaced.

    The test is to rename the file to its own name, which does no harm.
    """
    try:
        Path(path).replace(path)
    except PermissionError:
        raise InputError(_held_open(path)) from None
    except OSError:
        # There is no such file yet, or this file system does not allow the test.
        pass


def _held_open(path: PathLike) -> str:
    return (
        f"Cannot write {path}: it is open in another program, or is protected. Close it there, or "
        "write to another file."
    )


@contextlib.contextmanager
def locked(outputs: Iterable[PathLike | None]) -> Iterator[None]:
    """Lock output files for this block, or raise an error if another run has locked one.

    The system frees the lock of a run that is killed.
    """
    with contextlib.ExitStack() as stack:
        for path in outputs:
            if path is not None and not is_stream(path):
                stack.enter_context(_lock(path))
        yield


@contextlib.contextmanager
def _lock(path: PathLike) -> Iterator[None]:
    import filelock

    # The file itself is replaced as a run goes on, so it cannot carry the lock.
    lock = filelock.FileLock(_hidden_beside(path, "lock"))
    try:
        lock.acquire(blocking=False)
    except filelock.Timeout:
        raise InputError(
            f"{path} is in use by another run. Wait for that to end, or write to another file."
        ) from None
    except OSError:
        # Some file systems have no locks. Each file is still written whole, or not at all.
        pass
    try:
        yield
    finally:
        # While it is still held, so that this cannot remove the next run's lock.
        with contextlib.suppress(OSError):
            Path(lock.lock_file).unlink()
        lock.release()


@contextlib.contextmanager
def replacing(path: PathLike) -> Iterator[BinaryIO]:
    """Open a file that takes the place of `path` once it is whole. A stream is added to."""
    try:
        with _open_stream(path) if is_stream(path) else _open_replacement(path) as file:
            yield file
    except OSError as error:
        raise write_failure(path, error) from None


@contextlib.contextmanager
def _open_replacement(path: PathLike) -> Iterator[BinaryIO]:
    target, temporary = Path(os.path.realpath(path)), _temporary_beside(path)
    try:
        with temporary.open("xb") as file:
            _copy_permissions(target, temporary)
            yield file
            file.flush()
            os.fsync(file.fileno())
        try:
            temporary.replace(target)
        except PermissionError:
            raise WarlabError(_held_open(path)) from None
    finally:
        with contextlib.suppress(OSError):
            temporary.unlink()


def _copy_permissions(source: Path, target: Path) -> None:
    """Give `target` the mode and owner of `source`, if that exists and the system allows it."""
    with contextlib.suppress(OSError):
        status = source.stat()
        target.chmod(stat.S_IMODE(status.st_mode))
        if hasattr(os, "chown"):
            # Anyone in the group may set that, but only root may set the owner.
            os.chown(target, -1, status.st_gid)
            os.chown(target, status.st_uid, -1)


def write_failure(path: PathLike, error: OSError) -> WarlabError:
    return WarlabError(f"Cannot write {path}: {error.strerror}. Any earlier file there is intact.")


def write(path: PathLike, data: str | bytes) -> None:
    """Write a whole file through `replacing`. Text is written as UTF-8."""
    with replacing(path) as file:
        file.write(data.encode() if isinstance(data, str) else data)


def is_stream(path: PathLike) -> bool:
    """Whether a path is a device, a pipe, or a file that the shell opened for this process."""
    return _descriptor(path) is not None or (Path(path).exists() and not Path(path).is_file())


def _open_stream(path: PathLike) -> BinaryIO:
    descriptor = _descriptor(path)
    if descriptor is None:
        return Path(path).open("ab")
    # Opened again by name, it would have a position of its own, and other output would overlap it.
    return os.fdopen(os.dup(descriptor), "wb")


def _descriptor(path: PathLike) -> int | None:
    """The open descriptor that a path such as /dev/stdout or /dev/fd/3 stands for."""
    name = Path(path).name
    candidates = [int(name)] if name.isdecimal() else [1, 2]
    for descriptor in candidates:
        with contextlib.suppress(OSError, OverflowError):
            if os.path.samestat(Path(path).stat(), os.fstat(descriptor)):
                return descriptor
    return None


def _temporary_beside(path: PathLike) -> Path:
    return _hidden_beside(path, f"{os.urandom(4).hex()}.tmp")


def _hidden_beside(path: PathLike, suffix: str) -> Path:
    target = Path(os.path.realpath(path))
    # A long name is cut to leave room, and its checksum keeps it apart from others.
    checksum = zlib.crc32(os.fsencode(target.name))
    return target.with_name(f".{target.name[:50]}.{checksum:08x}.{suffix}")
