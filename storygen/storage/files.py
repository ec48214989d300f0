"""Writing a file whole or not at all."""

import os
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from pathlib import Path

from storygen.core.errors import InputError

PARTIAL_SUFFIX = ".partial"
_TRIAL_BYTES = 8192


def write_atomically(path: Path, content: bytes) -> None:
    try:
        if path.exists() and not path.is_file():
            # A device or pipe, such as /dev/stdout, must not be replaced.
            path.write_bytes(content)
        else:
            _replace(path.resolve(), content)
    except OSError as error:
        raise _cannot_write(path, error) from error


def try_writing(path: Path) -> None:
    """Fails as `write_atomically` would, and leaves nothing behind."""
    if path.exists() and not path.is_file():
        return
    trial = path.resolve().with_name(f".{os.urandom(8).hex()}{PARTIAL_SUFFIX}")
    try:
        trial.write_bytes(b" " * _TRIAL_BYTES)
    except OSError as error:
        raise _cannot_write(path, error) from error
    finally:
        with suppress(OSError):
            trial.unlink()


@contextmanager
def locked(path: Path, seconds: float = -1) -> Iterator[None]:
    """Waits for other processes. Raises an OSError after `seconds`."""
    from filelock import FileLock  # Slow to load, and `make` needs none.

    make_folder(path.parent)
    with FileLock(path, timeout=seconds):
        yield


def make_folder(path: Path) -> Path:
    try:
        path.mkdir(parents=True, exist_ok=True)
    except OSError as error:
        raise InputError(f"Cannot make the folder {path}: {error.strerror}. Choose another place.") from error
    return path


def _replace(path: Path, content: bytes) -> None:
    partial = path.with_name(f".{os.urandom(8).hex()}{PARTIAL_SUFFIX}")
    try:
        with partial.open("xb") as file:
            file.write(content)
            file.flush()
            os.fsync(file.fileno())
        partial.replace(path)
    finally:
        partial.unlink(missing_ok=True)


def _cannot_write(path: Path, error: OSError) -> InputError:
    return InputError(f"Cannot write {path}: {error.strerror}. Check the folder and the free space.")
