"""The keys that phones and desktops share."""

from pathlib import Path
from typing import Annotated, Any

from pydantic import BeforeValidator, Field

from steelyard.config_files import Text
from steelyard.replies import Fault
from steelyard.settings import AgentSettings
from steelyard.system.media import media_type
from steelyard.workspace import Workspace


def _spot(given: Any) -> Any:
    if isinstance(given, str):
        return given
    is_pair = isinstance(given, list | tuple) and len(given) == 2
    if not (is_pair and all(isinstance(each, int | float) and each >= 0 for each in given)):
        raise ValueError("give a picture's path, or [x, y] in pixels or in shares of the screen")
    return given


Spot = Annotated[str | tuple[float, float], BeforeValidator(_spot)]


class ScreenSettings(AgentSettings):
    input: Spot | None = Field(None, description="The input box: a template image, or `[x, y]`.")
    submit: Spot | None = Field(None, description="The send button. Without one, Enter is pressed.")
    setup: list[Spot] = Field([], description="What to press once the app has started.")
    busy: Text | None = Field(
        None, description="A template image of what shows while the agent works."
    )
    ignore: list[Text] = Field([], description="Lines on the screen that are never the answer's.")
    max_delivered_bytes: int = Field(
        256_000_000, ge=0, description="How much of the new files is kept."
    )
    settle_s: float = Field(
        3, ge=0.1, description="An answer is whole once the screen has been still this long."
    )
    action_timeout_s: float = Field(15, gt=0, description="Time allowed for a template to show.")
    threshold: float = Field(0.8, gt=0, le=1, description="How alike a template must be.")
    record: bool = Field(True, description="`false` films nothing, and so gives no latencies.")

    @property
    def spots(self) -> list[Spot | None]:
        return [self.input, self.submit, self.busy, *self.setup]

    def require_templates(self, workspace: Workspace) -> None:
        paths: list[Path] = [
            workspace.resolve(spot) for spot in self.spots if isinstance(spot, str)
        ]
        for path in paths:
            if not (path.is_file() and media_type(path, path.name).startswith("image/")):
                raise Fault(
                    "infra_error", f"The template {path} is missing or no picture. Give a PNG."
                )
