"""The source of truth: immutable Parquet files, made visible in atomic batches.

A batch is some files and a manifest that lists them. The manifest is written last, and readers
go only by manifests, so a crash leaves a batch whole or absent. A batch's name comes from its
content, so writing it again adds nothing.
"""

import json
import os
from collections.abc import Iterable, Mapping
from dataclasses import dataclass
from pathlib import Path
from typing import TYPE_CHECKING, Any

from steelyard import disk
from steelyard.digests import digest, file_sha256
from steelyard.errors import StorageError
from steelyard.workspace import Workspace

if TYPE_CHECKING:
    import pyarrow as pa

FORMAT_VERSION = 1


@dataclass(frozen=True)
class StoredFile:
    table: str
    path: Path
    columns: str
    """A digest of the column names. Files that share it can be read in one scan."""


def batch_name(scope: str, kind: str, key: str) -> str:
    """`scope` is a run id, or "datasets" for what runs share."""
    return f"{scope}.{kind}.{key}"


def cases_batch(dataset: str, dataset_digest: str) -> str:
    return batch_name("datasets", "cases", digest(dataset, dataset_digest))


class Lake:
    def __init__(self, workspace: Workspace) -> None:
        self.workspace = workspace
        self._manifests = workspace.lake / "_batches"
        self._format = workspace.lake / "format.json"
        if self._format.exists():
            version = _read_json(self._format).get("format_version")
            if version != FORMAT_VERSION:
                raise StorageError(
                    f"{self._format} says that this workspace has format version {version}, and "
                    f"this Steelyard reads version {FORMAT_VERSION}. Upgrade Steelyard."
                )

    def has(self, batch: str) -> bool:
        return self._manifest(batch).exists()

    def batches(self, scope: str | None = None, *kinds: str) -> list[str]:
        try:
            listed = [entry.name for entry in os.scandir(self._manifests)]
        except FileNotFoundError:
            return []
        parts = (name.split(".") for name in listed if not name.startswith("."))
        return sorted(
            ".".join(part[:3])
            for part in parts
            if part[3:] == ["json"] and scope in (None, part[0]) and (not kinds or part[1] in kinds)
        )

    def files(self, batches: Iterable[str]) -> list[StoredFile]:
        """The files of these batches, and of those that they use."""
        found: list[StoredFile] = []
        queue = list(dict.fromkeys(batches))
        seen = set(queue)
        for batch in queue:
            manifest = _read_json(self._manifest(batch))
            for entry in manifest["files"]:
                path = self._file(entry["table"], batch)
                if not path.exists() or path.stat().st_size != entry["size_bytes"]:
                    raise StorageError(
                        f"{path} is missing or damaged. Restore it from a backup, or leave out "
                        f"what rests on it: move {self._manifests}/{_dependants(batch)} elsewhere."
                    )
                found.append(StoredFile(entry["table"], path, entry["columns"]))
            queue += [used for used in manifest["uses"] if used not in seen]
            seen.update(manifest["uses"])
        return found

    def write(self, batch: str, tables: Mapping[str, "pa.Table"], uses: Iterable[str] = ()) -> None:
        import pyarrow.parquet as pq

        with disk.locked(self.workspace.lock("lake")):
            if self.has(batch):
                return
            if not self._format.exists():
                disk.write_text(self._format, json.dumps({"format_version": FORMAT_VERSION}))
            entries = []
            for name, table in tables.items():
                if not table.num_rows:
                    continue
                path = self._file(name, batch)
                marked = table.replace_schema_metadata({"steelyard_format": str(FORMAT_VERSION)})
                with disk.replacing(path) as draft:
                    pq.write_table(marked, draft, compression="zstd", row_group_size=100_000)
                entries.append(
                    {
                        "table": name,
                        "rows": table.num_rows,
                        "columns": digest(table.column_names),
                        "size_bytes": path.stat().st_size,
                        "sha256": file_sha256(path),
                    }
                )
            manifest = {"format_version": FORMAT_VERSION, "files": entries, "uses": sorted({*uses})}
            disk.write_text(self._manifest(batch), json.dumps(manifest, indent=1))

    def _manifest(self, batch: str) -> Path:
        return self._manifests / f"{batch}.json"

    def _file(self, table: str, batch: str) -> Path:
        return self.workspace.lake / table / f"{batch}.parquet"


def _dependants(batch: str) -> str:
    scope = batch.partition(".")[0]
    return f"{batch}.json and the runs that list it" if scope == "datasets" else f"{scope}.*"


def _read_json(path: Path) -> dict[str, Any]:
    try:
        return dict(json.loads(path.read_bytes()))
    except (OSError, ValueError, TypeError):
        raise StorageError(f"{path} is missing or damaged. Restore it from a backup.") from None
