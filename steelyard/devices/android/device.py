"""The life of a trial on a phone: a fresh start of the app, the chat, and what is kept of it."""

import asyncio
import tempfile
from collections.abc import AsyncIterator, Iterator
from contextlib import asynccontextmanager, contextmanager, suppress
from importlib.util import find_spec
from pathlib import Path

from steelyard.devices.android import loudspeaker
from steelyard.devices.android.adb import Adb
from steelyard.devices.android.airtest import INSTALL, Airtest
from steelyard.devices.android.chat import Chat, script_file
from steelyard.devices.android.keyboard import Keyboard
from steelyard.devices.android.phone import Phone
from steelyard.devices.android.screen import PhoneScreen
from steelyard.devices.android.screenrecord import Screenrecord
from steelyard.devices.android.settings import AndroidSettings
from steelyard.devices.screen.sharing import scratch, taking_turns
from steelyard.devices.screen.worker import ScreenWorker
from steelyard.records import Outcome, Request
from steelyard.replies import Fault
from steelyard.settings import ANY_PHONE
from steelyard.system.programs import resolve_command
from steelyard.system.secrets.redaction import Redactor
from steelyard.system.supervision import Supervisor
from steelyard.warehouse.lake.evidence_recorder import EvidenceRecorder, copy_files, own_step
from steelyard.workspace import Workspace


class AndroidDevice:
    Settings = AndroidSettings
    abilities = ("speech", "own_clock")

    def __init__(self, settings: AndroidSettings, workspace: Workspace, redactor: Redactor) -> None:
        self._settings, self._workspace, self._redactor = settings, workspace, redactor
        program = _checked(settings, workspace)
        self._folder = Path(tempfile.mkdtemp(prefix="steelyard-"))
        self._supervisor = Supervisor(self._folder)
        self._adb = Adb(program, settings.serial, self._supervisor)
        self._airtest = Airtest(self._adb, settings, self._supervisor)
        self._worker, self._was_reached = ScreenWorker(), False

    @staticmethod
    def secrets(settings: AndroidSettings, agent: str) -> list[str]:
        return []

    @asynccontextmanager
    async def conversation(self, request: Request, outcome: Outcome) -> AsyncIterator[Chat]:
        settings, adb = self._settings, self._adb
        if request.files and not (settings.attach or settings.script):
            raise Fault("infra_error", "The case has files. Add `attach`, or a `script`.")
        if request.speech and request.system:
            raise Fault("infra_error", "A spoken case has no place for `system` here. Remove it.")
        root = self._workspace.root
        player = loudspeaker.find_player(settings.player, root) if request.speech else []
        recorder = EvidenceRecorder(self._workspace, outcome, self._redactor)
        phone = Phone(adb, settings, recorder)
        async with taking_turns(settings.serial), scratch(self._folder) as folder:
            await phone.wake(settings.reconnect_s if self._was_reached else 0)
            self._was_reached = True
            chat = Chat(
                *(settings, request, recorder, adb, self._airtest, phone),
                keyboard=Keyboard(adb),
                screen=PhoneScreen(adb, self._worker, settings, folder),
                video=Screenrecord(adb, settings.segment_s, folder),
                files=await asyncio.to_thread(copy_files, request, folder / "given"),
                play=lambda speech: loudspeaker.play(player, speech, self._supervisor),
            )
            try:
                outcome.steps.append(step := own_step("start_app", reset=settings.reset))
                await phone.start_app()
                step.ok = True
                yield chat
                await self._collect(chat, folder)
            finally:
                for clean_up in (chat.video.stop, chat.keyboard.restore, phone.tidy):
                    with suppress(Fault):
                        await clean_up()

    async def _collect(self, chat: Chat, folder: Path) -> None:
        recorder = chat.recorder
        with _noting(recorder, "recording"):
            await chat.video.stop()
            await chat.video.keep(recorder)
        if not chat.is_answered:
            with suppress(Fault):
                await chat.screen.look()
            if chat.screen.picture.exists():
                recorder.file(chat.screen.picture, "failure.png", "screenshot")
        try:
            await chat.phone.collect(folder / "new")
        except Fault as fault:
            # Checks would fail the agent for files that were only not fetched.
            if chat.is_answered:
                raise
            recorder.note(f"Not kept: the log and the files. {fault}")
        most = self._settings.max_delivered_bytes
        await asyncio.to_thread(recorder.delivered, folder / "new", chat.request, most)

    async def close(self) -> None:
        await self._airtest.close()
        await self._worker.close()
        self._supervisor.close()


@contextmanager
def _noting(recorder: EvidenceRecorder, what: str) -> Iterator[None]:
    try:
        yield
    except Fault as fault:
        recorder.note(f"Not kept: the {what}. {fault}")


def _checked(settings: AndroidSettings, workspace: Workspace) -> str:
    """Returns adb's path, once everything that the settings name has been found."""
    if find_spec("airtest") is None:
        raise Fault("infra_error", f"Airtest is not installed. Run `{INSTALL}`.")
    if settings.serial == ANY_PHONE:
        cure = "Pass --fleet, or give a serial from `adb devices`."
        raise Fault("infra_error", f"`serial: any` needs a worker. {cure}", stops_agent=True)
    settings.require_templates(workspace)
    if settings.script and not (path := script_file(workspace.resolve(settings.script))).is_file():
        raise Fault("infra_error", f"The script {path} is not a file. Correct `script`.")
    try:
        return resolve_command([settings.adb], workspace.root)[0]
    except FileNotFoundError as error:
        cure = "Install Android's platform tools (apt install adb), or set `adb`."
        raise Fault("infra_error", f"{error} {cure}") from None
