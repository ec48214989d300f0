from collections import defaultdict
from datetime import UTC, datetime, timedelta
from random import Random
from statistics import mean

from storygen import Entry
from storygen.language.tags import resolve_language
from storygen.storage.practice_log import Answer
from storygen.study.schedule import Schedule

SPANISH = resolve_language("es")
START = datetime(2026, 1, 1, 9, tzinfo=UTC)


def answer(word, outcome, day):
    return Answer(at=(START + timedelta(day)).isoformat(), lang="es", word=word, outcome=outcome)


def test_sixty_days_of_a_learner_who_forgets():
    random, entries = Random(1), [Entry(f"palabra{number}", f"palabra{number}") for number in range(60)]
    log, last, strength, gaps = [], {}, defaultdict(lambda: 3.0), defaultdict(list)
    for day in range(60):
        chosen = Schedule(log, {}, SPANISH, START + timedelta(day)).choose(entries, 8)
        assert len(chosen) <= 8
        for word in (entry.word for entry in chosen):
            seen, outcome = last.get(word, (day, None))
            gaps[outcome].append(day - seen)
            recalls = random.random() < (0.9 ** ((day - seen) / strength[word]) if outcome else 0.6)
            strength[word] *= 2.5 if recalls else 0.7
            last[word] = (day, "right" if recalls else "wrong-word")
            log.append(answer(word, last[word][1], day))
    assert len(last) == len(entries)
    assert 2 * mean(gaps["wrong-word"]) < mean(gaps["right"])


def test_a_clock_set_back_loses_no_answer():
    log = [answer("sol", "right", 10), answer("sol", "wrong-word", 2), Answer(lang="es", word="sol", outcome="right")]
    memory = Schedule(log, {}, SPANISH, START).memories["sol"]
    assert (memory.reviews, memory.lapses) == (3, 1)
