import json
from dataclasses import replace

import pytest

from storygen import InputError, check_reply, to_json
from storygen.storage import library
from storygen.storage.record import from_json
from tests.scripted import GOOD


@pytest.fixture
def story():
    return check_reply(GOOD, "es")


def ids(result):
    return [line.split()[0] for line in result.stdout.splitlines()]


def test_history_filters_and_pages(storygen, story):
    library.save(replace(story, id="aa"))
    library.save(replace(story, id="bb", lang="pt-BR", words=(), spans=()))
    library.save(replace(story, id="cc"))
    assert ids(storygen("history")) == ["cc", "bb", "aa"]
    assert ids(storygen("history", "--lang", "Portuguese")) == ["bb"]
    assert ids(storygen("history", "--word", "LLAVES")) == ["cc", "aa"]
    assert "--page 2" in storygen("history", "--limit", "2").stderr
    assert ids(storygen("history", "--limit", "2", "--page", "2")) == ["aa"]


def test_a_damaged_record_is_named_and_skipped(storygen, story):
    library.save(story)
    damaged = library.save(replace(story, id="ff"))
    damaged.write_text("{")
    result = storygen("history")
    assert (result.returncode, ids(result)) == (0, [story.id])
    assert damaged.name in result.stderr


def test_finding_a_story(story, tmp_path):
    for name in ("abc1", "abc2"):
        library.save(replace(story, id=name))
    (library.folder() / "copied in.json").write_text(to_json(replace(story, id="d", created="2001")), encoding="utf-8")
    assert [library.find(reference).id for reference in ("last", "abc1", "d")] == ["abc2", "abc1", "d"]
    for reference, reason in [("abc", "2 ids"), ("zz", "history"), ("", "history"), ("x" * 999, "history")]:
        with pytest.raises(InputError, match=reason):
            library.find(reference)


@pytest.mark.parametrize(
    "change",
    [
        {"schema": 2},
        {"text": "short"},
        {"text": 7},
        {"words": [{}]},
        {"spans": None},
        {"title": ["a"]},
        {"readability": {"known_percent": "many", "hard_words": [1]}},
        {"settings": {"native": 5}},
    ],
    ids=str,
)
def test_damage_shows_when_a_record_is_read(story, change):
    with pytest.raises(ValueError, match=r"^its? "):
        from_json(json.dumps(json.loads(to_json(story)) | change))
