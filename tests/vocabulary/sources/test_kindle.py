import sqlite3
from contextlib import closing

import pytest

from storygen.core.errors import InputError


@pytest.fixture
def vocab(tmp_path):
    path = tmp_path / "my #1 kindle?" / "vocab.db"
    path.parent.mkdir()
    rows = [("llaves", "llave", "es"), ("dogs", "dog", "en"), ("llave", "llave", "es"), ("chamba", None, "es-MX")]
    with closing(sqlite3.connect(path)) as database, database:
        database.execute("CREATE TABLE WORDS (id TEXT PRIMARY KEY, word, stem, lang, category, timestamp, profileid)")
        database.executemany("INSERT INTO WORDS VALUES (?, ?, ?, ?, 0, 0, '')", [(":".join(r[::2]), *r) for r in rows])
    return path


def test_stems_of_one_language_are_read_and_nothing_is_written(read, brief, vocab):
    before = vocab.read_bytes()
    found = read(vocab)
    assert brief(found) == "llave|chamba"
    assert "en: 1" in found.notes[0]
    assert (vocab.read_bytes(), list(vocab.parent.iterdir())) == (before, [vocab])


@pytest.mark.parametrize("damage", [b"CREATE \xa4ABLE", b'CREATE "\n\nLE'])
def test_a_damaged_schema_gets_one_line(read, vocab, damage):
    with pytest.raises(InputError, match=r"\A.*damaged.*\Z"):
        read(vocab.read_bytes().replace(b"CREATE TABLE", damage))


def test_a_missing_language_names_those_that_are_there(read, vocab):
    with pytest.raises(InputError, match=r"no French words.*es: 3"):
        read(vocab, "fr")
