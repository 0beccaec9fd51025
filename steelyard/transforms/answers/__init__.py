"""The final answer in a reasoned reply, in English or Chinese. See docs/final-answers.md."""

from steelyard.transforms.answers.choices import final_choice, target_choice
from steelyard.transforms.answers.numbers import final_number, same_number, target_number
from steelyard.transforms.answers.numerals import Number

__all__ = [
    "Number",
    "final_choice",
    "final_number",
    "same_number",
    "target_choice",
    "target_number",
]
