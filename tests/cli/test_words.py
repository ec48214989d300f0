import json
import subprocess
import sys
from pathlib import Path

import pytest

DECK = Path(__file__).parent.parent / "data" / "wordlists" / "anki-modern.apkg"


def words_of(result):
    return [word["word"] for word in json.loads(result.stdout)["words"]]


def test_json_and_stderr_tell_how_the_lists_were_read(storygen, tmp_path):
    (tmp_path / "a.txt").write_text("# Lektion 1\nder Hund, -e - dog\nder See\n", encoding="utf-8")
    result = storygen("words", "a.txt", "-w", "Hund - hound", "-w", "die See", "--lang", "de", "--format", "json")
    assert json.loads(result.stdout) == {
        "words": [
            {"word": "Hund", "entry": "der Hund, -e", "glosses": ["dog", "hound"]},
            {"word": "der See", "entry": "der See", "glosses": []},
            {"word": "die See", "entry": "die See", "glosses": []},
        ],
        "skipped": [{"source": "a.txt", "line": 1, "text": "# Lektion 1", "reason": "heading or comment"}],
        "merged": [{"word": "Hund", "entry": "Hund"}],
        "notes": [],
    }
    assert result.stderr == "a.txt: skipped line 1 (heading or comment): # Lektion 1\n"


def test_piped_text_is_shown_in_columns(storygen):
    result = storygen("words", "--lang", "es", stdin="la llave - key\nolvidar - to forget\n")
    assert result.stdout == "llave    key        (la llave)\nolvidar  to forget\n"


def test_a_pipe_may_carry_a_deck():
    command = [sys.executable, "-m", "storygen", "words", "--lang", "es", "--format", "json"]
    assert "entregar" in words_of(subprocess.run(command, input=DECK.read_bytes(), capture_output=True, check=True))


def test_a_real_file_wins_over_a_shipped_name(storygen, tmp_path):
    (tmp_path / "starter").write_text("gato\n")
    assert words_of(storygen("words", "starter", "--lang", "es", "--format", "json")) == ["gato"]
    assert "llave" in words_of(storygen("words", "es/starter", "--lang", "es", "--format", "json"))


def test_each_language_ships_lists_that_fit_one_story(storygen):
    lists = json.loads(storygen("words", "--shipped", "--format", "json").stdout)["lists"]
    assert {one["lang"] for one in lists} == {"es", "en", "de", "fr", "ja", "ko", "zh"}
    for one in lists:
        assert len(one["words"]) == (5 if one["name"].endswith("starter") else 12)
        assert all(word.replace(" ", "").replace("'", "").isalpha() for word in one["words"])


def test_a_plain_list_loads_no_dictionary(storygen):
    words = "llave\ndarse cuenta\nsol\n"
    storygen("words", "--lang", "es", stdin=words)  # Fills the cache of word frequencies.
    result = storygen("words", "--lang", "es", stdin=words, env={"PYTHONPROFILEIMPORTTIME": "1"})
    assert result.returncode == 0
    assert not any(name in result.stderr for name in ("morphology", "wordfreq", "httpx", "sqlite3"))


@pytest.mark.parametrize(
    ("name", "content", "message"),
    [
        ("missing.txt", None, "No file"),
        (".", None, "is a folder"),
        ("de/food", None, "--lang de"),
        ("empty.txt", b"\n \n", "is empty"),
        ("header.csv", b"word,meaning\n", "No Spanish words"),
        ("photo.png", b"\x89PNG\r\n\x1a\n\0\0", "not UTF-8 text"),
        ("cards.json", b'[{"word": "llave"', "not a word list"),
        ("german.csv", b"German,English\nHund,dog\n", "--column"),
        pytest.param("huge.txt", b"a\n" * 500_001, "500,000 rows", id="huge"),
    ],
)
def test_bad_input_gets_one_line(storygen, tmp_path, name, content, message):
    if content is not None:
        (tmp_path / name).write_bytes(content)
    result = storygen("words", name, "--lang", "es")
    assert (result.returncode, result.stdout, result.stderr.count("\n")) == (2, "", 1)
    assert message in result.stderr
