"""Record chat pages in Chromium, and write when each turn's key events show.

    .venv/bin/python -m benchmarks.chat_recordings OUT [--set NAME] [--clips N]

OUT/truth.csv has a row per turn. Under a fade, an event is the first frame in which the
character's opacity is above zero and it is inside the viewport. A clip's script depends only on
its set and number; its pixels also on Chromium and the fonts (Liberation, DejaVu and Noto CJK).
"""

import csv
import shutil
from pathlib import Path

import click

from benchmarks.chat_recordings.camera import EVENTS, chromium, record
from benchmarks.chat_recordings.clips import plan_clip
from benchmarks.chat_recordings.layouts import SETS

COLUMNS = ["file", "skin", "turn", *EVENTS, "frame_s", "traits", "question", "answer"]


@click.command(help=__doc__)
@click.argument("out", type=click.Path(file_okay=False, path_type=Path))
@click.option("--set", "name", type=click.Choice(list(SETS)), default="tuning", show_default=True)
@click.option("--clips", type=click.IntRange(min=1), default=20, show_default=True)
def main(out: Path, name: str, clips: int) -> None:
    program = shutil.which("chromium")
    if program is None:
        raise click.ClickException("chromium is not on PATH. Install it, then run this again.")
    out.mkdir(parents=True, exist_ok=True)
    with chromium(program) as browser, (out / "truth.csv").open("w", newline="") as truth:
        table = csv.writer(truth, lineterminator="\n")
        table.writerow(COLUMNS)
        for number in range(clips):
            clip = plan_clip(name, number)
            for turn, events in enumerate(record(browser, clip, out / clip.file)):
                times = [f"{events[key]:.6f}" if key in events else "" for key in EVENTS]
                traits = ";".join(sorted(clip.traits | clip.turns[turn].traits))
                about = [
                    clip.file,
                    clip.layout.name,
                    turn + 1,
                    *times,
                    f"{1 / clip.fps:.6f}",
                    traits,
                ]
                table.writerow([*about, clip.turns[turn].topic.question, clip.turns[turn].answer])
            truth.flush()
            click.echo(f"{clip.file}  {clip.layout.name}  {clip.times[-1]:.1f} s")


if __name__ == "__main__":
    main()
