"""Downloads from the Hugging Face hub that go on where an interrupted run stopped.

`hf_hub_download` throws a partial file away, so only the client's transport is used here.
"""

import hashlib
import io
import logging
import shutil
import warnings
from collections.abc import Iterator
from concurrent.futures import Future
from contextlib import contextmanager, suppress
from pathlib import Path
from threading import Thread
from typing import Any

import huggingface_hub
from huggingface_hub import constants, errors, utils
from huggingface_hub.file_download import http_get
from huggingface_hub.utils.tqdm import disable_progress_bars

from storygen.core.errors import AccessError, ModelError
from storygen.core.reporter import Reporter
from storygen.models.embedded.catalogue import HubFile
from storygen.models.embedded.machine import gigabytes
from storygen.storage.files import PARTIAL_SUFFIX

_SHA256_DIGITS = 64
_SPARE_BYTES = 200_000_000
# The client's own 10 MB would leave the bar still for long on a slow line.
constants.DOWNLOAD_CHUNK_SIZE = 256 * 1024


class _Partial(io.FileIO):
    def __init__(self, path: Path, name: str, total: int, reporter: Reporter) -> None:
        super().__init__(path, "ab")
        self._name, self._total, self._reporter = name, total, reporter

    def report(self) -> None:
        self._reporter.download(self._name, self.tell(), self._total)

    def write(self, chunk: Any) -> int:
        rest = memoryview(chunk)
        while rest:
            rest = rest[super().write(rest) :]
        self.report()
        return len(chunk)


def download(source: HubFile, reporter: Reporter, *, patience: float) -> None:
    """Puts the file at `source.path`, whose lock the caller holds. The hub has `patience` seconds to first answer."""
    _borrow(source)
    if source.path.is_file():
        return
    url = huggingface_hub.hf_hub_url(source.repo, source.file, revision=source.revision)
    with _quiet(), _plain_errors():
        size, etag = _describe(url, patience)
        # Named after its content, so that a file which changed on the hub is never joined to an old beginning.
        version = hashlib.sha256(etag.encode()).hexdigest()[:16]
        partial = source.path.with_name(f"{source.path.name}.{version}{PARTIAL_SUFFIX}")
        with _Partial(partial, f"{source.repo}/{source.file}", size, reporter) as file:
            if file.tell() < size:
                _need_room(partial.parent, size - file.tell())
                file.report()
                headers = utils.build_hf_headers()  # type: ignore[attr-defined]
                http_get(url, file, resume_size=file.tell(), expected_size=size, headers=headers)
    if partial.stat().st_size != size or (len(etag) == _SHA256_DIGITS and _sha256(partial) != etag):
        partial.unlink()
        raise ModelError("the download arrived damaged, and was deleted")
    partial.replace(source.path)


def _borrow(source: HubFile) -> None:
    """Another program may have downloaded the file already."""
    cached = huggingface_hub.try_to_load_from_cache(source.repo, source.file, revision=source.revision)
    if isinstance(cached, str):
        with suppress(OSError):
            source.path.symlink_to(Path(cached).resolve())


def _describe(url: str, patience: float) -> tuple[int, str]:
    """Asks in a thread that can be left behind, since no timeout covers a stalled name lookup."""
    answer: Future[huggingface_hub.HfFileMetadata] = Future()

    def ask() -> None:
        try:
            answer.set_result(huggingface_hub.get_hf_file_metadata(url, timeout=patience))
        except Exception as error:
            answer.set_exception(error)

    Thread(target=ask, daemon=True).start()
    metadata = answer.result(patience)
    if not metadata.size or not metadata.etag:
        raise ModelError("something other than the hub answered, such as a proxy or a login page")
    return metadata.size, metadata.etag


def _need_room(folder: Path, size: int) -> None:
    free = shutil.disk_usage(folder).free
    if free < size + _SPARE_BYTES:
        raise ModelError(
            f"it needs {gigabytes(size + _SPARE_BYTES)} of disk in {folder}, and {gigabytes(free)} is free"
        )


def _sha256(path: Path) -> str:
    with path.open("rb") as file:
        return hashlib.file_digest(file, "sha256").hexdigest()


@contextmanager
def _quiet() -> Iterator[None]:
    level = utils.logging.get_verbosity()
    utils.logging.set_verbosity(logging.CRITICAL)
    try:
        with warnings.catch_warnings(action="ignore"), disable_progress_bars():
            yield
    finally:
        utils.logging.set_verbosity(level)


@contextmanager
def _plain_errors() -> Iterator[None]:
    try:
        yield
    except errors.HfHubHTTPError as error:
        status = error.response.status_code
        # The hub answers 401 for a repository that does not exist.
        if status in (401, 404):
            raise AccessError(f"the hub has no such public file (HTTP {status})") from error
        raise ModelError(f"the hub refused it (HTTP {status})") from error
    except errors.OfflineModeIsEnabled as error:
        raise ModelError("it is not on disk, and HF_HUB_OFFLINE is set") from error
    except TimeoutError as error:
        raise ModelError("the hub did not answer in time") from error
    except (ModelError, OSError):
        raise
    except Exception as error:  # the client lets its HTTP library's own errors through
        raise ModelError(f"the connection to the hub failed ({error or type(error).__name__})") from error
