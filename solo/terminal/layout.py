"""Setting words and options as lines that fit the terminal."""

import re
import shutil
from collections.abc import Iterable, Sequence
from itertools import groupby

from attrs import frozen
from wcwidth import clip, ljust, width, wrap

from solo import Option, Passage, Reply, Span, Voice

WIDEST = 78  # cells; longer lines are hard to read
NARROWEST = 10
SEPARATOR = " · "
FEWEST_COLUMNS = 3  # of brief options; with fewer, running them on takes less room
ENDED_HINT = "Type new to play again, undo to take back your last choice, journal, or quit."

_BOLD, _FAINT, _ITALIC, _RED, _GREEN, _YELLOW, _CYAN = "1", "90", "3", "31", "32", "33", "36"
_STYLES = {
    Voice.HEADING: _BOLD,
    Voice.ANSWER: _ITALIC,
    Voice.ROLL: _CYAN,
    Voice.GAIN: _GREEN,
    Voice.LOSS: _RED,
    Voice.REFEREE: _YELLOW,
    Voice.NOTICE: _FAINT,
}
# Unicode lets a line break between any two Korean syllables, but readers expect whole words.
_IN_KOREAN_WORD = re.compile(r"\w(?=(?:\x1b\[\d+m)*[가-힣])")
_JOINER = "\u2060"
_GAP = "  "


@frozen(eq=False)
class Layout:
    """With `styled`, lines hold ANSI styles. Nothing else that a terminal obeys gets through."""

    styled: bool

    def passages(self, passages: Iterable[Passage]) -> list[str]:
        """A blank line comes before each block."""
        lines: list[str] = []
        last = None
        for passage in passages:
            group = passage.voice.block
            if group != last or group not in (Voice.ROLL, Voice.DETAIL):
                lines += [] if (last, group) == (Voice.NOTICE, Voice.DETAIL) else [""]
            last = group
            lines += self._passage(passage)
        return lines

    def prompt(self, reply: Reply) -> list[str]:
        hint = self.passages([_said(Voice.NOTICE, ENDED_HINT)] if reply.ending else [])
        return self.menu(reply.question, reply.options, reply.default) + hint

    def menu(self, question: str, options: Sequence[Option], default: str | None) -> list[str]:
        lines = self.passages([_said(Voice.REFEREE, question)] if question else [])
        lines += [""] if options else []
        staked = any(option.stakes for option in options)
        for brief, group in groupby(options, lambda option: option.brief and self.styled):
            if brief:
                lines += self._side_by_side(group, default)
            else:
                lines += [line for each in group for line in self._option(each, default, staked)]
        return lines

    def echo(self, typed: str) -> list[str]:
        return self._passage(_said(Voice.ANSWER, typed)) if typed else []

    def error(self, message: str) -> list[str]:
        return self._wrapped(message, _YELLOW)

    def _passage(self, passage: Passage) -> list[str]:
        style, voice = _STYLES.get(passage.voice, ""), passage.voice
        text = "".join(map(_emphasised, passage.spans)) if self.styled else passage.text
        if voice is Voice.FIXED:
            return text.split("\n")
        if voice is Voice.PICTURE:
            return self._wrapped(f"[Picture: {text}]", _FAINT)
        if voice is Voice.ANSWER:
            return self._wrapped(text, style, "> " if self.styled else "You chose: ", "  ")
        if voice.block is Voice.ROLL:
            return self._wrapped(text, style, "  ", "    ")
        return self._wrapped(text, style, "", "   " if voice is Voice.DETAIL else "")

    def _side_by_side(self, options: Iterable[Option], default: str | None) -> list[str]:
        """In columns, if there is room for several."""
        entries = []
        for option in options:
            facts = ", ".join(filter(None, [*option.facts, "Enter" * (option.id == default)]))
            entries.append(f"{option.number:>2}. {option.text}" + (f" ({facts})" if facts else ""))
        widest = max(map(width, entries))
        if FEWEST_COLUMNS * (widest + len(_GAP)) <= _columns() + len(_GAP):
            entries = [ljust(entry, widest) for entry in entries]
        return [
            part for row in _packed(entries, _columns(), _GAP) for part in self._wrapped(row, "")
        ]

    def _option(self, option: Option, default: str | None, staked: bool) -> list[str]:
        number = f"{option.number:>2}. " if self.styled else f"{option.number}. "
        indent, is_default, odds = " " * len(number), option.id == default, option.chance
        if not self.styled:
            return self._wrapped(option.spoken(is_default=is_default), "", number, indent)
        text = f"{option.text} (Enter)" if is_default else option.text
        lines = self._wrapped(text, _FAINT if option.locked else "", number, indent)
        if not option.facts:
            return lines
        style = _CYAN if odds and not option.locked else _FAINT
        rows = _packed(option.facts, _columns() - len(indent))
        aside = self._wrapped("\n".join(rows), style, indent, indent)
        # In a menu with stakes to compare, all the odds start in one column.
        if len(lines) == len(aside) == 1 and not (staked and odds):
            beside = lines[0] + aside[0].replace(indent, SEPARATOR, 1)
            if width(beside) <= _columns():
                return [beside]
        return lines + aside

    def _wrapped(self, text: str, style: str, first: str = "", rest: str = "") -> list[str]:
        columns = _columns()
        if columns - len(first) < NARROWEST // 2:
            text, first = first + text, ""
        lines = []
        for line in text.split("\n"):
            lines += _fitted(line, columns, first, rest)
        if style and self.styled:
            return [f"\x1b[{style}m{line}\x1b[0m" for line in lines]
        return lines


def _packed(facts: Iterable[str], columns: int, gap: str = SEPARATOR) -> list[str]:
    """As few rows as will hold them, with no fact parted that could be whole."""
    rows: list[str] = []
    for fact in facts:
        if rows and width(rows[-1] + gap + fact) <= columns:
            rows[-1] += gap + fact
        else:
            rows.append(fact)
    return rows


def _said(voice: Voice, text: str) -> Passage:
    return Passage(voice, (Span(text),))


def _emphasised(span: Span) -> str:
    text = f"\x1b[3m{span.text}\x1b[23m" if span.soft else span.text
    return f"\x1b[1m{text}\x1b[22m" if span.strong else text


def _fitted(line: str, columns: int, first: str, rest: str) -> list[str]:
    """An indent gives way only to a line that is too long for it."""
    words = line.lstrip()
    indent = line[: len(line) - len(words)].expandtabs()
    if width(first + line) > columns:
        indent = clip(indent, 0, columns // 4)
    hanging = " " * (len(indent) - len(indent.lstrip(" ")))  # a wide space indents one line only
    words = _IN_KOREAN_WORD.sub(rf"\g<0>{_JOINER}", words)
    lines = wrap(words, columns, initial_indent=first + indent, subsequent_indent=rest + hanging)
    return [each.replace(_JOINER, "") for each in lines] or [""]


def _columns() -> int:
    return max(NARROWEST, min(shutil.get_terminal_size().columns, WIDEST))
