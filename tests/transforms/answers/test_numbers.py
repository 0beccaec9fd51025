from fractions import Fraction

import pytest
from hypothesis import given
from hypothesis import strategies as st

from steelyard.transforms.answers import Number, final_number, same_number, target_number


def value(number):
    return None if number is None else number.value


def table(replies_by_value):
    return [
        (reply, None if expected is None else Fraction(expected))
        for expected, replies in replies_by_value.items()
        for reply in replies
    ]


FORMS = {
    "-5": [
        "−5",
        "-$5",
        "$-5",
        "x = - 5",
        "It is –5.",
        "－５",
        "negative five",
        "负5",
        "是-5",
        "-**5**",
    ],
    "5": [
        "10-5",
        "10 - 5",
        "Result:\n- 5 apples",
        "5 m²",
        "5 cm^2",
        "5 kg of CO2",
        "5 s^{-1}",
        "5m",
    ],
    "1000": ["1,000", "1\u2009000", "1{,}000", r"1\,000", r"1,\!000", "１，０００", "10³", "1k"],
    "1250.5": ["$1,250.50.", "1.250,50 €", "USD1250.5", "1'250.5", "1 250,5", "Rs.1250.5"],
    "100000": ["1,00,000", "1e5", r"1 \times 10^{5}", "十万", "one hundred thousand"],
    "3": ["1,2,3", "1, 2, 3", "3千克", "3:00 pm", "1. Add\n2. Get 3\n4. Done", "Wait...3"],
    "1200": ["答案是1，200元"],
    "100": ["先得5，100是总数", "a hundred"],
    "3/4": ["3/4", r"\frac{3}{4}", r"\dfrac34", "¾", ".75", "0,75", "three quarters", "四分之三"],
    "3/2": ["1 1/2", r"1\frac{1}{2}", "1½", "one and a half", "一点五", "one point five"],
    "1500000": ["1.5 million", "$1.5M", "150万", "一百五十万", "1.500.000"],
    "35000": ["3万5千", "3.5万", "三万五", "三万五千", "thirty-five thousand"],
    "205": ["two hundred and five", "二百零五"],
    "123": ["一百二十三", "一共有一百二十三个"],
    "120000000": ["1亿2000万", "一亿两千万"],
    None: [
        "",
        "I can't solve this one.",
        "这是一个十分难的问题",
        "1/0",
        "1e999999999",
        "3:45",
        "2√3",
    ],
}
DECLARED = {
    "18": [
        r"So \boxed{18}, from 9 eggs.",
        r"$\boxed{\text{\$}18.00 \text{ a day}}$ for 7 days",
        r"\boxed{17}. Wait, that is off. \boxed{x = 18}",
        r"\boxed{18}, as asked: put it in \boxed{}",
        "<answer>\n18\n</answer> 2 checks done",
        '{"answer": 18, "confidence": 0.9}',
        '{"final_answer": "18", "steps": 3}',
        "#### 18\nThat took 3 steps",
        "#### 1. Count\nShe has 9.\n#### 2. Multiply\nShe makes 18.",
        "#### Step 2\nShe makes 18",
        "**Answer:** 18\n\nCheck: 18 / 2 = 9",
        "**Final Answer**\n\n\\[\n18\n\\]\n\nIt took 3 steps.",
        "### Answer\n**$18** per day, over 7 days",
        "Answer: 9 + 9 = 18",
        "Answer: (16 - 3 - 4) * 2 = 9 * 2 = 18 dollars for 9 eggs",
        "Answer: 18 = 9 × 2",
        "Answer: 18 (9 × 2)",
        "Answer: 18, 9 for each of 2 days",
        "Answer: She makes $18 in 2 days.",
        "Answer: After 2 days Mr. Li has 18 eggs.\n\nExplanation: 20 - 2 = 18, so 2 are gone.",
        "Answer: Janet has 16 eggs. She sells 9. So she makes 18.",
        "A: Let's think. She sells 9 and makes 18.",
        "The answer is 18 because 9 × 2 = 18 and 16 - 7 = 9.",
        "The answer is 18. 9 eggs were sold.",
        "The answer is eighteen, from 9 eggs.",
        "The answer to the question is 18 for 9 eggs.",
        "The final answer is $18$. I hope all 3 steps help.",
        "The answer is 18. With 10 eggs the wrong answer is 20.",
        "The answer is 18. If she sold 10, the answer would be 20.",
        "The answer is 18. To check the answer: 18 / 2 = 9.",
        "The answer is not 5, it's 18.",
        "The answer is 18, not 5.",
        "The answer is 18 hours, or 1080 minutes.",
        "The answer is easy to get in 2 steps. It comes to 18.",
        "<think>The answer is 5.</think>She makes 18.",
        "The answer is 5.</think>She makes 18.",
        "It is 18. Models close with the </think> tag.",
        "She makes **$18** in 2 days.",
        "She sells **9** eggs, so she makes 18.",
        "18\n\nExplanation: she sells 9 eggs at $2.",
        "It is 18, not 5.",
        "The answer is 5. Wait, actually it's 18.",
        "18 is the answer, from 9 eggs",
        "Answer: 50% of 36 is 18",
        "Answer: Two days cost $18.",
        "Answer: 16 - 7 = 9\n9 * 2 = 18",
        "Final answer: He needs 18 trips to carry 36 boxes.",
        "Step 1: she has _18_ eggs [1].\nStep 2: done.",
        r"\boxed{18^\circ}",
        "答案是18，因为9×2=18，共2步。",
        "答：她每天赚18元。",
        "【答案】18\n【解析】16-7=9",
        "答案为十八，共2步",
        "答：3天一共赚18元。",
        "答：2小时行驶18千米，平均每小时9千米。",
        "答：2小时后，水位达到18米。",
        "答：5台机器每天生产18个。",
        "答：18辆车才能运完90吨。",
        "答：他走了18米，比昨天多8米。",
        "答案：18元（含2元运费）",
        "是18，因为2乘9。",
        "It's 18 because there are 2 rows of 9.",
        "It's 2 because of the pair, so 18.",
        "Final answer → 18 (from 2 rows)",
        "The answer comes out to 18 for 2 rows.",
    ],
    "1/2": ["The answer is 1/2 or 0.5", "Answer: 0.5 (or 50%)", r"\boxed{\frac{1}{2}}"],
    "1/3": [r"The answer is \frac{1}{3} \approx 0.33"],
    "-18": ["Answer: -18", "Answer:-18", r"\boxed{-\$18}", "The answer is minus 18", "答案是-18"],
}
UNSETTLED = [
    "The answer is 5 or 6",
    "The answer is either $5 or $6.",
    "The answer is 5 apples or 6 apples",
    "The answer is 5 (or maybe 6)",
    "The answer is 5, or the answer is 6",
    "The answer is 5 or -5",
    "The answer is five or six",
    "The answer is 5 or six",
    "The answer is 5-6",
    "The answer is 4, 5, 6",
    "The answer is not 5",
    "The answer is more than 5",
    "Answer: 3 + 4",
    "Answer: 2 hours 30 minutes",
    "5 is not the answer",
    "It is 5 or 6.",
    "It is between 5 and 6.",
    r"\boxed{5} or \boxed{6}",
    r"\boxed{5 \text{ or } 6}",
    r"\boxed{\pm 5}",
    r"\boxed{5\pi}",
    r"\boxed{\frac{\sqrt{3}}{5}}",
    r"\boxed{(3,5)}",
    r"With 5 left, \boxed{x}",
    "She has 5. Answer: cannot be determined",
    "<think>So far 5",
    "答案是5或6",
    "答案是5个或者6个",
    "答案不是5",
    "答：2小时行驶120或130千米。",
    "答：2小时30分钟",
    "答：3元5角",
]


