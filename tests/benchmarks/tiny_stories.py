"""Lists that local:tiny completes, and its time against one unguided story from the same model.

python tests/benchmarks/tiny_stories.py FOLDER [--sets N] [--held-out] [--stories FILE]

FOLDER holds text files with one set of comma-separated words a line. Odd lines are for tuning; even lines are held out.
"""

import argparse
import json
import statistics
import time
from contextlib import closing
from pathlib import Path

from storygen.core.reporter import SILENT
from storygen.core.story import Entry
from storygen.language.tags import resolve_language
from storygen.models.embedded import open_embedded
from storygen.models.embedded.machine import cores
from storygen.storage.config import Config
from storygen.writing.settings import resolve_settings
from storygen.writing.writer import write_story

UNGUIDED_TOKENS = 160


def read_sets(folder, count, held_out):
    """Spread over the files, which may be sorted by length."""
    lines = [line for path in sorted(folder.glob("*.txt")) for line in path.read_text(encoding="utf-8").splitlines()]
    lines = lines[1::2] if held_out else lines
    count = min(count or len(lines), len(lines))
    return [[word.strip() for word in lines[place * len(lines) // count].split(",")] for place in range(count)]


def guided(model, words, seed):
    settings = resolve_settings(resolve_language("en"), Config(), seed=seed)
    return write_story(model, [Entry(word, word) for word in words], settings).story_or_raise()


def unguided(model, words, seed):
    messages = [{"role": "user", "content": f"Write a short story with these words: {', '.join(words)}."}]
    with model.session():
        model._runtime.run(
            {"messages": messages, "max_tokens": UNGUIDED_TOKENS, "ignore_eos": True, "seed": seed, "id_slot": 0}
        )


def timed(write, *arguments):
    wall, cpu = time.perf_counter(), time.process_time()
    result = write(*arguments)
    return result, {"wall": time.perf_counter() - wall, "CPU": time.process_time() - cpu}


parser = argparse.ArgumentParser(description=__doc__)
parser.add_argument("folder", type=Path)
parser.add_argument("--sets", type=int, help="how many to take; all by default")
parser.add_argument("--held-out", action="store_true")
parser.add_argument("--stories", type=Path, help="where to write the stories, as JSON lines")
options = parser.parse_args()

sets = read_sets(options.folder, options.sets, options.held_out)
stories, ours, theirs = [], [], []
with closing(open_embedded("tiny", fall_back=False, timeout=None, reporter=SILENT)) as tiny:
    guided(tiny, ["warm"], 0)
    for seed, words in enumerate(sets):
        story, seconds = timed(guided, tiny, words, seed)
        stories.append(story)
        ours.append(seconds)
        theirs.append(timed(unguided, tiny, words, seed)[1])
        if not story.ok:
            print("missing:", *story.missing, "in:", story.text)

print(f"complete: {sum(story.ok for story in stories)} of {len(sets)} lists; threads: {cores()}")
for clock in ("wall", "CPU"):
    for average in (statistics.mean, statistics.median):
        stepwise, plain = (average(seconds[clock] for seconds in side) for side in (ours, theirs))
        print(
            f"{clock:4} {average.__name__:6} stepwise {stepwise:.2f} s, unguided {plain:.2f} s: {stepwise / plain:.2f}"
        )
if options.stories:
    rows = ({"words": words, "text": story.text} for words, story in zip(sets, stories, strict=True))
    options.stories.write_text("".join(json.dumps(row) + "\n" for row in rows), encoding="utf-8")
