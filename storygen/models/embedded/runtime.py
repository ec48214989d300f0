"""llama.cpp in this process: silent, closed to others, and quick to interrupt."""

import atexit
import json
import os
import secrets
import time
from collections.abc import Callable
from concurrent.futures import ThreadPoolExecutor
from contextlib import closing
from pathlib import Path
from threading import Event, RLock
from typing import Any, Literal

from storygen.core.chat import Json
from storygen.core.errors import ModelError
from storygen.models.embedded.machine import cores
from storygen.models.transport import Transport

CONTEXT_TOKENS = 8192
_LARGE_FILE = 1_000_000_000
# Each slot remembers its last prompt, so that a chat and a plain text can take turns without being read again.
CHAT_SLOT, TEXT_SLOT = SLOTS = (0, 1)
Watch = Callable[[list[Json]], None]


class Runtime:
    """Serves one request at a time: a second would only share the same cores, and change the first one's sums."""

    def __init__(self, path: Path, timeout: float | None, prefixes: Path | None = None) -> None:
        """`prefixes` is a folder in which a slot's state may be kept."""
        import xllamacpp

        self._key = secrets.token_urlsafe(32)
        try:
            self._server = xllamacpp.Server(_settings(xllamacpp, path, self._key, prefixes))
        except RuntimeError as error:
            raise ModelError(
                f"llama.cpp cannot load {path}, which is damaged, too large or of an unknown kind"
            ) from error
        self.address: str = self._server.listening_address
        self.turn = RLock()
        self._timeout = timeout
        self._closed = Event()
        # Python cannot raise KeyboardInterrupt inside llama.cpp, so the caller waits while this thread goes in.
        self._worker = ThreadPoolExecutor(1, "llama.cpp")
        atexit.register(self.close)
        # A server that is closed before its loop has started never stops, and only an answer shows that it has.
        self._worker.submit(self._server.handle_completions, {"prompt": ".", "max_tokens": 1}).result()

    def run(self, body: Json, watch: Watch | None = None) -> list[Json]:
        """The streamed chunks that answer a chat body, or a plain completion's."""
        abandoned = Event()
        with self.turn:
            try:
                return self._worker.submit(self._stream, body, abandoned, watch).result()
            except RuntimeError as error:  # closed, or the interpreter is on its way out
                raise ModelError(f"The embedded model has stopped: {error}.") from error
            finally:
                abandoned.set()

    def keep(self, action: Literal["save", "restore"], slot: int, name: str) -> bool:
        """Moves what a slot has read to or from a file. The library offers this only on its port."""
        url, headers = f"{self.address}/slots/{slot}?action={action}", {"authorization": f"Bearer {self._key}"}
        with self.turn, closing(Transport(url, timeout=60, max_bytes=100_000, headers=headers)) as transport:
            return transport.post({"filename": name}).status == 200

    def close(self) -> None:
        self._closed.set()
        self._worker.shutdown()
        self._server = None
        atexit.unregister(self.close)

    def _stream(self, body: Json, abandoned: Event, watch: Watch | None) -> list[Json]:
        deadline = time.monotonic() + (self._timeout or float("inf"))
        chunks: list[Json] = []
        stopped = False

        def receive(chunk: str) -> bool:
            nonlocal stopped
            chunks.append(json.loads(chunk))
            if watch and chunks[-1].get("choices"):
                watch(chunks)
            stopped = abandoned.is_set() or self._closed.is_set() or time.monotonic() > deadline
            return stopped

        # Progress chunks give a chance to stop while a long prompt is being read.
        streamed = {**body, "stream": True, "stream_options": {"include_usage": True}, "return_progress": True}
        text = json.dumps(streamed, ensure_ascii=False).encode(errors="replace").decode()
        (self._server.handle_chat_completions if "messages" in body else self._server.handle_completions)(text, receive)
        if stopped and time.monotonic() > deadline:
            raise ModelError(f"The embedded model took more than {self._timeout:g} s. Raise --timeout.")
        if stopped:
            raise ModelError("The embedded model was stopped before it had finished.")
        for chunk in chunks:
            if error := chunk.get("error"):
                raise ModelError(_explain(error))
        return chunks


def _explain(error: Json) -> str:
    if error.get("type") == "exceed_context_size_error":
        return (
            f"The request has {error['n_prompt_tokens']} tokens, and the embedded model holds {error['n_ctx']}. "
            "Use a shorter prompt or fewer words."
        )
    return f"The embedded model failed: {str(error.get('message'))[:200]}. Try another --model."


def _settings(xllamacpp: Any, path: Path, key: str, prefixes: Path | None) -> Any:
    """Left as they are, the settings put as many layers on the GPU as fit."""
    settings = xllamacpp.CommonParams()
    settings.model.path = os.fspath(path)
    settings.verbosity = -1
    # The server always listens on loopback. No other process is told the key.
    settings.api_keys = [key]
    if prefixes:
        settings.slot_save_path = f"{prefixes}{os.sep}"
    settings.ui = settings.endpoint_slots = False
    settings.n_threads_http = 1
    settings.cpuparams.n_threads = settings.cpuparams_batch.n_threads = cores()
    settings.n_ctx = CONTEXT_TOKENS
    settings.n_parallel = len(SLOTS)
    settings.kv_unified = True  # either slot may use the whole context
    settings.swa_full = True  # lets a sliding-window model go back to any place in its prompt
    settings.n_batch = settings.n_ubatch = (
        16 if path.stat().st_size > _LARGE_FILE else 128
    )  # the most that Ctrl-C has to wait for
    settings.cache_ram_mib = 0
    settings.cache_idle_slots = settings.warmup = False
    settings.enable_reasoning = 0
    return settings
