"""Choosing the day's words from 10,000, with 100,000 answers: python -m tests.benchmarks.schedule"""

import json
from datetime import UTC, datetime, timedelta
from pathlib import Path
from random import Random
from tempfile import TemporaryDirectory

from tests.benchmarks.measuring import STORYGEN, measure

random, now = Random(1), datetime.now(UTC)
words = ["".join(random.choices("abcdeilmnorstuñá", k=9)) for _ in range(10_000)]


def answer(days_ago):
    at, outcome = f"{now - timedelta(days_ago):%Y-%m-%dT%H:%M:%SZ}", random.choice(["right"] * 4 + ["wrong-word"])
    return json.dumps({"schema": 1, "at": at, "lang": "es", "word": random.choice(words), "outcome": outcome}) + "\n"


with TemporaryDirectory() as home:
    Path(home, "words.txt").write_text("\n".join(words), encoding="utf-8")
    Path(home, "practice.jsonl").write_text("".join(answer(days / 100) for days in range(100_000, 0, -1)))
    for label in ("first run", "after one more answer"):
        run = measure([STORYGEN, "today", "words.txt", "--lang", "es", "--level", "A2", "--dry-run"], home)
        print(f"{label}: {run.seconds:.2f} s, {run.megabytes:.0f} MB")
        with Path(home, "practice.jsonl").open("a") as log:
            log.write(answer(0))
