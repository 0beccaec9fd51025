import pytest

from steelyard.datasets.curation import curate
from steelyard.errors import InputError
from steelyard.settings import DatasetSettings

TOPICS = [
    "Legs on a spider?",
    "Days in one week?",
    "Sides of any hexagon?",
    "Wheels for a tricycle?",
]
CASES = [{"input": text, "target": f"Think.\n#### {n}0"} for n, text in enumerate(TOPICS, 1)]


def prompts(place, rows, **keys):
    settings = DatasetSettings(path="", **keys)
    return [c.prompt for c in curate(place.write("c.jsonl", rows), settings, {}, place.root).cases]


def test_a_template_shows_columns_and_never_evaluates_a_cases_text(place):
    rows = [{"input": "{{ 7 * 7 }} {target}", "Context": "Notes", "target": 1}]
    assert prompts(place, rows, template="{{ context }}: {{ input }}") == [
        "Notes: {{ 7 * 7 }} {target}"
    ]


@pytest.mark.parametrize(
    ("template", "said"),
    [
        ("{{ input }} {{ target }}", '"target", which an agent cannot be shown'),
        ("Solve it.", "never shows the question"),
        ("{{ input ", "line 1"),
        ("{{ input.__class__.__mro__ }}", "unsafe"),
    ],
)
def test_a_template_that_cannot_work_is_refused(place, template, said):
    with pytest.raises(InputError, match=said):
        prompts(place, CASES, template=template)


def test_options_are_added_unless_the_question_shows_them(place):
    rows = [
        {"input": text, "options": ["Rome", "Paris"]} for text in ("Which?", "(A) Rome (B) Paris")
    ]
    assert prompts(place, rows) == ["Which?\n\nA. Rome\nB. Paris", "(A) Rome (B) Paris"]


@pytest.mark.parametrize("shots", [1, 3])
def test_examples_never_include_the_case_itself(place, shots):
    for case, prompt in zip(CASES, prompts(place, CASES, shots=shots), strict=True):
        assert prompt.count("####") == shots
        assert prompt.endswith(f"Question: {case['input']}\nAnswer:")
        assert case["target"] not in prompt


def test_a_file_of_examples_cannot_give_away_a_case_or_its_twin(place):
    story = "A farmer in Devon sells 14 crates of apples at the Saturday market. What does he earn?"
    twins = [{"input": text, "target": "SECRET"} for text in (story.upper(), story + " Be exact.")]
    place.write("worked.jsonl", [*twins, *CASES])
    (prompt,) = prompts(
        place, [{"input": story, "target": "SECRET"}], shots=4, examples="worked.jsonl"
    )
    assert "SECRET" not in prompt


def test_too_few_examples_is_an_error(place):
    with pytest.raises(InputError, match=r"only 3 examples.*`shots` is 4"):
        prompts(place, CASES, shots=4)
