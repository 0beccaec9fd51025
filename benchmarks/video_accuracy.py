"""How often the key events are within one frame of the truth, and what `confidence` is worth.

    .venv/bin/python benchmarks/video_accuracy.py FOLDER...

Each folder holds recordings and a truth.csv: file, submit_s, first_output_s, complete_s, frame_s,
and one row per turn. With a `turn` column it lists every turn, and others count as invented.
Recordings with a `question` are also measured with it as a hint, and with their `answer`, or its
`answer_start` and `answer_end`. `python -m benchmarks.chat_recordings` makes such a folder.
"""

import csv
import sys
from collections import defaultdict
from concurrent.futures import ProcessPoolExecutor
from pathlib import Path

from steelyard.video.detection import key_events
from steelyard.video.events import EVENTS, Hints, Turn
from steelyard.video.watching import watch


def error_s(turn, truth, event):
    found, true = getattr(turn, event), float(truth[event]) if truth[event] else None
    if found is None or true is None:
        return 0 if found is true else float("inf")
    return abs(found - true)


def answer_of(row):
    ends = row.get("answer_start"), row.get("answer_end")
    return " … ".join(ends) if all(ends) else row.get("answer", "")


def detect(path, rows):
    """The turns with no hints, and with them. Hints of text do not change what is watched."""
    watched = watch(path, Hints())
    found = {"no hints": key_events(watched, Hints()).turns}
    if rows[0].get("question"):
        questions, answers = tuple(row["question"] for row in rows), tuple(map(answer_of, rows))
        hints = Hints(questions=questions, answers=answers)
        found["question and answer given"] = key_events(watched, hints).turns
    return found


def report(title, recordings):
    right, by_trust, surplus = [], defaultdict(list), 0
    for rows, turns in recordings:
        surplus += max(0, len(turns) - len(rows)) if "turn" in rows[0] else 0
        for truth, turn in zip(rows, [*turns, *[Turn()] * len(rows)], strict=False):
            errors = [error_s(turn, truth, event) for event in EVENTS]
            right.append([error <= float(truth["frame_s"]) + 0.001 for error in errors])
            by_trust[turn.needs_review].append((all(right[-1]), max(errors) <= 0.251))
    hits = map(sum, zip(*right, strict=True))
    counts = ", ".join(f"{name} {count}" for name, count in zip(EVENTS, hits, strict=True))
    print(f"{title}: {len(right)} turns; right: {counts}; invented turns {surplus}")
    for is_flagged, turns in sorted(by_trust.items()):
        exact, near = map(sum, zip(*turns, strict=True))
        name = "for review" if is_flagged else "trusted"
        print(f"  {name} {len(turns)}: all three right {exact}, all within 0.25 s {near}")


def measure(folder):
    truths, by_help = defaultdict(list), defaultdict(list)
    with (folder / "truth.csv").open() as file:
        for row in csv.DictReader(file):
            truths[folder / row["file"]].append(row)
    with ProcessPoolExecutor() as pool:
        detections = pool.map(detect, truths, truths.values())
        for rows, found in zip(truths.values(), detections, strict=True):
            for name, turns in found.items():
                by_help[name].append((rows, turns))
    for name, recordings in by_help.items():
        report(f"{folder.name}, {name}", recordings)


if __name__ == "__main__":
    for name in sys.argv[1:] or sys.exit(__doc__):
        measure(Path(name))
