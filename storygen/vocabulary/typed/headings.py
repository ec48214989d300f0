"""Which lines of a typed list are headings or notes, where no Markdown says so."""

from collections.abc import Iterator

from storygen.vocabulary.clues.glosses import split_line
from storygen.vocabulary.clues.likeness import is_foreign, likeness, mean, most, spread
from storygen.vocabulary.clues.titles import is_capitalised, is_remark, is_title
from storygen.vocabulary.context import ListContext
from storygen.vocabulary.rows import Row
from storygen.vocabulary.tables.headers import header_index
from storygen.vocabulary.typed.outline import Line

_SENTENCE_WORDS = 6


class _Style:
    """How most lines of a list look."""

    def __init__(self, all_lines: list[Line], context: ListContext) -> None:
        lines = spread(all_lines)
        self.bulleted = most(line.bulleted for line in lines)
        self.glossed = not most(not line.gloss for line in lines)
        self.all_titles = len(lines) > 1 and all(is_title(line.text) and not line.gloss for line in lines)
        self.all_colons = len(lines) > 2 and all(": " in line.text and line.text[0].isupper() for line in lines)
        self.in_language = likeness([split_line(line.text)[0] for line in lines[1:]], context.language) > 0
        self.lower_case = mean([line.text[0].islower() - line.text[0].isupper() for line in lines]) >= 0
        self.spaced_out = most((line.ends_block for line in lines), over=0.75)
        self.loud = all(line.bold or line.text.split()[0].isupper() for line in lines)
        has_articles = any(context.conventions.leading_article.match(line.text) for line in lines)
        self.bare_nouns = context.conventions.capital_nouns and not has_articles
        self.shouted_headings = False


def entry_lines(lines: list[Line], context: ListContext) -> list[Line]:
    """The lines that hold entries. What is left under one, in `children`, are its notes."""
    lines = list(_without_groups(lines, context))
    style = _Style(lines, context)
    kept: list[Line] = []
    for line, below in zip(lines, [*lines[1:], None], strict=False):
        first = line is lines[0]
        if _reads_as_heading(line, first, style, context) or _looks_like_heading(line, below, first, style, context):
            context.skip(line.number, line.text, "heading or note")
            kept += line.children
            style.shouted_headings |= first and line.text.isupper()
        else:
            kept.append(line)
    return kept


def _reads_as_heading(line: Line, first: bool, style: _Style, context: ListContext) -> bool:
    """A title, a remark or a sentence, or a line without the bullet that the others have."""
    text = line.text
    titled = is_title(text) and not style.all_titles and not context.conventions.fixed.match(text)
    # Among phrases that all look alike, `Eat your words` is one more.
    is_like_the_rest = not (first or style.lower_case or style.glossed or line.starts_block or line.bold)
    if titled and is_like_the_rest and line.bulleted == style.bulleted and text.replace(" ", "").isalpha():
        return False
    if line.bulleted:
        return titled and not line.gloss and " " in text
    if titled and not (style.all_colons and text.partition(":")[0].isalpha()):
        # Else it labels the words that follow it on the line.
        return line.gloss.count(",") < (1 if text.split()[0].endswith(":") else 2)
    if is_remark(text) and not first and (style.bulleted or style.lower_case):
        return True
    if style.bulleted:
        return (first and "," not in text) or not (line.gloss or text[0].islower())
    return text.endswith(".") and len(text.split()) > _SENTENCE_WORDS and "," not in text and not line.gloss


def _looks_like_heading(line: Line, below: Line | None, first: bool, style: _Style, context: ListContext) -> bool:
    """A line with no gloss that differs from the entries in its language, its letters or the space around it."""
    text = line.text
    if (text[0].islower() and not first) or line.gloss:
        return False
    odd_capital = style.lower_case and is_capitalised(text, style.bare_nouns)
    is_chat = text[0].isupper() and " " in text and (style.lower_case or not line.bulleted)
    may_be_foreign = is_chat or (odd_capital and text.isalpha() and text.istitle())
    if may_be_foreign and style.in_language and is_foreign(text, context.language):
        return True
    if line.bulleted or below is None:
        return False
    if first and "," not in text and _is_header(text, below.text, context):
        return True
    is_shouted = text.isupper() and len(text) > 4
    if text[0].isupper() and style.lower_case and below.text[0].islower():
        is_index_letter = len(text) == 1 and text != "I" and below.text[0] == text.lower()
        is_date = line.starts_block and any(word.isdigit() for word in text.split())
        if is_index_letter or is_date or (is_shouted and style.shouted_headings):
            return True
    if not line.starts_block or text[0].islower() or "," in text:
        return False
    set_apart = line.ends_block and not style.spaced_out
    return (
        ((line.bold or is_shouted) and not style.loud)
        or (odd_capital and (set_apart or style.glossed))
        or (first and set_apart and (style.glossed or " " in text))
    )


def _is_header(text: str, below: str, context: ListContext) -> bool:
    """In a typed list `word` or `palabra` may well be the first entry, so a header must differ from those."""
    if text[0].isupper():
        differs = (
            not below[0].isupper() or text in ("Word", "Words", "Vocabulary") or likeness([text], context.language) <= 0
        )
    else:
        differs = text in ("word", "words", "term") and context.language.code != "en"
    return differs and header_index([Row(1, [text]), Row(2, [below])], context) is not None


def _without_groups(lines: list[Line], context: ListContext) -> Iterator[Line]:
    for line in lines:
        if line.children and _is_group(line, context):
            context.skip(line.number, line.text, "heading")
            yield from _without_groups(line.children, context)
        else:
            yield line


def _is_group(parent: Line, context: ListContext) -> bool:
    """`Animals` over its words, as against a word over its meaning and examples."""
    if is_title(parent.text) and (parent.text[0].isupper() or len(parent.children) > 1):
        return True
    heads = [split_line(child.text)[0] for child in parent.children]
    stem = parent.text.split()[-1][:5].lower()
    is_explained = parent.gloss or any(
        stem in head.lower() or len(head.split()) > 4 or child.text.startswith(f"{head}:") or head.endswith(".")
        for head, child in zip(heads, parent.children, strict=True)
    )
    if is_explained or likeness(heads, context.language) < 0:
        return False
    return (
        all(child.gloss or child.children for child in parent.children)
        or (parent.text[0].isupper() and not context.conventions.capital_nouns)
        or (len(heads) > 1 and context.language.code != "en")
    )
