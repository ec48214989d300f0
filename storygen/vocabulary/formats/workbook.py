"""Spreadsheets: xlsx, and the xls and ods that the same library reads."""

from dataclasses import replace

from python_calamine import CalamineError, CalamineWorkbook, SheetVisibleEnum, load_workbook

from storygen.core.errors import InputError
from storygen.vocabulary.likeness import likeness, sample
from storygen.vocabulary.limits import MAX_CELLS, MAX_COLUMNS, MAX_WORKBOOK_BYTES, check_rows, check_size, over_limit
from storygen.vocabulary.reading import Reading, Row
from storygen.vocabulary.source import Source
from storygen.vocabulary.tables import read_table

_WORKBOOK_PARTS = ("xl/", "content.xml")


def read(source: Source, reading: Reading) -> None:
    if source.members and not any(name.startswith(_WORKBOOK_PARTS) for name in source.members):
        raise InputError(f"{source.name} is not a workbook or an Anki deck. Unpack it, or save it as plain text.")
    unpacked = sum(size for name, size in source.members.items() if not name.startswith("xl/media/"))
    check_size(f"{source.name}, unpacked,", unpacked or source.path.stat().st_size, MAX_WORKBOOK_BYTES)
    try:
        with source.path.open("rb") as file, load_workbook(file) as book:
            names = [sheet.name for sheet in book.sheets_metadata if sheet.visible == SheetVisibleEnum.Visible]
            sheets = {name: rows for name in names if (rows := _rows(book, name, source))}
    except CalamineError as error:
        raise (_too_many_cells(source) if "Cell limit" in str(error) else source.damaged(error)) from error
    if len(sheets) == 1:
        read_table(next(iter(sheets.values())), reading)
    else:
        _read_sheets(sheets, reading)


def _rows(book: CalamineWorkbook, name: str, source: Source) -> list[Row]:
    sheet = book.get_sheet_by_name(name)
    if sheet.start is None:
        return []
    top, left = sheet.start
    check_rows(source.name, sheet.height)
    if sheet.height * sheet.width > MAX_CELLS:
        raise _too_many_cells(source)
    rows = [(number, cells) for number, cells in enumerate(sheet.to_python(), top + 1) if cells.count("") < len(cells)]
    # The margin keeps the columns' letters right.
    margin = [""] * left if left < MAX_COLUMNS // 2 else []
    return [Row(number, margin + [_text(cell) for cell in cells]) for number, cells in rows]


def _too_many_cells(source: Source) -> InputError:
    return over_limit(f"{source.name}, from its first cell to its last,", f"{MAX_CELLS:,} cells")


def _text(cell: object) -> str:
    # A spreadsheet turns the typed words `true` and `false` into truth values.
    return str(cell).lower() if isinstance(cell, bool) else f"{cell:g}" if isinstance(cell, float) else str(cell)


def _read_sheets(sheets: dict[str, list[Row]], reading: Reading) -> None:
    """Takes every sheet that holds the studied language: a workbook may have one a lesson, and some for notes."""
    parts: dict[str, Reading] = {}
    failures = []
    for name, rows in sheets.items():
        part = replace(reading, name=f"{reading.name}, sheet {name}", items=[], skipped=[], notes={})
        try:
            read_table(rows, part)
        except InputError as error:
            failures.append(error)
        if part.items:
            parts[name] = part
    if failures and not parts:
        raise failures[0]
    scores = {name: _fit(part) for name, part in parts.items()}
    taken = [name for name in parts if scores[name] > 0 or scores[name] == max(scores.values())]
    for name in taken:
        reading.items += parts[name].items
        reading.skipped += parts[name].skipped
        reading.notes |= parts[name].notes
    if taken:
        left_out = ", ".join(name for name in sheets if name not in taken)
        remark = f" Left out {left_out}, with no list of {reading.language.name} words." if left_out else ""
        reading.note(f"took the words of these sheets: {', '.join(taken)}.{remark}")


def _fit(sheet: Reading) -> float:
    texts = sample([item.text for item in sheet.items])
    if not any(item.glosses for item in sheet.items) and sum(len(text.split()) > 4 for text in texts) * 2 >= len(texts):
        return -1
    return likeness(texts, sheet.language, thorough=True)
