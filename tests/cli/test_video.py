import re

import pytest

import steelyard
from tests.support.clips import write_clip
from tests.support.needs import shared_data

EVENTS = ("submit_s", "first_output_s", "complete_s")


@pytest.fixture
def nowhere(place):
    place.workspace.settings_file.unlink()
    return place


def test_a_bad_file_is_reported_and_the_others_are_timed(nowhere):
    clip = shared_data("recordings/rendered/open_04.mp4")
    nowhere.write("notes.mp4", "Not a video.")
    write_clip(nowhere.root / "open_04.webm")
    bad, good, idle = nowhere.json(
        "video", "notes.mp4", clip, "open_04.webm", "--sheet", "s", status=2
    )
    assert (bad["file"], [bad[event] for event in EVENTS]) == ("notes.mp4", [None] * 3)
    assert "is not a video" in bad["error"]
    assert [good[event] for event in EVENTS] == pytest.approx([2.267, 4.167, 6.4], abs=0.04)
    assert good["turns"][0].items() <= good.items()
    assert (idle["complete_s"], bool(idle["reason"]), idle["error"]) == (None, True, None)
    sheets = {path.name for path in (nowhere.root / "s").iterdir()}
    assert sheets == {"open_04.sheet.png", "open_04-2.sheet.png"}


def test_timing_loads_nothing_of_the_pipeline(nowhere):
    write_clip(nowhere.root / "a.mp4")
    done = nowhere.cli("video", "a.mp4", "--sheet", "s", env={"PYTHONPROFILEIMPORTTIME": "1"})
    loaded = set(re.findall(r"\| +(\w+)", done.stderr))
    assert loaded & {"av", "prefect", "pandas", "pyarrow", "duckdb", "pydantic"} == {"av"}
    assert re.search(r"a.mp4 +1 .*Sheet: s/a.sheet.png", done.stdout, re.DOTALL)


@pytest.mark.parametrize(
    ("hint", "said"),
    [
        (["--region", "1,2,3"], "is not X,Y,W,H"),
        (["--template", "gone.png"], "gone.png is not a file"),
        (["--submit-s", "nan"], "Give seconds"),
    ],
)
def test_a_bad_hint_is_refused_before_any_file_is_read(nowhere, hint, said):
    done = nowhere.cli("video", "a.mp4", *hint, status=2)
    assert (said in done.stderr, done.stdout) == (True, "")


def test_the_api_gives_a_row_for_a_bad_file_too(tmp_path):
    frame = steelyard.time_recordings(tmp_path / "gone.mp4", region=(0, 0, 9, 9))
    assert (frame.submit_s[0], "does not exist" in frame.error[0]) == (None, True)
