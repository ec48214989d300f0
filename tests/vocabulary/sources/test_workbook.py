import pytest
from openpyxl import Workbook

from storygen.core.errors import InputError


@pytest.fixture
def workbook(tmp_path):
    def write(**sheets):
        book = Workbook()
        for name, rows in sheets.items():
            sheet = book.create_sheet(name)
            for row in rows:
                sheet.append(row)
        book.save(tmp_path / "list.xlsx")
        return tmp_path / "list.xlsx"

    return write


def test_title_header_numbers_and_gaps(read, brief, workbook):
    rows = [[], [None, "Week 3"], [None, "No.", "English", "Spanish"], [None, 1, "key", "la llave"], []]
    path = workbook(Words=[*rows, [None, 2, True, "verdadero"]])
    found = read(path)
    assert (brief(found), [skip.line for skip in found.skipped]) == ("llave=key|verdadero=true", [2])
    assert brief(read(path, column="D")) == brief(found)


def test_every_sheet_in_the_language_is_read(read, brief, workbook):
    found = read(workbook(About=[["Made for the evening class"]], One=[["llave", "key"]], Two=[["dog", "perro"]]))
    assert brief(found) == "llave=key|perro=dog"
    assert "Left out About" in found.notes[-1]


def test_words_may_run_along_one_row(read, brief, workbook):
    assert brief(read(workbook(Words=[["gato", "perro", "casa"]]))) == "gato|perro|casa"


def test_a_cell_far_from_the_list_is_refused(read, tmp_path):
    book = Workbook()
    book.active["A1"], book.active["XFD1048576"] = "llave", "x"
    book.save(tmp_path / "far.xlsx")
    with pytest.raises(InputError, match="10,000,000 cells"):
        read(tmp_path / "far.xlsx")


def test_a_cut_off_workbook_is_refused(read, workbook):
    with pytest.raises(InputError, match="damaged"):
        read(workbook(Words=[["llave"]]).read_bytes()[:2000])
