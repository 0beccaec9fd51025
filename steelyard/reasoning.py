"""Telling a model's reasoning from its answer."""

import re

_OPENING = re.compile(r"\s*<(think|thinking)>")
_LONGEST_TAG = len("</thinking>")


def split_reasoning(text: str) -> tuple[str, str]:
    """The reasoning and the answer. Reasoning that is never closed leaves no answer."""
    if opening := _OPENING.match(text):
        reasoning, _, answer = text[opening.end() :].partition(f"</{opening[1]}>")
        return reasoning.strip(), answer.lstrip()
    # Some chat templates put the opening tag in the prompt, so only the closing one comes back.
    reasoning, closing, answer = text.partition("</think>")
    if closing and "<think>" not in reasoning:
        return reasoning.strip(), answer.lstrip()
    return "", text


class AnswerWatch:
    """Says, piece by piece of a stream, whether the answer itself has begun."""

    def __init__(self) -> None:
        self._tail = ""
        self._closing: str | None = None
        self._begun = False

    def has_begun(self, piece: str) -> bool:
        text = self._tail + piece
        if self._begun:
            if "</think>" not in text:
                self._tail = text[-_LONGEST_TAG:]
                return True
            self._begun, self._closing = False, "</think>"
        elif self._closing is None and (opening := _OPENING.match(text)):
            self._closing = f"</{opening[1]}>"
        if self._closing is not None:
            _, closed, rest = text.partition(self._closing)
            if not closed:
                self._tail = text[-_LONGEST_TAG:]
                return False
            self._closing, text = None, rest
        text = text.lstrip()
        self._begun = not ("<think>".startswith(text) or "<thinking>".startswith(text))
        self._tail = text[-_LONGEST_TAG:]
        return self._begun
