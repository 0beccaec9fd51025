import shutil
from pathlib import Path

import pytest

from steelyard.errors import InputError
from steelyard.records import Request
from tests.support.needs import program
from tests.support.site import descendants

APPS = Path(__file__).parents[1] / "support" / "desktop"
SHELL = "计算 4 + 5\n\t'; touch hacked; $(touch hacked) --help"


@pytest.fixture
def agents(place):
    for name in ("Xvfb", "xdotool", "xclip", "ffmpeg", "xterm", "wish"):
        program(name)
    shutil.copytree(APPS, place.root, dirs_exist_ok=True)
    shared = {"device": "desktop", "size": [640, 420], "settle_s": 1.5, "timeout_s": 40}
    return {
        "window": shared
        | {"command": ["wish", "./chat.tcl"], "input": [200, 390], "submit": [0.95, 0.93]},
        "terminal": shared
        | {"command": "xterm -fa Monospace -fs 11 -geometry 66x20 -e {python} repl.py"},
    }


def test_a_window_and_a_terminal_go_from_a_case_to_a_scored_and_timed_trial(place, agents):
    place.set_up(agents, [{"input": "What is 20 + 22?", "target": 42}], {"check": "number"})
    place.run()
    results = place.rows("from results order by agent")
    assert [(row["output"], row["passed"], row["total_source"]) for row in results] == [
        ("Adding them up, the answer is 42.", True, "video")
    ] * 2, results
    for row in results:
        assert row["first_token_s"] == pytest.approx(1, abs=0.35)
        assert row["total_s"] - row["first_token_s"] == pytest.approx(0.6, abs=0.35)


def test_any_text_stays_text_files_are_kept_and_a_crash_is_the_agents(place, agents):
    others = descendants()
    pasted, crashed = place.drive(
        agents["window"] | {"record": False}, Request(SHELL, turns=("And 1 + 1?",)), "Hello"
    )
    said = [step["result"] for step in pasted["steps"] if step["actor"] == "agent"]
    assert said == [f"Adding them up, the answer is {n}." for n in (9, 2)], pasted["error"]
    assert [file["name"] for file in pasted["artifacts"] if file["role"] == "delivered"] == [
        "asked.txt"
    ]
    assert (crashed["status"], crashed["error"]) == (
        "agent_error",
        "The program exited with 3. no sum in it",
    )
    assert not descendants() - others


@pytest.mark.parametrize(
    ("keys", "cure"),
    [
        ({"display": ":4321"}, "The X display :4321 cannot be used"),
        ({"command": ["no-such-program"]}, "correct `command`"),
        ({"command": ["false"]}, "Before it was asked anything, the program exited with 1"),
    ],
)
def test_a_missing_display_or_program_is_not_the_agents_fault(place, agents, keys, cure):
    entry = place.ask(agents["window"] | keys | {"retries": 0})
    assert (entry["status"], cure in entry["error"]) == ("infra_error", True), entry["error"]


def test_wayland_is_refused_by_name(place):
    with pytest.raises(InputError, match="only X11"):
        place.ask({"device": "desktop", "command": "x", "display": "wayland-0"})
