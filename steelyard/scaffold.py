"""Laying out a new workspace, or the demo's."""

from pathlib import Path

from steelyard import disk
from steelyard.errors import InputError
from steelyard.workspace import Workspace

BUNDLED = Path(__file__).with_name("bundled")
DEMO_FOLDER = "steelyard-demo"

_EXAMPLES = {"cases.csv": "datasets/example.csv", "example_agent.py": "example_agent.py"}


def init(folder: Path) -> Workspace:
    workspace = Workspace(folder.expanduser().resolve())
    if workspace.settings_file.exists():
        raise InputError(
            f"{workspace.settings_file} exists already. Edit it, or name a new folder."
        )
    _lay_out(workspace, "starter.yaml")
    return workspace


def demo(folder: Path) -> Workspace:
    """Refuses any other workspace, whose agents may cost money to run."""
    workspace = Workspace(folder.expanduser().resolve())
    settings = workspace.settings_file
    if settings.exists() and settings.read_bytes() != (BUNDLED / "demo.yaml").read_bytes():
        raise InputError(
            f"{settings} is not the demo's own. Use `steelyard run` there, or name a new folder."
        )
    _lay_out(workspace, "demo.yaml")
    return workspace


def _lay_out(workspace: Workspace, settings: str) -> None:
    """A file that is already there is the user's, and is kept."""
    for name, source in (_EXAMPLES | {workspace.settings_file.name: settings}).items():
        if not (workspace.root / name).exists():
            disk.write_text(workspace.root / name, (BUNDLED / source).read_text(encoding="utf-8"))
