"""Step a page's clock frame by frame, photograph it, and note what the page says is showing."""

from base64 import b64decode
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path

from playwright.sync_api import Browser, sync_playwright

from benchmarks.chat_recordings.clips import Clip
from benchmarks.chat_recordings.film import Film

EVENTS = ("submit_s", "first_output_s", "complete_s")
HERE = Path(__file__).parent
FLAGS = [
    "--disable-background-networking",
    "--disable-gpu",
    # The compositor's own clock must not move an animation between a step and its photograph.
    "--disable-threaded-animation",
]


@contextmanager
def chromium(program: str) -> Iterator[Browser]:
    with sync_playwright() as playwright:
        browser = playwright.chromium.launch(executable_path=program, args=FLAGS)
        yield browser
        browser.close()


def record(browser: Browser, clip: Clip, path: Path) -> list[dict[str, float]]:
    """Write the clip to `path`, and return the time of each event that shows, turn by turn."""
    width, height, scale = clip.screen
    turns: list[dict[str, float]] = [{} for _ in clip.turns]
    with browser.new_context(no_viewport=True, offline=True) as context, Film(path, clip) as film:
        page = context.new_page()
        devtools = context.new_cdp_session(page)
        devtools.send(
            "Emulation.setDeviceMetricsOverride",
            {"width": width, "height": height, "deviceScaleFactor": scale, "mobile": False},
        )
        page.set_content(_document(clip))
        page.evaluate("script => start(script)", clip.script)
        for time in clip.times:
            state = page.evaluate("time => step(time)", time)
            if state["changed"]:
                # Playwright's own screenshot compresses harder, and costs several times as much.
                shot = devtools.send("Page.captureScreenshot", {"optimizeForSpeed": True})
                film.show(b64decode(shot["data"]), time)
            else:
                film.hold(time)
            for events, showing in zip(turns, state["turns"], strict=False):
                for event in showing:
                    events.setdefault(event, time)
    for turn, events in zip(clip.turns, turns, strict=True):
        expected = EVENTS[:1] if turn.kind == "no_answer" else EVENTS
        if set(events) != set(expected):
            raise RuntimeError(f"{clip.file} should show {expected}, and shows {events}.")
    return turns


def _document(clip: Clip) -> str:
    def read(name: str) -> str:
        return (HERE / name).read_text(encoding="utf-8")

    code = "".join(read(f"player/{name}.js") for name in ("markdown", "cues", "witness", "clock"))
    style, body = read("player/base.css"), read(f"pages/{clip.page}")
    return f"<!doctype html><style>{style}</style><body>{body}<script>{code}</script>"
