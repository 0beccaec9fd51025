import gzip
import json

import pytest

from steelyard.transforms.answers import final_number, same_number, target_number
from tests.support.needs import shared_data

RIGHT = {
    "6b_finetuning": 286,
    "6b_verification": 515,
    "175b_finetuning": 458,
    "175b_verification": 742,
}


def rows(name):
    with gzip.open(shared_data(f"gsm8k/{name}.jsonl.gz"), "rt", encoding="utf-8") as lines:
        return [json.loads(line) for line in lines]


@pytest.mark.parametrize(
    ("file", "field"), [("test", "answer"), ("example_model_solutions", "ground_truth")]
)
def test_every_published_flag_is_reproduced(file, field):
    targets = [target_number(row[field]) for row in rows(file)]
    assert None not in targets
    right = dict.fromkeys(RIGHT, 0)
    for row, target in zip(rows("example_model_solutions"), targets, strict=True):
        for model in RIGHT:
            found = final_number(row[model]["solution"])
            passed = found is not None and same_number(found, target)
            assert passed == row[model]["is_correct"], row[model]["solution"]
            right[model] += passed
    assert right == RIGHT
