"""llama.cpp in process. Importing this package loads neither the runtime nor the hub's client."""

from storygen.models.embedded.catalogue import LocalModel, all_models, candidates, locate, remove
from storygen.models.embedded.machine import cannot_run
from storygen.models.embedded.model import EmbeddedModel, request_body
from storygen.models.embedded.opening import obtain, open_embedded

__all__ = [
    "EmbeddedModel",
    "LocalModel",
    "all_models",
    "candidates",
    "cannot_run",
    "locate",
    "obtain",
    "open_embedded",
    "remove",
    "request_body",
]
