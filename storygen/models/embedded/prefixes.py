"""What a model has made of a prompt's worked examples, kept on disk: reading them takes longer than writing a story."""

import hashlib
import json
import os
from contextlib import suppress
from pathlib import Path

from storygen.core.chat import Json
from storygen.models.embedded.catalogue import LocalModel
from storygen.models.embedded.runtime import Runtime


class Prefixes:
    """The files only save time: without them the model reads the examples again."""

    def __init__(self, model: LocalModel) -> None:
        self._model = model
        self.folder: Path | None = None
        with suppress(OSError):
            model.prefixes_folder.mkdir(parents=True, exist_ok=True)
            self.folder = model.prefixes_folder

    def load(self, runtime: Runtime, body: Json, *, shared: int) -> None:
        """Leaves the body's slot as if it had just read the first `shared` messages."""
        if self.folder is None:
            return
        messages, slot, file = body["messages"][:shared], body["id_slot"], self._model.path.stat()
        name = hashlib.sha256(json.dumps([messages, file.st_size, file.st_mtime]).encode()).hexdigest()[:24]
        if (self.folder / name).exists() and runtime.keep("restore", slot, name):
            return
        runtime.run({**body, "messages": [*messages, {"role": "user", "content": "."}], "max_tokens": 1})
        partial = self.folder / f"{name}.{os.getpid()}"
        with suppress(OSError):
            if runtime.keep("save", slot, partial.name):
                partial.replace(self.folder / name)
                runtime.keep("restore", slot, name)  # As every later run will, so that a seed gives them one story.
            partial.unlink(missing_ok=True)
