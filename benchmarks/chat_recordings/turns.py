"""One seeded turn of a conversation, as timed cues for the page's player."""

import re
from dataclasses import dataclass, field
from random import Random
from typing import Any

from benchmarks.chat_recordings.layouts import Layout
from benchmarks.chat_recordings.texts import LABELS, Topic

Cue = tuple[float, str, list[Any]]
# A marker travels with the word after it, so that no token is an empty list item or heading.
TOKEN = re.compile(r"\s*(?:(?:#+|-|\d\.|```)\s+)*(?:[A-Za-z0-9']+|[\u4e00-\u9fff]{1,2}|\*\*|\S)")
STREAM_S = {"short": (0.15, 0.5), "stream": (0.9, 1.8), "long": (1.8, 2.5)}


@dataclass
class Turn:
    chance: Random
    layout: Layout
    language: str
    topic: Topic
    kind: str
    now: float
    cues: list[Cue] = field(default_factory=list)
    traits: set[str] = field(default_factory=set)
    answer: str = ""

    def write(self) -> None:
        self.traits.add(self.kind)
        self._ask()
        self._send()
        self._wait()
        if self.kind != "no_answer":
            self._answer()
            self._follow_up()

    def _cue(self, action: str, *arguments: object, after: float = 0) -> None:
        self.cues.append((self.now + after, action, list(arguments)))

    def _pass(self, least: float, most: float) -> None:
        self.now += self.chance.uniform(least, most)

    def _has(self, trait: str, share: float) -> bool:
        if found := self.chance.random() < share:
            self.traits.add(trait)
        return found

    def _ask(self) -> None:
        question = self.topic.question
        self._cue("focus", question)
        if self.layout.phone and self._has("keyboard_opens", 0.75):
            self._cue("keyboard", True)
        self._pass(0.25, 0.45)
        if not self._has("pasted_question", 0.3):
            self.traits.add("typing")
            step = self.chance.uniform(0.8, 1.3) / len(question)
            for length in range(1, len(question)):
                self._cue("type", question[:length])
                self._pass(step * 0.3, step * 1.7)
        self._cue("type", question)
        if not self.layout.phone and self._has("pointer", 0.6):
            self._cue("point", "#send", 0.25)
            self._cue("point", self.chance.choice(["#title", "#draft"]), 0.6, after=1.2)
        self._pass(0.3, 0.6)

    def _send(self) -> None:
        lag = self.chance.uniform(0.1, 0.3)
        late_bubble = self._has("bubble_after_clear", 0.2)
        late_clear = not late_bubble and self._has("clear_after_bubble", 0.12)
        self._cue("type", "", after=lag * late_clear)
        self._cue("question", self.topic.question, after=lag * late_bubble)
        if self._has("stop_button", 0.7):
            self._cue("busy", True)
        if "keyboard_opens" in self.traits and self._has("keyboard_slides", 0.7):
            self._cue("keyboard", False, after=self.chance.uniform(0, 0.25))
        self.now += lag * late_bubble

    def _wait(self) -> None:
        wait = self.chance.choice(self.layout.waits)
        self.traits.add(wait)
        if self._has("late_indicator", 0.35):
            self._pass(0.15, 0.4)
        seconds = self.chance.uniform(0.45, 1.5) + 2 * (self.kind == "no_answer")
        if wait != "blank_wait":
            labels = LABELS[self.language].get(wait, [""])
            for number, label in enumerate(labels):
                self._cue("wait", wait, label, after=seconds * number / len(labels))
        self.now += seconds
        if wait in ("shimmer", "status_steps") and self._has("thought_label", 0.5):
            self._cue("note", LABELS[self.language]["thought"][0])
            self._pass(0, 0.3)

    def _answer(self) -> None:
        topic = self.topic
        text = {
            "short": topic.short,
            "long": f"{topic.opening}\n{topic.detail}\n{topic.closing}",
        }.get(self.kind, f"{topic.opening}\n{self.chance.choice([topic.detail, topic.closing])}")
        if self.kind != "all_at_once":
            self._stream(text)
        self.answer = text
        self._cue("answer", text, True)

    def _stream(self, text: str) -> None:
        ends = [token.end() for token in TOKEN.finditer(text)][:-1]
        if len(ends) < 2:
            return
        if "**" in text:
            self.traits.add("markdown_reflow")
        ends = ends[:: self.chance.choice([1, 1, 2, 5])]
        if len(text) - ends[-1] == 1 and not self._has("tiny_last_token", 0.5):
            ends.pop()
        step = self.chance.uniform(*STREAM_S[self.kind]) / len(ends)
        pause = self.chance.choice(ends) if self._has("pause", 0.3) else None
        for end in ends:
            self._cue("answer", text[:end], False)
            self._pass(step * 0.3, step * 1.7)
            if end == pause:
                self._pass(0.5, 1.0)

    def _follow_up(self) -> None:
        self._pass(0, 0.35)
        self._cue("busy", False)
        self._cue("settle", self._has("buttons", 0.7))
        if self._has("chips", 0.35):
            self._cue("chips", LABELS[self.language]["chips"], after=self.chance.uniform(0.1, 0.5))
        if self._has("user_scroll", 0.2):
            self._cue("scroll", -self.chance.randint(60, 200), after=0.65)
        self._pass(0.9, 1.3)
