import json

import pytest

from storygen import make_story
from tests.scripted import WORDS, chat, chat_text

WHOLE = "Marta olvidó las llaves en el tren. Esperó en la calle. Su vecino le abrió la puerta."


@pytest.fixture
def make(server):
    def write(*replies, words=WORDS, length=20, **options):
        server.answer(*map(chat_text, replies))
        return make_story(words, "es", model="m", base_url=server.url, method="prose", length=length, **options)

    return write


def test_prose_gives_the_same_record_with_no_tools(server, make):
    story = make(f"\nMeanings: key\nPlot: She forgets.\n\n{WHOLE}")
    assert (story.text, story.findings, story.flawless) == (WHOLE, (), True)
    assert [body.keys() & {"tools", "grammar"} for body in server.bodies] == [set()]


@pytest.mark.parametrize("fault", ["Marta olvidar las llaves", "Marta olvidió las llaves"])
def test_a_faulty_sentence_is_proofread_alone(server, make, fault):
    story = make(WHOLE.replace("Marta olvidó las llaves", fault), "Marta olvidó las llaves en el tren.")
    assert (story.text, [attempt.kind for attempt in story.attempts]) == (WHOLE, ["story", "proofread"])
    assert "vecino" not in server.bodies[1]["messages"][-1]["content"]


def test_a_correction_that_says_something_else_is_not_taken(make):
    story = make(WHOLE.replace("olvidó", "olvidar"), "Nunca olvidó a su abuela ni sus llaves.", repairs=1)
    assert story.has_finding("ungrammatical")


def test_a_missing_word_is_worked_into_a_sentence(make):
    story = make(WHOLE.replace("Su vecino", "Un señor"), "Meaning: neighbour\n3. Su vecino le abrió la puerta.")
    assert story.text == WHOLE


START = "Marta olvidó las llaves en el tren. Esperó mucho tiempo en la calle."


def test_failing_that_the_story_is_written_again(server, make):
    assert make(START, "No.", WHOLE).text == WHOLE
    assert "Above all, use: vecino" in server.bodies[2]["messages"][-1]["content"]


def test_the_last_try_goes_on_without_telling_the_story_again(make):
    story = make(START, "No.", "Marta olvidó sus llaves en el tren. Su vecino le abrió la puerta.", repairs=1)
    assert story.text == f"{START} Su vecino le abrió la puerta."


def test_a_later_part_is_given_the_character_and_the_last_sentence(server, make):
    words = [*WORDS, "tren", "gato", "sopa", "mesa"]
    assert make(WHOLE, "Luego el gato comió la sopa en la mesa.", words=words, repairs=0).ok
    request = server.bodies[1]["messages"][-1]["content"]
    assert request.startswith('Go on from: "Su vecino le abrió la puerta."\nCharacter: Marta\n')


def test_notes_come_in_passes_of_their_own(make):
    answers = ["Marta forgot her keys.", "El tren", "llave = key", "¿Dónde olvidó Marta las llaves?\nEn el tren."]
    story = make(WHOLE, *answers, native="en", questions=1)
    assert (story.translation, story.title, story.words[1].meaning) == ((answers[0],), "El tren", "key")
    assert story.questions[0].evidence == "Marta olvidó las llaves en el tren."


def test_a_question_about_someone_else_is_dropped(make):
    story = make(WHOLE, "¿Qué olvidó Leo?\nLas llaves.", "¿Quién abrió la puerta?\nSu vecino.", questions=1)
    assert [each.question for each in story.questions] == ["¿Quién abrió la puerta?"]


def test_a_question_needs_its_evidence_and_its_answer_is_held_back(server, storygen):
    questions = [
        {"question": "¿Dónde?", "answer": "Viajando.", "evidence": "«las llaves en el tren»"},
        {"question": "¿Cuándo?", "answer": "Ayer.", "evidence": "Era lunes."},
    ]
    server.answer(chat(questions=questions))
    flags = ["--questions", "2", "--grammar", "preterite", "--audience", "children", "--level", "N4"]
    result = storygen("make", "-w", "llave", "-l", "es", *flags, *server.flags)
    assert ("1. ¿Dónde?" in result.stdout, "Viajando" in result.stdout) == (True, False)
    assert "unsupported-question" in result.stderr
    assert all(part in json.dumps(server.bodies) for part in ("preterite", "children", "CEFR level A2"))
    assert "Viajando." in storygen("show", "--answers").stdout
    assert "Answer: Viajando." in storygen("quiz", stdin="llaves\nen el tren\n").stdout


@pytest.mark.large_model
def test_the_first_command_writes_checked_spanish(storygen):
    result = storygen("make", "starter", "--lang", "es", "--seed", "1", "--format", "json")
    record = json.loads(result.stdout)
    assert (result.returncode, record["model"] in ("local:gemma", "local:smollm3")) == (0, True)
    assert not {finding["code"] for finding in record["findings"]} & {"weak-model", "ungrammatical", "misspelled"}
    assert 56 <= len(record["text"].split()) <= 120
