"""Prose: the marks that carry a writer's markup, and laying out text that holds them.

Markup becomes control characters when a template is compiled. No text from a file or a player
may hold one, so a value can never be taken for markup.
"""

import re
from collections.abc import Mapping

SOFT, END_SOFT, STRONG, END_STRONG = "\x10", "\x11", "\x12", "\x13"
VERSE = "\x14"  # opens a line that keeps its break
TAG = "\x15"  # a tag stood here, so the line is not blank
NOTHING = "\x16"  # a tag stood here and showed nothing

CONTROL = re.compile("[\x00-\x08\x0b-\x1f\x7f-\x9f\ud800-\udfff]")

_EMPHASIS = dict.fromkeys(map(ord, SOFT + END_SOFT + STRONG + END_STRONG))
_TAGS = dict.fromkeys(map(ord, TAG + NOTHING))
_SPACE_BEFORE_STOP = re.compile(f"[ \t]+{TAG}*{NOTHING}[{TAG}{NOTHING}]*(?=[.,;:!?)”…])")
_SPACES = re.compile("[ \t]+")


def laid_out(text: str) -> str:
    """Paragraphs parted by a blank line, with other breaks only in verse. Emphasis stays marked."""
    paragraphs: list[list[str]] = [[]]
    joining = False
    for source in _SPACE_BEFORE_STOP.sub("", text).split("\n"):
        line = source.translate(_TAGS).strip(" \t")
        lines = paragraphs[-1]
        if line.startswith(VERSE):
            indent = len(line) - len(line[1:].lstrip(" ")) - 1
            lines.append(" " * indent + _squeezed(line))
            joining = False
        elif line and joining:
            lines[-1] += " " + _squeezed(line)
        elif line:
            lines.append(_squeezed(line))
            joining = True
        elif not source.strip(" \t"):
            paragraphs.append([])
            joining = False
    return "\n\n".join("\n".join(lines) for lines in paragraphs if lines)


def unmarked(text: str) -> str:
    """Laid-out text without its emphasis."""
    return text.translate(_EMPHASIS)


def with_marks(text: str, marks: Mapping[str, str]) -> str:
    """Laid-out text with each mark as `marks` has it, and with no other control code."""
    return CONTROL.sub(lambda control: marks.get(control[0], ""), text)


def label(text: str) -> str:
    """A template's output as one plain line."""
    if text.isprintable() and "  " not in text:
        return text.strip()
    return one_line(unmarked(laid_out(text)))


def one_line(text: str) -> str:
    return _SPACES.sub(" ", text.replace("\n", " ")).strip(" ")


def harmless(text: str) -> str:
    """Text from outside, without anything that a terminal would obey."""
    return CONTROL.sub("", text)


def _squeezed(line: str) -> str:
    return _SPACES.sub(" ", line.replace(VERSE, "")).strip(" ")
