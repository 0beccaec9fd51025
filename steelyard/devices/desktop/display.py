"""An X display: starting one, and pressing and typing on it through xdotool."""

import asyncio
import os
import secrets
import struct
import subprocess
from collections.abc import AsyncIterator, Mapping, Sequence
from contextlib import AsyncExitStack, asynccontextmanager
from pathlib import Path
from typing import Any

from steelyard.replies import Fault
from steelyard.system.programs import bare_environment
from steelyard.system.supervision import Supervisor

CALL_S = 30
# Typing takes 12 ms a key, and a longer question would crawl.
MOST_TYPED = 200


class Display:
    def __init__(self, name: str, authority: str | None, supervisor: Supervisor) -> None:
        self.name, self._supervisor = name, supervisor
        self.variables = {"DISPLAY": name} | ({"XAUTHORITY": authority} if authority else {})
        self.environment = bare_environment(None) | {"LC_ALL": "C.UTF-8"} | self.variables

    async def require(self) -> tuple[int, int]:
        """Its width and height."""
        width, height = (await self._xdotool("getdisplaygeometry")).split()
        return int(width), int(height)

    async def click(self, x: int, y: int) -> None:
        """With no window manager, the keyboard follows the pointer, or a toolkit takes it."""
        await self._xdotool("mousemove", x, y, "click", 1)

    async def key(self, name: str) -> None:
        await self._xdotool("key", "--clearmodifiers", name)

    async def scroll(self, x: int, y: int, *, back: bool) -> None:
        await self._xdotool(
            "mousemove", x, y, "click", "--repeat", 3, "--delay", 20, 4 if back else 5
        )

    async def write(self, text: str) -> None:
        """Only plain characters are typed. As a key, a tab or a line break would be a command."""
        if text.isascii() and text.isprintable() and len(text) <= MOST_TYPED:
            await self._xdotool("type", "--file", "-", given=text.encode())
            return
        # A terminal would act on an escape character.
        pasted = "".join(each for each in text if each >= " " or each in "\n\t").replace("\x7f", "")
        async with AsyncExitStack() as stack:
            # Shift+Insert pastes the one in terminals, and the other elsewhere.
            for selection in ("primary", "clipboard"):
                command = ["xclip", "-quiet", "-selection", selection]
                holder = await stack.enter_async_context(
                    started(
                        command,
                        self.environment,
                        self._supervisor,
                        stdin=subprocess.PIPE,
                        stderr=subprocess.PIPE,
                    )
                )
                assert holder.stdin
                assert holder.stderr
                holder.stdin.write(pasted.encode(errors="replace"))
                holder.stdin.close()
                await holder.stderr.readline()
            await asyncio.sleep(0.1)
            await self.key("shift+Insert")
            await asyncio.sleep(0.5)

    async def _xdotool(self, *words: object, given: bytes = b"") -> str:
        command, pipes = (
            ["xdotool", *map(str, words)],
            dict.fromkeys(("stdin", "stdout", "stderr"), subprocess.PIPE),
        )
        async with started(command, self.environment, self._supervisor, **pipes) as process:
            try:
                out, errors = await asyncio.wait_for(process.communicate(given), CALL_S)
            except TimeoutError:
                raise Fault("infra_error", f"The display {self.name} does not respond.") from None
        if process.returncode:
            cause = errors.decode(errors="replace").strip().partition("\n")[0][:200]
            cure = "Check `display` and XAUTHORITY, or leave `display` out to get an Xvfb."
            raise Fault(
                "infra_error", f"The X display {self.name} cannot be used ({cause}). {cure}"
            )
        return out.decode(errors="replace")


@asynccontextmanager
async def started(
    command: Sequence[str], environment: Mapping[str, str], supervisor: Supervisor, **options: Any
) -> AsyncIterator[asyncio.subprocess.Process]:
    """A process that ends, with its group, when the block does."""
    streams: dict[str, Any] = dict.fromkeys(("stdin", "stdout", "stderr"), subprocess.DEVNULL)
    process = await asyncio.create_subprocess_exec(
        *command, env=environment, start_new_session=True, **streams | options
    )
    supervisor.watch(process.pid)
    try:
        yield process
    finally:
        supervisor.end(process.pid)
        await process.wait()


@asynccontextmanager
async def own_display(
    size: tuple[int, int], folder: Path, supervisor: Supervisor
) -> AsyncIterator[Display]:
    """An Xvfb that only the holder of a new key can see or type on."""
    authority = folder / "Xauthority"
    # The family "any", and then the address, the number, the scheme and the key.
    fields = b"", b"", b"MIT-MAGIC-COOKIE-1", secrets.token_bytes(16)
    authority.write_bytes(b"\xff\xff" + b"".join(struct.pack(">H", len(f)) + f for f in fields))
    screen = ["-screen", "0", f"{size[0]}x{size[1]}x24"]
    command = [
        "Xvfb",
        "-displayfd",
        "1",
        "-nolisten",
        "tcp",
        "-noreset",
        "-auth",
        str(authority),
        *screen,
    ]
    async with started(
        command, bare_environment(folder), supervisor, stdout=subprocess.PIPE
    ) as xvfb:
        assert xvfb.stdout
        try:
            number = (await asyncio.wait_for(xvfb.stdout.readline(), CALL_S)).decode().strip()
        except TimeoutError:
            number = ""
        if not number.isdigit():
            raise Fault("infra_error", "Xvfb did not start. Try `Xvfb :99` to see why.", retry=True)
        try:
            yield Display(f":{number}", str(authority), supervisor)
        finally:
            # Killed outright, it would leave its socket behind.
            if xvfb.returncode is None:
                xvfb.terminate()
                await asyncio.wait([asyncio.ensure_future(xvfb.wait())], timeout=2)


def given_display(name: str, supervisor: Supervisor) -> Display:
    usual = Path.home() / ".Xauthority"
    authority = os.environ.get("XAUTHORITY") or (str(usual) if usual.exists() else None)
    return Display(name, authority, supervisor)
