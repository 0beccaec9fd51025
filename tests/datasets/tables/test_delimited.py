import csv
import io

import pytest
from hypothesis import given
from hypothesis import strategies as st

from steelyard.errors import InputError

ROWS = [{"input": "a b", "target": "007"}, {"input": "c", "target": "NA"}]


@pytest.mark.parametrize(
    "text",
    [
        "input,target\na b,007\nc,NA",
        "INPUT;Target\r\na b;007\r\nc;NA\r\n",
        "input\ttarget\ra b\t007\rc\tNA\r",
        "input,target\r\r\na b,007\r\r\nc,NA\r\r\n",
        "sep=:\ninput:target\na b:007\nc:NA\n",
        'input, target\n"a b", "007"\nc, NA\n',
        'input , target\n"a b" , 007\nc     , NA\n',
        "| input | target |\n|---|---|\n| a b | 007 |\n| c | NA |\n",
        "input,target,\na b,007,\nc,NA,,\n",
        ",,,\n,input,,target\n,a b,,007\n,,,\n\n,c,,NA\n",
        "Input\nExported: today, by me\n\ninput;target\na b;007\nc;NA\n",
        "Title: sums\ninput,target\na b,007\nc,NA\n",
        '[Draft] 5" sums\ninput,target\na b,007\nc,NA\n',
        "agent,mine\ndate,today\n\ninput,target\na b,007\nc,NA\n",
        "# has id, input, target\ninput,target\na b,007\n# more\nc,NA\n",
        "input,target\na b,007\n\ufeffInput,Target\nc,NA\n",
        "```csv\ninput,target\na b,007\nc,NA\n```\n",
    ],
)
def test_layout_does_not_change_the_rows(read, text):
    table = read(text)
    assert (table.format, list(table.columns), table.rows) == ("csv", ["input", "target"], ROWS)


def test_a_row_is_placed_at_its_first_line(read):
    table = read('Sums\n\ninput,target\n"a\r\nb",1\n\n c ,2\n')
    assert [row["input"] for row in table.rows] == ["a\nb", " c "]
    assert [table.place(0), table.place(1)] == ["t.dat, line 4", "t.dat, line 7"]
    assert "Sums" in table.notes[0]


def test_one_column_keeps_its_commas(read):
    table = read('input\nHello, you\n"a, ""b"""\n"Hi" she said; twice\n')
    assert [row["input"] for row in table.rows] == ["Hello, you", 'a, "b"', '"Hi" she said; twice']


def test_tsv_keeps_bare_quotes(read):
    table = read('input\ttarget\n"Hi" she said\t5"\n"open\t"x"\n')
    assert table.rows == [
        {"input": '"Hi" she said', "target": '5"'},
        {"input": '"open', "target": '"x"'},
    ]


def test_a_huge_cell_is_whole(read):
    assert len(read(f"input,target\n{'x' * 300_000},1\n").rows[0]["input"]) == 300_000


@pytest.mark.parametrize(
    ("text", "columns"),
    [
        ("Sums, March\n\nq;a;n\nx;1;2\ny;3;4\n", ["q", "a", "n"]),
        ("question\nHello, you\nHi, there\n", ["question"]),
        ("q,a\nwhat goes in,input\nx,y\n", ["q", "a"]),
        ('input,a\n"Sum this:\ninput;target;value\n1;2;3",6\n', ["input", "a"]),
        ('"Case\nID",input\n1,x\n', ["case_id", "input"]),
        (",input\n0,x\n", ["column_1", "input"]),
    ],
)
def test_the_header_is_told_from_titles_and_values(read, text, columns):
    assert list(read(text).columns) == columns


def test_units_and_totals_are_skipped_with_a_note(read):
    table = read("agent,kind,value\n,,(ms)\nA,x,1\nB,x,2\nTotal,,3\n")
    assert (table.numbers, len(table.notes)) == ([3, 4], 2)


def test_a_whole_row_that_starts_with_total_is_kept(read):
    assert len(read("input,target\na,1\nb,2\nTotal,3\n").rows) == 3


def test_short_rows_are_noted(read):
    assert "line 2" in read("input,target\na\nb,1\n").notes[0]


@pytest.mark.parametrize(
    ("text", "message"),
    [
        ('input,target\na,1\n"b,2\nc,3\n', "line 3: a quote is never closed"),
        ('input,target\n"a,1\n"b",2\n', "line 2: a quote is not closed"),
        ('input\na\n"b\nc\n', "line 3: a quote is never closed"),
        ('input\ttarget\na\t1\n"b\nc', "line 3: a quote is never closed"),
        ("input,target\na,1\nb, c,2\n", "line 3: the row has 3 cells"),
        ("input,target,\na,1,\nb, c,2,\n", "line 3: the row has 4 cells"),
        ("input,Input\na,b\n", "line 1: .* the same name"),
        ("input,target\na,1\nb", "line 3: .* cut off"),
        ("input,target\na,1\ntarget,input\n2,b\n", "line 3: .* another order"),
        (" \n", "empty"),
    ],
)
def test_a_broken_file_names_its_line(read, text, message):
    with pytest.raises(InputError, match=message):
        read(text)


CELLS = st.text('ab ,;|\t"\n#é中1', max_size=8)


@given(
    st.lists(st.tuples(CELLS, CELLS), max_size=6),
    st.sampled_from(",;|\t"),
    st.sampled_from([csv.QUOTE_MINIMAL, csv.QUOTE_ALL]),
)
def test_what_a_csv_writer_wrote_comes_back(read, rows, delimiter, quoting):
    file = io.StringIO()
    csv.writer(file, delimiter=delimiter, quoting=quoting).writerows([("input", "target"), *rows])
    named = (zip(("input", "target"), row, strict=True) for row in rows)
    filled = ({key: cell for key, cell in row if cell.strip()} for row in named)
    assert read(file.getvalue()).rows == list(filter(None, filled))
