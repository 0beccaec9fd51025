"""Files, stored once under the digest of their bytes."""

import shutil
from pathlib import Path

from steelyard import disk
from steelyard.digests import file_sha256
from steelyard.workspace import Workspace


def path_of(workspace: Workspace, sha256: str) -> Path:
    return workspace.artifacts / sha256[:2] / sha256


def store(workspace: Workspace, source: Path, sha256: str | None = None) -> str:
    """Copies a file in, unless it is there already, and returns its digest."""
    sha256 = sha256 or file_sha256(source)
    path = path_of(workspace, sha256)
    if not path.exists():
        with disk.replacing(path) as draft:
            shutil.copyfile(source, draft)
            draft.chmod(0o444)
    return sha256
