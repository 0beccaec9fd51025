"""What the user's own check is handed: the case, and a copy of the delivered files."""

import shutil
import tempfile
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path
from typing import Any

from steelyard.checks.base import Answer
from steelyard.records import FACETS, Case


def case_fields(case: Case) -> dict[str, Any]:
    named = ("case_id", "input", "target", "turns", "metadata", *FACETS)
    return {name: getattr(case, name) for name in named}


@contextmanager
def delivered_folder(answer: Answer) -> Iterator[Path]:
    """A copy, so that no check can change the evidence. Its parent is free for other files."""
    with tempfile.TemporaryDirectory(prefix="steelyard-", ignore_cleanup_errors=True) as parent:
        folder = Path(parent) / "work"
        folder.mkdir()
        for file in answer.files:
            (folder / file.name).parent.mkdir(parents=True, exist_ok=True)
            shutil.copyfile(file.path, folder / file.name)
        yield folder
