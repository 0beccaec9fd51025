import gzip
import json

import pytest
from hypothesis import given
from hypothesis import strategies as st

from steelyard.datasets.tables import column_key, read_table
from steelyard.errors import InputError


@pytest.fixture(scope="session")
def numbers(read):
    def numbers(cells, delimiter=","):
        table = read(f"agent{delimiter}value\n" + "".join(f'A{delimiter}"{c}"\n' for c in cells))
        return [table.number(index, "value") for index in range(len(cells))]

    return numbers


@pytest.mark.parametrize("name", [" Case ID ", "case-id", "CaseId", "caseID", "ＣＡＳＥ　ＩＤ"])
def test_spellings_of_a_name_share_a_key(name):
    assert column_key(name) == "case_id"


def test_names_that_differ_keep_different_keys():
    names = ["问题", "答案", "id", "_id", "c", "c++", "c#", "#", "pass@1"]
    assert list(map(column_key, names)) == names


@pytest.mark.parametrize(
    ("cells", "delimiter", "values"),
    [
        (["1.234", " 2 ", "−1e-3", "１２．５", ".5"], ",", [1.234, 2, -0.001, 12.5, 0.5]),
        (["1,234", "2.5", "12,34,567"], ",", [1234, 2.5, 1234567]),
        (["1,234", "2,5"], ",", [1.234, 2.5]),
        (["1,234"], ";", [1.234]),
        (["1.234", "1.234,5"], ";", [1234, 1234.5]),
        (["1.234", "0.5"], ";", [1.234, 0.5]),
        (["1\u202f234,5", "1'000"], "\t", [1234.5, 1000]),
        (["", "NA", "n/a", "null", "NaN", "-"], ",", [None] * 6),
    ],
)
def test_the_column_settles_its_separators(numbers, cells, delimiter, values):
    assert numbers(cells, delimiter) == values


@pytest.mark.parametrize(
    ("cells", "delimiter", "message"),
    [
        (["1,234"], ",", "ambiguous"),
        (["1.234"], ";", "ambiguous"),
        (["1.234", "1,5", "2.5"], ",", "ambiguous"),
        (["85%"], ",", "percentage"),
        (["1e999"], ",", "too large"),
        *[([cell], ",", "not a number") for cell in ["inf", "1_0", "1.2.3", "12 s", "1 2", "2²"]],
    ],
)
def test_a_doubtful_number_is_refused(numbers, cells, delimiter, message):
    with pytest.raises(InputError, match=f'line 2: value is "{cells[0]}", .*{message}'):
        numbers(cells, delimiter)


@given(st.lists(st.floats(allow_nan=False, allow_infinity=False), max_size=4))
def test_floats_round_trip_with_either_decimal_mark(numbers, values):
    assert numbers(list(map(repr, values))) == values
    assert numbers([repr(value).replace(".", ",") for value in values], ";") == values


def test_gzip_is_unpacked_and_a_guessed_encoding_is_noted(read):
    table = read(gzip.compress("input\n北京\n".encode("gb18030")))
    assert table.rows == [{"input": "北京"}]
    assert "GB18030" in table.notes[0]


def test_a_cut_off_or_oversized_gzip_is_refused(read, monkeypatch):
    data = gzip.compress(b"input\n" + b"a\n" * 5000)
    with pytest.raises(InputError, match="cut off"):
        read(data[:-5])
    monkeypatch.setattr("steelyard.datasets.tables.source.MAX_BYTES", 1000)
    with pytest.raises(InputError, match="over the limit"):
        read(data)


def test_a_missing_file_is_named(tmp_path):
    with pytest.raises(InputError, match=r"gone\.csv cannot be read"):
        read_table(tmp_path / "gone.csv")


PIECES = [*'{}[]",;\t\n\r:|#&*!- ', "input", "target", "- ", ": ", "1", "é", "sep=", '"input"']


@given(st.lists(st.sampled_from(PIECES), max_size=20).map("".join))
def test_any_text_gives_a_table_or_an_input_error(read, text):
    try:
        table = read(text)
    except InputError:
        return
    assert json.loads(json.dumps(table.rows)) == table.rows
    assert len(table.rows) == len(table.numbers)
    assert all(set(row) <= set(table.columns) for row in table.rows)
