"""Numbers in English prose."""

import re

_SMALL = (
    *("zero", "one", "two", "three", "four", "five", "six", "seven", "eight", "nine", "ten"),
    *("eleven", "twelve", "thirteen", "fourteen", "fifteen", "sixteen", "seventeen", "eighteen"),
    "nineteen",
)
_TENS = ("twenty", "thirty", "forty", "fifty", "sixty", "seventy", "eighty", "ninety")
_POWERS = {
    15: "quadrillion",
    12: "trillion",
    9: "billion",
    6: "million",
    3: "thousand",
    2: "hundred",
}


def in_words(number: int) -> str:
    if number < 0:
        return f"minus {in_words(-number)}"
    if number < 20:
        return _SMALL[number]
    if number < 100:
        return _TENS[number // 10 - 2] + (f"-{_SMALL[number % 10]}" if number % 10 else "")
    power = next(power for power in _POWERS if number >= 10**power)
    head, rest = divmod(number, 10**power)
    tail = f"{' and' if rest < 100 else ''} {in_words(rest)}" if rest else ""
    return f"{in_words(head)} {_POWERS[power]}{tail}"


def plural(count: int, one: str, many: str | None = None) -> str:
    if many is None:
        many = re.sub(r"(?<=[^aeiou])y$", "ie", one)
        many += "es" if one.endswith(("s", "x", "z", "ch", "sh")) else "s"
    return f"{count} {one if abs(count) == 1 else many}"
