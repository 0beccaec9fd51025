import pytest
from hypothesis import given
from hypothesis import strategies as st

from steelyard.transforms import chat_labels
from steelyard.video import texts

SENTENCES = st.lists(st.text("abcdefgh天空蓝色", min_size=2, max_size=8), min_size=2, max_size=12)


@given(SENTENCES, st.integers(1, 11))
def test_a_text_is_known_by_its_start_and_its_end_however_it_is_marked_up(words, cut):
    text = " ".join(words)
    shown = f"**{text.upper()}**."
    assert texts.shows(shown, text)
    assert texts.starts(" ".join(words[:cut]), shown)
    assert texts.ends(" ".join(words[-cut:]), shown)


@pytest.mark.parametrize(
    ("is_kind", "these", "not_these"),
    [
        (
            chat_labels.is_placeholder,
            ["Ask anything", "Type a message...", "请输入", "Q Message"],
            ["Write a poem about rain", "Say hi to my team", "Ask the bank when it opens"],
        ),
        (
            chat_labels.is_everyday,
            ["hi", "> fastest plane?", '$ llm "name a colour for me"', "天空为什么是蓝色的"],
            ["$ node index.js", "ollama run llama3", "/help", "gpt-4.1"],
        ),
        (
            chat_labels.is_reasoning_heading,
            ["Thought for 3 seconds", "▶ 推理内容（展开）", "<think>"],
            ["Thinking about it, the answer is no.", "</think>"],
        ),
        (
            chat_labels.is_notice,
            ["4.9 token/s", "10:41 PM", "Copy"],
            ["It opens at nine.", "Copy the file to your server."],
        ),
    ],
)
def test_an_apps_own_wording_is_told_from_what_is_said(is_kind, these, not_these):
    assert [text for text in (*these, *not_these) if is_kind(text)] == these
