"""The limits that keep an adventure from hanging the engine or filling its memory."""

from rules.prompts import Fault

LONGEST_EXPRESSION = 1000  # characters
DEEPEST_NESTING = 50  # well inside Python's own limits on recursion and brackets
LARGEST_NUMBER = 10**15  # stays exact in JSON readers that use floats
LONGEST_TEXT = 100_000  # characters
MOST_DICE = 100  # in one roll(); each is printed
MOST_SIDES = 1_000_000


def bounded(number: int) -> int:
    if -LARGEST_NUMBER <= number <= LARGEST_NUMBER:
        return number
    raise Fault("a number grew past 10^15")


def short_enough(text: str) -> str:
    if len(text) > LONGEST_TEXT:
        raise Fault(f"a text grew past {LONGEST_TEXT:,} characters")
    return text
