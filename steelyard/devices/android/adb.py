"""Talking to one phone through adb."""

import asyncio
import re
import shlex
from collections.abc import AsyncIterator
from contextlib import asynccontextmanager
from pathlib import Path

from steelyard.replies import Fault
from steelyard.system.supervision import Supervisor

CALL_S = 30
_CURES = {
    "unauthorized": "has not allowed this computer. Unlock it, and accept the USB debugging prompt",
    "no permissions|insufficient permissions": "cannot be opened. Add a udev rule for it",
    "offline": "is offline. Plug it in again, or run `adb reconnect`",
    "not found|no devices": "is not connected. Plug it in, and check `serial` by `adb devices`",
}


class Adb:
    def __init__(self, program: str, serial: str, supervisor: Supervisor) -> None:
        self.program, self.serial, self._supervisor = program, serial, supervisor

    @asynccontextmanager
    async def started(self, *arguments: str) -> AsyncIterator[asyncio.subprocess.Process]:
        process = await asyncio.create_subprocess_exec(
            *(self.program, "-s", self.serial, *arguments),
            stdin=asyncio.subprocess.DEVNULL,
            stdout=asyncio.subprocess.PIPE,
            stderr=asyncio.subprocess.PIPE,
            start_new_session=True,
        )
        self._supervisor.watch(process.pid)
        try:
            yield process
        finally:
            self._supervisor.end(process.pid)
            await process.wait()

    async def attempt(self, *arguments: str, limit_s: float = CALL_S) -> tuple[int, bytes, str]:
        """The exit status, the output, and what it said of errors."""
        async with self.started(*arguments) as process:
            try:
                out, err = await asyncio.wait_for(process.communicate(), limit_s)
            except TimeoutError:
                message = f"The phone {self.serial} did not respond within {limit_s:g} s."
                raise Fault("infra_error", f"{message} Plug it in again, or restart it.") from None
            return process.returncode or 0, out, err.decode(errors="replace").strip()

    async def call(self, *arguments: str, limit_s: float = CALL_S) -> bytes:
        status, out, said = await self.attempt(*arguments, limit_s=limit_s)
        if status:
            await self.require_phone()
            said = said or out.decode(errors="replace").strip()
            raise Fault("infra_error", f"adb {' '.join(arguments)[:80]} failed: {said[-300:]}")
        return out

    async def shell(self, *words: object, may_fail: bool = False) -> str:
        """adb joins its arguments for the phone's shell, so each word is quoted for that."""
        line = shlex.join(map(str, words))
        if not may_fail:
            return (await self.call("shell", line)).decode(errors="replace").strip()
        status, out, _ = await self.attempt("shell", line)
        if status:
            await self.require_phone()
        return out.decode(errors="replace").strip()

    async def pull(self, remote: str, local: Path) -> None:
        await self.call("pull", remote, str(local), limit_s=600)

    async def require_phone(self) -> None:
        _, out, said = await self.attempt("get-state")
        state = f"{out.decode(errors='replace')} {said}".strip()
        if out.strip() != b"device":
            cures = (cure for sign, cure in _CURES.items() if re.search(sign, state))
            cure = next(cures, f"is not ready ({state[:200]}). Restart it")
            raise Fault("infra_error", f"The phone {self.serial} {cure}.")


def png_in(output: bytes) -> bytes:
    """On a foldable, screencap prints a warning about its displays before the picture."""
    start = output.find(b"\x89PNG")
    return output[start:] if start >= 0 else b""
