"""What a device is, and how one is found."""

from collections.abc import Iterable
from contextlib import AbstractAsyncContextManager
from typing import Any, ClassVar, Literal, Protocol

from steelyard.records import Outcome, Request
from steelyard.registry import Registry
from steelyard.replies import Conversation
from steelyard.settings import AgentSettings
from steelyard.system.secrets.redaction import Redactor
from steelyard.workspace import Workspace

Ability = Literal[
    "speech",
    "interrupt",
    "own_clock",
    "episodes",
    "only_episodes",
    "repositories",
    "environments",
    "offered_tools",
]
"""What a device may list in a class attribute, `abilities`. It is given no case that needs one that
it lacks. With `own_clock`, it applies `timeout_s` itself, and leaves its own work out of it."""


class Device(Protocol):
    Settings: ClassVar[type[AgentSettings]]

    def __init__(self, settings: Any, workspace: Workspace, redactor: Redactor) -> None:
        """Called inside the event loop. May raise Fault, which stops this agent."""

    @staticmethod
    def secrets(settings: Any, agent: str) -> Iterable[str]:
        """The values to keep out of the evidence. Raises InputError if one is not set."""

    def conversation(
        self, request: Request, outcome: Outcome
    ) -> AbstractAsyncContextManager[Conversation]:
        """One trial. On leaving, it may add steps and files to `outcome`, and must clean up."""

    async def close(self) -> None: ...


DEVICES: Registry[type[Device]] = Registry(
    "device",
    "steelyard.devices",
    {
        "openai": "steelyard.devices.openai:OpenAIDevice",
        "anthropic": "steelyard.devices.openai:AnthropicDevice",
        "http": "steelyard.devices.http:HttpDevice",
        "command": "steelyard.devices.command:CommandDevice",
        "browser": "steelyard.devices.browser.device:BrowserDevice",
        "android": "steelyard.devices.android.device:AndroidDevice",
        "desktop": "steelyard.devices.desktop.device:DesktopDevice",
        "python": "steelyard.devices.python:PythonDevice",
    },
)


def with_system(request: Request, text: str) -> str:
    """Puts the system prompt before the first message, for an agent with no place for one."""
    return f"{request.system}\n\n{text}" if request.system else text
