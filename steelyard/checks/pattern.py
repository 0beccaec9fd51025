"""The check of an answer against a regular expression."""

import regex
from pydantic import AliasChoices, Field

from steelyard.checks.base import Answer, ValueCheck, ValueOptions, Verdict, quoted
from steelyard.config_files import Text
from steelyard.records import Case

TIMEOUT_S = 1


class RegexOptions(ValueOptions):
    value: list[Text] | None = Field(
        None,
        min_length=1,
        validation_alias=AliasChoices("value", "pattern"),
        description="The pattern (`pattern` is another name for it). Default: the target.",
    )
    case_sensitive: bool = Field(True, description="Whether letter case matters.")


class Regex(ValueCheck):
    """The pattern, or each of a list, matches somewhere in the answer."""

    Options = RegexOptions

    def validate_value(self, value: str, case: Case | None) -> None:
        try:
            self._compiled(value)
        except (regex.error, RecursionError, OverflowError) as error:
            raise ValueError(f"{quoted(value)} is not a regular expression: {error}") from None

    def __call__(self, answer: Answer, case: Case) -> Verdict:
        for pattern in self.expected(case):
            try:
                match = self._compiled(pattern).search(answer.text.strip(), timeout=TIMEOUT_S)
            except TimeoutError:
                return Verdict(None, f"{quoted(pattern)} took over {TIMEOUT_S} s. Simplify it.")
            if match is None:
                return Verdict(False, f"expected a match for {quoted(pattern)}, found none")
        return Verdict(True, f"found a match for {quoted(*self.expected(case), joiner=' and ')}")

    def _compiled(self, pattern: str) -> "regex.Pattern[str]":
        return regex.compile(pattern, 0 if self.options.case_sensitive else regex.IGNORECASE)
