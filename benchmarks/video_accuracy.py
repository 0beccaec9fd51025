"""How often the key events are within one frame of the truth, and what `confidence` is worth.

    .venv/bin/python benchmarks/video_accuracy.py FOLDER...

Each folder holds recordings and a truth.csv: file, submit_s, first_output_s, complete_s, frame_s,
and one row per turn. `python -m benchmarks.chat_recordings` makes such a folder.
"""

import csv
import sys
from collections import defaultdict
from concurrent.futures import ProcessPoolExecutor
from pathlib import Path

from steelyard.video.detection import find_key_events
from steelyard.video.events import Turn

EVENTS = ("submit_s", "first_output_s", "complete_s")


def error_s(turn, truth, event):
    found, true = getattr(turn, event), float(truth[event]) if truth[event] else None
    if found is None or true is None:
        return 0 if found is true else float("inf")
    return abs(found - true)


def measure(folder):
    truths = defaultdict(list)
    with (folder / "truth.csv").open() as file:
        for row in csv.DictReader(file):
            truths[row["file"]].append(row)
    with ProcessPoolExecutor() as pool:
        detections = list(pool.map(find_key_events, [folder / name for name in truths]))
    right, by_trust, surplus = [], defaultdict(list), 0
    for rows, detection in zip(truths.values(), detections, strict=True):
        surplus += max(0, len(detection.turns) - len(rows))
        for truth, turn in zip(rows, [*detection.turns, *[Turn()] * len(rows)], strict=False):
            errors = [error_s(turn, truth, event) for event in EVENTS]
            right.append([error <= float(truth["frame_s"]) + 0.001 for error in errors])
            by_trust[turn.needs_review].append((all(right[-1]), max(errors) <= 0.25))
    counts = (
        f"{name} {sum(hits)}" for name, hits in zip(EVENTS, zip(*right, strict=True), strict=True)
    )
    print(
        f"{folder.name}: {len(right)} turns; right: {', '.join(counts)}; invented turns {surplus}"
    )
    for is_flagged, turns in sorted(by_trust.items()):
        exact, near = map(sum, zip(*turns, strict=True))
        name = "for review" if is_flagged else "trusted"
        print(f"  {name} {len(turns)}: all three right {exact}, all within 0.25 s {near}")


if __name__ == "__main__":
    for name in sys.argv[1:] or sys.exit(__doc__):
        measure(Path(name))
