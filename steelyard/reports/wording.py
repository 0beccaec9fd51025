"""The words of a report, in each language."""

from dataclasses import dataclass
from functools import cache
from pathlib import Path
from typing import Any

import yaml

LANGUAGES = ("en", "zh")


@dataclass(frozen=True)
class Wording:
    language: str = "en"

    def __call__(self, key: str, /, **values: Any) -> str:
        return _words()[key][self.language].format(**values)


@cache
def _words() -> dict[str, dict[str, str]]:
    return dict(yaml.safe_load(Path(__file__).with_suffix(".yaml").read_bytes()))
