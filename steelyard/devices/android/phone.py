"""The state of a phone and of the app on it."""

import asyncio
import re
import time
from pathlib import Path, PurePosixPath

from steelyard.devices.android.adb import Adb
from steelyard.devices.android.settings import AndroidSettings
from steelyard.replies import Fault, crash
from steelyard.warehouse.lake.deliveries import MAX_FILES
from steelyard.warehouse.lake.evidence_recorder import EvidenceRecorder

TEMPORARY = "/data/local/tmp/steelyard"
INBOX = "/sdcard/Download"
MAX_LOG = 2_000_000
_LOCKED = re.compile(
    r"mShowingLockscreen=true|mDreamingLockscreen=true|isStatusBarKeyguard=true"
    r"|KeyguardServiceDelegate\s+showing=true"
)


class Phone:
    def __init__(self, adb: Adb, settings: AndroidSettings, recorder: EvidenceRecorder) -> None:
        self._adb, self._settings, self._recorder = adb, settings, recorder
        self._pid = self._since = ""
        self._pushed: list[str] = []

    async def wake(self, patience_s: float) -> None:
        """Any fault here would recur in every other trial."""
        adb, deadline = self._adb, time.monotonic() + patience_s
        while True:
            try:
                await adb.require_phone()
                break
            except Fault as fault:
                if time.monotonic() >= deadline:
                    raise Fault("infra_error", fault.message, stops_agent=True) from None
            await asyncio.sleep(0.5)
        await adb.shell("input", "keyevent", "KEYCODE_WAKEUP")
        if await self._is_locked():
            await adb.shell("wm", "dismiss-keyguard", may_fail=True)
            await asyncio.sleep(1)
            await self.require_unlocked()

    async def require_unlocked(self) -> None:
        if await self._is_locked():
            cure = 'Unlock it, turn off its screen lock, and turn on "Stay awake"'
            message = f"The phone {self._adb.serial} is locked. {cure}."
            raise Fault("infra_error", message, stops_agent=True)

    async def _is_locked(self) -> bool:
        return _LOCKED.search(await self._adb.shell("dumpsys", "window", "policy")) is not None

    async def start_app(self) -> None:
        adb, package, reset = self._adb, self._settings.package, self._settings.reset
        activity = await self._activity()
        await adb.shell("rm", "-rf", TEMPORARY)
        await adb.shell("mkdir", "-p", TEMPORARY)
        self._since = await adb.shell("date", "+%s")
        if reset != "none":
            await adb.shell(
                *(("pm", "clear") if reset == "clear" else ("am", "force-stop")), package
            )
        if "does not exist" in await adb.shell("am", "start", "-W", "-n", activity):
            raise Fault(
                "infra_error", f"There is no {activity}. Correct `activity`.", stops_agent=True
            )
        self._pid = await self._running()
        await self.require_app()

    async def _activity(self) -> str:
        """With two launcher activities, Android would resolve to its chooser."""
        package, named = self._settings.package, self._settings.activity
        launcher = ("-a", "android.intent.action.MAIN", "-c", "android.intent.category.LAUNCHER")
        for query in ("resolve-activity", "query-activities"):
            said = await self._adb.shell(
                "cmd", "package", query, "--brief", *launcher, package, may_fail=True
            )
            found = [word for word in said.split() if word.startswith(f"{package}/")]
            # A debug build lists LeakCanary's too.
            if own := sorted(found, key=lambda name: "leakcanary" in name.lower()):
                return f"{package}/{named}" if named else own[0]
        message = f"The phone has no app {package} to start. Install it, or correct `package`."
        raise Fault("infra_error", message, stops_agent=True)

    async def _running(self) -> str:
        pids = await self._adb.shell("pidof", self._settings.package, may_fail=True)
        return next(iter(pids.split()), "")

    async def require_app(self) -> None:
        if self._pid and await self._running() == self._pid:
            return
        await self._adb.require_phone()
        log = await self._logcat("-b", "crash")
        causes = re.findall(
            r"(?:AndroidRuntime|libc)\s*: ([\w.$]*(?:Exception|Error)\b.*|Fatal.*)", log
        )
        raise crash(f"The app crashed. {causes[0] if causes else ''}".strip())

    async def _logcat(self, *buffers: str) -> str:
        """Only the app's own lines: those of other apps are the phone's owner's."""
        if not self._pid:
            return ""
        options = ("-d", "-v", "threadtime", "-T", f"{self._since}.000", f"--pid={self._pid}")
        return (await self._adb.shell("logcat", *buffers, *options, may_fail=True))[-MAX_LOG:]

    async def give(self, paths: list[Path]) -> list[str]:
        for path in paths:
            remote = f"{INBOX}/{path.name}"
            if await self._adb.shell("ls", remote, may_fail=True):
                raise Fault("infra_error", f"The phone has a {remote} already. Move it away.")
            self._pushed.append(remote)
            await self._adb.call("push", str(path), remote, limit_s=600)
        return list(self._pushed)

    async def mark_time(self) -> None:
        await self._adb.shell("touch", f"{TEMPORARY}/start")

    async def collect(self, folder: Path) -> None:
        """Keeps the app's log, and copies its new files into `folder`."""
        adb, room = self._adb, self._settings.max_delivered_bytes
        self._recorder.log(await self._logcat("-b", "main", "-b", "crash"), "logcat.txt")
        for root in map(PurePosixPath, self._settings.folders):
            newer = ("-type", "f", "-newer", f"{TEMPORARY}/start", "-print0")
            listed = await adb.shell("find", f"{root}/", *newer, may_fail=True)
            new = list(map(PurePosixPath, filter(None, listed.split("\0"))))[:MAX_FILES]
            for remote in new:
                if not remote.is_relative_to(root) or ".." in remote.parts:
                    continue
                room -= int(await adb.shell("stat", "-c", "%s", remote, may_fail=True) or 0)
                if room < 0:
                    self._recorder.note(f"Not kept: {remote.name} is over max_delivered_bytes.")
                    return
                local = folder / (await self._as_named(remote, new)).relative_to(root)
                local.parent.mkdir(parents=True, exist_ok=True)
                await adb.pull(str(remote), local)

    async def _as_named(self, remote: PurePosixPath, new: list[PurePosixPath]) -> PurePosixPath:
        """Android calls a download `name (1).ext` if an earlier trial has left `name.ext`."""
        meant = _unnumbered(remote)
        is_first = remote == min(
            (each for each in new if _unnumbered(each) == meant),
            key=lambda each: (len(each.name), each.name),
        )
        if meant != remote and is_first and await self._adb.shell("ls", meant, may_fail=True):
            return meant
        return remote

    async def tidy(self) -> None:
        await self._adb.shell("rm", "-rf", TEMPORARY, *self._pushed)
        # An agent that timed out must not go on working.
        if self._settings.reset != "none":
            await self._adb.shell("am", "force-stop", self._settings.package)


def _unnumbered(path: PurePosixPath) -> PurePosixPath:
    return path.with_name(re.sub(r"(?<=.) ?\(\d+\)(?=(?:\.\w+)*$)", "", path.name))
