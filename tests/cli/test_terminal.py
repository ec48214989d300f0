import io
from dataclasses import replace

import pytest
from rich.cells import cell_len
from rich.console import Console

from storygen import Entry, check_reply
from storygen.cli.views.story import as_plain_text, view_of
from storygen.cli.views.terminal import draw
from tests.scripted import GOOD, xml


def drawn(story, width=100, translation=False, **options):
    screen = io.StringIO()
    draw(view_of(story, translation=translation), Console(file=screen, width=width, **options))
    return screen.getvalue()


@pytest.mark.parametrize("width", [24, 41, 200])
@pytest.mark.parametrize(("lang", "sentence"), [("es", "El niño comió aquí. "), ("zh", "他说：“我用 iPad 学习。”")])
def test_wrapping(lang, sentence, width):
    story = replace(check_reply(xml(sentence * 30), lang), findings=())
    lines = [line.strip() for line in drawn(story, width).splitlines() if line.strip()]
    limit = min(72, width - 4)
    assert "".join(lines).replace(" ", "") == (sentence * 30).replace(" ", "")
    assert all(limit - 10 <= cell_len(line) <= limit for line in lines[:-1])
    assert not any(line[0] in "。：”." for line in lines)


def test_markup_and_controls_stay_inert():
    story = replace(check_reply(xml("Dijo [bold]hola[/red] :smile: **sol**"), "es"), title="\x1b]0;x\x07\x9b\u202e")
    screen = drawn(story)
    assert "[bold]hola[/red] :smile:" in screen
    assert not set(screen) & set("\x1b\x07\x9b\u202e")
    assert "**sol**" not in as_plain_text(view_of(story, translation=False))


def test_probable_differs_from_verified_even_without_colour():
    story = check_reply(GOOD, "es")
    story = replace(story, spans=(story.spans[0], replace(story.spans[1], verdict="probable"), story.spans[2]))
    screen = drawn(story, force_terminal=True, no_color=True, color_system="standard")
    assert "\x1b[1molvidó" in screen
    assert "\x1b[3;4mllaves" in screen
    assert "**olvidó** las **llaves**(?)" in as_plain_text(view_of(story, translation=False))


def test_the_translation_follows_each_paragraph_on_request():
    story = replace(check_reply(GOOD, "es"), translation=("First.", "Second."))
    assert "First." not in drawn(story)
    screen = drawn(story, translation=True)
    assert screen.index("Marta") < screen.index("First.") < screen.index("Su vecino") < screen.index("Second.")


@pytest.mark.parametrize("glosses", [(), ("to realise",)])
def test_a_glossary_row_that_fits_stays_on_one_line(glosses):
    entry = Entry("darse cuenta de", "darse cuenta de", glosses)
    story = check_reply(xml("Ella [se dio cuenta de|darse cuenta de] todo."), "es", words=[entry])
    assert drawn(story).strip().splitlines()[-1].strip() == "  ".join([entry.word, "se dio cuenta de", *glosses])
