"""Short stories that use the words you want to remember, with every highlight checked."""

from typing import TYPE_CHECKING

__all__ = [
    "Entry",
    "InputError",
    "ModelError",
    "Story",
    "StorygenError",
    "check_reply",
    "make_story",
    "read_list",
    "to_json",
]

if TYPE_CHECKING:
    from storygen.api import check_reply, make_story, read_list
    from storygen.core.errors import InputError, ModelError, StorygenError
    from storygen.core.story import Entry, Story
    from storygen.storage.record import to_json
else:
    _MODULES = {"Entry": "core.story", "Story": "core.story", "to_json": "storage.record"}
    _MODULES |= dict.fromkeys(["InputError", "ModelError", "StorygenError"], "core.errors")

    def __getattr__(name: str) -> object:
        """Imported on use, so that the command line starts quickly."""
        if name not in __all__:
            raise AttributeError(f"module 'storygen' has no attribute {name!r}")
        from importlib import import_module

        return getattr(import_module(f"storygen.{_MODULES.get(name, 'api')}"), name)
