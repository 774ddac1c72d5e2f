"""The numbers that a designer gives an option: `6`, or a span such as `0..8`."""

import re

_NUMBER = "[+-]?[0-9]{1,18}"


def numbers_in(text: str, most: int) -> range | None:
    """In the order written, or None for other text. One that is too long is cut to `most` + 1."""
    span = re.fullmatch(rf"({_NUMBER})(?: *(?:\.\.|-) *({_NUMBER}))?", text)
    if span is None:
        return None
    first, last = int(span[1]), int(span[2] or span[1])
    step = 1 if first <= last else -1
    return range(first, last + step, step)[: most + 1]
