"""Checks of the final number or choice in a reasoned reply."""

from functools import lru_cache

from pydantic import Field

from steelyard.checks.base import Answer, ValueCheck, ValueOptions, Verdict, quoted
from steelyard.config_files import Json
from steelyard.records import Case
from steelyard.transforms import answers
from steelyard.transforms.options import lettered, options_of

_target_number = lru_cache(maxsize=4096)(answers.target_number)


class NumberOptions(ValueOptions):
    tolerance: float = Field(0, ge=0, description="How far off an answer may be.")
    relative_tolerance: float = Field(0, ge=0, description="The same, as a share of the value.")


class NumberCheck(ValueCheck):
    """The reply's final number equals the value, or one of a list."""

    Options = NumberOptions

    def validate_value(self, value: str, case: Case | None) -> None:
        if _target_number(value) is None:
            raise ValueError(
                f"{quoted(value)} is not one number. Correct it, or set `target_pattern`"
            )

    def __call__(self, answer: Answer, case: Case) -> Verdict:
        expected = list(filter(None, map(_target_number, self.expected(case))))
        wanted = " or ".join(number.text for number in expected)
        found = answers.final_number(answer.text)
        if found is None:
            return Verdict(False, f"expected {wanted}, found no single final number")
        absolute, relative = self.options.tolerance, self.options.relative_tolerance
        passed = any(
            answers.same_number(found, number, tolerance=absolute, relative_tolerance=relative)
            for number in expected
        )
        return Verdict(passed, f"expected {wanted}, found {found.text[:80]}")


class ChoiceOptions(ValueOptions):
    options: Json = Field(
        None, description="The options, as a list or by letter. Default: the case's, if any."
    )


class ChoiceCheck(ValueCheck):
    """The reply's final choice is the value's letter, or one of a list."""

    Options = ChoiceOptions

    def validate_value(self, value: str, case: Case | None) -> None:
        if case and answers.target_choice(value, self._options(case)) is None:
            raise ValueError(f"{quoted(value)} is not the letter or the text of an option. Fix it")

    def __call__(self, answer: Answer, case: Case) -> Verdict:
        options = self._options(case)
        expected = [answers.target_choice(value, options) or "" for value in self.expected(case)]
        found = answers.final_choice(answer.text, options)
        explanation = f"expected {' or '.join(expected)}, found {found or 'no single choice'}"
        return Verdict(found in expected, explanation)

    def _options(self, case: Case) -> dict[str, str] | None:
        return lettered(self.options.options) or options_of(case.metadata)
