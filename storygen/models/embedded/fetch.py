"""Getting a model's file onto the disk, once, however many processes ask for it."""

from dataclasses import replace

from filelock import FileLock, Timeout

from storygen.core.errors import ModelError
from storygen.core.reporter import SILENT, Reporter
from storygen.models.embedded import hub
from storygen.models.embedded.catalogue import TINY, HubFile
from storygen.storage.files import PARTIAL_SUFFIX

_TINY_SOURCES = ("config.json", "tokenizer_config.json", "tokenizer.json", "model.safetensors")


def fetch(source: HubFile, reporter: Reporter, *, patience: float) -> None:
    """Raises a ModelError that gives the cause alone."""
    lock = FileLock(f"{source.path}.lock")
    try:
        source.path.parent.mkdir(parents=True, exist_ok=True)
        try:
            lock.acquire(timeout=0)
        except Timeout:
            reporter.status(f"Waiting for another storygen to download {source.repo}")
            lock.acquire()
        if source != TINY:
            hub.download(source, reporter, patience=patience)
        elif not source.path.is_file():
            _build_tiny(reporter, patience)
    except OSError as error:
        raise ModelError(f"saving it in {source.path.parent} failed ({error.strerror or 'cut short'})") from error
    finally:
        lock.release()


def _build_tiny(reporter: Reporter, patience: float) -> None:
    from storygen.models.embedded.convert import write_gguf

    sources = [replace(TINY, file=file) for file in _TINY_SOURCES]
    for source in sources:
        hub.download(source, reporter if source is sources[-1] else SILENT, patience=patience)
    reporter.status("Converting local:tiny, once")
    partial = TINY.path.with_suffix(PARTIAL_SUFFIX)
    write_gguf(TINY.path.parent, partial)
    partial.replace(TINY.path)
    for source in sources:
        source.path.unlink()
