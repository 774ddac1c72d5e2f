"""Finding the option that a player means by a number, an id or a few words."""

import re
from collections.abc import Collection, Sequence
from unicodedata import normalize

from rules.names import fold, listed, nearest
from rules.prompts import LONGEST_LINE, Refused
from rules.spelling import unaccented
from solo.play.view import Shown, View
from solo.script.prose import harmless, one_line


def tidied(typed: str) -> str:
    if len(typed) > LONGEST_LINE:
        raise Refused(f"That line is over {LONGEST_LINE:,} characters. Shorten it.")
    return normalize("NFC", one_line(harmless(typed))).strip()


def answer_for(view: View, line: str, commands: Collection[str]) -> str:
    """What a line that is not a command answers."""
    if not line and view.default is not None:
        return view.default
    if view.takes_text:
        return line
    if not line:
        raise Refused("Type an option's number or a few of its words, or help.")
    if fold(line) == view.unlisted:
        return fold(line)
    return (exactly(view.options, line) or by_words(view.options, line, commands)).id


def exactly(options: Sequence[Shown], line: str) -> Shown | None:
    """The option with this id or number."""
    number = re.fullmatch(r"[(\[#]?(\d{1,9})[.)\]]?", line)
    by_id = (option for option in options if fold(option.id) == fold(line))
    by_number = (option for option in options if number and option.number == int(number[1]))
    return next(by_id, None) or next(by_number, None)


def opening_words(options: Sequence[Shown], line: str) -> Shown | None:
    """The one option whose text begins with these very words."""
    typed = _words(line)
    found = [option for option in options if _words(option.text)[: len(typed)] == typed]
    return found[0] if len(found) == 1 else None


def by_words(options: Sequence[Shown], line: str, commands: Collection[str]) -> Shown:
    """The one option that these words fit best. A slip is never acted on, only suggested."""
    typed = _words(line)
    if line.isdecimal() and options:
        raise Refused(f"There is no option {line}. {_choose_from(options)}")
    for fits in (_same, _whole_words, _starts_of_words, _unspaced) if typed else ():
        found = [option for option in options if fits(typed, option)]
        found = [option for option in found if not option.locked] or found
        if len(found) == 1:
            return found[0]
        if found:
            either = listed([f"{option.number} ({option.text})" for option in found], "or")
            raise Refused(f'"{line}" could mean {either}. Type its number.')
    known = {word for option in options for word in _all_words(option) if len(word) > 3}
    near = nearest(line, sorted({*known, *commands}), at_least=72)
    hint = f'Did you mean "{near}"?' if near else _choose_from(options)
    raise Refused(f'"{line}" is not an option or a command. {hint}')


def _choose_from(options: Sequence[Shown]) -> str:
    if not options:
        return "Type help for the commands."
    numbers = sorted(option.number for option in options)
    span = f"a number from {numbers[0]} to {numbers[-1]}" if len(numbers) > 1 else numbers[0]
    return f"Type {span}, or help."


def _words(text: str) -> list[str]:
    bare = unaccented(text.casefold())
    return re.findall(r"[^\W_]+", re.sub("['’]", "", bare))


def _all_words(option: Shown) -> list[str]:
    return _words(f"{option.text} {option.id}")


def _same(typed: list[str], option: Shown) -> bool:
    return typed == _words(option.text)


def _whole_words(typed: list[str], option: Shown) -> bool:
    return len("".join(typed)) > 1 and set(typed) <= set(_all_words(option))


def _starts_of_words(typed: list[str], option: Shown) -> bool:
    words = _all_words(option)
    starts = all(any(word.startswith(start) for word in words) for start in typed)
    return len("".join(typed)) > 1 and starts


def _unspaced(typed: list[str], option: Shown) -> bool:
    """For languages that put no spaces between words."""
    text = "".join(_words(option.text))
    return all(not part.isascii() and part in text for part in typed)
