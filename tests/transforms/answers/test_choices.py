import string

import pytest
from hypothesis import given
from hypothesis import strategies as st

from steelyard.transforms.answers import final_choice, target_choice

CITIES = {"A": "London", "B": "Paris", "C": "New York", "D": "York"}
MEANS_B = [
    *["B", "b", "(b)", "[B]", "**B**", "B.", "Ｂ", "（Ｂ）", "Option B", "B. Paris", "b) Paris"],
    r"\boxed{\text{(B)}}",
    r"The final answer is $\boxed{B}$",
    "<answer>b</answer>",
    '{"answer": "B", "reason": "C is too far"}',
    "Answer: b",
    "ANSWER: B\nA good guess is C.",
    "**Answer:** **B) Paris**\n\nA) is in England.",
    "A: B",
    "#### B",
    "The answer is b.",
    "The answer is option B because C is in America.",
    "The answer is A. Wait, no: the answer is B.",
    "The answer is B, not A.",
    "The answer is B, A is wrong.",
    "The answer is B, and I am sure.",
    "The answer is not A, it is B.",
    "The answer is a city in France, so B.",
    "The correct answer is:\n\nB. Paris\n\nC is in America.",
    "The correct option is B. Option C is in America.",
    "B is correct. A is wrong because it is in England, like D.",
    "B. Paris\n\nOption A is in England and C is in America.",
    "B\n\nC is tempting.",
    "A is wrong. C and D are incorrect. That leaves B.",
    "I think it's B. A capital is where the government sits.",
    "I would choose B over C.",
    "b is correct",
    "The capital is **B) Paris**. New York (C) is in America.",
    "A seems correct at first, but B is better.",
    "B is the capital. A is a city in England.",
    "B, since vitamin C is irrelevant at 20 °C in the U.S.",
    "A. London: no.\nB. Paris: yes.\nC. New York: no.\n\nTherefore, B.",
    "A. London - incorrect\nB. Paris - correct\nC. New York - incorrect",
    "A: London\nB: Paris\nC: New York\nI pick B",
    "Answer:\nA. London is in England.\nB. Paris is in France.\nSo B.",
    "<think>The answer is A</think>B",
    *["答案是B", "答案：B。A项错误", "故选B，C不对", "B正确，A错误。", "我认为是B选项", "答案选B"],
    "It's B because A is too small.",
    "It is B, as C ignores friction.",
    "It's B (Paris), as C is in Italy.",
    "B since A is heavier",
    "That would be B. Options A and C describe mitosis.",
    "It doubles, which matches option (B). Option (D) needs more mass.",
    "The answer's B, as C is Italian.",
    "The answer is B, A is too small.",
    "Selected option: B. C is close.",
    "It's A. No, B.",
    "It is A, I guess. On second thought, B.",
    "If it is A, the sum is odd. The sum is even, giving B.",
    "We can discard A because it is slow. B fits the data.",
    "**B) Paris**\n\nA) London is in the UK.\nC) Rome is in Italy.",
    "B. Paris\n\nWhy:\nA. London is in the UK.\nB. Paris is in France.",
    "A) London\n**B) Paris**\nC) New York",
    "答案是B，A和C都不对",
    "是B，A、C、D均错误。",
    "我觉得应该是B，C没有考虑摩擦力。",
    "A、C、D都不对，只有B对。",
    "答案：B 太阳",
    "Answer: B - too much light",
]
MEANS_NOTHING = [
    *["", "I don't know.", "A good question.", "I cannot say.", "A or B", "A/B", "A, B, C, D"],
    "The answer is A or B.",
    "The answer is either (A) or (B).",
    "The answer is B (or maybe C).",
    "The answer is A. London or B. Paris",
    "The answer is not B.",
    "Answer: A and B",
    "Answer: AB",
    "Answer: N/A",
    "A is correct. B is correct. C is correct.",
    "Both A and B are correct.",
    r"\boxed{A} or \boxed{B}",
    "A. London\nB. Paris\nC. New York\nD. York",
    "B is close. Answer: none of the above",
    "答案是A或B",
    "It's B or C because A ignores friction.",
    "It's B, C is also possible.",
    "It's B. Or maybe C.",
    "It could be A, but it could also be B.",
    "A) London\n\nB) Paris\n\nC) New York",
    "**A)** London\n**B)** Paris",
    "可能是A，也可能是B。",
    "答案是B，C也对",
    "A、B、C都不对",
]


@pytest.mark.parametrize("options", [None, CITIES])
@pytest.mark.parametrize("reply", MEANS_B)
def test_the_chosen_letter_is_found_with_or_without_options(reply, options):
    assert final_choice(reply, options) == "B"


@pytest.mark.parametrize("options", [None, CITIES])
@pytest.mark.parametrize("reply", MEANS_NOTHING)
def test_a_hedge_or_a_refusal_is_no_choice(reply, options):
    assert final_choice(reply, options) is None


@pytest.mark.parametrize(
    ("reply", "expected"),
    [
        ("The answer is A because it fits.", "A"),
        ("A is correct.", "A"),
        ("I think A fits best", "A"),
        ("Answer: A London", "A"),
        ("The answer is I.", "I"),
        ("Option I seems right, I think", "I"),
        ("Answer: I think it is C", "C"),
        ("Answer: A capital is needed, so C.", "C"),
    ],
)
def test_a_and_i_are_choices_only_where_they_plainly_are(reply, expected):
    assert final_choice(reply) == expected


@pytest.mark.parametrize(
    ("reply", "expected"),
    [
        ("paris.", "B"),
        ("The capital is Paris.", "B"),
        ("It is New York", "C"),
        ("Paris, not London.", "B"),
        ("London is big. The answer is Paris, unlike York.", "B"),
        ("Paris or London", None),
        ("Parisian", None),
        ("Answer: E", None),
    ],
)
def test_an_options_text_stands_for_its_letter(reply, expected):
    assert final_choice(reply, CITIES) == expected


@pytest.mark.parametrize(
    ("reply", "expected"),
    [("It is 25.", "B"), ("It is -5.", "C"), ("It is 5.5", None), ("5 * 5 = 25. Answer: 25", "B")],
)
def test_a_numeric_option_is_matched_whole(reply, expected):
    assert final_choice(reply, {"A": "5", "B": "25", "C": "-5"}) == expected


@pytest.mark.parametrize("target", ["b", "(B)", "B. Paris", "b) Paris", "Paris", "Answer: B"])
def test_a_target_names_its_option_in_any_usual_way(target):
    assert target_choice(target, CITIES) == "B"


@pytest.mark.parametrize("target", ["", "Paris", "A cat", "A or B", "A, B", "AB", "2", "E. coli"])
def test_a_target_that_is_not_one_option_is_refused(target):
    assert target_choice(target) is None


@given(
    st.sampled_from(string.ascii_uppercase),
    st.sampled_from(["{}", "({})", "**{}**", "[{}]"]),
    st.sampled_from(["{}", "I think the answer is {}.", "Answer: {}\nA guess.", "答案是{}。"]),
)
def test_any_letter_can_be_chosen(letter, form, frame):
    assert final_choice(frame.format(form.format(letter))) == letter


PIECES = [*"ABIab().,:*\n İ", "Answer:", " or ", "not ", " is correct", "Paris", "\\boxed{", "选"]


@given(st.lists(st.sampled_from(PIECES) | st.text(max_size=2), max_size=30).map("".join))
def test_any_text_gives_one_of_the_options_or_none(text):
    assert final_choice(text, CITIES) in {*CITIES, None}
    assert target_choice(text, CITIES) in {*CITIES, None}
