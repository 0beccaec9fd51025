"""A worker's devices, the queues that each takes work from, and what it says of itself."""

import re
import shutil
import subprocess
from contextlib import suppress
from dataclasses import dataclass

from pydantic import BaseModel

from steelyard.devices.base import DEVICES
from steelyard.devices.browser.discovery import find_browser
from steelyard.devices.desktop.programs import missing_programs
from steelyard.errors import InputError, suggest
from steelyard.fleet.worker_health import seat
from steelyard.settings import ANY_PHONE, AgentSettings

BEAT_S = 4


@dataclass(frozen=True)
class WorkerDevice:
    """One device of one worker. It does one shard at a time."""

    kind: str
    serial: str | None = None
    group: str | None = None

    @classmethod
    def parse(cls, given: str, group: str | None) -> "WorkerDevice":
        kind, _, serial = given.strip().partition(":")
        if kind not in DEVICES.names():
            raise InputError(f'--device: there is no "{kind}". {suggest(kind, DEVICES.names())}')
        if (kind == "android") != bool(serial):
            raise InputError(f"--device {given}: write a phone, and only one, as android:SERIAL.")
        if group is not None and not re.fullmatch(r"[\w.-]+", group):
            raise InputError("--group: give a name of letters, digits, dots and dashes.")
        return cls(kind, serial or None, group)

    def __str__(self) -> str:
        return _queue(self.kind, self.serial, None)

    @property
    def queues(self) -> list[str]:
        serials, groups = {self.serial, None}, {self.group, None}
        return sorted(_queue(self.kind, serial, group) for serial in serials for group in groups)


def queue_of(settings: AgentSettings) -> str:
    serial = getattr(settings, "serial", None)
    return _queue(settings.device, None if serial == ANY_PHONE else serial, settings.group)


def _queue(kind: str, serial: str | None, group: str | None) -> str:
    return prefect_name(kind + f":{serial}" * bool(serial) + f"@{group}" * bool(group))


def prefect_name(name: str) -> str:
    return re.sub("[/%&<>]", "_", name)


def found_here(adb: str | None) -> list[str]:
    """This machine's devices. Phones are looked for only if `adb` is given."""
    devices = [name for name in DEVICES.names() if name not in ("android", "browser", "desktop")]
    devices += ["browser"] * bool(find_browser()) + ["desktop"] * (not missing_programs())
    if adb and (program := shutil.which(adb)):
        with suppress(OSError, subprocess.TimeoutExpired):
            listed = subprocess.run([program, "devices"], capture_output=True, timeout=30).stdout
            serials = re.findall(r"^(\S+)\tdevice", listed.decode(errors="replace"), re.MULTILINE)
            devices += (f"android:{serial}" for serial in serials)
    return devices


class Presence(BaseModel):
    """A worker's heartbeat, in a Prefect variable. It is written every BEAT_S and at each
    change."""

    worker: str
    device: str
    queues: list[str]
    version: str
    shard: str | None = None
    """The flow run in hand."""
    stopped: dict[str, str] = {}
    """The works that it has given up, and for the last few, why."""
    trouble: str | None = None
    """Why it takes no work just now."""
    unsent_shards: int = 0
    beat: int = 0
    silent_s: float = 0
    """Filled in by the reader."""

    @property
    def seat(self) -> str:
        return seat(self.worker, self.device.partition(":")[2])
