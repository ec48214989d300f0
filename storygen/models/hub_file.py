"""A file on the Hugging Face hub, and where it is kept. Importing this does not load the hub's client."""

from dataclasses import dataclass
from pathlib import Path

from storygen.core.resources import cache_dir


@dataclass(frozen=True)
class HubFile:
    repo: str
    file: str
    revision: str = "main"
    is_dataset: bool = False

    @property
    def path(self) -> Path:
        return models_folder() / self.repo / self.revision / self.file


def models_folder() -> Path:
    return cache_dir() / "models"
