import pytest

from storygen.language.tags import resolve_language
from storygen.language.text.sentences import sentence_ranges


@pytest.mark.parametrize(
    ("lang", "sentences"),
    [
        ("es", ["La Sra. Ruiz llegó.", "—¿Vienes? —preguntó.", "Sí."]),
        ("en", ['"Stop!" said Mr. Hill.', "So did I.", "We left."]),
        ("de", ["Am 3. Mai kam er.", "Es regnete."]),
        ("ja", ["「行こう。」と言った。", "雨だ。"]),
    ],
)
def test_sentences(lang, sentences):
    text = " ".join(sentences)
    assert [text[start:end] for start, end in sentence_ranges(text, resolve_language(lang))] == sentences
