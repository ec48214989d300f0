"""A batch's time against pure waiting, and its memory as it grows: python -m tests.benchmarks.batches"""

import time
from pathlib import Path
from tempfile import TemporaryDirectory

from tests.benchmarks.measuring import STORYGEN, measure
from tests.benchmarks.overhead import STORY, WORDS
from tests.scripted import Server, chat


def batch(stories, reply_seconds):
    with Server() as server, TemporaryDirectory() as home:
        server.answer(lambda _: time.sleep(reply_seconds) or chat(STORY))
        Path(home, "words.txt").write_text(WORDS, encoding="utf-8")
        flags = ["--lang", "es", "--out", "out", "--count", stories, "--jobs", 32, *server.flags]
        measured = measure([STORYGEN, "batch", "words.txt", *flags], home)
        assert len(list(Path(home, "out").glob("*.json"))) == len(server.requests) == stories
        return measured


if __name__ == "__main__":
    batch(1, 0)
    print("| stories | a reply takes | time | peak memory |\n|---|---|---|---|")
    for stories, reply_seconds in [(320, 1), (1_000, 0)]:
        measured = batch(stories, reply_seconds)
        print(f"| {stories:,} | {reply_seconds} s | {measured.seconds:.1f} s | {measured.megabytes:.0f} MB |")
