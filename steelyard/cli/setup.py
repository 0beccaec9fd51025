"""The commands for getting started."""

from dataclasses import asdict
from pathlib import Path

import click

from steelyard import scaffold
from steelyard.cli import options, show
from steelyard.cli.pipeline import run_in
from steelyard.messages import say

_folder = click.argument("folder", metavar="[DIR]", required=False, type=click.Path(path_type=Path))


@click.command()
@_folder
@options.common
def demo(workspace: Path | None, as_json: bool, folder: Path | None) -> int:
    """Run three example agents through the whole pipeline.

    It needs no key and no network. DIR defaults to ./steelyard-demo.
    """
    made = scaffold.demo(folder or workspace or Path(scaffold.DEMO_FOLDER))
    say(f"The demo's agents are example scripts, not AI products. Its workspace is {made.root}.")
    return run_in(made, as_json, label="demo")


@click.command()
@_folder
@options.common
def init(workspace: Path | None, as_json: bool, folder: Path | None) -> None:
    """Make a workspace, with an example agent and cases to replace."""
    made = scaffold.init(folder or workspace or Path())
    say(f"Made {made.settings_file}. Try `steelyard run` there, then put in your own agent.")
    if as_json:
        show.document({"workspace": made.root})


@click.command()
@options.common
def doctor(workspace: Path | None, as_json: bool) -> int:
    """Say what is installed and reachable.

    It reads each dataset and asks each agent one small question. Exits with 2 if anything fails.
    """
    from steelyard.diagnosis import examine

    found = []
    for diagnosis in examine(workspace):
        found.append(diagnosis)
        if not as_json:
            show.line(
                f"{'ok' if diagnosis.ok else 'FAIL':4}  {diagnosis.item:24} {diagnosis.detail}"
            )
    if as_json:
        show.document([asdict(diagnosis) for diagnosis in found])
    return 0 if all(diagnosis.ok for diagnosis in found) else 2
