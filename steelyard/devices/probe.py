"""Asking an agent one small question, to see that it can be reached."""

from steelyard.devices.agents import Agent
from steelyard.devices.limits import Gate
from steelyard.devices.trial import Trial
from steelyard.errors import InputError
from steelyard.messages import shorten
from steelyard.records import Request
from steelyard.redaction import Redactor
from steelyard.replies import Fault
from steelyard.workspace import Workspace

QUESTION = "What is 2 + 3? Reply with the number only."


async def probe(workspace: Workspace, agent: Agent) -> str:
    """What it answered. Raises InputError with the cause if it did not."""
    redactor, settings = Redactor(agent.secrets), agent.settings.model_copy(update={"retries": 0})
    try:
        device = agent.device(settings, workspace, redactor)
    except Fault as fault:
        raise InputError(redactor.text(fault.message)) from None
    try:
        outcome = await Trial(device, settings, Gate(settings, [])).run(Request(QUESTION))
    finally:
        await device.close()
    if outcome.status != "ok":
        raise InputError(f"{outcome.status}: {shorten(redactor.text(outcome.error or ''), 400)}")
    answer = shorten(redactor.text(outcome.output or ""), 50)
    return f'answered "{answer}" in {outcome.elapsed_s:.2f} s'
