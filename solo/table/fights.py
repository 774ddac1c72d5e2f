"""Reading a fight from a short line, such as `2 bandits, a wolf with watchman at far`."""

import re
from typing import Any

from rules.names import fold
from rules.schema import ref
from solo.adventure.model import Adventure

MOST_OF_ONE = 1000  # far more than a fight allows, so that it is the fight that refuses
_ANYONE = ref("foe", "person")
_NUMBER_WORDS = ("one", "two", "three", "four", "five", "six", "seven", "eight", "nine", "ten")
_COUNTS = {word: str(count) for count, word in enumerate(_NUMBER_WORDS, 1)}


def fight_table(adventure: Adventure, line: str) -> dict[str, Any]:
    """The `fight` table that a writer would have given."""
    parts = re.fullmatch(r"(.*?)(?: with (.*?))?(?: at (\w+)(?: range)?)?", line, re.IGNORECASE)
    assert parts is not None
    return {
        "foes": _fighters(adventure, parts[1]),
        "allies": _fighters(adventure, parts[2] or ""),
        "range": parts[3] or "near",
    }


def _fighters(adventure: Adventure, text: str) -> list[str]:
    words = [
        each for each in text.replace(",", " ").split() if fold(each) not in ("and", "a", "the")
    ]
    found = []
    while words:
        number, count = _COUNTS.get(fold(words[0]), words[0]), 1
        if re.fullmatch("[0-9]{1,9}", number) and words[1:]:
            count = min(int(number), MOST_OF_ONE)
            del words[0]
        found += [_take_name(adventure, words)] * count
    return found


def _take_name(adventure: Adventure, words: list[str]) -> str:
    """Take the longest name off the front of `words`, or else the first word."""
    for length in (3, 2, 1):
        spoken = " ".join(words[:length])
        for name in (spoken, spoken.removesuffix("s")):
            if adventure.scope.names.find(_ANYONE, name):
                del words[:length]
                return name
    return words.pop(0)
