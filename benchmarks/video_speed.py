"""CPU time of `steelyard video` beside ffmpeg's decoding alone, and its memory on a long recording.

    .venv/bin/python benchmarks/video_speed.py CLIP [--minutes 30]

It needs ffmpeg on PATH. The long recording is the clip over and over.
"""

import argparse
import math
import os
import statistics
import subprocess
import sys
import tempfile
from pathlib import Path

import av

VIDEO = [Path(sys.executable).with_name("steelyard"), "video"]


def cost(*command):
    """CPU seconds and peak megabytes of the whole process."""
    process = subprocess.Popen(command, stdout=subprocess.DEVNULL, stderr=subprocess.DEVNULL)
    _, status, usage = os.wait4(process.pid, 0)
    assert status == 0, command
    return usage.ru_utime + usage.ru_stime, usage.ru_maxrss / 1024


if __name__ == "__main__":
    parser = argparse.ArgumentParser(description=__doc__.splitlines()[0])
    parser.add_argument("clip", type=Path)
    parser.add_argument("--rounds", type=int, default=3)
    parser.add_argument("--minutes", type=float, default=30)
    options = parser.parse_args()
    ffmpeg, ratios = ["ffmpeg", "-nostdin"], []
    for _ in range(options.rounds):
        own_s, megabytes = cost(*VIDEO, options.clip)
        decoding_s, _ = cost(*ffmpeg, "-i", options.clip, "-f", "null", "-")
        ratios.append(own_s / decoding_s)
        print(f"steelyard {own_s:.2f} s, {megabytes:.0f} MB; ffmpeg {decoding_s:.2f} s", flush=True)
    if ratios:
        print(f"median ratio {statistics.median(ratios):.2f}", flush=True)
    if options.minutes:
        with av.open(options.clip) as container, tempfile.TemporaryDirectory() as folder:
            loops = math.ceil(options.minutes * 60 * av.time_base / container.duration) - 1
            long = Path(folder) / f"long{options.clip.suffix}"
            cost(*ffmpeg, "-stream_loop", str(loops), "-i", options.clip, "-c", "copy", long)
            own_s, megabytes = cost(*VIDEO, long)
        print(f"{options.minutes:g} minutes: {own_s:.0f} s, {megabytes:.0f} MB")
