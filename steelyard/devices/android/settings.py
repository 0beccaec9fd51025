"""The android device's keys."""

from typing import Literal, Self

from pydantic import Field, model_validator

from steelyard.config_files import Text
from steelyard.devices.screen.settings import ScreenSettings, Spot
from steelyard.system.programs import Command


class AndroidSettings(ScreenSettings):
    serial: Text = Field(
        min_length=1,
        description="The phone, as `adb devices` lists it. On a fleet, `any` takes every worker's.",
    )
    package: Text = Field(
        pattern=r"^[A-Za-z]\w*(\.\w+)+$", description="The app, such as `com.example.chat`."
    )
    activity: Text | None = Field(
        None,
        pattern=r"^[\w.$]+$",
        description="The one to start, such as `.Main`. Default: the launcher's.",
    )
    attach: list[Spot] = Field(
        [], description="What to tap to attach the case's files, which are put in `Download`."
    )
    microphone: Spot | None = Field(None, description="What to tap before speaking.")
    microphone_off: Spot | None = Field(None, description="What to tap after speaking.")
    player: Command | None = Field(
        None,
        description="Plays the WAV file named after it. Default: afplay, paplay, aplay or ffplay.",
    )
    script: Text | None = Field(
        None, description="An Airtest script (`.py` or `.air`) that sends each question."
    )
    reset: Literal["restart", "clear", "none"] = Field(
        "restart", description="Before each trial. `clear` also deletes the app's data and login."
    )
    answer_id: Text | None = Field(
        None,
        description="The resource id of an answer's text. Default: what is under the question.",
    )
    read: Literal["auto", "hierarchy", "ocr"] = Field(
        "auto", description="`auto` uses OCR where the UI hierarchy does not show the chat."
    )
    folders: list[Text] = Field(
        ["/sdcard/Download"], description="New files in these folders are the agent's deliveries."
    )
    segment_s: int = Field(
        170, ge=4, le=180, description="The length of each of screenrecord's overlapping files."
    )
    reconnect_s: float = Field(30, ge=0, description="How long to wait for a phone that has gone.")
    adb: Text = Field("adb", description="The adb program.")
    concurrency: int = Field(1, ge=1, le=1, description="A phone does one trial at a time.")

    @property
    def spots(self) -> list[Spot | None]:
        return [*super().spots, self.microphone, self.microphone_off, *self.attach]

    @model_validator(mode="after")
    def _can_chat(self) -> Self:
        if self.input is None and not self.script:
            raise ValueError("add `input: box.png` or `input: [540, 2100]`, or a `script`")
        return self
