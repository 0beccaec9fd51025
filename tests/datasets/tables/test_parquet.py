import subprocess
import sys

import pyarrow as pa
import pyarrow.parquet as pq
import pytest

from steelyard.errors import InputError


def parquet(**columns):
    file = pa.BufferOutputStream()
    pq.write_table(pa.table(columns), file)
    return file.getvalue().to_pybytes()


def test_scalars_are_text_and_nested_values_are_typed(read):
    data = parquet(
        Input=["007", None],
        whole=[2**60, None],
        single=pa.array([0.1, float("nan")], pa.float32()),
        flag=[True, False],
        at=pa.array([0, None], pa.timestamp("ns")),
        checks=[[{"type": "number", "within": 0.5}], [{"type": "exact"}]],
    )
    assert read(data).rows == [
        {"input": "007", "whole": str(2**60), "single": "0.1", "flag": "true"}
        | {"at": "1970-01-01T00:00:00", "checks": [{"type": "number", "within": 0.5}]},
        {"flag": "false", "checks": [{"type": "exact"}]},
    ]


def test_binary_columns_and_cut_off_files_are_refused(read):
    with pytest.raises(InputError, match='"image" holds binary'):
        read(parquet(image=[b"\x89PNG"]))
    with pytest.raises(InputError, match="cut off"):
        read(parquet(input=["a"])[:-9])


def test_a_repeated_value_counts_each_time_toward_the_limit(read, monkeypatch):
    monkeypatch.setattr("steelyard.datasets.tables.parquet.MAX_BYTES", 50_000)
    with pytest.raises(InputError, match="over the limit"):
        read(parquet(input=["x" * 1000] * 1000))


def test_reading_does_not_load_pandas(tmp_path):
    path = tmp_path / "t"
    path.write_bytes(parquet(input=["a"], n=[0.5], at=pa.array([1], pa.timestamp("ns", "UTC"))))
    code = (
        "import sys, pathlib; from steelyard.datasets.tables import read_table;"
        "read_table(pathlib.Path(sys.argv[1])); print('pandas' in sys.modules)"
    )
    assert subprocess.check_output([sys.executable, "-c", code, path], text=True) == "False\n"
