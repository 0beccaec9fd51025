"""Checks of an answer's wording."""

from pydantic import Field

from steelyard.checks.base import Answer, ValueCheck, ValueOptions, Verdict, quoted
from steelyard.records import Case
from steelyard.transforms.anls import anls
from steelyard.transforms.plain_text import is_dressed_form, mentions


class ExactOptions(ValueOptions):
    case_sensitive: bool = Field(False, description="Whether letter case matters.")


class Exact(ValueCheck):
    """The answer is the value, or one of a list, apart from spacing and formatting around it."""

    Options = ExactOptions

    def __call__(self, answer: Answer, case: Case) -> Verdict:
        expected, keep_case = self.expected(case), self.options.case_sensitive
        # A target that is a list may also be the very answer, as when a list is to be sorted.
        is_list = (case.target or "").lstrip().startswith("[")
        forms = [*expected, case.target or ""] if is_list else expected
        passed = any(is_dressed_form(answer.text, one, keep_case=keep_case) for one in forms)
        return Verdict(passed, f"expected {quoted(*expected)}, found {quoted(answer.text)}")


class ContainsOptions(ExactOptions):
    whole_words: bool = Field(False, description='Whether "cat" must not match "category".')


class Contains(ValueCheck):
    """The answer holds the value, or all of a list. A number must be whole: 25 does not hold 5."""

    Options = ContainsOptions
    forbids = False

    def found(self, answer: Answer, case: Case) -> dict[str, bool]:
        keep_case, whole_words = self.options.case_sensitive, self.options.whole_words
        return {
            phrase: mentions(
                answer.text,
                phrase,
                keep_case=keep_case,
                whole_words=whole_words,
                forbidden=self.forbids,
            )
            for phrase in self.expected(case)
        }

    def __call__(self, answer: Answer, case: Case) -> Verdict:
        found = self.found(answer, case)
        if absent := [phrase for phrase in found if not found[phrase]]:
            return Verdict(False, f"expected {quoted(*absent, joiner=' and ')}, not found")
        return Verdict(True, f"found {quoted(*found, joiner=' and ')}")


class NotContains(Contains):
    """The answer does not hold the value, or any of a list. An empty answer still fails."""

    forbids = True

    def __call__(self, answer: Answer, case: Case) -> Verdict:
        found = self.found(answer, case)
        if present := [phrase for phrase in found if found[phrase]]:
            return Verdict(False, f"found the forbidden {quoted(*present, joiner=' and ')}")
        return Verdict(True, f"did not find {quoted(*found)}")


class AnlsOptions(ValueOptions):
    threshold: float = Field(0.5, gt=0, le=1, description="From this distance on, the score is 0.")
    min_score: float = Field(0.5, gt=0, le=1, description="The score that passes.")


class Anls(ValueCheck):
    """Levenshtein similarity to the nearest accepted answer. The score is in `check_score`."""

    Options = AnlsOptions

    def __call__(self, answer: Answer, case: Case) -> Verdict:
        expected = self.expected(case)
        score = anls(answer.text, expected, self.options.threshold)
        explanation = f"expected {quoted(*expected)}, found {quoted(answer.text)}: {score:.3f}"
        return Verdict(score >= self.options.min_score, explanation, score)
