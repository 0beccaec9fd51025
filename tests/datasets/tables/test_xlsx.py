import datetime
import io
import zipfile

import openpyxl
import pytest

from steelyard.errors import InputError


def workbook(edit=None, **sheets):
    book = openpyxl.Workbook()
    book.remove(book.active)
    for name, rows in sheets.items():
        sheet = book.create_sheet(name)
        for row in rows:
            sheet.append(row)
    if edit:
        edit(sheet)
    file = io.BytesIO()
    book.save(file)
    return file.getvalue()


def with_stored_result(value):
    original = zipfile.ZipFile(io.BytesIO(workbook(s=[["input", "target"], ["a", "=1+1"]])))
    file = io.BytesIO()
    with zipfile.ZipFile(file, "w") as archive:
        for name in original.namelist():
            part = original.read(name).replace(b"<v></v>", b"<v />")
            archive.writestr(name, part.replace(b"<v />", b"<v>%d</v>" % value))
    return file.getvalue()


def test_values_read_as_a_person_would_type_them(read):
    cells = [
        *[(18.0, "18"), (0.1 + 0.2, "0.3"), (0.00001, "0.00001"), ("007", "007"), (True, "true")],
        (datetime.date(2024, 1, 2), "2024-01-02"),
        (datetime.datetime.fromisoformat("2024-01-02T03:04:05"), "2024-01-02T03:04:05"),
        (datetime.timedelta(hours=26, seconds=5), "26:00:05"),
    ]
    table = read(workbook(s=[["input"], *([value] for value, _ in cells)]))
    assert [row["input"] for row in table.rows] == [text for _, text in cells]


def test_the_sheet_and_header_are_found(read):
    data = workbook(about=[["Read me"]], cases=[[], ["Sums"], [None, "Input"], [], [None, "a"]])
    table = read(data)
    assert (table.rows, table.place(0)) == ([{"input": "a"}], "t.dat, row 5")
    assert '"about"' in table.notes[0]
    assert list(read(data, sheet="About").columns) == ["read_me"]
    with pytest.raises(InputError, match='Did you mean "cases"'):
        read(data, sheet="case")


def test_a_cell_merged_down_counts_for_each_row(read):
    rows = [["agent", "value"], ["A", 1], [None, 2]]
    table = read(workbook(lambda sheet: sheet.merge_cells("A2:A3"), s=rows))
    assert [row["agent"] for row in table.rows] == ["A", "A"]


@pytest.mark.parametrize(("cell", "message"), [("#N/A", "error #N/A"), ("=1+1", "no stored value")])
def test_a_broken_cell_stops_the_read(read, cell, message):
    with pytest.raises(InputError, match=f'row 2: column "target" .*{message}'):
        read(workbook(s=[["input", "target"], ["a", cell]]))


def test_a_stored_result_is_read_unless_it_is_a_placeholder(read):
    assert read(with_stored_result(2)).rows[0]["target"] == "2"
    with pytest.raises(InputError, match="no stored value"):
        read(with_stored_result(0))


def test_a_far_off_cell_is_refused_before_the_sheet_is_loaded(read):
    with pytest.raises(InputError, match="stray cells"):
        read(workbook(lambda sheet: sheet.cell(100_000, 400, "x"), s=[["input"]]))


def test_a_workbook_that_unpacks_past_the_limit_is_refused(read, monkeypatch):
    monkeypatch.setattr("steelyard.datasets.tables.xlsx_parts.MAX_BYTES", 1000)
    with pytest.raises(InputError, match="over the limit"):
        read(workbook(s=[["input"]]))


def test_a_cut_off_workbook_is_refused(read):
    with pytest.raises(InputError, match="cut off"):
        read(workbook(s=[["input"]])[:-100])
