import pytest

from steelyard.datasets.tables import read_table


@pytest.fixture(scope="session")
def read(tmp_path_factory):
    """Reads content from a file whose name says nothing of its format."""
    path = tmp_path_factory.mktemp("tables") / "t.dat"

    def read(content, expect=("input", "target", "agent", "value"), **options):
        path.write_bytes(content.encode() if isinstance(content, str) else content)
        return read_table(path, expect=expect, **options)

    return read
