"""The life of a trial on a desktop: a display, a fresh start of the program, and what is kept."""

import asyncio
import sys
import tempfile
from collections.abc import AsyncIterator
from contextlib import AsyncExitStack, asynccontextmanager, suppress
from functools import partial
from pathlib import Path

from steelyard.devices.desktop.chat import Chat
from steelyard.devices.desktop.display import Display, given_display, own_display, started
from steelyard.devices.desktop.programs import missing_programs
from steelyard.devices.desktop.screen import DesktopScreen, filming
from steelyard.devices.desktop.settings import DesktopSettings
from steelyard.devices.screen.recording_writer import Moments
from steelyard.devices.screen.sharing import scratch, taking_turns
from steelyard.devices.screen.worker import ScreenWorker
from steelyard.records import ISOLATION, Outcome, Request
from steelyard.replies import Fault
from steelyard.system.isolation.agent_sandbox import AgentSandbox
from steelyard.system.process_groups import end_strays
from steelyard.system.programs import bare_environment, resolve_command
from steelyard.system.secrets import redaction
from steelyard.system.supervision import MAX_LOG_BYTES, Supervisor
from steelyard.warehouse.lake.evidence_recorder import EvidenceRecorder, copy_files, own_step
from steelyard.workspace import Workspace

# Toolkits would otherwise prefer a Wayland session that is inherited.
_X11 = {"QT_QPA_PLATFORM": "xcb", "GDK_BACKEND": "x11"}


class DesktopDevice:
    Settings = DesktopSettings
    abilities = ("own_clock",)

    def __init__(
        self, settings: DesktopSettings, workspace: Workspace, redactor: redaction.Redactor
    ) -> None:
        self._settings, self._workspace, self._redactor = settings, workspace, redactor
        self._command = _checked(settings, workspace)
        self._variables: dict[str, str] = redaction.expand(settings.env, "env")
        self._sandbox = AgentSandbox(settings, workspace)
        self._folder = Path(tempfile.mkdtemp(prefix="steelyard-"))
        self._supervisor, self._worker = Supervisor(self._folder), ScreenWorker()

    @staticmethod
    def secrets(settings: DesktopSettings, agent: str) -> list[str]:
        return redaction.referenced_secrets(settings.env, agent, None)

    @asynccontextmanager
    async def conversation(self, request: Request, outcome: Outcome) -> AsyncIterator[Chat]:
        settings, moments = self._settings, Moments()
        recorder = EvidenceRecorder(self._workspace, outcome, self._redactor)
        recorder.condition(ISOLATION, self._sandbox.kind)
        # The program may write in the one, and so the recording is made in the other.
        async with (
            scratch(self._folder) as its,
            scratch(self._folder) as ours,
            AsyncExitStack() as stack,
        ):
            for name in ("work", "home"):
                (its / name).mkdir()
            await asyncio.to_thread(copy_files, request, its / "work")
            display = await self._display(stack, its)
            outcome.steps.append(step := own_step("start_app"))
            program = await stack.enter_async_context(self._running(display, its, ours / "log"))
            step.ok, camera = True, await stack.enter_async_context(AsyncExitStack())

            async def start_filming() -> None:
                if settings.record:
                    film = filming(
                        display, ours / "recording.mp4", moments, recorder, self._supervisor
                    )
                    await camera.enter_async_context(film)

            screen = DesktopScreen(display, self._worker, ours)
            ending = partial(self._ending, program, ours / "log")
            chat = Chat(
                settings, request, recorder, display, screen, moments, ending, start_filming
            )
            yield chat
            if not chat.is_answered:
                with suppress(Fault):
                    await screen.look()
                if screen.picture.exists():
                    recorder.file(screen.picture, "failure.png", "screenshot")
            await stack.aclose()
            if said := self._said(ours / "log"):
                recorder.note(f"{said}\n{self._sandbox.advice(said)}".strip())
            collector = recorder.collector(request, settings.max_delivered_bytes)
            recorder.take(await asyncio.to_thread(collector.whole, its / "work"))

    async def _display(self, stack: AsyncExitStack, folder: Path) -> Display:
        if (name := self._settings.display) is None:
            return await stack.enter_async_context(
                own_display(self._settings.size, folder, self._supervisor)
            )
        await stack.enter_async_context(taking_turns(name.partition(".")[0]))
        display = given_display(name, self._supervisor)
        try:
            await display.require()
        except Fault as fault:
            raise Fault("infra_error", fault.message, stops_agent=True) from None
        return display

    @asynccontextmanager
    async def _running(
        self, display: Display, folder: Path, log: Path
    ) -> AsyncIterator[asyncio.subprocess.Process]:
        own = bare_environment(folder / "home", self._settings.pass_env)
        environment = {"LANG": "C.UTF-8"} | _X11 | own | self._variables | display.variables
        command = await asyncio.to_thread(
            self._sandbox.around, self._command, folder, environment, hides_root=True
        )
        try:
            with log.open("wb") as file:
                options = {"cwd": folder / "work", "stdout": file, "stderr": file}
                async with started(command, environment, self._supervisor, **options) as process:
                    yield process
        finally:
            await asyncio.to_thread(end_strays, folder)

    def _ending(self, program: asyncio.subprocess.Process, log: Path) -> str | None:
        if program.returncode is None:
            return None
        status = self._sandbox.status_of(program.returncode)
        how = f"was killed by signal {-status}" if status < 0 else f"exited with {status}"
        return " ".join([f"{how}.", *self._said(log).splitlines()[-1:]])

    def _said(self, log: Path) -> str:
        with log.open("rb") as file:
            file.seek(max(0, log.stat().st_size - MAX_LOG_BYTES))
            return self._redactor.text(file.read(MAX_LOG_BYTES).decode(errors="replace").strip())

    async def close(self) -> None:
        await self._worker.close()
        self._supervisor.close()


def _checked(settings: DesktopSettings, workspace: Workspace) -> list[str]:
    """Returns the command, once everything that the settings name has been found."""
    if sys.platform != "linux":
        message = (
            "The desktop device supports only X11 on Linux. Run it on a Linux worker of a fleet."
        )
        raise Fault("infra_error", message, stops_agent=True)
    if missing := missing_programs(has_display=bool(settings.display), records=settings.record):
        message = f"The desktop device, which supports only X11, needs {' and '.join(missing)}."
        raise Fault(
            "infra_error",
            f"{message} Run `apt install {' '.join(missing).lower()}`.",
            stops_agent=True,
        )
    settings.require_templates(workspace)
    try:
        return resolve_command(settings.command, workspace.root)
    except FileNotFoundError as error:
        raise Fault(
            "infra_error", f"{error} Install it, or correct `command`.", stops_agent=True
        ) from None