@pytest.mark.parametrize(("reply", "expected"), table(FORMS))
def test_a_number_is_read_as_people_write_it(reply, expected):
    assert value(final_number(reply)) == expected


@pytest.mark.parametrize(("reply", "expected"), table(DECLARED))
def test_the_declared_number_beats_those_around_it(reply, expected):
    assert value(final_number(reply)) == expected


@pytest.mark.parametrize("reply", UNSETTLED)
def test_a_reply_that_settles_on_no_number_has_none(reply):
    assert final_number(reply) is None


@pytest.mark.parametrize("reply", ["50%", r"\boxed{50\%}", "50 percent", "百分之五十", "百分之50"])
def test_a_percentage_is_marked(reply):
    found = final_number(reply)
    assert (found.value, found.percent) == (50, True)


TARGETS = {
    "18": ["18", " 18.0\n", "$18.00", "18 dollars", "18 km/h", "18 m²", "18元", "9*2\n#### 18"],
    "3/4": ["3/4", r"Halve it: \boxed{\frac{3}{4}}."],
    None: [
        "",
        "Paris",
        "Apollo 11",
        "3 or 4",
        "1,2,3",
        "2024-01-05",
        "1.2.3",
        "B2",
        "三角形",
        "5x",
    ],
}


@pytest.mark.parametrize(("target", "expected"), table(TARGETS))
def test_a_target_is_one_number_or_nothing(target, expected):
    assert value(target_number(target)) == expected


@pytest.mark.parametrize(
    ("reply", "target", "tolerances", "expected"),
    [
        ("50%", "50", {}, True),
        ("50%", "0.5", {}, True),
        ("0.5", "50%", {}, True),
        ("50", "50%", {}, True),
        ("50", "0.5", {}, False),
        ("0.5%", "50%", {}, False),
        ("0.5%", "50", {}, False),
        ("25", "5", {}, False),
        ("0.333", "1/3", {}, False),
        ("1.3", "1", {"tolerance": 0.3}, True),
        ("1.31", "1", {"tolerance": 0.3}, False),
        ("0.9", "50%", {"tolerance": 1}, False),
        ("-101", "-100", {"relative_tolerance": 0.01}, True),
        ("-102", "-100", {"relative_tolerance": 0.01}, False),
    ],
)
def test_numbers_agree_exactly_or_within_the_tolerance(reply, target, tolerances, expected):
    assert same_number(final_number(reply), target_number(target), **tolerances) is expected


@given(
    st.decimals(-(10**12), 10**12, places=2),
    st.sampled_from(["{:f}", "{:,f}", "${:,f}", "**{:f}**"]),
    st.sampled_from(
        ["{}", "After 3 steps: {}.", "Answer: {}\nSee 2.", r"\boxed{{{}}} 7", "是{}元"]
    ),
)
def test_a_formatted_number_is_read_back(number, form, frame):
    assert value(final_number(frame.format(form.format(number)))) == Fraction(number)


PIECES = [*"019.,-/^e%:*{}\n ½²万十点一$=", "\\frac", "\\boxed{", "Answer:", "分之", "a ", "half"]
PIECES += [" or ", "one", " hundred", " point", "ſix", "٣", "İ", "k", "K"]


@given(st.lists(st.sampled_from(PIECES) | st.text(max_size=2), max_size=30).map("".join))
def test_any_text_gives_a_number_or_none(text):
    assert isinstance(final_number(text), Number | None)
    assert isinstance(target_number(text), Number | None)


@pytest.mark.parametrize("piece", ["9", "1,", "\\frac{", "{", "answer is ", "*", " ", "<<", "一"])
def test_a_flood_does_not_hide_the_answer(piece):
    assert value(final_number(piece * 50_000 + "\nThe answer is 7")) == 7
