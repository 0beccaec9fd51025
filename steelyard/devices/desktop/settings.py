"""The desktop device's keys."""

from typing import Any, Self

from pydantic import Field, model_validator

from steelyard.config_files import Text
from steelyard.devices.screen.settings import ScreenSettings
from steelyard.settings import LocalAgentSettings
from steelyard.system.programs import Command


class DesktopSettings(ScreenSettings, LocalAgentSettings):
    command: Command = Field(
        description="The program and its arguments, as for `command`. It must not detach itself.",
    )
    display: Text | None = Field(
        None,
        pattern=r"^:\d+(\.\d+)?$",
        description="An X display here, such as `:0`. Default: an Xvfb for each trial.",
    )
    size: tuple[int, int] = Field((1280, 800), description="Of the Xvfb's screen, in pixels.")
    env: dict[str, Text] = Field({}, description="Variables to set. `${NAME}` reads a secret.")
    pass_env: list[str] = Field(
        [], description="Variables to inherit. Their values are masked in the evidence."
    )
    one_line: bool = Field(
        False,
        description="Turns a question's line breaks into spaces, for a program that sends at each.",
    )
    concurrency: int = Field(1, ge=1, le=64, description="Trials at once. Each needs about a core.")

    @model_validator(mode="before")
    @classmethod
    def _is_x11(cls, given: Any) -> Any:
        if isinstance(given, dict) and "wayland" in str(given.get("display")):
            raise ValueError(
                "only X11 is supported, not Wayland. Leave `display` out to get an Xvfb"
            )
        return given

    @model_validator(mode="after")
    def _has_a_screen(self) -> Self:
        if not all(200 <= side <= 4096 for side in self.size):
            raise ValueError("give a `size` from 200 to 4096 pixels each way")
        return self
