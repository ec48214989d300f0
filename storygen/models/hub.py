"""Downloads from the Hugging Face hub that go on where an interrupted run stopped.

`hf_hub_download` throws a partial file away, so only the client's transport is used here.
"""

import hashlib
import logging
import shutil
import warnings
from collections.abc import Callable, Iterator, Sequence
from concurrent.futures import Future
from contextlib import contextmanager, suppress
from dataclasses import dataclass
from pathlib import Path
from threading import Thread

import huggingface_hub
from filelock import FileLock, Timeout
from huggingface_hub import errors, utils

from storygen.core.errors import AccessError, ModelError
from storygen.core.reporter import Reporter
from storygen.models.hub_file import HubFile
from storygen.storage.files import PARTIAL_SUFFIX

_SHA256_DIGITS = 64
_SPARE_BYTES = 200_000_000
_CHUNK_BYTES = 256 * 1024
_READ_SECONDS = 30


@dataclass(frozen=True)
class _Offer:
    source: HubFile
    url: str
    size: int
    etag: str

    @property
    def partial(self) -> Path:
        """Named after its content, so that a file which changed on the hub is never joined to an old beginning."""
        version = hashlib.sha256(self.etag.encode()).hexdigest()[:16]
        return self.source.path.with_name(f"{self.source.path.name}.{version}{PARTIAL_SUFFIX}")

    @property
    def done(self) -> int:
        return self.partial.stat().st_size if self.partial.exists() else 0


@contextmanager
def locked(source: HubFile, reporter: Reporter) -> Iterator[None]:
    lock = FileLock(f"{source.path}.lock")
    try:
        source.path.parent.mkdir(parents=True, exist_ok=True)
        try:
            lock.acquire(timeout=0)
        except Timeout:
            reporter.status(f"Waiting for another storygen to download {source.repo}")
            lock.acquire()
        yield
    except OSError as error:
        raise ModelError(f"saving it in {source.path.parent} failed ({error.strerror or 'cut short'})") from error
    finally:
        lock.release()


def download(
    sources: Sequence[HubFile], name: str, reporter: Reporter, *, patience: float, further_room: int = 0
) -> None:
    """Puts each file at its `path`. The hub has `patience` seconds to first answer. Errors give the cause alone."""
    for source in sources:
        _borrow(source)
    reporter.status(f"Asking the hub for {name}")
    with _quiet(), _plain_errors():
        offers = [_describe(source, patience) for source in sources if not source.path.is_file()]
        total, done = sum(offer.size for offer in offers), sum(offer.done for offer in offers)
        _need_room(sources[0].path.parent, total - done + further_room)
        if not offers:
            return
        kept = f", of which {_size(further_room)} stays on disk" if further_room else ""
        reporter.warn(f"{name} is downloaded once: {_size(total)}{kept}. After Ctrl-C it goes on where it stopped.")

        def advance(size: int) -> None:
            nonlocal done
            reporter.download(name, done := done + size, total)

        advance(0)
        for offer in offers:
            _fetch(offer, advance)


def _fetch(offer: _Offer, advance: Callable[[int], None]) -> None:
    # A connection that ends early is taken up again for as long as each try gains something.
    while (start := offer.done) < offer.size:
        try:
            _fetch_rest(offer, advance)
        except (errors.HfHubHTTPError, OSError):
            raise
        except Exception:
            if offer.done <= start:
                raise
        if offer.done <= start:
            break
    if offer.done != offer.size or (len(offer.etag) == _SHA256_DIGITS and _sha256(offer.partial) != offer.etag):
        offer.partial.unlink(missing_ok=True)
        raise ModelError("the download arrived damaged, and was deleted")
    offer.partial.replace(offer.source.path)


def _fetch_rest(offer: _Offer, advance: Callable[[int], None]) -> None:
    start = offer.done
    headers = {**utils.build_hf_headers(), "Accept-Encoding": "identity"}  # type: ignore[attr-defined]
    headers |= {"Range": f"bytes={start}-"} if start else {}
    with huggingface_hub.get_session().stream("GET", offer.url, headers=headers, timeout=_READ_SECONDS) as response:
        utils.hf_raise_for_status(response)  # type: ignore[attr-defined]
        resumes = response.status_code == 206
        if start and not resumes:
            advance(-start)
        with offer.partial.open("ab" if resumes else "wb") as file:
            for chunk in response.iter_bytes(_CHUNK_BYTES):
                file.write(chunk)
                advance(len(chunk))
                if file.tell() > offer.size:
                    break


def _borrow(source: HubFile) -> None:
    """Another program may have downloaded the file already."""
    cached = huggingface_hub.try_to_load_from_cache(source.repo, source.file, revision=source.revision)
    if isinstance(cached, str):
        with suppress(OSError):
            source.path.symlink_to(Path(cached).resolve())


def _describe(source: HubFile, patience: float) -> _Offer:
    """Asks in a thread that can be left behind, since no timeout covers a stalled name lookup."""
    kind = "dataset" if source.is_dataset else None
    url = huggingface_hub.hf_hub_url(source.repo, source.file, repo_type=kind, revision=source.revision)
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
    return _Offer(source, url, metadata.size, metadata.etag)


def _need_room(folder: Path, size: int) -> None:
    free = shutil.disk_usage(folder).free
    if free < size + _SPARE_BYTES:
        raise ModelError(f"it needs {_size(size + _SPARE_BYTES)} of disk in {folder}, and {_size(free)} is free")


def _size(size: int) -> str:
    return f"{size / 1e9:.1f} GB" if size >= 1e9 else f"{size / 1e6:,.0f} MB"


def _sha256(path: Path) -> str:
    with path.open("rb") as file:
        return hashlib.file_digest(file, "sha256").hexdigest()


@contextmanager
def _quiet() -> Iterator[None]:
    level = utils.logging.get_verbosity()
    utils.logging.set_verbosity(logging.CRITICAL)
    try:
        with warnings.catch_warnings(action="ignore"):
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
