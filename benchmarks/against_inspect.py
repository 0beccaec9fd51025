"""Steelyard beside Inspect: a run and a re-score, each timed as a whole process.

    .venv/bin/python benchmarks/against_inspect.py [--cases 5000] [--rounds 3]

Inspect is installed into an environment of its own under benchmarks/.work. The two take turns, and
both must report the accuracy that the endpoint is built to give.
"""

import argparse
import json
import os
import random
import shutil
import statistics
import subprocess
import sys
import tempfile
import time
from collections import defaultdict
from pathlib import Path

HERE = Path(__file__).parent
BIN = Path(sys.executable).parent
INSPECT = "inspect-ai==0.3.298"
CONNECTIONS = 16

INSPECT_TASK = """
from inspect_ai import Task, task
from inspect_ai.dataset import json_dataset
from inspect_ai.scorer import match
from inspect_ai.solver import generate

@task
def sums():
    return Task(dataset=json_dataset("cases.jsonl"), solver=generate(), scorer=match(numeric=True))
"""


def install_inspect():
    folder = HERE / ".work" / "inspect"
    if not (folder / "bin" / "inspect").exists():
        uv = [BIN / "uv", "--quiet"]
        subprocess.run([*uv, "venv", "--clear", "--python", sys.executable, folder], check=True)
        packages = ["--compile-bytecode", INSPECT, "openai"]
        subprocess.run([*uv, "pip", "install", "--python", folder, *packages], check=True)
    return folder / "bin" / "inspect"


def write_workspace(folder, cases, url, turn):
    """Each round has its own cases, so that no stage of it can come from a cache."""
    chance = random.Random(turn)
    rows = []
    for first in range(cases):
        second = chance.randrange(10_000, 99_999)
        question = f"What is {first} plus {second}?"
        rows.append(json.dumps({"input": question, "target": str(first + second)}) + "\n")
    folder.mkdir()
    (folder / "cases.jsonl").write_text("".join(rows))
    (folder / "task.py").write_text(INSPECT_TASK)
    agent = {"device": "openai", "base_url": url, "model": "instant", "concurrency": CONNECTIONS}
    datasets = {
        "sums": {"path": "cases.jsonl", "check": "number"},
        "stricter": {"path": "cases.jsonl", "check": "contains"},
    }
    settings = {"agents": {"instant": agent}, "datasets": datasets}
    (folder / "steelyard.yaml").write_text(json.dumps(settings))
    change = {"overall_latency": {"range": [0, 2], "weight": 2}}
    protocol = {"name": "changed", "extends": "yiheng", "indicators": change}
    (folder / "changed.yaml").write_text(json.dumps(protocol))


def timed(command, folder, environment=None):
    began = time.perf_counter()
    done = subprocess.run(
        command, cwd=folder, env=os.environ | (environment or {}), capture_output=True, text=True
    )
    if done.returncode:
        sys.exit(f"{command} failed:\n{done.stdout}{done.stderr}")
    return time.perf_counter() - began, done.stdout


def steelyard_round(folder, accuracy):
    steelyard, times = BIN / "steelyard", {}
    for name, arguments in {
        "run": ["run", "--dataset", "sums"],
        "re-score, new protocol": ["rescore", "--protocol", "changed.yaml"],
        "re-score, new checks": ["rescore", "--dataset", "stricter"],
        "sql": ["sql", "from leaderboard"],
        "--help": ["--help"],
    }.items():
        times[name] = timed([steelyard, *arguments], folder)[0]
    query = "select avg(passed::int) as share from history.results group by scoring_id"
    shares = json.loads(timed([steelyard, "sql", "--json", query], folder)[1])
    assert [round(row["share"], 6) for row in shares] == [accuracy] * 3, shares
    return times


def inspect_round(inspect, folder, url, accuracy):
    environment = {"INSTANT_BASE_URL": url, "INSTANT_API_KEY": "none", "INSPECT_DISPLAY": "none"}
    model = ["--model", "openai-api/instant/instant", "--max-connections", str(CONNECTIONS)]
    run_s, _ = timed([inspect, "eval", "task.py", *model, "--log-dir", "logs"], folder, environment)
    (log,) = (folder / "logs").glob("*.eval")
    rescore = ["score", log, "--scorer", "includes", "--action", "append", "--overwrite"]
    score_s, _ = timed([inspect, *rescore], folder, environment)
    header = json.loads(timed([inspect, "log", "dump", "--header-only", log], folder)[1])
    shares = [score["metrics"]["accuracy"]["value"] for score in header["results"]["scores"]]
    assert [round(share, 6) for share in shares] == [accuracy] * 2, shares
    return {"run": run_s, "re-score, new protocol": score_s, "re-score, new checks": score_s}


def show(ours, theirs):
    def spread(values):
        return f"{statistics.median(values):.2f} ({min(values):.2f}–{max(values):.2f})"

    print(f"{'median (min–max)':24}{'Steelyard s':22}{'Inspect s':26}times as fast")
    for name, times in ours.items():
        line = f"{name:24}{spread(times):22}"
        if name in theirs:
            ratios = [other / own for own, other in zip(times, theirs[name], strict=True)]
            line += f"{spread(theirs[name]):26}{spread(ratios)}"
        print(line.rstrip())


def main():
    parser = argparse.ArgumentParser(description=__doc__.splitlines()[0])
    parser.add_argument("--cases", type=int, default=5000)
    parser.add_argument("--rounds", type=int, default=3)
    parser.add_argument("--alone", action="store_true", help="leave Inspect out")
    options = parser.parse_args()
    inspect = None if options.alone else install_inspect()
    accuracy = round(1 - len(range(0, options.cases, 10)) / options.cases, 6)
    scratch = Path(tempfile.mkdtemp(prefix="steelyard-benchmark-"))
    ours, theirs = defaultdict(list), defaultdict(list)
    command = [sys.executable, HERE / "instant_endpoint.py"]
    with subprocess.Popen(command, stdout=subprocess.PIPE, text=True) as endpoint:
        try:
            url = f"http://127.0.0.1:{endpoint.stdout.readline().strip()}/v1"
            write_workspace(scratch / "warm-up", 20, url, -1)
            timed([BIN / "steelyard", "run"], scratch / "warm-up")
            for turn in range(options.rounds):
                folder = scratch / str(turn)
                write_workspace(folder, options.cases, url, turn)
                for name, seconds in steelyard_round(folder, accuracy).items():
                    ours[name].append(seconds)
                if inspect:
                    for name, seconds in inspect_round(inspect, folder, url, accuracy).items():
                        theirs[name].append(seconds)
        finally:
            endpoint.terminate()
            shutil.rmtree(scratch)
    show(ours, theirs)


if __name__ == "__main__":
    main()
