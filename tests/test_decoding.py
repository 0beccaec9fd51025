import codecs
import random

import pytest
from hypothesis import given
from hypothesis import strategies as st

from steelyard.decoding import decode_text, decode_with_guess
from steelyard.errors import InputError

UNICODE = ["utf-8", "utf-16-le", "utf-16-be", "utf-32-le", "utf-32-be"]
CHINESE = [
    *[
        "是",
        "北京",
        "你好",
        "A型",
        "用Python写",
        "一加一等于几？",
        "小明",
        "鑫",
        "問題與答案",
        "第1题",
    ],
    *[
        "对,错",
        "一",
        "学校",
        "好😀",
        "中文",
        "选A还是B",
        "“你好”",
        "25℃",
        "维生素C",
        "T恤",
        "卡拉OK",
    ],
]
WESTERN = [
    *["café", "Größe", "ação", "INFORMAÇÃO", "éléphant", "naïve", "¿Él?", "£5", "20°C", "5 €"],
    *["it’s", "“quoted”", "mañana", "über", "« été »", "Ärger", "½", "süß", "créée", "a – b"],
    *["“CAFÉ”", "5 µm", "Ísland", "päivää", "¡Sí!", "Größe,Übung", "10 m²", "é", "±5", "“É”"],
]


@pytest.mark.parametrize("codec", UNICODE)
@pytest.mark.parametrize("marks", [0, 1, 2])
@pytest.mark.parametrize("text", ["a,b\n1,é\n", "问题,答案\n上一个中国的首都是哪里,北京\n"])
def test_unicode_is_read_with_any_number_of_marks(codec, marks, text):
    assert decode_with_guess(("\ufeff" * marks + text).encode(codec), "f") == (text, None)


@pytest.mark.parametrize("word", ["é", "½", "α", "да", "Он", "£°", "nǚ", "ə", "ő"])
def test_short_utf8_is_not_taken_for_chinese(word):
    assert decode_with_guess(word.encode(), "f") == (word, None)


def test_a_mark_is_dropped_only_at_the_start_of_a_line():
    assert decode_text("a\n\ufeffb\ufeffc".encode(), "f") == "a\nb\ufeffc"


@pytest.mark.parametrize(
    ("word", "codec"), [(w, "gb18030") for w in CHINESE] + [(w, "windows-1252") for w in WESTERN]
)
def test_one_word_tells_chinese_from_western(word, codec):
    text = f"input\n{word}\n"
    assert decode_with_guess(text.encode(codec), "f") == (text, codec)


@pytest.mark.parametrize("good", ["café", "中国的首都", "北京", "it’s", "Привет мир", "ok 😀"])
@pytest.mark.parametrize("bad", [b"caf\xe9", b"it\x92s", b"\xff", b"\xe4\xb8"])
def test_a_stray_byte_in_utf8_is_reported_with_its_line(good, bad):
    with pytest.raises(InputError, match=r"f\.csv, line 3: byte"):
        decode_text(f"input\n{good}\n".encode() + bad + b"\n", "f.csv")


@pytest.mark.parametrize(
    ("text", "codec"),
    [("Привет, как дела сегодня", "cp1251"), ("こんにちは、元気ですか", "shift_jis")],
)
def test_other_encodings_must_be_named(text, codec):
    with pytest.raises(InputError, match="name its encoding"):
        decode_text(text.encode(codec), "f")
    assert decode_text(text.encode(codec), "f", codec) == text


def test_a_mark_outranks_the_named_encoding():
    assert decode_text(codecs.BOM_UTF8 + "é".encode(), "f", "gb18030") == "é"


@pytest.mark.parametrize("codec", ["klingon", "base64"])
def test_an_unknown_encoding_is_named(codec):
    with pytest.raises(InputError, match=codec):
        decode_text(b"a", "f", codec)


@pytest.mark.parametrize(
    "data", [b"\x89PNG\r\n\x1a\n\0\0\0\rIHDR\0\0\0\1", random.Random(1).randbytes(900), bytes(64)]
)
def test_binary_is_refused(data):
    with pytest.raises(InputError, match="binary"):
        decode_text(data, "f")


@given(st.text(st.characters(exclude_categories=["C"])), st.sampled_from(UNICODE))
def test_unmarked_unicode_round_trips(text, codec):
    text = f"input,target\n{text}\n"
    assert decode_text(text.encode(codec), "f") == text


@given(st.binary(max_size=40))
def test_any_bytes_give_clean_text_or_an_input_error(data):
    try:
        text = decode_text(data, "f")
    except InputError as error:
        text = str(error)
    assert text.encode().decode() == text
