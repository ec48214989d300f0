"""Quiz results: a log, one answer a line, that is only ever added to."""

import json
import os
from collections.abc import Iterator
from dataclasses import asdict, dataclass
from pathlib import Path

import msgspec

from storygen.core.errors import InputError
from storygen.core.reporter import Reporter
from storygen.core.resources import data_dir
from storygen.core.story import Story
from storygen.storage.files import make_folder
from storygen.storage.migrations import PRACTICE_LOG
from storygen.storage.record import timestamp

_LOCK_SECONDS = 10


@dataclass(frozen=True, kw_only=True)
class Answer:
    at: str | None = None
    lang: str
    story: str | None = None
    word: str
    outcome: str


def results_path() -> Path:
    return data_dir() / "practice.jsonl"


def record_answer(story: Story, word: str, outcome: str) -> None:
    from filelock import FileLock

    answer = Answer(at=timestamp(), lang=story.lang, story=story.id, word=word, outcome=outcome)
    line = json.dumps({"schema": PRACTICE_LOG.schema, **asdict(answer)}, ensure_ascii=False).encode() + b"\n"
    path = results_path()
    make_folder(path.parent)
    try:
        with FileLock(path.with_suffix(".lock"), timeout=_LOCK_SECONDS), path.open("a+b") as log:
            log.seek(max(log.seek(0, os.SEEK_END) - 1, 0))
            was_cut_short = log.read(1) not in (b"", b"\n")
            log.write(b"\n" + line if was_cut_short else line)
    except OSError as error:
        reason = error.strerror or "another quiz is holding it"
        raise InputError(f"Cannot write {path}: {reason}. Check the folder and the free space.") from error


def read_answers(reporter: Reporter) -> Iterator[Answer]:
    """Oldest first. Lines that cannot be read are named and skipped."""
    path = results_path()
    try:
        lines = path.read_bytes().splitlines() if path.exists() else []
    except OSError as error:
        reporter.warn(f"Cannot read {path}: {error.strerror}. Picking without the quiz results.")
        return

    unread = []
    for number, line in enumerate(lines, start=1):
        try:
            yield msgspec.convert(PRACTICE_LOG.load(line), Answer)
        except (ValueError, KeyError, TypeError, RecursionError):
            if line.strip():
                unread.append(number)
    if unread:
        where = f"line {unread[0]}" + (f" and {len(unread) - 1} more" if len(unread) > 1 else "")
        reporter.warn(f"Skipped {where} of {path}: damaged, or written by a newer storygen.")
