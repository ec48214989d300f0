"""From a `local:…` name to a loaded model, or to the tiny one where the default cannot be had."""

from pathlib import Path

from storygen.core.errors import AccessError, InputError, ModelError
from storygen.core.reporter import Reporter
from storygen.models.embedded import catalogue, machine
from storygen.models.embedded.catalogue import DEFAULT, DEFAULT_BYTES, TINY, HubFile
from storygen.models.embedded.model import EmbeddedModel
from storygen.models.embedded.runtime import Runtime

_PATIENCE_SECONDS = 30.0
_PATIENCE_WITH_TINY_AT_HAND = 4.0
_WORKING_MEMORY = 500_000_000
_OPTIONS = "--model local:PATH.gguf, a server (--model ollama:NAME) or a hosted model (see `storygen models`)"


def open_embedded(spec: str, *, fall_back: bool, timeout: float | None, reporter: Reporter) -> EmbeddedModel:
    """`spec` is what follows `local:`. `timeout` is for each request, and not for the download."""
    source = catalogue.locate(spec)
    falls_back = fall_back and source == DEFAULT
    patience = _PATIENCE_WITH_TINY_AT_HAND if falls_back and TINY.path.is_file() else _PATIENCE_SECONDS
    name = catalogue.model_name(spec)
    try:
        path = source if isinstance(source, Path) else _fetched(source, reporter, patience)
        reporter.status(f"Loading {name}")
        return EmbeddedModel(spec, _load(path, timeout, downloaded=isinstance(source, HubFile)))
    except ModelError as cause:
        if isinstance(source, Path) or (isinstance(cause, AccessError) and source not in (DEFAULT, TINY)):
            raise InputError(f"Cannot use {name}: {cause}. Check the name, or choose another GGUF file.") from cause
        if not falls_back:
            tiny = "" if source == TINY else "--model local:tiny (simple English only), "
            raise ModelError(f"Cannot use the model {name}: {cause}. Try again, or use {tiny}{_OPTIONS}.") from cause
        reporter.warn(
            f"The default model (Gemma 4 E2B) cannot be used: {cause}. Falling back to local:tiny, which writes only "
            f"simple English, and makes mistakes. For better stories use {_OPTIONS}."
        )
    return open_embedded("tiny", fall_back=False, timeout=timeout, reporter=reporter)


def _fetched(source: HubFile, reporter: Reporter, patience: float) -> Path:
    needed = DEFAULT_BYTES + _WORKING_MEMORY
    if source == DEFAULT and (free := machine.free_memory()) < needed:
        raise ModelError(f"it needs {machine.gigabytes(needed)} of memory, and {machine.gigabytes(free)} is free")
    if not source.path.is_file():
        from storygen.models.embedded.fetch import fetch

        reporter.status(f"Asking the hub for {source.repo}")
        fetch(source, reporter, patience=patience)
    return source.path


def _load(path: Path, timeout: float | None, *, downloaded: bool) -> Runtime:
    try:
        return Runtime(path, timeout)
    except ModelError as cause:
        if downloaded:
            raise ModelError(f"{cause} (delete it to download it again)") from cause
        raise
