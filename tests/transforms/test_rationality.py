import pytest
from hypothesis import given
from hypothesis import strategies as st

from steelyard.records import Step
from steelyard.transforms.rationality import rationality


def path(text):
    """Each word is a call; a `!` marks one that failed."""
    return [
        Step("tool_call", name=word.strip("!"), arguments="{}", result="r", ok="!" not in word)
        for word in text.split()
    ]


@pytest.mark.parametrize(
    ("steps", "reference", "level"),
    [
        ("a b c", None, 5),
        ("a b c", 3, 5),
        ("a a b", None, 4),
        ("a! a b", None, 4),
        ("a b c", 2, 4),
        ("a x back b", 2, 4),
        ("a a b!", None, 3),
        ("a a a a", None, 3),
        ("x y back back a", None, 3),
        ("x back y undo a", None, 3),
        ("a a a a a", None, 2),
        ("x back y back z back a", None, 2),
        ("b a c", ["a", "b", "c"], 2),
        ("b! a b c", ["a", "b", "c"], 4),
    ],
)
def test_a_path_takes_the_lowest_band_that_applies(steps, reference, level):
    assert rationality(path(steps), failed=False, reference=reference).level == level


def test_a_failed_case_or_human_help_is_level_one():
    assert rationality(path("a"), failed=True).level == 1
    assert rationality([*path("a"), Step("message", "human")], failed=False).level == 1


def test_polling_until_the_result_changes_is_not_redundant():
    polls = [Step("tool_call", name="status", arguments="{}", result=r) for r in ("busy", "done")]
    assert rationality(polls, failed=False).level == 5


@pytest.mark.parametrize("steps", [[], [Step("message")], [Step("ui_action", "harness", "click")]])
def test_with_no_actions_of_the_agent_it_is_missing_even_on_failure(steps):
    assert rationality(steps, failed=True) is None


@given(st.lists(st.sampled_from(["a", "b", "c!", "back"]), min_size=1, max_size=9))
def test_one_more_failed_step_never_raises_the_level(words):
    before, after = (rationality(path(" ".join(w)), failed=False) for w in (words, [*words, "z!"]))
    assert after.level <= before.level
