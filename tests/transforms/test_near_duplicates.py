import gzip
import json
import os
import random
import subprocess
import sys

import pytest
from hypothesis import given
from hypothesis import strategies as st

from steelyard.transforms.near_duplicates import near_duplicate_groups
from tests.support.needs import shared_data

BAKERY = "Mara bakes 24 rolls every morning. She sells them for $3 each. How much does she earn?"
APPLES = "小明有12个苹果，他送给小红5个，又买了8个。现在小明有多少个苹果？"
UNRELATED = [
    "Name the longest river in South America.",
    "Write a function that reverses a linked list.",
    "Why do leaves change colour in autumn?",
    "请解释光合作用的基本过程。",
    "一列火车每小时行驶80公里，3小时能行驶多远？",
    "把下面这句话翻译成英文：今天天气很好。",
]
INSTRUCTIONS = [
    "You are a careful assistant. Think step by step, and cite your sources.\nQuestion: ",
    "you are a careful assistant so think step by step and cite your sources when you answer ",
    "你是一位认真负责的助手，请仔细阅读下面的问题，逐步推理并给出最终答案。问题：",
    "你是一位认真负责的助手，请仔细阅读下面的问题，逐步推理并给出最终答案，",
]
ALIKE = [
    (BAKERY, BAKERY.replace("Mara", "Ines")),
    (BAKERY, BAKERY.replace("24", "36")),
    (BAKERY, BAKERY.replace(".", ";")),
    (BAKERY, BAKERY + " Round to the nearest dollar."),
    (BAKERY, "She sells them for $3 each. Mara bakes 24 rolls every morning. How much is earned?"),
    (BAKERY, "Each morning Mara makes 24 rolls, selling them at $3 apiece. What are her earnings?"),
    ("What is the capital of France?", "What is the capital city of France?"),
    ("Who wrote Hamlet?", "Who wrote 'Hamlet'"),
    ("Who painted the Mona Lisa?", "Who painted the Mona Lisa? Answer briefly."),
    ("How many legs does a spider have?", "How many legs does a spidre have?"),
    (APPLES, APPLES.replace("小明", "张伟")),
    (APPLES, APPLES.replace("12", "15")),
    (APPLES, APPLES + "请写出计算过程。"),
    (APPLES, "小明原来有12个苹果，给了小红5个之后又买来8个，请问他现在一共有几个苹果？"),
    ("中国的首都是哪里？", "中国的首都是哪儿"),
    ("世界上最高的山是哪座？", "请问世界上最高的山峰是哪一座？"),
    ("用Python写一个quicksort函数", "请用 Python 写一个 quicksort 函数。"),
]


@pytest.fixture(scope="module")
def gsm8k():
    with gzip.open(shared_data("gsm8k/test.jsonl.gz")) as lines:
        return [json.loads(line)["question"] for line in lines]


@pytest.mark.parametrize("others", [0, 1, 6])
@pytest.mark.parametrize("pair", ALIKE)
def test_edits_and_rephrasings_are_grouped(pair, others):
    assert near_duplicate_groups([*pair, *UNRELATED[:others]]) == [[0, 1]]


@pytest.mark.parametrize("pair", ALIKE)
def test_a_pair_is_found_among_many_cases(pair, gsm8k):
    assert [0, 1] in near_duplicate_groups([*pair, *gsm8k[:200]])


@pytest.mark.parametrize("count", [3, 6])
@pytest.mark.parametrize("instruction", INSTRUCTIONS)
def test_a_shared_instruction_does_not_make_cases_alike(instruction, count):
    assert near_duplicate_groups([instruction + text for text in UNRELATED[:count]]) == []


@pytest.mark.parametrize("instruction", INSTRUCTIONS)
def test_a_shared_instruction_does_not_hide_a_pair(instruction):
    texts = [instruction + text for text in [*ALIKE[0], *UNRELATED]]
    assert near_duplicate_groups(texts) == [[0, 1]]


def test_each_subject_may_have_its_own_worked_examples(gsm8k):
    examples = ["\n".join(gsm8k[start : start + 5]) for start in range(100, 150, 5)]
    texts = [f"{examples[index % 10]}\n{text}" for index, text in enumerate(gsm8k[:100])]
    assert near_duplicate_groups(texts) == []


@pytest.mark.parametrize(("copies", "others"), [(3, 0), (4, 6), (8, 40), (20, 300)])
def test_many_variants_of_one_case_form_one_group(copies, others, gsm8k):
    variants = [BAKERY.replace("24", str(130 + copy)) for copy in range(copies)]
    assert near_duplicate_groups(variants + gsm8k[:others]) == [list(range(copies))]


def test_likeness_does_not_chain():
    rng = random.Random(0)
    words = ["".join(rng.choices("bcdfghjklmnp", k=6)) for _ in range(630)]
    groups = near_duplicate_groups([" ".join(words[at : at + 30]) for at in range(0, 600, 3)])
    assert groups
    assert all(group[-1] - group[0] <= 12 for group in groups)


@pytest.mark.parametrize("count", [30, 3000])
def test_fillings_of_one_template_are_not_flagged(count):
    numbers = random.Random(0).sample(range(10**6), count)
    groups = near_duplicate_groups([f"What is {n // 1000} + {n % 1000}?" for n in numbers])
    assert sum(map(len, groups)) <= count / 100


def test_a_tiny_vocabulary_is_told_apart_by_word_order():
    rng = random.Random(0)
    texts = [" ".join(rng.choices(["up", "down", "left", "right"], k=40)) for _ in range(500)]
    assert near_duplicate_groups([*texts, texts[7] + " left"]) == [[7, 500]]


def test_a_huge_text_is_compared_too(gsm8k):
    huge = " ".join(gsm8k) * 4
    assert near_duplicate_groups([huge, "x" * 10**6, huge + " Why?", *UNRELATED]) == [[0, 2]]


def test_texts_without_words_are_not_alike():
    assert near_duplicate_groups(["", "...", "?!", " "]) == []


def test_most_real_rephrasings_are_found_with_few_false_alarms(gsm8k):
    with shared_data("dedup-rephrased/pairs.jsonl").open("rb") as lines:
        rephrased = [json.loads(line)["rephrased"] for line in lines]
    groups = near_duplicate_groups(gsm8k + rephrased)
    found = sum(group[-1] - len(gsm8k) in group for group in groups)
    assert found >= 260
    assert len(near_duplicate_groups(gsm8k)) <= 7


def test_groups_do_not_depend_on_the_hash_seed():
    texts = [text for pair in ALIKE for text in pair]
    code = (
        "from steelyard.transforms.near_duplicates import near_duplicate_groups as groups;"
        f"print(groups({texts!a}))"
    )
    environment = {**os.environ, "PYTHONHASHSEED": "7"}
    printed = subprocess.check_output([sys.executable, "-c", code], env=environment)
    assert json.loads(printed) == near_duplicate_groups(texts)


@given(st.lists(st.text() | st.text("ab 1.中文\n\ud800"), max_size=12))
def test_groups_are_sorted_and_disjoint_for_any_texts(texts):
    groups = near_duplicate_groups(texts)
    members = [index for group in groups for index in group]
    assert groups == sorted(sorted(group) for group in groups if len(group) > 1)
    assert len(members) == len(set(members) & set(range(len(texts))))
