"""The programs that the desktop device needs."""

import shutil


def missing_programs(*, has_display: bool = False, records: bool = True) -> list[str]:
    needed = ["Xvfb"] * (not has_display) + ["xdotool", "xclip"] + ["ffmpeg"] * records
    return [name for name in needed if not shutil.which(name)]
