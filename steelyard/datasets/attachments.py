"""The files that cases name."""

import os
from collections.abc import Sequence
from pathlib import Path

from steelyard.digests import file_sha256
from steelyard.media import media_type
from steelyard.records import Attachment

MAX_BYTES = 100_000_000


class Attachments:
    """Finds files beside a file of cases, and digests each once."""

    def __init__(self, folder: Path, root: Path | None) -> None:
        self._folder = folder.resolve()
        self._allowed = [self._folder, *([root] if root else [])]
        self._known: dict[Path, tuple[str, str]] = {}
        self.looked_at: set[Path] = set()

    def find(self, names: Sequence[str]) -> tuple[Attachment, ...]:
        """Raises ValueError. An agent sees each file under its last name, or where two share
        one, under its path from the folder that holds them all."""
        written = list(dict.fromkeys(Path(name.replace("\\", "/")) for name in names))
        paths = [self._located(path) for path in written]
        shown = [path.name for path in written]
        if len(set(shown)) < len(shown):
            whole = [os.path.normpath(self._folder / path) for path in written]
            shown = [os.path.relpath(path, os.path.commonpath(whole)) for path in whole]
        return tuple(
            Attachment(name, *self._described(path), str(path))
            for name, path in zip(shown, paths, strict=True)
        )

    def _located(self, written: Path) -> Path:
        try:
            self.looked_at.add(self._folder / written)
            path = (self._folder / written).resolve()
            # Otherwise a downloaded file of cases could send any file on this machine to an agent.
            if not any(path.is_relative_to(folder) for folder in self._allowed):
                raise ValueError(f"{written} is outside the folder of the cases. Copy it in")
            if not path.is_file():
                raise ValueError(f"{written} is not a file in {self._folder}. Correct the name")
            if path.stat().st_size > MAX_BYTES:
                raise ValueError(f"{written} is over {MAX_BYTES:,} bytes. Make it smaller")
            self._described(path)
        except (OSError, RuntimeError) as error:
            raise ValueError(f"{str(written)[:80]} cannot be read: {error}"[:300]) from None
        return path

    def _described(self, path: Path) -> tuple[str, str]:
        if path not in self._known:
            self._known[path] = media_type(path, path.name), file_sha256(path)
        return self._known[path]
