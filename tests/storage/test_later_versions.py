"""What a later version may add to a stored format, and how a format gains a version."""

import json
from dataclasses import replace
from pathlib import Path

import pytest

from storygen.storage import library
from storygen.storage.migrations import Format
from storygen.storage.record import from_json, to_json

(RELEASED,) = (Path(__file__).parents[1] / "fixtures/format-1/home/stories").iterdir()


@pytest.fixture
def later():
    record = json.loads(RELEASED.read_bytes())
    record |= json.loads(to_json(from_json(RELEASED.read_bytes())))
    record["riddles"] = [{"text": "¿Qué olvidó Marta?", "answer": None}]
    record["series"] = None
    record["settings"]["mood"] = ["calm"]
    record["readability"]["scale"] = "cefr"
    for key in ("words", "spans", "rejected", "findings", "attempts"):
        record[key][-1]["note"] = {"in": key}
    record["findings"][0]["code"] = "rhymes-badly"
    record["attempts"][0]["kind"] = "rhyme"
    return record


def test_a_released_record_only_gains_keys():
    assert json.loads(RELEASED.read_bytes()).items() <= json.loads(to_json(from_json(RELEASED.read_bytes()))).items()


def test_unknown_keys_codes_and_kinds_survive_saving(later):
    assert json.loads(library.save(from_json(json.dumps(later))).read_bytes()) == later


def test_unknown_keys_stay_with_their_part_when_a_story_is_changed(later):
    story = from_json(json.dumps(later))
    changed = replace(story, title="Otra", words=(replace(story.words[-1], meaning="boat"), *story.words[:-1]))
    written = json.loads(to_json(changed))
    assert (written["title"], written["riddles"]) == ("Otra", later["riddles"])
    assert written["words"] == [later["words"][-1] | {"meaning": "boat"}, *later["words"][:-1]]


def test_unknown_keys_do_not_count_in_comparisons(later):
    spans = from_json(json.dumps(later)).spans
    assert set(spans) == set(from_json(RELEASED.read_bytes()).spans)


def test_a_later_record_is_shown_and_exported_whole(storygen, tmp_path, later):
    (tmp_path / "later.json").write_text(json.dumps(later))
    assert "Marta" in storygen("show", "later.json").stdout
    assert storygen("export", "later.json", "-o", "copy.json").returncode == 0
    assert json.loads((tmp_path / "copy.json").read_bytes()) == later


@pytest.mark.parametrize(("schema", "steps"), [(1, "ab"), (2, "b"), (3, "")])
def test_a_file_takes_the_steps_that_came_after_it(schema, steps):
    format = Format(lambda old: old | {"steps": old["steps"] + "a"}, lambda old: old | {"steps": old["steps"] + "b"})
    assert format.load(json.dumps({"schema": schema, "steps": ""}))["steps"] == steps
    with pytest.raises(ValueError, match="4, needs a newer storygen"):
        format.load('{"schema": 4}')
