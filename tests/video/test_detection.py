import csv

import av
import cv2
import numpy as np
import pytest

from steelyard.errors import InputError
from steelyard.video.detection import find_key_events, key_events
from steelyard.video.events import Hints
from steelyard.video.watching import watch
from tests.support.needs import shared_data

FPS = 20
QUESTION, WORDS = (
    "Will it rain in Leeds today?",
    ["Expect", "light", "showers", "until", "about", "noon"],
)
STOP = np.kron(np.indices((4, 4)).sum(axis=0) % 2 * 200, np.ones((8, 8))).astype(np.uint8)


def times(turn):
    return [turn.submit_s, turn.first_output_s, turn.complete_s]


def write(picture, text, x, y, shade=20):
    cv2.putText(picture, text, (x, y), cv2.FONT_HERSHEY_SIMPLEX, 0.55, shade, 1, cv2.LINE_AA)


def chat(frame, *, typed=True, words=WORDS):
    """Sent at 2 s and answered from 3 s, a word every quarter second, while a clock runs."""
    picture = np.full((360, 640), 245, np.uint8)
    write(picture, f"12:{frame // 15:02}", 570, 20)
    if frame < 40:
        write(picture, QUESTION[:frame] if typed else "", 30, 330)
        return picture
    picture[50:84, 350:620], picture[310:342, 590:622] = 215, STOP
    write(picture, QUESTION, 362, 72)
    if frame < 60:
        write(picture, "Thinking...", 30, 120, 150)
    write(picture, " ".join(words[: max(0, (frame - 55) // 5)]), 30, 120)
    return picture


def recorded(path, draw, frames=120):
    with av.open(path, "w") as container:
        stream = container.add_stream("libx264", FPS, width=640, height=360)
        for frame in range(frames):
            container.mux(stream.encode(av.VideoFrame.from_ndarray(draw(frame), "gray")))
        container.mux(stream.encode())
    return path


@pytest.mark.parametrize(
    ("folder", "names"),
    [
        ("rendered", "open_04 open_13 open_17 open_19"),
        ("real", "reflex_chat_turn1"),
        ("apps", "aegis_quick gemini_node mnn_qwen3"),
    ],
)
def test_a_recording_of_each_kind_is_timed_within_a_frame(folder, names):
    """A tapped suggestion, a terminal, reasoning, no answer. benchmarks/ times them all."""
    with shared_data(f"recordings/{folder}/truth.csv").open() as file:
        rows = {row["file"].partition(".")[0]: row for row in csv.DictReader(file)}
    for row in map(rows.get, names.split()):
        turn = find_key_events(shared_data(f"recordings/{folder}/{row['file']}")).turns[0]
        truth = [row[event] for event in ("submit_s", "first_output_s", "complete_s")]
        expected = [float(time) if time else None for time in truth]
        assert times(turn) == pytest.approx(expected, abs=float(row["frame_s"]) + 0.001), row
        assert turn.needs_review == (None in expected), (row, turn)


def test_each_turn_of_a_conversation_has_its_own_events(tmp_path):
    first, second = find_key_events(recorded(tmp_path / "a.mp4", two_turns, 240)).turns
    assert (times(first), times(second)) == ([2, 3, 4.25], [8, 9, 10.25])
    assert (first.question, first.answer, first.needs_review) == (QUESTION, " ".join(WORDS), False)


def two_turns(frame):
    picture = chat(min(frame, 119))
    if frame >= 120:
        second = np.ascontiguousarray(chat(frame - 120, words=WORDS[::-1]))
        picture[150:250], picture[300:] = second[40:140], second[300:]
    return picture


def test_a_hint_names_the_first_turn_and_one_that_does_not_fit_is_not_believed(tmp_path):
    watched = watch(recorded(tmp_path / "a.mp4", two_turns, 240), Hints())
    (turn,) = key_events(watched, Hints(submit_s=8.1)).turns
    assert (times(turn), turn.needs_review) == ([8, 9, 10.25], False)
    other = key_events(watched, Hints(questions=("Book a hotel in York",)))
    assert (times(other.turns[0]), "never shows" in other.warnings[0]) == ([2, 3, 4.25], True)
    longer = Hints(questions=(QUESTION,), answers=(" ".join(WORDS) + ", and snow at night.",))
    assert "not found whole" in key_events(watched, longer).turns[0].reason


def test_text_of_no_known_kind_is_doubted_until_the_answer_is_given(tmp_path):
    def with_a_step(frame):
        picture = chat(frame)
        if frame >= 46:
            write(picture, "The office in Leeds has been asked.", 30, 100)
        return picture

    watched = watch(recorded(tmp_path / "a.mp4", with_a_step), Hints())
    assert "The office in Leeds" in key_events(watched, Hints()).turns[0].reason
    (turn,) = key_events(watched, Hints(answers=(" ".join(WORDS),))).turns
    assert (times(turn), turn.needs_review) == ([2, 3, 4.25], False)


def test_a_waiting_label_that_stays_is_no_answer(tmp_path):
    (turn,) = find_key_events(recorded(tmp_path / "a.mp4", lambda n: chat(min(n, 50)))).turns
    assert (times(turn), turn.reason) == ([2, None, None], "no answer was seen")


def test_an_answer_still_being_written_at_the_end_needs_review(tmp_path):
    (turn,) = find_key_events(recorded(tmp_path / "a.mp4", chat, 78)).turns
    assert turn.needs_review
    assert "may have gone on" in turn.reason


def test_a_question_that_was_never_typed_is_trusted_only_with_a_hint(tmp_path):
    path = recorded(tmp_path / "a.mp4", lambda frame: chat(frame, typed=False))
    (turn,) = find_key_events(path).turns
    assert (times(turn), turn.needs_review) == ([2, 3, 4.25], True)
    cv2.imwrite(tmp_path / "stop.png", STOP)
    for hints in (Hints(submit_s=1.9), Hints(template=tmp_path / "stop.png")):
        (turn,) = find_key_events(path, hints).turns
        assert (times(turn), turn.needs_review) == ([2, 3, 4.25], False)


def test_a_region_limits_the_search_and_boxes_stay_in_the_whole_picture(tmp_path):
    path = recorded(tmp_path / "a.mp4", chat)
    whole, inside = (
        find_key_events(path, Hints(region)).turns[0] for region in (None, (8, 32, 632, 328))
    )
    assert (times(inside), inside.boxes) == (times(whole), whole.boxes)
    assert find_key_events(path, Hints((0, 0, 640, 40))).turns[0].submit_s is None
    with pytest.raises(InputError, match=r"640×360.*Correct the region"):
        find_key_events(path, Hints((700, 0, 100, 100)))
