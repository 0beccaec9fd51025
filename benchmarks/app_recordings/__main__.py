"""Record open-source chat apps in Chromium, and write when each turn's key events show.

    .venv/bin/python -m benchmarks.app_recordings OUT --apps-python PATH [--app NAME]... [--clips N]

PATH is the Python of a separate environment that has this folder's requirements.txt installed.

OUT/truth.csv has a row per turn. The page paints its state in a strip that is read from each frame
and then cropped off, so the truth holds on a busy machine. A character shows once its opacity is
above zero and it is neither clipped nor covered. The traits `faint_*` mark text seen at partial
opacity; `hidden_first` and `hidden_end` mark text that was in the page for a time without showing;
`veiled_box` marks a question that left the input box by being covered.

A clip's script is seeded by its app and number, and is drawn again if the app leaves the end of an
answer out of view. It plays in real time, so the times differ from run to run.
Fonts and icons that an app would fetch from other hosts are missing.
"""

import csv
import shutil
from pathlib import Path

import click

from benchmarks.app_recordings.apps import APPS, App
from benchmarks.app_recordings.camera import OutOfViewError, record
from benchmarks.app_recordings.clips import plan_clip
from benchmarks.app_recordings.film import EVENTS, encode
from benchmarks.app_recordings.server import Server, serve

COLUMNS = ["file", "skin", "turn", *EVENTS, "frame_s", "traits", "question", "answer"]
TAKES = 5


@click.command(help=__doc__)
@click.argument("out", type=click.Path(file_okay=False, path_type=Path))
@click.option(
    "--apps-python", required=True, type=click.Path(exists=True, dir_okay=False, path_type=Path)
)
@click.option("--app", "names", type=click.Choice(list(APPS)), multiple=True, help="[default: all]")
@click.option("--clips", type=click.IntRange(min=1), default=5, show_default=True, help="Per app.")
def main(out: Path, apps_python: Path, names: tuple[str, ...], clips: int) -> None:
    program = shutil.which("chromium")
    if program is None:
        raise click.ClickException("chromium is not on PATH. Install it, then run this again.")
    out.mkdir(parents=True, exist_ok=True)
    with (out / "truth.csv").open("w", newline="") as truth:
        table = csv.writer(truth, lineterminator="\n")
        table.writerow(COLUMNS)
        for name in dict.fromkeys(names or APPS):
            with serve(APPS[name], apps_python) as server:
                for number in range(clips):
                    table.writerows(_make(program, server, APPS[name], number, out))
                    truth.flush()


def _make(program: str, server: Server, app: App, number: int, out: Path) -> list[list[object]]:
    for take in range(TAKES):
        clip = plan_clip(app, number, take)
        try:
            footage, seen = record(program, server, clip)
            break
        except OutOfViewError as error:
            click.echo(error, err=True)
    else:
        raise click.ClickException(f"None of {TAKES} takes of {clip.file} shows a whole answer.")
    rows: list[list[object]] = []
    for turn, events in enumerate(encode(footage, clip, out / clip.file)):
        times = [f"{events[key]:.6f}" for key in EVENTS]
        traits = ";".join(sorted(clip.traits | clip.turns[turn].traits | seen[turn]))
        said = clip.turns[turn].question, "".join(piece for _, piece in clip.turns[turn].reply)
        rows.append(
            [clip.file, clip.app.name, turn + 1, *times, f"{1 / clip.fps:.6f}", traits, *said]
        )
    click.echo(
        f"{clip.file}  {footage.end - footage.start:.1f} s  {len(footage.pictures)} pictures"
    )
    return rows


if __name__ == "__main__":
    main()
