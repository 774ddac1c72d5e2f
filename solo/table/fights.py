"""Reading a fight from a short line, such as `2 bandits, a wolf with watchman at far`."""

import re

from rules.names import fold
from rules.schema import ref
from rules.spelling import ARTICLES
from solo.story.state import State
from solo.table.finding import take_anyone

MOST_OF_ONE = 1000  # far more than a fight allows, so that it is the fight that refuses
_ANYONE = ref("foe", "person")
_NUMBER_WORDS = ("one", "two", "three", "four", "five", "six", "seven", "eight", "nine", "ten")
_COUNTS = {word: str(count) for count, word in enumerate(_NUMBER_WORDS, 1)}


def fight_table(state: State, line: str) -> dict[str, object]:
    """The `fight` table that a writer would have given."""
    parts = re.fullmatch(r"(.*?)(?: with (.*?))?(?: at (\w+)(?: range)?)?", line, re.IGNORECASE)
    assert parts is not None
    return {
        "foes": _fighters(state, parts[1]),
        "allies": _fighters(state, parts[2] or ""),
        "range": parts[3] or "near",
    }


def _fighters(state: State, text: str) -> list[str]:
    words, found = text.replace(",", " ").split(), []
    while words:
        number, count = _COUNTS.get(fold(words[0]), words[0]), 1
        if fold(number) in ("and", "&", *ARTICLES):
            del words[0]
            continue
        if re.fullmatch("[0-9]{1,9}", number) and words[1:]:
            count = min(int(number), MOST_OF_ONE)
            del words[0]
        found += [take_anyone(state, _ANYONE, words)] * count
    return found
