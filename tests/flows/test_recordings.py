import shutil
from collections import Counter
from pathlib import Path

import pytest

import steelyard
from steelyard import InputError
from steelyard.digests import file_sha256
from steelyard.video import detection_cache
from steelyard.video.events import Turn
from steelyard.video.timing import Timing
from tests.support.clips import write_clip
from tests.support.endpoint import verdict
from tests.support.needs import shared_data

SCRIPT = {
    "sure": Timing([Turn(1, 1.5, 3, 0.9), Turn(10, 11, 14, 0.9)], 20),
    "unsure": Timing([Turn(1, 2, 5, 0.4, "it scrolls")], 20),
    "slow": Timing([Turn(1, 4, 9, 0.9)], 20),
}


@pytest.fixture
def decoded(monkeypatch):
    """Stands in for the detector, on files that hold a key of SCRIPT, and lists what it is asked."""
    asked = []

    def time_each(jobs, _at_once):
        for job in jobs:
            asked.append((job.path.read_text(), job.hints.region))
            yield SCRIPT[job.path.read_text()]

    monkeypatch.setattr(detection_cache, "time_each", time_each)
    return asked


def latencies(place, view="results", where="true"):
    columns = "first_token_s, total_s, first_token_source, total_source"
    rows = place.rows(f"select {columns} from {view} where {where} order by agent, case_id, repeat")
    return [tuple(row.values()) for row in rows]


def test_a_folder_of_real_files_is_timed_though_one_is_unreadable(place):
    place.write("app/broken.mp4", "Not a video.")
    shutil.copy(shared_data("recordings/rendered/open_04.mp4"), place.root / "app")
    done = place.cli("import", "app")
    assert "broken.mp4: The file is not a video" in done.stderr
    assert "app: 1 of 2 recordings cannot be read" in done.stdout
    assert "ingest ran, video ran, check ran" in done.stdout
    broken, timed = latencies(place)
    assert (broken, timed[2:]) == ((None,) * 4, ("video", "video"))
    assert timed[:2] == pytest.approx((1.9, 4.133), abs=0.07)
    (stored,) = place.column("select path from artifacts where name = 'broken.mp4'")
    assert Path(stored).read_text() == "Not a video."


def test_a_doubtful_detection_is_no_latency_until_a_person_settles_it(place, decoded):
    for name in SCRIPT:
        place.write(f"clips/{name}.mp4", name)
    table = "file,agent,case_id,total_s\nsure.mp4,a,1,\nunsure.mp4,a,2,\nslow.mp4,b,1,7\n"
    place.write("clips/list.csv", table)
    first = steelyard.import_(place.root / "clips", workspace=place.root)
    before = [(0.5, 2, "video", "video"), (None,) * 4, (3, 7, "video", "imported")]
    assert (latencies(place), first.attrs["needs_review"]) == (before, 1)
    assert "a: 1 of 2 recordings need review" in Path(first.attrs["report"]).read_text()
    gaps = (
        "select missing_reason from measurements where indicator like '%latency' and value is null"
    )
    assert place.column(gaps) == ["the recording needs review: it scrolls"] * 2
    to_review = (
        "select file from video_events join artifacts using (trial_id, sha256) where needs_review"
    )
    assert place.column(to_review) == ["unsure.mp4"]
    counts = "select count(*) from video_events union all select count(*) from video_turns"
    assert place.column(counts) == [3, 4]

    for wrong, said in [
        ({}, "Give a time, or --confirm"),
        ({"complete_s": 1.5}, "out of order"),
        ({"complete_s": 4500}, "ends at 20.000 s"),
        ({"complete_s": "soon"}, "give seconds"),
        ({"confirm": True, "turn": 2}, "has no turn 2"),
    ]:
        with pytest.raises(InputError, match=said):
            steelyard.retime("unsure.mp4", author="Ann", workspace=place.root, **wrong)
    with pytest.raises(InputError, match=r'Did you mean "unsure.mp4"'):
        steelyard.retime("unsure", author="Ann", confirm=True, workspace=place.root)

    # The lake alone must be enough, since the caches may be deleted.
    shutil.rmtree(place.workspace.state)
    confirmed = steelyard.retime(
        str(place.root / "clips/unsure.mp4"), author="Ann", confirm=True, workspace=place.root
    )
    assert (latencies(place)[1], confirmed.attrs["needs_review"]) == ((1, 4, "person", "person"), 0)
    corrected = place.json("retime", "unsure.mp4", "--author", "Bo", "--complete-s", 4.5)
    assert place.rows(
        "select complete_s, detected_complete_s, author from video_events where file = 'unsure.mp4'"
    ) == [{"complete_s": 4.5, "detected_complete_s": 5, "author": "Bo"}]
    assert place.column("select author from video_corrections order by recorded_at") == [
        "Ann",
        "Bo",
    ]
    assert latencies(place, "history.results", f"scoring_id = '{first.scoring_id[0]}'") == before
    (again,) = place.rescore().attrs["runs"]
    assert (again["scoring_id"], again["stages"]["video"]) == (corrected["scoring_id"], "cached")
    assert (latencies(place)[1][1], len(decoded)) == (3.5, 3)


