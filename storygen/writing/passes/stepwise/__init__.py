"""Writing a story one sentence at a time, for a model that is too small to do it in one go."""

import time

from storygen.core.story import Attempt
from storygen.replies.reading import read_text
from storygen.writing.manuscript import Manuscript


def write(manuscript: Manuscript) -> None:
    from storygen.writing.passes.stepwise.story import write_stepwise  # Few runs need it.

    settings, part, completer = manuscript.settings, manuscript.part, manuscript.model.completer
    assert completer is not None
    manuscript.tell("writing sentence by sentence")
    started = time.monotonic()
    written = write_stepwise(
        completer,
        part.entries,
        settings.language,
        so_far=part.so_far or part.previous,
        topic=settings.topic,
        length=part.length if settings.length else None,
        seed=settings.seed,
        show=lambda text: manuscript.reporter.text(f"{part.so_far}\n\n{text}".strip()),
    )
    reading, seconds = read_text(written.xml), round(time.monotonic() - started, 3)
    tokens = written.input_tokens, written.output_tokens
    manuscript.attempts.append(Attempt(False, reading.xml_declaration, seconds, *tokens, "stepwise", part.number))
    manuscript.keep(reading)
