"""The command that times screen recordings. It loads neither Prefect nor the warehouse."""

import os
from pathlib import Path
from typing import Any

import click

from steelyard.cli import options, show
from steelyard.system.console import say

HAS_BAD_FILES = 2


@click.command()
@click.argument("files", metavar="FILE...", nargs=-1, required=True)
@click.option(
    "--sheet",
    type=click.Path(path_type=Path),
    metavar="DIR",
    help="Write a picture of each file's events here.",
)
@click.option("--region", metavar="X,Y,W,H", help="Look only at this part, in pixels.")
@click.option(
    "--template",
    type=click.Path(path_type=Path),
    metavar="IMG",
    help="A picture of something that shows once a question is sent.",
)
@click.option("--submit-s", type=float, metavar="S", help="When the device sent the question.")
@click.option("--question", metavar="TEXT", help="What was asked first.")
@click.option("--answer", metavar="TEXT", help="What was answered to that.")
@options.common
def video(
    workspace: Path | None, as_json: bool, files: tuple[str, ...], sheet: Path | None, **given: Any
) -> int:
    """Find submit, first output and completion in recordings.

    It needs no workspace. Exits with 2 if a file cannot be read, after timing the others.
    """
    from steelyard.video.given_hints import given_hints
    from steelyard.video.standalone import time_files
    from steelyard.video.workers import ONE_THREAD

    os.environ.update(ONE_THREAD | os.environ)
    found = time_files(files, given_hints(**given), sheet)
    for each in found:
        for warning in each["warnings"]:
            say(f"{each['file']}: {warning}")
        if each["error"]:
            say(each["error"])
    if as_json:
        show.document(found)
    else:
        _print_table(found)
    return HAS_BAD_FILES if any(each["error"] for each in found) else 0


def _print_table(found: list[dict[str, Any]]) -> None:
    times = ("submit_s", "first_output_s", "complete_s")
    rows = [
        [
            each["file"],
            str(number),
            *("–" if turn[name] is None else f"{turn[name]:.3f}" for name in times),
            f"{turn['confidence']:.2f}",
            ": ".join(filter(None, ["needs review" * turn["needs_review"], turn["reason"]])),
        ]
        for each in found
        for number, turn in enumerate(each["turns"], 1)
    ]
    if rows:
        show.table(["file", "turn", *times, "confidence", "note"], rows, (0, 6))
    for each in found:
        if each["sheet"]:
            show.line(f"Sheet: {each['sheet']}")
