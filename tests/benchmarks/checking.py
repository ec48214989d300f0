"""What checking Spanish costs, in CPU time: python tests/benchmarks/checking.py"""

import subprocess
import sys
import time
import timeit
from functools import partial

from storygen.checking import check_draft
from storygen.core.story import Draft, Entry, Tag
from storygen.language.tags import resolve_language

PASSAGE = "Marta olvidó las llaves en el tren. No se dio cuenta de nada, pero su vecina le abrió la puerta. "
ENTRIES = [Entry(word, word) for word in ("olvidar", "llave", "darse cuenta de", "vecino", "abrir")]
SIZES = (10, 100, 1000)
FIRST_CHECK = f"""
import time, psutil
from storygen.language.tags import resolve_language
from storygen.core.story import Draft, Entry
language, seconds, memory = resolve_language("es"), time.process_time(), psutil.Process().memory_info().rss
from storygen.checking import check_draft
check_draft(Draft({PASSAGE * SIZES[0]!r}), {ENTRIES!r}, language)
print(f"{{time.process_time() - seconds:.2f}} s, {{(psutil.Process().memory_info().rss - memory) / 1e6:.0f}} MB")
"""


def story(repeats, passage=PASSAGE):
    starts = range(0, repeats * len(passage), len(passage))
    return Draft(passage * repeats, tuple(Tag("olvidar", start + 6, start + 12) for start in starts))


def no_sentence_ends(repeats):
    return story(repeats, PASSAGE.replace(".", " ").replace(",", " "))


def one_word(repeats):
    return Draft("a" * len(PASSAGE) * repeats, (Tag("olvidar", 0, len(PASSAGE) * repeats),))


def a_tag_on_every_word(repeats):
    words = len(PASSAGE.split()) * repeats
    return Draft("casa " * words, tuple(Tag("llave", 5 * index, 5 * index + 4) for index in range(words)))


print(f"{'words':20}", *(f"{len(PASSAGE.split()) * repeats:10}" for repeats in SIZES))
for shape in (story, no_sentence_ends, one_word, a_tag_on_every_word):
    checks = [partial(check_draft, shape(repeats), ENTRIES, resolve_language("es")) for repeats in SIZES]
    times = [min(timeit.repeat(check, timer=time.process_time, number=1, repeat=3)) for check in checks]
    print(f"{shape.__name__:20}", *(f"{seconds * 1000:7.1f} ms" for seconds in times))
print("Imports and a first check in a fresh process:", end=" ", flush=True)
subprocess.run([sys.executable, "-c", FIRST_CHECK], check=True)
