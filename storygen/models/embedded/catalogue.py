"""Which model a `local:…` name means, and where its file is kept."""

import re
from dataclasses import dataclass
from pathlib import Path

from storygen.core.errors import InputError
from storygen.core.resources import cache_dir

_HUB_NAME = re.compile(r"(\w[\w.-]*/\w[\w.-]*)/((?:\w[\w.+-]*/)*\w[\w.+-]*\.gguf)", re.IGNORECASE)


@dataclass(frozen=True)
class HubFile:
    repo: str
    file: str
    revision: str = "main"

    @property
    def path(self) -> Path:
        return _folder() / self.repo / self.revision / self.file


@dataclass(frozen=True)
class LocalModel:
    name: str
    description: str
    size_bytes: int
    present: bool


DEFAULT = HubFile(
    "ggml-org/gemma-4-E2B-it-GGUF", "gemma-4-E2B-it-Q4_0.gguf", "b4243c156154b6dca9324415f8c7ccc098b4aed1"
)
DEFAULT_BYTES = 2_840_000_000
# The hub does not hold this file: it is converted from the others in its repository.
TINY = HubFile("HuggingFaceTB/SmolLM2-135M-Instruct", "Q8_0.gguf", "12fd25f77366fa6b3b4b768ec3050bf629380bac")
TINY_BYTES = 145_000_000


def is_weak(spec: str) -> bool:
    return spec == "tiny"


def model_name(spec: str) -> str:
    return f"local:{spec}" if spec else "local"


def locate(spec: str) -> HubFile | Path:
    if spec in ("", "tiny"):
        return TINY if spec else DEFAULT
    try:
        path = Path(spec).expanduser()
        if path.is_file():
            return path
    except (OSError, RuntimeError) as error:
        raise InputError(f"Cannot read the model file {spec}: {error}. Check the path.") from error
    # Where the folder exists, this is a mistyped path, and its name must not be sent to the hub.
    if (match := _HUB_NAME.fullmatch(spec)) and not Path(match[1]).is_dir():
        return HubFile(match[1], match[2])
    raise InputError(
        f"There is no model file {spec}. Use local, local:tiny, local:PATH.gguf or local:OWNER/REPO/FILE.gguf."
    )


def on_disk() -> list[LocalModel]:
    """The two built-in models, present or not, then the others that have been downloaded."""
    models = [
        LocalModel("local", "Gemma 4 E2B, multilingual", DEFAULT_BYTES, DEFAULT.path.is_file()),
        LocalModel("local:tiny", "SmolLM2 135M, simple English only", TINY_BYTES, TINY.path.is_file()),
    ]
    for path in sorted(
        _folder().glob(
            "*/*/main/**/*.gguf",
        )
    ):
        owner, repo, _, *file = path.relative_to(_folder()).parts
        if path.is_file():
            models.append(
                LocalModel(model_name("/".join([owner, repo, *file])), "downloaded", path.stat().st_size, True)
            )
    return models


def _folder() -> Path:
    return cache_dir() / "models"
