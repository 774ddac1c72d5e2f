"""Turning a writer's markup for emphasis and verse into the marks of `prose`."""

import re
from collections.abc import Iterable
from itertools import chain
from unicodedata import category

from solo.script import prose
from solo.script.spacing import QUOTES, is_korean, is_letter, is_unspaced

# While markup is being found, one of these stands for each token of a template.
VALUE, FORK, BRACE = "\x00", "\x01", "\x02"  # FORK is any part of an {if} or of a variation

BACKTICKS = "```"
_FENCE = rf"[ \t]*{BACKTICKS}\w*[ \t]*\n"
# A pattern for lines that are shown as written. They stop at any fence, or each that is never
# closed would be followed to the end of the text.
FENCED = rf"(?m:^{_FENCE}(?P<lines>(?:(?!{_FENCE}).*\n)*+)[ \t]*{BACKTICKS}(?=[ \t]*$))"

_TOKEN = re.compile(f"[{VALUE}{FORK}{BRACE}]")
_VERSE = re.compile(f"(^|{FORK})([ \t]*)>(?= |$)", re.MULTILINE)
_STARS = re.compile(rf"(\\\*|\*\**|{prose.BLANK_LINE.pattern})")
_MARKS = {"*": prose.SOFT, "**": prose.STRONG, "***": prose.STRONG + prose.SOFT}
_STARS_OF = str.maketrans({prose.SOFT: "*", prose.STRONG: "**"})
_QUOTED = ('""', "''", "“”", "‘’", "«»")
_LEADS_IN = QUOTES + FORK + ":;¿¡/…*"


def marked(literals: list[str], tokens: Iterable[str] = ()) -> list[str]:
    """`literals` are the pieces between a text's `tokens`. Emphasis may reach across a token."""
    text = "".join(literals)
    if "*" not in text and ">" not in text and "\u2028" not in text and "\u2029" not in text:
        return literals
    text = "".join(chain.from_iterable(zip(literals, [*tokens, ""], strict=True)))
    text = text.replace("\u2028", "\n").replace("\u2029", "\n\n")
    if ">" in text:
        text = _VERSE.sub(rf"\1\2{prose.VERSE}", text)
    return _TOKEN.split(_emphasised(text) if "*" in text else text)


def _emphasised(text: str) -> str:
    """Asterisks that find no partner in their paragraph are shown as they were typed."""
    pieces = _STARS.split(text)
    waiting: dict[str, int] = {}  # each mark that may yet be closed, and the piece that opens it
    opened: dict[int, str] = {}
    end = 0
    for number in range(1, len(pieces), 2):
        stars, start = pieces[number], end + len(pieces[number - 1])
        end = start + len(stars)
        if marks := _MARKS.get(stars):
            before, after = _neighbours(text, start, end)
            if all(mark in waiting for mark in marks) and _can_close(before, after):
                for mark in reversed(marks):
                    opener = waiting.pop(mark)
                    opened[opener] = mark + opened.get(opener, "")
                pieces[number] = "".join(prose.END_OF[mark] for mark in reversed(marks))
            elif _can_open(before, after):
                waiting |= dict.fromkeys(marks, number)
        elif stars == "\\*":
            pieces[number] = "*"
        elif stars.isspace():
            waiting.clear()
    for number, marks in opened.items():
        pieces[number] = pieces[number][len(marks.translate(_STARS_OF)) :] + marks
    return "".join(pieces)


def _neighbours(text: str, start: int, end: int) -> tuple[str, str]:
    """Asterisks that are all of a branch, as in `Sword{if worn}*{end}`, look beyond its tags."""
    if start and text[start - 1] == FORK == text[end : end + 1]:
        start, end = start - 1, end + 1
    return text[start - 1] if start else " ", text[end : end + 1] or " "


def _can_open(before: str, after: str) -> bool:
    if after.isspace() or category(after) == "Pe" or before + after in _QUOTED:
        return False
    if before.isspace() or is_unspaced(before) or is_unspaced(after):
        return True
    if _is_word(before):
        return False
    return _is_word(after) or before in _LEADS_IN or category(before) in ("Ps", "Pd")


def _can_close(before: str, after: str) -> bool:
    if before.isspace() or category(before) == "Ps" or before + after in _QUOTED:
        return False
    # Korean joins its particles to the word that they follow.
    joins = is_unspaced(before) or is_unspaced(after) or is_korean(after)
    return joins or not (_is_word(before) and _is_word(after))


def _is_word(char: str) -> bool:
    return char == VALUE or is_letter(char)
