"""Isolation by bubblewrap: the machine as it is, read-only, with private paths covered."""

import os
import re
import shutil
import subprocess
from collections.abc import Collection, Iterable, Mapping
from contextlib import suppress
from functools import cache
from pathlib import Path
from typing import Literal

Access = Literal["none", "read", "write"]

TMP = Path("/tmp").resolve()
MAX_IN_TMP = 64
"""Each mount slows the start of a trial, so of a crowded /tmp only the newest are shown."""
_DEVICES = re.compile(r"nvidia.*|dri|kfd|dxg|accel|kvm|snd|bus")
_BASE = ("--ro-bind", "/", "/", "--dev", "/dev", "--proc", "/proc")
_PROCESSES = ("--unshare-pid", "--unshare-ipc", "--die-with-parent", "--cap-drop", "ALL")


@cache
def program() -> str | None:
    """The path of bwrap. None if it is missing, or has no right to run, as in most containers."""
    if found := shutil.which("bwrap"):
        tried = [found, *_BASE, *_PROCESSES, *_rights(), "/bin/sh", "-c", ":"]
        if subprocess.run(tried, capture_output=True, check=False).returncode == 0:
            return found
    return None


def granting(access: Access, paths: Iterable[Path]) -> dict[Path, Access]:
    return dict.fromkeys(paths, access)


def prefix(
    rules: Mapping[Path, Access],
    own_tmp: Path,
    needed: Collection[Path],
    *,
    hides_root: bool = False,
) -> list[str]:
    """What goes before the command. The rule of the nearest folder above a file decides.

    Programs expect to write in /tmp, so `own_tmp` stands there, with what /tmp holds now shown in
    it read-only. That always includes the folders on the way to `needed`.
    """
    words = [str(program()), *_BASE, *_PROCESSES, *((hides_root and _as_nobody()) or _rights())]
    for device in filter(lambda path: _DEVICES.fullmatch(path.name), Path("/dev").iterdir()):
        words += ("--dev-bind-try", str(device), str(device))
    if "write" not in (rules.get(TMP), *map(rules.get, TMP.parents)):
        words += ("--bind", str(own_tmp), str(TMP))
        shown = _shown_in_tmp([*needed, *(path for path in rules if rules[path] != "none")], rules)
        rules = granting("read", shown) | {
            path: access
            for path, access in rules.items()
            if path != TMP and (TMP not in path.parents or _top(path) in {*shown, path.parent})
        }
    covered = []
    for path, access in sorted(rules.items()):
        if access != "none":
            words += ("--bind-try" if access == "write" else "--ro-bind-try", str(path), str(path))
        elif path.is_dir():
            words += ("--tmpfs", str(path))
            covered += ["--remount-ro", str(path)]
        elif path.exists():
            words += ("--ro-bind", os.devnull, str(path))
    return [*words, *covered, "--"]


def _rights() -> tuple[str, ...]:
    """Root keeps its right to read other users' files, which in a container are the workspace."""
    return ("--cap-add", "CAP_DAC_OVERRIDE") if os.geteuid() == 0 else ()


@cache
def _as_nobody() -> tuple[str, ...]:
    """Desktop programs that find themselves root try what only root may, and give up."""
    words = ("--unshare-user", "--uid", "65534", "--gid", "65534")
    tried = [str(program()), *_BASE, *_PROCESSES, *words, "/bin/sh", "-c", ":"]
    works = (
        os.geteuid() == 0 and not subprocess.run(tried, capture_output=True, check=False).returncode
    )
    return words if works else ()


def _top(path: Path) -> Path:
    return TMP / path.relative_to(TMP).parts[0]


def _shown_in_tmp(needed: Collection[Path], rules: Mapping[Path, Access]) -> set[Path]:
    ages: dict[Path, float] = {}
    for path in TMP.iterdir():
        with suppress(OSError):
            if rules.get(path) != "none" and not path.is_symlink() and os.access(path, os.R_OK):
                ages[path] = -path.stat().st_mtime
    newest = sorted(ages, key=ages.__getitem__)[:MAX_IN_TMP]
    return {*newest, *(_top(path) for path in needed if TMP in path.parents)}