def test_recordings_join_a_runs_cases_and_each_is_decoded_once_for_its_hints(place, decoded):
    answers = [{"case_id": "c", "input": "Add 1 and 1.", "target": 2, "output": "2", "total_s": 6}]
    assert "video" not in place.import_(answers, check="number", agent="api").attrs["stages"]
    place.write("app/c.mp4", "sure")
    steelyard.import_(place.root / "app", into="latest", workspace=place.root)
    place.write("app/again.mp4", "slow")
    place.write("app/list.csv", "file,case_id,output\nc.mp4,c,\nagain.mp4,c,2\n")
    steelyard.import_(place.root / "app", into="latest", workspace=place.root)
    assert place.rows("select case_id, total_s, passed from results order by agent, repeat") == [
        {"case_id": "c", "total_s": 6, "passed": True},
        {"case_id": "c", "total_s": 2, "passed": None},
        {"case_id": "c", "total_s": 8, "passed": True},
    ]
    place.write("app/list.csv", "file,region\nc.mp4,\nagain.mp4,0 0 9 9\n")
    steelyard.import_(place.root / "app", workspace=place.root)
    # Outside that run, its question is not known, and so is no hint.
    assert Counter(decoded) == {("sure", None): 2, ("slow", None): 1, ("slow", (0, 0, 9, 9)): 1}


def test_a_trials_own_timing_is_scored_and_a_disagreement_with_its_video_flagged(place, decoded):
    place.write("app/a.mp4", "sure")
    place.write("app/b.mp4", "slow")
    place.write("app/list.csv", "file,total_s\na.mp4,2.2\nb.mp4,7\n")
    steelyard.import_(place.root / "app", workspace=place.root)
    rows = place.rows("select total_s, timing_gap_s, timings_disagree from results order by 1")
    assert [list(row.values()) for row in rows] == [[2.2, pytest.approx(0.2), False], [7, 1, True]]
    assert "in 1 of 2 recorded trials" in next(place.root.glob("reports/*/report.md")).read_text()


def test_pruned_recordings_keep_their_times_even_under_a_new_detector(
    place, decoded, monkeypatch, upgrade
):
    for name in SCRIPT:
        place.write(f"app/{name}.mp4", name)
    steelyard.import_(place.root / "app", format="recordings", workspace=place.root)
    before, paths = latencies(place), list(map(Path, place.column("select path from artifacts")))
    assert place.json("prune", "--older-than-days", 1) == []
    assert len(steelyard.prune(older_than_days=0, dry_run=True, workspace=place.root)) == 2
    assert all(path.exists() for path in paths)
    steelyard.prune(older_than_days=0, workspace=place.root)
    assert [path.read_text() for path in paths if path.exists()] == ["unsure"]
    assert place.column("select count(path) from artifacts") == [1]
    shutil.rmtree(place.workspace.state)
    monkeypatch.setattr(detection_cache, "DETECTOR_VERSION", 1000)
    upgrade()
    place.rescore()
    assert (latencies(place), decoded[3:]) == (before, [("unsure", None)])


def test_an_answer_that_was_read_surely_is_checked_and_a_judge_helps_with_a_doubt(
    place, endpoint, monkeypatch
):
    said = "It is 2."
    read = {
        "clear": Turn(1, 2, 3, 0.9, answer=said, is_legible=True),
        "blurred": Turn(1, 2, 3, 0.9, answer=said),
        "doubtful": Turn(0.1, 0.2, 0.3, 0.4, "it scrolls", answer="It is 3.", is_legible=True),
    }
    for number, name in enumerate(read):
        write_clip(place.root / f"{name}.mp4", [0, 40, 500 + 40 * number])
    names = {file_sha256(place.root / f"{name}.mp4"): name for name in read}
    hints = []

    def time_each(jobs, _at_once):
        for job in jobs:
            hints.append((job.hints.questions, job.hints.answers))
            yield Timing([read["clear" if any(job.hints.answers) else names[job.path.name]]], 0.5)

    monkeypatch.setattr(detection_cache, "time_each", time_each)
    rows = "".join(f"{name}.mp4,{name},Add 1 and 1.,2\n" for name in read)
    table = place.write("list.csv", f"file,agent,input,target\n{rows}")
    steelyard.import_(table, check="number", workspace=place.root)
    query = "select (output, passed, total_s) from results order by agent"
    assert place.column(query) == [(None, None, 2), (said, True, 2), (None, None, None)]
    assert hints == [(("Add 1 and 1.",), ("",))] * 3

    reason = "QUESTION: Add 1 and 1. FIRST: It is LAST: is 2."
    endpoint.respond = lambda _: verdict(1, reason)
    place.configure(judges={"j": {"base_url": endpoint.url, "model": "m"}})
    place.rescore()
    assert place.column(query)[2] == (said, True, 2)
    assert (hints[3][0], hints[3][1][0].split()) == (
        ("Add 1 and 1.",),
        ["It", "is", "…", "is", "2."],
    )
    assert place.column("select count(*) from model_calls where purpose = 'judge'") == [1]
