import pytest
from hypothesis import given
from hypothesis import strategies as st

from steelyard.devices.android.screen import blocks_of
from steelyard.devices.screen import text as screen_text
from steelyard.devices.screen.text import Block


def blocks(*texts):
    return [Block(text, 0, 20 * n, 100, 20 * n + 18) for n, text in enumerate(texts)]


def answer(question, *texts, ignored=(), before=()):
    after = screen_text.after_question(blocks(*texts), question, blocks(*before))
    return None if after is None else screen_text.answer_in(after, None, ignored, range(41, 43))


@pytest.mark.parametrize(
    ("texts", "expected"),
    [
        (["Chat", "What is 2 + 3?", "10:42", "It is 5.", "Copy", "Made by AI"], "It is 5."),
        (["What is", "2 + 3?", "Thinking…"], ""),
        (["What is 2 + 3?", "10:42"], ""),
        (["Whot is 2+3?", "5"], "5"),
        (["What is 2 + 3?", "What is 2 + 3?", "5"], "5"),
        (["Chat", "What is 2 + 3?", "Well.", "What is 2 + 3?", "5"], "Well.\nWhat is 2 + 3?\n5"),
        (["Chat", "What is 2 + 4?", "6", "What is 2 + 3?", "5"], "5"),
        (["What is 2 + 3?", "10:41", "Delivered", "10:42"], ""),
        (["What is 2 + 3?", "10:41", "14:30", "10:42"], "14:30"),
        (["Hello", "5"], None),
    ],
)
def test_the_answer_is_what_follows_the_question(texts, expected):
    assert answer("What is 2 + 3?", *texts, ignored=["made by AI"]) == expected


def test_an_earlier_asking_of_the_same_question_is_passed_over():
    old = ["Chat", "What is 2 + 3?", "Six", "Or so"]
    assert answer("What is 2 + 3?", *old, "What is 2 + 3?", "5", before=old) == "5"


def test_a_dump_gives_the_apps_text_above_its_box():
    def node(text, kind, top, package="a.b", name="", inner=""):
        return f'<node text="{text}" class="android.widget.{kind}" package="{package}" resource-id="{name}" bounds="[0,{top}][9,{top + 9}]">{inner}</node>'

    reply = node("a &amp; b&#10;c", "TextView", 30) + node(
        "", "Button", 40, inner=node("More", "TextView", 40)
    )
    nodes = [
        node("9:41", "TextView", 0, "system"),
        node("Q", "TextView", 10),
        node("", "View", 20, name="a.b:id/reply", inner=reply),
        node("Ask", "EditText", 60),
        node("Small print", "TextView", 80),
    ]
    dump = f"<?xml version='1.0'?><hierarchy>{''.join(nodes)}</hierarchy>"
    shown = screen_text.conversation(blocks_of(dump, "a.b"))
    assert [block.text for block in shown] == ["Q", "a & b\nc", "More"]
    assert screen_text.answer_in(shown, "reply", (), range(0)) == "a & b\nc"
    described = dump.replace(" text=", " content-desc=")
    assert blocks_of(described, "a.b") == blocks_of(dump, "a.b")
    assert blocks_of("ERROR: could not get idle state.", "a.b") == []


def test_the_boxs_prompt_marks_where_the_keyboard_begins_in_a_picture():
    seen = blocks("Q", "5", "Ask me", "q w e r t y")
    assert screen_text.conversation(seen, blocks("Ask me", "5")) == seen[:2]


@given(st.integers(3, 30), st.integers(3, 8), st.data())
def test_screens_of_a_scrolling_list_join_with_no_line_lost_or_doubled(length, height, data):
    lines = [f"the line numbered {n}" for n in range(length)]
    top = max(0, length - height)
    whole = blocks("Title", *lines[top:])
    while top:
        top = max(0, top - data.draw(st.integers(1, height - 1)))
        whole = screen_text.joined(blocks("Title", *lines[top : top + height]), whole)
    assert [block.text for block in whole] == ["Title", *lines]


def test_a_terminals_prompts_and_names_are_no_part_of_the_answer():
    opening = blocks("Type a question.", "You: ")
    shown = blocks("Type a question.", "You: 2 + 3?", "Bot: It is 5.", "Note:", "You: |")
    after = screen_text.before_prompt(screen_text.after_question(shown, "2 + 3?"), opening)
    assert screen_text.answer_in(after, None, (), range(1)) == "It is 5.\nNote:"
