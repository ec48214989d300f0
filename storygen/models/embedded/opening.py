"""From a `local:…` name to a loaded model."""

from pathlib import Path

from storygen.core.errors import AccessError, InputError, ModelError
from storygen.core.reporter import Reporter
from storygen.models.embedded import machine
from storygen.models.embedded.catalogue import CATALOGUE, TINY, LocalModel, candidates, locate
from storygen.models.embedded.model import EmbeddedModel

PATIENCE_SECONDS = 30.0
_PATIENCE_WITH_ANOTHER_AT_HAND = 4.0
_ELSEWHERE = "a server (--model ollama:NAME) or a hosted model (see `storygen models`)"


def open_embedded(spec: str, code: str, *, timeout: float | None, reporter: Reporter) -> EmbeddedModel:
    """`spec` is what follows `local:`, and `code` the language. `timeout` is for each request, not the download."""
    models = [locate(spec)] if spec else candidates(code)
    if reason := machine.cannot_run():
        raise ModelError(f"The embedded model cannot run here: {reason}. Use {_ELSEWHERE}.")
    patience = _PATIENCE_WITH_ANOTHER_AT_HAND if any(model.present for model in models) else PATIENCE_SECONDS
    causes: list[str] = []
    for model in models:
        try:
            opened = _open(model, timeout, reporter, patience)
        except ModelError as cause:
            if isinstance(model.source, Path) or (isinstance(cause, AccessError) and model not in CATALOGUE):
                way_out = "Check the name, or choose another GGUF file."
                raise InputError(f"Cannot use {model.name}: {cause}. {way_out}") from cause
            causes.append(f"{model.name}: {cause}")
            continue
        if causes:
            reporter.warn(f"Using {model.name}, since no better model can be had ({'; '.join(causes)}).")
        return opened
    problem = (
        "Cannot use the model" if spec else f"No embedded model that is fit for this language ({code}) can be had:"
    )
    tiny = "" if TINY in models else "--model local:tiny (simple English only), "
    raise ModelError(f"{problem} {'; '.join(causes)}. Try again, or use {tiny}--model local:PATH.gguf, {_ELSEWHERE}.")


def obtain(model: LocalModel, reporter: Reporter, patience: float = PATIENCE_SECONDS) -> None:
    if not model.present:
        from storygen.models.embedded.fetch import fetch  # The hub's client is slow to load.

        fetch(model, reporter, patience=patience)


def _open(model: LocalModel, timeout: float | None, reporter: Reporter, patience: float) -> EmbeddedModel:
    if (free := machine.free_memory()) < model.memory_bytes:
        needed = machine.gigabytes(model.memory_bytes)
        raise ModelError(f"it needs {needed} of memory, and {machine.gigabytes(free)} is free")
    obtain(model, reporter, patience)
    reporter.status(f"Loading {model.name}")
    try:
        return EmbeddedModel(model, timeout)
    except ModelError as cause:
        if isinstance(model.source, Path):
            raise
        raise ModelError(f"{cause} (`storygen models --remove {model.name}` deletes it)") from cause
