"""Commands on a library of 10,000 stories: python -m tests.benchmarks.history"""

import os
from dataclasses import replace
from statistics import median
from tempfile import TemporaryDirectory

from storygen import check_reply
from storygen.storage import library
from storygen.storage.record import new_id
from tests.benchmarks.measuring import STORYGEN, measure
from tests.benchmarks.overhead import STORY

COMMANDS = ["history", "show last", "history --word nunca", "make starter --lang es --pick 3 --dry-run"]

with TemporaryDirectory() as home:
    os.environ["STORYGEN_HOME"] = home
    story = check_reply(STORY, "es")
    for _ in range(10_000):
        library.save(replace(story, id=new_id()))
    for command in COMMANDS:
        seconds = median(measure([STORYGEN, *command.split()], home).seconds for _ in range(5))
        print(f"| `{command}` | {seconds:.2f} s |")
