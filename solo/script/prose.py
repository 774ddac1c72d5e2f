"""Prose: the marks that carry a writer's markup, and laying out text that holds them.

Markup becomes control characters when a template is compiled. No text from a file or a player
may hold one, so a value can never be taken for markup.
"""

import re
from collections.abc import Iterator, Mapping
from functools import partial

from solo.script import spacing

SOFT, END_SOFT, STRONG, END_STRONG = "\x10", "\x11", "\x12", "\x13"  # saves hold these four
VERSE = "\x14"  # a > which, if it comes to start a line, makes that line keep its break
TAG = "\x15"  # a tag stood here, so the line is not blank
NOTHING = "\x16"  # a tag stood here and showed nothing
SPACED = "\x17"  # beside NOTHING: the text that was not shown has a space at this end
FENCE = "\x18"  # on each side of lines that are shown as they were written

CONTROL = re.compile("[\x00-\x08\x0b-\x1f\x7f-\x9f\ud800-\udfff]")
BLANK_LINE = re.compile("\n[ \t]*\n")
END_OF = {SOFT: END_SOFT, STRONG: END_STRONG}

_EMPHASIS = SOFT + END_SOFT + STRONG + END_STRONG
_TAGS = TAG + NOTHING + SPACED
_BLANK = " \t\n"
_TYPED_SPACES = "\u00a0\u2002\u2003\u2007\u2009\u200a\u202f\u3000"  # no-break, thin and wide
_GAP_CHARS = _BLANK + _TYPED_SPACES + _TAGS + _EMPHASIS
# All that lies between two visible characters, if it holds the join of two lines or a hidden tag.
_GAP = re.compile(f"(?<![{_GAP_CHARS}])(?=[{_GAP_CHARS}]*?[\n{NOTHING}])[{_GAP_CHARS}]+")
_CONTEXT = 20  # characters on each side of a gap that may bear on its spacing
_VERSE_LINE = re.compile(f"^[ \t{_TAGS}]*{VERSE} ?(.*)", re.MULTILINE)
_TAB = 4  # columns, in verse
_MARK = re.compile(f"[{_EMPHASIS}{_TAGS}]")
_MARK_OR_BREAK = re.compile(f"([{_EMPHASIS}\n])")
_NO_EMPHASIS = dict.fromkeys(map(ord, _EMPHASIS))
_NO_TAGS = str.maketrans(VERSE, ">", _TAGS)
_SPACES = re.compile("[ \t\n\u2028\u2029]+")


def laid_out(text: str) -> str:
    """Paragraphs parted by a blank line, with other breaks only in verse. Emphasis stays marked."""
    parts = BLANK_LINE.split(text.replace(FENCE, "\n\n"))
    paragraphs = ("".join(_lines(paragraph)) for paragraph in parts)
    return "\n\n".join(filter(None, (balanced(each).strip("\n") for each in paragraphs)))


def fenced(lines: str) -> str:
    return FENCE + lines.expandtabs(_TAB).removesuffix("\n") + FENCE


def blocks(text: str) -> Iterator[tuple[str, bool]]:
    """Laid-out prose and fenced lines, in turn, each with whether it is fenced."""
    for number, part in enumerate(text.split(FENCE)):
        if (shown := part if number % 2 else laid_out(part)).strip():
            yield shown, bool(number % 2)


def with_capital(text: str) -> str:
    """Marks and quotes may come before the first letter."""
    return re.sub(r"\w", lambda letter: letter[0].title(), text, count=1)


def balanced(text: str) -> str:
    """With emphasis that nests, hugs its words and ends within each line.

    A branch that is not shown may hold one end of an emphasis, or all of its words.
    """
    if not _MARK.search(text):
        return text
    result: list[str] = []
    wanted: list[str] = []
    shown: list[str] = []
    space = ""
    kept = 0  # how many of `shown` have held all the way since the last words
    for piece in _MARK_OR_BREAK.split(text):
        if piece in END_OF or piece in END_OF.values():
            wanted = [mark for mark in wanted if piece not in (mark, END_OF[mark])]
            wanted += [piece] if piece in END_OF else []
            continue
        while piece and kept and (piece == "\n" or shown[:kept] != wanted[:kept]):
            kept -= 1
        if words := piece.strip():
            lead, _, trail = piece.partition(words)
            result += _ends(shown[kept:]), space, lead, *wanted[kept:], words
            shown, kept, space = wanted, len(wanted), trail
        else:
            space += piece
    return "".join([*result, _ends(shown), space])


