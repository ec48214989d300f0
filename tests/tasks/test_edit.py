import json
import shlex
import sys

import pytest

from tests.scripted import LACKING, WORDS, chat

QUESTION = {"question": "¿Dónde?", "answer": "En el tren.", "evidence": "las llaves en el tren"}


@pytest.fixture
def made(storygen, server):
    server.answer(chat(title="El tren", translation=["One.", "Two."], questions=[QUESTION]))
    flags = ["-l", "es", "--native", "en", "--questions", "1", "-f", "json", *server.flags]
    return json.loads(storygen("make", *flags, stdin="\n".join(WORDS)).stdout)


def editor(expression):
    code = f"import sys, pathlib; p = pathlib.Path(sys.argv[1]); t = p.read_text(); p.write_text({expression})"
    return {"VISUAL": shlex.join([sys.executable, "-c", code])}


def test_an_edit_is_checked_and_saved_beside_the_earlier_story(storygen, made):
    result = storygen("edit", "-f", "json", env=editor("'Ayer ' + t.replace('llaves', 'maletas')"))
    revised = json.loads(result.stdout)
    assert (result.returncode, revised["revises"], revised["title"]) == (1, made["id"], "El tren")
    assert [word["status"] for word in revised["words"]] == ["verified", "missing", "verified"]
    assert (revised["translation"], revised["questions"], "translation" in result.stderr) == ([], [], True)
    assert json.loads(storygen("show", made["id"], "-f", "json").stdout) == made
    assert len(storygen("history").stdout.splitlines()) == 2


@pytest.mark.parametrize(("expression", "code"), [("t + '\\n'", 0), ("' '", 0), ("sys.exit(1)", 2)])
def test_an_unchanged_emptied_or_abandoned_text_saves_nothing(storygen, made, expression, code, tmp_path):
    assert storygen("edit", env=editor(expression) | {"TMPDIR": str(tmp_path)}).returncode == code
    assert len(storygen("history").stdout.splitlines()) == 1


def test_a_record_is_checked_with_all_that_it_holds(storygen, made):
    again = json.loads(storygen("check", "-f", "json", stdin=json.dumps(made)).stdout)
    assert all(again[key] == made[key] for key in ("title", "translation", "words", "spans", "questions", "lang"))


def test_a_record_with_a_missing_word_stays_incomplete(storygen, server):
    server.answer(chat(LACKING))
    record = storygen("make", "-l", "es", "-f", "json", *server.flags, stdin="\n".join(WORDS)).stdout
    assert storygen("check", stdin=record).returncode == 1


def test_a_record_edited_by_hand_is_refused_until_it_is_checked(storygen, made, tmp_path):
    (tmp_path / "edited.json").write_text(json.dumps(made | {"text": f"Ayer {made['text']}"}))
    assert "storygen check" in storygen("show", "edited.json").stderr
    assert storygen("check", "edited.json").stdout.splitlines()[2].startswith("Ayer Marta **olvidó** las **llaves**")


def test_prose_from_anywhere_is_checked_and_saved(storygen, tmp_path):
    (tmp_path / "story.md").write_text(
        "# El tren\n\nMarta **olvidó** las llaves.\n\nSu vecino abrió la puerta.\n", "utf-8"
    )
    (tmp_path / "words.txt").write_text("\n".join(WORDS))
    assert "--words" in storygen("check", "story.md", "-l", "es").stderr
    assert storygen("check", "story.md", "-l", "es", "--words", "words.txt", "--save", "--strict").returncode == 0
    assert storygen("show").stdout.startswith("El tren\n\nMarta **olvidó** las **llaves**.\n\nSu **vecino**")


def test_every_record_of_a_file_is_checked(storygen, made):
    lacking = made | {"text": "Marta olvidó todo en el tren.", "spans": []}
    result = storygen("check", "-f", "json", stdin=f"{json.dumps(lacking)}\n{json.dumps(made)}\n")
    assert (result.returncode, [json.loads(line)["ok"] for line in result.stdout.splitlines()]) == (1, [False, True])
