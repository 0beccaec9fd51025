"""A process that holds Airtest, which blocks and cannot be cancelled."""

import logging
import runpy
import traceback
from pathlib import Path
from typing import Any

from steelyard.devices.android.adb import png_in
from steelyard.system.child_process import Parent


class Host:
    def __init__(self, parent: Parent) -> None:
        self._parent = parent
        self._limit_s = 15.0

    def answer(self, request: dict[str, Any]) -> dict[str, Any]:
        try:
            return {"result": getattr(self, request.pop("do"))(**request)}
        except (Exception, SystemExit) as error:
            frames = traceback.extract_tb(error.__traceback__)
            own = [frame.lineno for frame in frames if frame.filename == request.get("path")]
            place = f"line {own[-1]}: " if own else ""
            return {"error": f"{place}{type(error).__name__}: {error}"[:400]}

    def connect(self, serial: str, adb: str, threshold: float, limit_s: float) -> None:
        from airtest.core.android import Android
        from airtest.core.helper import G
        from airtest.core.settings import Settings

        logging.getLogger("airtest").setLevel(logging.ERROR)
        # These need nothing installed on the phone, and leave nothing running on it.
        methods = {"cap_method": "ADBCAP", "touch_method": "ADBTOUCH", "ime_method": "ADBIME"}
        phone = Android(serial, adb_path=adb, ori_method="ADBORI", **methods)
        snapshot = phone.adb.snapshot
        phone.text, phone.adb.snapshot = self._text, lambda: png_in(snapshot())
        G.add_device(phone)
        Settings.THRESHOLD, Settings.FIND_TIMEOUT = threshold, limit_s
        self._limit_s = limit_s

    def _text(self, text: str, enter: bool = True, **_: Any) -> None:
        """A script's `text()` is typed by Steelyard, which quotes it."""
        self._parent.exchange({"type": str(text), "enter": enter})

    def find(self, spot: str | list[float]) -> list[int] | None:
        from airtest.core import api
        from airtest.core.cv import Template, loop_find
        from airtest.core.error import TargetNotFoundError

        if isinstance(spot, str):
            try:
                return list(map(int, loop_find(Template(spot), self._limit_s)))
            except TargetNotFoundError:
                return None
        size = api.device().get_current_resolution() if max(spot) < 1 else (1, 1)
        return [round(share * side) for share, side in zip(spot, size, strict=True)]

    def touch(self, at: list[int]) -> None:
        from airtest.core import api

        api.device().touch(tuple(at))

    def run(self, path: str, given: dict[str, Any]) -> None:
        from airtest.core import api
        from airtest.core.helper import G

        G.BASEDIR[:] = [str(Path(path).parent)]
        names = {name: value for name, value in vars(api).items() if not name.startswith("_")}
        runpy.run_path(path, names | given, "__main__")


if __name__ == "__main__":
    parent = Parent(as_json=True)
    parent.serve(Host(parent).answer)
