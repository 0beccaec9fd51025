"""Writes docs/reference and the JSON Schemas from the code: `make docs`."""

import inspect
import json
from pathlib import Path

import click
import schemas

from steelyard.checks.base import CHECKS
from steelyard.cli import steelyard
from steelyard.config_files import Section
from steelyard.devices.base import DEVICES
from steelyard.devices.browser.settings import Selectors, SetUpStep
from steelyard.environments.settings import RelaySettings
from steelyard.protocol import Capability, Example, Indicator, Protocol
from steelyard.settings import (
    AgentSettings,
    ComputeSettings,
    DatasetSettings,
    EnvironmentSettings,
    FleetSettings,
    JudgeSettings,
    ModelSettings,
    Prices,
    Schedule,
    Settings,
    Voice,
)
from steelyard.system.package_data import BUNDLED
from steelyard.warehouse import dictionary

NOTICE = "<!-- Written by `make docs`. Edit the code, not this file. -->"


def table(head, rows):
    lines = [head, ["---"] * len(head), *rows]
    return "\n".join(f"| {' | '.join(cell.replace('|', '&#124;') for cell in r)} |" for r in lines)


def keys(model, without=()):
    def default(field):
        if field.is_required():
            return "required"
        is_empty = field.default in (None, {}, []) or isinstance(field.default, Section)
        return "" if is_empty else f"`{json.dumps(field.default)}`"

    return table(
        ["Key", "Default", "Meaning"],
        [
            [f"`{field.alias or name}`", default(field), field.description]
            for name, field in model.model_fields.items()
            if name not in without
        ],
    )


def commands():
    yield "# Commands"
    given = steelyard.context_settings
    root = click.Context(steelyard, info_name="steelyard", terminal_width=100, **given)
    yield f"```text\n{steelyard.get_help(root)}\n```"
    for name, command in steelyard.commands.items():
        yield f"## {name}"
        yield f"```text\n{command.get_help(click.Context(command, root, name))}\n```"


def settings():
    yield "# Settings"
    yield (
        "Every top-level key of `steelyard.yaml` is optional, and an unknown key is an error. "
        "Paths count from the workspace. A settings or protocol file may be up to 5 MB and 40 "
        "levels deep."
    )
    yield (
        "`steelyard init` leaves two JSON Schemas in `schemas/`. With them, an editor that has the "
        "YAML language server completes keys and marks typos, offline. The first line of "
        "`steelyard.yaml` names one; begin a protocol with "
        "`# yaml-language-server: $schema=schemas/protocol.json`. They know only the built-in "
        "devices and checks. After an upgrade, copy them from a new workspace."
    )
    yield from (keys(Settings), "## Agents", keys(AgentSettings), "### prices", keys(Prices))
    yield from ("### voice", keys(Voice))
    shared = AgentSettings.model_fields
    for name in DEVICES.built_in:
        yield from (f"### {name}", keys(DEVICES.get(name).Settings, shared))
        if name == "command":
            yield from ("#### relay", keys(RelaySettings))
        if name == "browser":
            yield from ("#### selectors", keys(Selectors), "#### setup", keys(SetUpStep))
    yield from ("## Judges", keys(JudgeSettings))
    yield from ("## Schedules", keys(Schedule), "## Fleet", keys(FleetSettings))
    yield from ("## Compute", keys(ComputeSettings))
    yield from ("## Datasets", keys(DatasetSettings), "### environment", keys(EnvironmentSettings))
    yield from ("### user", keys(ModelSettings), "## Checks")
    for name in CHECKS.built_in:
        check = CHECKS.get(name)
        yield from (f"### {name}", inspect.getdoc(check), keys(check.Options))
    yield from ("## Protocols", "`extends` names a built-in protocol or a file.", keys(Protocol))
    yield from ("### capabilities", keys(Capability), "### indicators", keys(Indicator))
    yield from ("#### examples", keys(Example))


def views():
    yield "# Views"
    yield "Each shows its runs' latest scoring; the same name in `history` shows every scoring."
    for view in dictionary.views().values():
        rows = [[f"`{column.name}`", column.type, column.about] for column in view.columns]
        yield from (f"## {view.name}", view.about, table(["Column", "Type", "Meaning"], rows))


def pages():
    folder = Path(__file__).with_name("reference")
    texts = {
        folder / f"{page.__name__}.md": "\n\n".join([NOTICE, *page()])
        for page in (commands, settings, views)
    }
    for schema in (schemas.settings, schemas.protocol):
        texts[BUNDLED / "schemas" / f"{schema.__name__}.json"] = json.dumps(schema(), indent=1)
    return {path: f"{text}\n" for path, text in texts.items()}


if __name__ == "__main__":
    for path, text in pages().items():
        path.write_text(text, encoding="utf-8")