def unmarked(text: str) -> str:
    """Laid-out text without its emphasis."""
    return text.translate(_NO_EMPHASIS)


def with_marks(text: str, marks: Mapping[str, str]) -> str:
    """Laid-out text with each mark as `marks` has it, and with no other control code."""
    return CONTROL.sub(lambda control: marks.get(control[0], ""), text)


def label(text: str) -> str:
    """A template's output as one plain line."""
    if text.isprintable() and "  " not in text:
        return text.strip()
    return one_line(unmarked(laid_out(text)))


def one_line(text: str) -> str:
    if "\n" in text:
        text = _closed_up(text)
    return _SPACES.sub(" ", text).strip(" ")


def harmless(text: str) -> str:
    """Text from outside, without anything that a terminal would obey."""
    return CONTROL.sub("", text)


def _lines(paragraph: str) -> Iterator[str]:
    """Lines of verse, and the prose between them joined. One that shows nothing has no break."""
    for number, source in enumerate(_VERSE_LINE.split(paragraph)):
        is_verse = number % 2 == 1
        line = _closed_up(source, in_verse=is_verse).translate(_NO_TAGS)
        line = line.expandtabs(_TAB).rstrip(" ") if is_verse else one_line(line)
        if unmarked(line).strip(" ") or (is_verse and not source.strip(" ")):
            yield line + "\n"
        else:
            yield line.replace(" ", "")


def _closed_up(text: str, *, in_verse: bool = False) -> str:
    return _GAP.sub(partial(_closed_gap, in_verse=in_verse), text)


def _closed_gap(gap: re.Match[str], *, in_verse: bool) -> str:
    text, (start, end) = gap.string, gap.span()
    before = _MARK.sub("", text[max(0, start - _CONTEXT) : start])
    after = _MARK.sub("", text[end : end + _CONTEXT])
    spaces = [_MARK.sub("", part) for part in gap[0].split(NOTHING)]
    if not after:
        space = ""
    elif not before:
        indent = spaces[0] + spaces[-1].removeprefix(" ")
        space = indent if in_verse else _widest(spaces).strip(_BLANK)
    else:
        space = _space_between(before, gap[0], after, _widest(spaces))
    marks = "".join(char for char in gap[0] if char in _EMPHASIS)
    ended = len(marks.rstrip(SOFT + STRONG))
    return marks[:ended] + space + marks[ended:]


def _widest(spaces: list[str]) -> str:
    """Of the spaces on each side of a hidden tag, one is enough. A special one was meant."""
    return max(spaces, key=lambda space: (len(space.strip(_BLANK)), "\n" not in space, len(space)))


def _space_between(before: str, gap: str, after: str, space: str) -> str:
    """What is left of `space`. Punctuation that touched a hidden tag touches its neighbour."""
    typed = space.strip(_BLANK)
    if NOTHING in gap:
        ends = gap.strip(TAG + _EMPHASIS)
        opens = ends[0] == NOTHING and spacing.ends_in_opener(before)
        closes = ends[-1] == NOTHING or (ends[-1] == SPACED and after[0] in ".,)")
        if opens or (closes and spacing.starts_with_closer(after)):
            return typed if spacing.is_called_for(before[-1], typed, after[0]) else ""
        if spacing.is_wide(before[-1]) and spacing.is_wide(after[0]):
            return typed
    if "\n" in gap:
        return typed or ("" if spacing.run_together(before, after) else " ")
    return space


def _ends(marks: list[str]) -> str:
    return "".join(END_OF[mark] for mark in reversed(marks))
