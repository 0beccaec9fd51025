"""Everything about one clip that its seed decides: look, turns, distractions and encoding."""

from dataclasses import dataclass
from random import Random
from typing import Any

from benchmarks.chat_recordings.layouts import SETS, Layout, Screen
from benchmarks.chat_recordings.texts import LABELS, TOPICS
from benchmarks.chat_recordings.turns import Cue, Turn

# Dealt in order, so a small set has every kind; eleven shares no factor with a set's size.
KINDS = (
    *("stream", "long", "short", "stream", "all_at_once", "long"),
    *("stream", "no_answer", "stream", "long", "short"),
)
SHORTEST_S = 5.0


@dataclass(frozen=True)
class Clip:
    file: str
    page: str
    layout: Layout
    screen: Screen
    fps: int
    codec: str
    quality: int
    times: list[float]
    turns: list[Turn]
    traits: set[str]
    script: dict[str, Any]


def plan_clip(set_name: str, number: int) -> Clip:
    visit, place = divmod(number, len(SETS[set_name]))
    layout = SETS[set_name][place]
    chance = Random(f"{layout.name} {number}")
    language = "zh" if (visit + place) % 3 == 1 else "en"
    topics = chance.sample(TOPICS[language], 4)
    kinds = [KINDS[number % len(KINDS)]]
    if (visit + place) % 4 == 2 and kinds != ["no_answer"]:
        kinds.append(chance.choice(["short", "stream", "all_at_once"]))

    turns, now = [], chance.uniform(0.3, 0.6)
    for kind in kinds:
        turns.append(Turn(chance, layout, language, topics.pop(), kind, now))
        turns[-1].write()
        now = turns[-1].now
    seconds = max(now, SHORTEST_S)

    shares = {
        "caret": 0.85,
        "clock_tick": 0.5,
        "fade": layout.fade_share,
        "history": 0.25 if layout.starts_centred else 0.65,
        "question_slides_in": 0.35,
        "smooth_scroll": 0.9 if layout.question_to_top else 0.4,
        "stream_cursor": 0.3,
        "title_change": 0.35,
        "toast": 0.3,
        "vfr": 0.25,
    }
    traits = {trait for trait, share in shares.items() if chance.random() < share}
    codec = "vp9" if chance.random() < 0.2 else "h264"
    quality = chance.choice([20, 23, 26, 29, 32]) + 6 * (codec == "vp9")
    traits |= {language, codec, f"q{quality}", "dark" if (visit + place) % 2 else "light"}
    if layout.question_to_top:
        traits.add("question_to_top")
    if layout.starts_centred and "history" not in traits:
        traits.add("starts_centred")
    if len(turns) > 1:
        traits.add("two_turns")

    cues = [cue for turn in turns for cue in turn.cues]
    cues += _distractions(chance, traits, turns[0], seconds)
    history = [[old.question, f"{old.opening}\n{old.closing}"] for old in topics]
    script = {
        "traits": sorted(traits),
        "fontPx": chance.choice([-1, 0, 0, 1]),
        "fadeS": chance.choice([0.15, 0.25, 0.4]),
        "history": history[: chance.randint(1, 3)] if "history" in traits else [],
        "cues": sorted(cues, key=lambda cue: cue[0]),
    }
    fps = chance.choice([20, 20, 20, 24, 25, 25, 30])
    return Clip(
        file=f"{set_name}_{number:02}.{'webm' if codec == 'vp9' else 'mp4'}",
        page=f"{set_name}/{layout.name}.html",
        layout=layout,
        screen=chance.choice(layout.screens),
        fps=fps,
        codec=codec,
        quality=quality,
        times=_frame_times(chance, traits, fps, seconds),
        turns=turns,
        traits=traits,
        script=script,
    )


def _distractions(chance: Random, traits: set[str], first: Turn, seconds: float) -> list[Cue]:
    cues: list[Cue] = []
    if "clock_tick" in traits:
        cues.append((chance.uniform(1, seconds - 0.3), "clock", ["10:42"]))
    if "title_change" in traits:
        cues.append((chance.uniform(2.5, first.now), "title", [first.topic.question[:24]]))
    if "toast" in traits:
        shown = chance.uniform(0.5, seconds - 1)
        cues.append((shown, "toast", [chance.choice(LABELS[first.language]["toast"])]))
        cues.append((shown + chance.uniform(1, 2.5), "toast", [""]))
    return cues


def _frame_times(chance: Random, traits: set[str], fps: int, seconds: float) -> list[float]:
    times = [frame / fps for frame in range(int(seconds * fps) + 1)]
    if "vfr" in traits:
        times[1:] = [time + chance.uniform(-0.2, 0.2) / fps for time in times[1:]]
    # WebM keeps whole milliseconds.
    return [round(time, 3) for time in times] if traits & {"vfr", "vp9"} else times
