"""A series is the saved stories that carry its name."""

from collections.abc import Iterator

from storygen.core.errors import InputError
from storygen.core.reporter import Reporter
from storygen.core.story import Story
from storygen.storage import library


def episodes(name: str, reporter: Reporter) -> list[Story]:
    """From the first. A corrected episode takes the place of the one that it revises."""
    places: dict[str, Story] = {}
    first_version: dict[str, str] = {}
    for story in reversed(list(_newest_first(name, reporter))):
        first_version[story.id] = first_version.get(story.revises or "", story.id)
        places[first_version[story.id]] = story
    if not places:
        names = ", ".join(dict.fromkeys(filter(None, (story.settings.get("series") for story in library.stories()))))
        way_out = f"There are: {names}." if names else "Start one with `storygen make LIST --series NAME`."
        raise InputError(f"No series is called {name!r}. {way_out}")
    return list(places.values())


def latest_episode(name: str, reporter: Reporter) -> Story | None:
    """One that is no story is passed over, as nothing can follow from it."""
    revisions: dict[str, Story] = {}
    for story in _newest_first(name, reporter):
        latest = revisions.get(story.id, story)
        if story.revises:
            revisions.setdefault(story.revises, latest)
        elif latest.text and not latest.is_no_story:
            return latest
    return next(iter(revisions.values()), None)


def _newest_first(name: str, reporter: Reporter) -> Iterator[Story]:
    return (story for story in library.stories(reporter=reporter) if story.settings.get("series") == name.strip())
