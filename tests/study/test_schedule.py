from collections import defaultdict
from datetime import UTC, datetime, timedelta
from random import Random
from statistics import mean

from storygen import Entry
from storygen.core.reporter import SILENT
from storygen.language.tags import resolve_language
from storygen.storage.practice_log import ANSWERS, Answer
from storygen.study.replay import Replay, replay_log
from storygen.study.schedule import Schedule

SPANISH = resolve_language("es")
START = datetime(2026, 1, 1, 9, tzinfo=UTC)
LATER = START + timedelta(365)


def answer(word, outcome, day):
    return Answer(at=(START + timedelta(day)).isoformat(), lang="es", word=word, outcome=outcome)


def test_sixty_days_of_a_learner_who_forgets():
    random, entries = Random(1), [Entry(f"palabra{number}", f"palabra{number}") for number in range(60)]
    log, last, strength, gaps = [], {}, defaultdict(lambda: 3.0), defaultdict(list)
    for day in range(60):
        chosen = Schedule(Replay().add(log, SPANISH, LATER), {}, SPANISH, START + timedelta(day)).choose(entries, 8)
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
    memory = Schedule(Replay().add(log, SPANISH, LATER), {}, SPANISH, START).memories["sol"]
    assert (memory.reviews, memory.lapses) == (3, 1)


def test_an_answer_dated_years_ahead_does_not_hide_its_word():
    log = [answer("sol", "right", 0), answer("sol", "wrong-word", 4000)]
    assert Schedule(Replay().add(log, SPANISH, LATER), {}, SPANISH, LATER).state("sol") == "due"


def test_the_cache_never_differs_from_the_log(monkeypatch, tmp_path):
    monkeypatch.setenv("XDG_CACHE_HOME", str(tmp_path))
    log = [answer(f"palabra{number % 40}", "right" if number % 7 else "skipped", number / 9) for number in range(1500)]
    for part in (log[:1200], log[1200:]):
        ANSWERS.append(part)
        replayed = replay_log(SPANISH, LATER, SILENT)
    assert replayed == Replay().add(log, SPANISH, LATER)
    assert list((tmp_path / "storygen/schedules").iterdir())
    ANSWERS.path.unlink()
    ANSWERS.append(log[5:])
    assert replay_log(SPANISH, LATER, SILENT) == Replay().add(log[5:], SPANISH, LATER)
