import json
import signal
import threading

import av
import pytest

from steelyard.devices.android.keyboard import YOSEMITE
from steelyard.errors import InputError
from steelyard.records import Request
from steelyard.video.detection import find_key_events
from tests.support.clips import tone
from tests.support.phone import USUAL_IME
from tests.support.places import wait_until
from tests.support.shop import user_who_says
from tests.support.site import descendants

SHELL = 'What is 2 + 3? \'; touch hacked; echo "$(touch hacked)" `touch hacked` \\ 100% & *'


def test_any_text_stays_text_and_the_answers_are_read_from_the_hierarchy(place, phone, endpoint):
    chinese = f"计算 4 + 5 = ? 😀\n%s {SHELL}"
    downloads = phone.root / "sdcard/Download"

    def download(text):
        taken = len(list(downloads.glob("a 'b'*")))
        (downloads / f"a 'b'{f' ({taken})' * bool(taken)}.txt").write_text(text)

    phone.on_send, phone.is_pinyin = download, True
    plain, turns = place.drive(
        phone.agent(),
        SHELL,
        Request(chinese, interaction=user_who_says(endpoint, "What is 1 + 1?")),
    )
    assert phone.sent == [SHELL, chinese, "What is 1 + 1?"]
    assert not (phone.root / "hacked").exists()
    assert phone.ime == USUAL_IME
    said = [step["result"] for step in turns["steps"] if step["actor"] == "agent"]
    assert [plain["output"], *said] == [f"The answer is {n}." for n in (5, 9, 2)]
    assert (plain["status"], plain["first_token_s"], plain["elapsed_s"]) == ("ok", None, None)
    assert {step["actor"] for step in plain["steps"]} == {"harness"}
    assert place.artifact(plain, "a 'b'.txt").read_text() == SHELL
    assert place.artifact(turns, "a 'b'.txt").read_text() == chinese
    assert place.artifact(turns, "a 'b' (2).txt").read_text() == "What is 1 + 1?"
    assert "Chat: started" in place.artifact(plain, "logcat.txt").read_text()
    assert not list((phone.root / "data/local/tmp").iterdir())


def test_ocr_reads_an_app_with_no_hierarchy_and_a_long_wait_spans_recordings(place, phone):
    phone.has_hierarchy, phone.query = False, "?delay=4"
    entry = place.ask(phone.agent(segment_s=6), "What is 20 + 22?")
    assert (entry["status"], entry["output"], entry["log"]) == ("ok", "The answer is 42.", None)
    assert entry["steps"][-1]["result"] == "ocr"
    recording = place.artifact(entry, "recording.mp4")
    with av.open(recording) as container:
        assert container.duration > 6e6
    (turn,) = find_key_events(recording).turns
    assert turn.first_output_s - turn.submit_s == pytest.approx(4, abs=0.7)


def test_an_answer_longer_than_the_screen_is_read_whole_by_scrolling_back(place, phone):
    lines = [f"Line number {n} of the reply" for n in range(40)]
    phone.query = "?delay=100"
    phone.on_send = lambda _: phone.write_reply("\n".join(lines))
    entry = place.ask(phone.agent(record=False))
    assert (entry["status"], entry["output"].splitlines()) == ("ok", lines)


def test_a_recording_that_breaks_off_is_kept_and_not_timed(place, phone):
    def on_send(_text):
        for process in descendants():
            if process.name() == "ffmpeg":
                process.send_signal(signal.SIGINT)

    phone.on_send = on_send
    entry = place.ask(phone.agent(), "What is 20 + 22?")
    assert (entry["status"], entry["output"]) == ("ok", "The answer is 42.")
    assert "screenrecord was not running" in entry["log"]
    assert {file["name"]: file["role"] for file in entry["artifacts"]}["recording.mp4"] == "log"


def test_a_foldable_with_two_launchers_and_its_own_keyboard_need_not_be_filmed(place, phone):
    phone.is_foldable, phone.activities = True, ["leakcanary.Leaks", ".Main"]
    phone.imes, send = [USUAL_IME], phone.cut_template("#send", place.root / "send.png")
    entry = place.ask(phone.agent(record=False, submit=send), "What is 20 + 22?")
    assert ["am", "start", "-W", "-n", "com.example.chat/.Main"] in phone.calls
    assert (entry["output"], entry["log"]) == ("The answer is 42.", None)
    assert "recording" not in [file["role"] for file in entry["artifacts"]]


