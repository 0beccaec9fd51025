import gzip
import json

import pytest
from hypothesis import given
from hypothesis import strategies as st

from steelyard.transforms.text_quality import garbled, language_of, length_outliers
from tests.support.needs import shared_data

CHINESE = [
    "请解释光合作用的基本过程。",
    "中国的首都是哪里？",
    "你好，世界",
    "小明有3个苹果，吃了1个。",
]
OTHER = [
    "Où est le café\xa0? «\xa0L’été\xa0», répondit-il…",
    "„Der Fuß“ ist größer als die Tür, weiß Jürgen.",
    "Não há promoção em SÃO PAULO: “AMANHÃ” é a inauguração.",
    "Сколько будет дважды два?",
    "日本の首都はどこですか。",
    "대한민국의 수도는 어디입니까?",
    "Það þýðir að hääyö päättyy.",
]
SYMBOLS = [
    "Nice 👍🏽 👨‍👩‍👧",
    "2×½ ± 3° ≤ ∑x² ÷ √π",
    "a ?? b\r\n\tc?.d",
    "Really????",
    "臺灣的學習環境",
]


@pytest.mark.parametrize("text", CHINESE + OTHER + SYMBOLS)
def test_ordinary_text_is_not_garbled(text):
    assert garbled(text) is None


@pytest.mark.parametrize("encoding", ["cp1252", "latin-1"])
@pytest.mark.parametrize("text", [*CHINESE, *OTHER, "café", "It’s £5", "Nice 👍"])
def test_utf8_read_as_western_is_garbled(text, encoding):
    assert "UTF-8 read as" in garbled(text.encode().decode(encoding, "ignore"))


@pytest.mark.parametrize("text", [*CHINESE, "你好", "Janet’s ducks"])
def test_utf8_read_as_gbk_is_garbled(text):
    assert garbled(text.encode().decode("gbk", "ignore")) == "looks like UTF-8 read as GBK"


@pytest.mark.parametrize("text", [*CHINESE, "你好"])
def test_gbk_read_as_latin1_is_garbled(text):
    assert garbled(text.encode("gbk").decode("latin-1")) == "looks like GBK read as Latin-1"


@pytest.mark.parametrize(
    ("text", "reason"),
    [
        ("caf\ufffd", "U+FFFD"),
        ("a\x00b", "U+0000"),
        ("half \ud83d", "U+D83D"),
        ("答案是锟斤拷", "GBK"),
        ("???3????", "question marks"),
        ("Translate: ????", "question marks"),
    ],
)
def test_the_reason_names_the_damage(text, reason):
    assert reason in garbled(text)


@given(st.text())
def test_any_text_has_a_language_and_a_replacement_character_is_always_seen(text):
    assert language_of(text) in {"en", "zh", "other"}
    assert garbled(text) != ""
    assert garbled(text + "\ufffd")


@pytest.mark.parametrize("count", [2, 5, 100])
@pytest.mark.parametrize("odd", ["x", "好", "What is 12 + 34? " * 50])
def test_one_case_of_a_very_different_length_is_an_outlier(odd, count):
    assert length_outliers([odd, *["What is 12 + 34?"] * count]) == [0]


def test_a_wide_spread_does_not_hide_a_case_fifty_times_the_median():
    texts = ["x" * length for length in (20, 30, 50, 100, 100, 200, 350, 500, 5000, 1)]
    assert length_outliers(texts) == [8, 9]


@pytest.mark.parametrize("texts", [[], ["a"], ["a", "b" * 999], ["abc"] * 9 + ["abcdef"]])
def test_tiny_files_and_small_differences_have_no_outliers(texts):
    assert length_outliers(texts) == []


def test_chinese_is_not_short_beside_english():
    english = "Could you explain in simple terms how the process of photosynthesis works?"
    assert length_outliers([english] * 20 + ["简述光合作用。"]) == []


def test_gsm8k_is_clean_english_of_ordinary_length():
    with gzip.open(shared_data("gsm8k/test.jsonl.gz")) as lines:
        questions = [json.loads(line)["question"] for line in lines]
    assert length_outliers(questions) == []
    assert not any(map(garbled, questions))
    assert set(map(language_of, questions)) == {"en"}


@pytest.mark.parametrize(
    ("text", "language"),
    [
        *((text, "zh") for text in [*CHINESE, "用 pandas read_csv 读取 data.csv"]),
        *((text, "other") for text in [*OTHER, "12 + 34", "", "Wie spät ist es?"]),
        ("What does 你好 mean in English?", "en"),
        ("Define entropy.", "en"),
        ("Who is Beyoncé?", "en"),
    ],
)
def test_language_follows_script_and_common_words(text, language):
    assert language_of(text) == language
