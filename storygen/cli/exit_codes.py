"""Exit codes. Over many stories the highest wins."""

from enum import IntEnum

from storygen.core.errors import ModelError, StorygenError
from storygen.core.story import Story


class Exit(IntEnum):
    OK = 0
    INCOMPLETE = 1
    BAD_INPUT = 2
    MODEL_FAILED = 3
    INTERRUPTED = 130
    PIPE_CLOSED = 141
    TERMINATED = 143


def exit_code_for(error: StorygenError) -> Exit:
    return Exit.MODEL_FAILED if isinstance(error, ModelError) else Exit.BAD_INPUT


def verdict_on(story: Story, *, strict: bool) -> Exit:
    return Exit.OK if (story.flawless if strict else story.ok) else Exit.INCOMPLETE
