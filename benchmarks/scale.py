"""Time and peak memory of curating and importing many cases, and of running large images.

    .venv/bin/python benchmarks/scale.py

Memory is that of the largest single process.
"""

import json
import os
import random
import subprocess
import sys
import tempfile
import time
from pathlib import Path

STEELYARD = Path(sys.executable).with_name("steelyard")
IMAGES, IMAGE_BYTES = 100, 10_000_000


def write_answers(path, count):
    chance = random.Random(count)
    words = ["".join(chance.choices("abcdefghijklmnop", k=6)) for _ in range(30_000)]
    with path.open("w") as file:
        for number in range(count):
            question = " ".join(chance.choices(words, k=30)) + "?"
            output = (
                f"{' '.join(chance.choices(words, k=30))}. The answer is {number + number % 2}."
            )
            print(json.dumps({"input": question, "target": number, "output": output}), file=file)


def write_images(folder, url):
    with (folder / "images.jsonl").open("w") as file:
        for number in range(IMAGES):
            (folder / f"{number}.png").write_bytes(b"\x89PNG\r\n\x1a\n" + os.urandom(IMAGE_BYTES))
            case = {"input": f"Add {number} and 1.", "target": number + 1, "files": f"{number}.png"}
            print(json.dumps(case), file=file)
    agent = {"device": "openai", "base_url": url, "model": "instant"}
    datasets = {"images": {"path": "images.jsonl", "check": "number"}}
    settings = {"agents": {"instant": agent}, "datasets": datasets}
    (folder / "steelyard.yaml").write_text(json.dumps(settings))


def measure(name, folder, *arguments):
    began = time.perf_counter()
    quiet = {"stdout": subprocess.DEVNULL, "stderr": subprocess.DEVNULL}
    process = subprocess.Popen([STEELYARD, *arguments], cwd=folder, **quiet)
    _, status, usage = os.wait4(process.pid, 0)
    assert status == 0, arguments
    print(
        f"{name:32}{time.perf_counter() - began:7.1f} s{usage.ru_maxrss / 1024:8.0f} MB", flush=True
    )


def main(folder):
    (folder / "steelyard.yaml").touch()
    for count in (20, 20_000, 200_000):
        write_answers(folder / f"{count}.jsonl", count)
        for command in ("curate", "import"):
            measure(f"{command} {count:,}", folder, command, f"{count}.jsonl", "--check", "number")
    endpoint = [sys.executable, Path(__file__).with_name("instant_endpoint.py")]
    with subprocess.Popen(endpoint, stdout=subprocess.PIPE, text=True) as server:
        try:
            write_images(folder, f"http://127.0.0.1:{server.stdout.readline().strip()}/v1")
            measure(f"run {IMAGES} images of {IMAGE_BYTES // 10**6} MB", folder, "run")
        finally:
            server.terminate()


if __name__ == "__main__":
    with tempfile.TemporaryDirectory(prefix="steelyard-benchmark-") as scratch:
        main(Path(scratch))
