"""A process for the work on screens that would hold up other agents' clocks."""

import asyncio
from collections.abc import Callable
from concurrent.futures import ThreadPoolExecutor
from contextlib import ExitStack
from typing import Any, TypeVar

from steelyard.replies import Fault
from steelyard.system.child_process import in_another_process

Result = TypeVar("Result")


class ScreenWorker:
    """It starts on first use, and does one thing at a time."""

    def __init__(self) -> None:
        self._stack, self._thread = ExitStack(), ThreadPoolExecutor(1)
        self._call = self._stack.enter_context(in_another_process(is_needed=True))

    async def do(self, function: Callable[..., Result], *arguments: Any) -> Result:
        try:
            result: Result = await asyncio.wrap_future(
                self._thread.submit(self._call, function, *arguments)
            )
        except ChildProcessError:
            await self.close()
            self._call = self._stack.enter_context(in_another_process(is_needed=True))
            raise Fault(
                "infra_error", "The process that reads the screen died.", retry=True
            ) from None
        return result

    async def close(self) -> None:
        await asyncio.wrap_future(self._thread.submit(self._stack.close))
