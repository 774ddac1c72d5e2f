"""Setting words and options as lines that fit the terminal."""

import re
import shutil
from collections.abc import Iterable
from itertools import groupby

from attrs import frozen
from wcwidth import clip, width, wrap

from rules.dice import percent
from rules.events import Voice, Words
from rules.names import sentence
from rules.prompts import ENDED
from solo.play.view import Shown, View
from solo.script import prose

WIDEST = 78  # cells; longer lines are hard to read
NARROWEST = 10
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
_EMPHASIS = {
    prose.SOFT: "\x1b[3m",
    prose.END_SOFT: "\x1b[23m",
    prose.STRONG: "\x1b[1m",
    prose.END_STRONG: "\x1b[22m",
}
# Unicode lets a line break between any two Korean syllables, but readers expect whole words.
_IN_KOREAN_WORD = re.compile(r"\w(?=(?:\x1b\[\d+m)*[가-힣])")
_JOINER = "\u2060"


@frozen(eq=False)
class Layout:
    """With `styled`, lines hold ANSI styles. Nothing else that a terminal obeys gets through."""

    styled: bool

    def passage(self, passage: Iterable[Words]) -> list[str]:
        """A blank line comes before each block."""
        lines: list[str] = []
        last = None
        for words in passage:
            group = words.voice.block
            if group != last or group not in (Voice.ROLL, Voice.DETAIL):
                lines += [] if (last, group) == (Voice.NOTICE, Voice.DETAIL) else [""]
            last = group
            lines += self._words(words)
        return lines

    def prompt(self, view: View) -> list[str]:
        asked = [Words(Voice.REFEREE, view.question)] if view.question else []
        if view.kind == ENDED:
            asked.append(Words(Voice.NOTICE, ENDED_HINT))
        options = []
        for brief, group in groupby(view.options, lambda option: option.brief and self.styled):
            if brief:
                options += self._side_by_side(group, view)
            else:
                options += [line for option in group for line in self._option(option, view)]
        return self.passage(asked) + ([""] if options else []) + options

    def echo(self, typed: str) -> list[str]:
        return self._words(Words(Voice.ANSWER, prose.harmless(typed))) if typed else []

    def error(self, message: str) -> list[str]:
        return self._wrapped(message, _YELLOW)

    def _words(self, words: Words) -> list[str]:
        style, text = _STYLES.get(words.voice, ""), words.text
        if words.voice is Voice.ANSWER:
            return self._wrapped(text, style, "> " if self.styled else "You chose: ", "  ")
        if words.voice.block is Voice.ROLL:
            return self._wrapped(text, style, "  ", "    ")
        return self._wrapped(text, style, "", "   " if words.voice is Voice.DETAIL else "")

    def _side_by_side(self, options: Iterable[Shown], view: View) -> list[str]:
        lines = [""]
        for option in options:
            odds = None if option.odds is None else percent(option.odds)
            enter = "Enter" if option.id == view.default else ""
            facts = ", ".join(filter(None, [odds, option.note, enter]))
            entry = f"{option.number:>2}. {option.text}" + (f" ({facts})" if facts else "")
            if lines[-1] and width(f"{lines[-1]}   {entry}") <= _columns():
                lines[-1] += f"   {entry}"
            else:
                lines.append(entry)
        return [part for line in lines[1:] for part in self._wrapped(line, "")]

    def _option(self, option: Shown, view: View) -> list[str]:
        text = f"{option.text} (Enter)" if option.id == view.default else option.text
        odds = "" if option.odds is None else percent(option.odds)
        if odds and not self.styled:
            odds += " chance"
        facts = (
            [f"Locked: {option.locked}"] if option.locked else [*filter(None, [odds, option.note])]
        )
        number = f"{option.number:>2}. " if self.styled else f"{option.number}. "
        indent = " " * len(number)
        if not self.styled:  # one run of sentences, for a screen reader
            run = " ".join(map(sentence, [text, *facts])) if facts else text
            return self._wrapped(run, "", number, indent)
        lines = self._wrapped(text, _FAINT if option.locked else "", number, indent)
        if not facts:
            return lines
        aside = self._wrapped(" · ".join(facts), _CYAN if odds else _FAINT, indent, indent)
        if len(lines) == len(aside) == 1 and width(lines[0] + aside[0]) <= _columns():
            return [lines[0] + aside[0].replace(indent, " · ", 1)]
        return lines + aside

    def _wrapped(self, text: str, style: str, first: str = "", rest: str = "") -> list[str]:
        text = prose.with_marks(text, _EMPHASIS if self.styled else {})
        columns = _columns()
        if columns - len(first) < NARROWEST // 2:
            text, first = first + text, ""
        lines = []
        for line in text.split("\n"):
            lines += _fitted(line, columns, first, rest)
        if style and self.styled:
            return [f"\x1b[{style}m{line}\x1b[0m" for line in lines]
        return lines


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
