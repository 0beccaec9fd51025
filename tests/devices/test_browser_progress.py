import pytest
from hypothesis import given
from hypothesis import strategies as st

from steelyard.devices.browser.progress import Progress, State
from steelyard.transforms.chat_labels import is_waiting


def followed(before, *states):
    progress = Progress(State(0, before))
    for time, answers in enumerate(states, 1):
        progress.see(State(time, answers))
    return progress.text, progress.began, progress.changed


@pytest.mark.parametrize(
    ("before", "states", "expected"),
    [
        (
            ["Hi"],
            [["Hi", ""], ["Hi", "..."], ["Hi", "**Fi"], ["Hi", "Five ▌"], ["Hi", "Five"]],
            ("Five", 3, 4),
        ),
        ([], [["Looking at 3 pages"], ["It is"], ["It is 5"], ["It is\n5"]], ("It is\n5", 2, 3)),
        (["5"], [["5", "5"]], ("5", 1, 1)),
        (["a"], [["a", "b"], ["a", "b", "c"]], ("b\n\nc", 1, 2)),
        (["a", "b"], [["b", "c"]], ("c", 1, 1)),
        (["5"], [["Thinking…"], ["5"]], ("5", 2, 2)),
        (["a"], [["b"]], ("b", 1, 1)),
        (["a", "b"], [[], ["a"], ["a", "b"]], ("", None, 0)),
        ([], [["👍"]], ("👍", 1, 1)),
    ],
)
def test_the_new_answer_and_its_times(before, states, expected):
    assert followed(before, *states) == expected


@given(
    st.lists(st.text("abc 5中", max_size=9), max_size=3), st.text("abc5中", min_size=1, max_size=20)
)
def test_a_streamed_answer_begins_at_its_first_character_and_ends_at_its_last(before, answer):
    states = [[*before, answer[:length]] for length in range(len(answer) + 1)]
    assert followed(before, *states) == (answer, 2, len(states))


def test_a_signal_from_the_turn_before_does_not_end_this_one():
    progress = Progress(State(0, ["a"], done=1))
    seen = []
    for done in (1, 0, 1):
        progress.see(State(1, ["a", "b"], done=done))
        seen.append(progress.is_done)
    assert seen == [False, False, True]


@pytest.mark.parametrize(
    "text",
    ["", " • • • ", "Thinking…", "Ada is typing", "Searching the web...", "正在思考…", "思考中"],
)
def test_signs_of_waiting(text):
    assert is_waiting(text)


@pytest.mark.parametrize(
    "text",
    [
        "5",
        "?",
        "Thinking is hard.",
        "Reading, Berkshire",
        "正在下雨",
        "Working from home",
        "Reading",
        "He is working.",
    ],
)
def test_short_answers_are_no_signs_of_waiting(text):
    assert not is_waiting(text)