def test_an_airtest_script_sends_the_question_and_its_text_is_quoted(place, phone):
    phone.imes = [USUAL_IME, YOSEMITE]
    place.write(
        "ask.air/ask.py",
        "print(FILES)\ntouch((100, 675))\ntext(f'算 {QUESTION} {FILES[0][-7:]}', enter=False)\ntouch(Template('send.png'))\n",
    )
    phone.cut_template("#send", place.root / "ask.air/send.png")
    agent = phone.agent(script="ask.air", input=None, answer_id="reply")
    entry = place.ask(agent, Request(SHELL, files=(place.attachment("own.txt", "x"),)))
    assert (entry["output"], phone.sent) == ("The answer is 5.", [f"算 {SHELL} own.txt"])
    assert not (phone.root / "hacked").exists()
    assert not (phone.root / "sdcard/Download/own.txt").exists()


def test_a_crash_and_a_vanished_phone_each_cost_one_trial_and_leave_nothing(place, phone):
    def on_send(text):
        if text == "crash":
            phone.crash()
        elif text == "vanish":
            phone.state = "gone"
            threading.Timer(4, setattr, [phone, "state", "device"]).start()

    phone.on_send, others = on_send, descendants()
    crashed, vanished, after = place.drive(phone.agent(), "crash", "vanish", "What is 1 + 2?")
    assert (crashed["status"], crashed["error"]) == (
        "agent_error",
        "The app crashed. java.lang.IllegalStateException: no reply",
    )
    assert {each["role"] for each in crashed["artifacts"]} == {"recording", "screenshot", "log"}
    assert vanished["status"] == "infra_error"
    assert "Plug it in" in vanished["error"]
    assert (after["status"], after["output"]) == ("ok", "The answer is 3.")
    wait_until(lambda: not [p for p in descendants() - others if "chrom" not in p.name()], 5)


@pytest.mark.parametrize(
    ("state", "keys", "cure"),
    [
        ({"state": "gone"}, {}, "Plug it in"),
        ({"state": "unauthorized"}, {}, "accept the USB debugging prompt"),
        ({"is_locked": True}, {}, "Unlock it"),
        ({}, {"package": "com.example.other"}, "correct `package`"),
        ({}, {"adb": "no-such-adb"}, "platform tools"),
        ({}, {"input": "absent.png"}, "absent.png is missing"),
    ],
)
def test_a_phone_that_is_not_ready_stops_the_agent_with_the_cure(place, phone, state, keys, cure):
    for name, value in state.items():
        setattr(phone, name, value)
    entries = place.drive(phone.agent(**keys), "a", "b")
    assert [entry["status"] for entry in entries] == ["infra_error"] * 2
    assert cure in entries[0]["error"]
    assert entries[1]["error"].startswith("Not run.")


def test_a_spoken_case_is_played_aloud_and_its_end_is_noted(place, phone):
    place.write(
        "player.py",
        "import shutil, sys, time\nshutil.copy(sys.argv[1], sys.argv[0] + '.wav')\ntime.sleep(1.5)",
    )
    # Only a real phone can hear, so this one never answers.
    agent = phone.agent(player=["{python}", "player.py"], timeout_s=0.5, read="hierarchy")
    request = Request(
        "Hello", files=(place.attachment("q.wav", tone(0.5, 1), "audio/x-wav"),), is_spoken=True
    )
    entry = place.ask(agent, request)
    assert (entry["status"], phone.sent) == ("timeout", [])
    assert (place.root / "player.py.wav").read_bytes() == place.artifact(
        entry, "speech-1.wav"
    ).read_bytes()
    (hints,) = (json.loads(each["hints"]) for each in entry["artifacts"] if each["hints"])
    assert hints["speech_end_s"][0] <= hints["submit_s"] - 0.99


@pytest.mark.parametrize(
    "keys", [{"input": None}, {"input": [1]}, {"package": "a; reboot"}, {"concurrency": 2}]
)
def test_bad_settings_name_the_key(place, keys):
    agent = {"device": "android", "serial": "x", "package": "a.b", "input": [1, 2]}
    with pytest.raises(InputError, match=next(iter(keys))):
        place.ask(agent | keys)
