import cv2
import pytest
from hypothesis import given
from hypothesis import strategies as st

from steelyard.video import detection, frames, sheet, workers
from steelyard.video.events import Hints, KeyEvents, Turn
from steelyard.video.frames import Recording
from steelyard.video.given_hints import parse_region
from steelyard.video.timing import Job, time_recording
from tests.support.clips import write_clip

SURE = Turn(0.2, 0.5, 0.9, 0.95, boxes=((0, 0, 12, 16), None, (90, 60, 6, 4)))


def finding(monkeypatch, *turns, warnings=()):
    found = KeyEvents(list(turns), 1.9, [(0.2, 0.01), (0.5, 0), (0.9, 1)], list(warnings))
    monkeypatch.setattr(detection, "find_key_events", lambda path, hints: found)


@pytest.mark.parametrize(
    ("warning", "doubted"),
    [
        (frames.CUT_OFF, [False, True]),
        (frames.DAMAGED, [True, True]),
        (frames.RESIZED, [False] * 2),
    ],
)
def test_turns_that_may_have_lost_frames_need_review(tmp_path, monkeypatch, warning, doubted):
    finding(monkeypatch, SURE, SURE, warnings=[warning])
    turns = time_recording(Job(tmp_path, Hints())).turns
    assert [turn.needs_review for turn in turns] == doubted
    assert [turn.reason == warning for turn in turns] == doubted


def test_a_fault_in_the_detector_is_a_result_that_is_not_kept(tmp_path, monkeypatch):
    monkeypatch.setattr(detection, "find_key_events", lambda path, hints: 1 / 0)
    timing = time_recording(Job(tmp_path, Hints()))
    assert ("ZeroDivisionError" in timing.error, timing.is_lasting) == (True, False)


def test_a_worker_that_dies_costs_only_its_own_file(tmp_path, monkeypatch):
    monkeypatch.setattr(workers, "MAX_WORKERS", 1)
    jobs = [Job(tmp_path / "a.mp4", Fatal()), Job(write_clip(tmp_path / "b.mp4"), Hints())]
    lost, timed = workers.time_each(jobs)
    assert ("its process died" in lost.error, lost.is_lasting, timed.error) == (True, False, None)


class Fatal:
    """Ends the worker that reads it."""

    def __reduce__(self):
        return int, ("no number",)


def test_the_frames_around_an_event_are_the_one_before_and_the_one_at(tmp_path):
    recording = Recording(write_clip(tmp_path / "a.mp4", [0, 40, 60, 900]))
    around = {at: [time_s for time_s, _ in pair] for at, pair in recording.around([0.9, 0, 0.0601])}
    assert around == {0: [0], 0.0601: [0.04, 0.06], 0.9: [0.06, 0.9]}


def test_a_sheet_marks_each_event_and_grows_with_the_turns(tmp_path, monkeypatch):
    path, heights = write_clip(tmp_path / "录屏.mp4"), []
    for turns in ([Turn(reason="no question")], [SURE], [SURE, Turn(0, None, None, 0.2, "“…”")]):
        finding(monkeypatch, *turns)
        picture = cv2.imread(str(time_recording(Job(path, Hints(), tmp_path / "s.png")).sheet))
        heights.append(len(picture))
    assert heights == sorted(set(heights))
    assert all((picture[400:] == ink).all(axis=2).sum() > 100 for ink in sheet._INKS[::2])


@given(st.text("0123456789, -.[]x", max_size=24))
def test_a_region_is_four_whole_numbers_with_an_area_or_is_refused(text):
    try:
        box = parse_region(text)
    except ValueError:
        box = parse_region("[0, 0, 1, 1]")
    assert (len(box), min(box[2:]) > 0, parse_region(",".join(map(str, box)))) == (4, True, box)
