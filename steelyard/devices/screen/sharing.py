"""Giving a trial a screen, and a folder, to itself."""

import asyncio
import os
import shutil
import tempfile
from collections.abc import AsyncIterator
from contextlib import asynccontextmanager
from pathlib import Path

from steelyard.digests import digest
from steelyard.system import disk


@asynccontextmanager
async def taking_turns(screen: str) -> AsyncIterator[None]:
    """Agents that share a phone or a display, in this run or another, wait for each other."""
    lock = Path(tempfile.gettempdir()) / f"steelyard-phone-{os.getuid()}-{digest(screen)}.lock"
    while True:
        with disk.locked(lock, wait=False) as is_held:
            if is_held:
                yield
                return
        await asyncio.sleep(0.2)


@asynccontextmanager
async def scratch(inside: Path) -> AsyncIterator[Path]:
    folder = Path(tempfile.mkdtemp(dir=inside))
    try:
        yield folder
    finally:
        await asyncio.to_thread(shutil.rmtree, folder, ignore_errors=True)
