"""Finding the option that a player means by a number, an id or a few words."""

import re
from collections.abc import Callable, Collection, Iterable, Sequence
from itertools import product
from typing import TypeAlias
from unicodedata import normalize

from attrs import frozen

from rules.fight_turn import ACTION
from rules.names import fold, listed, nearest
from rules.prompts import ASK, CHOICE, LONGEST_LINE, Prompt, Refused
from rules.spelling import comparable, plain, unaccented, words_in
from solo.play.reply import Option, options_of
from solo.script.prose import harmless, one_line

Splitter: TypeAlias = Callable[[str], list[str]]

_UNSEEN = "\ufeff\u200b\u200e\u200f\u2060"  # what copying from a page can leave at either end
# What players say for some of the rules' own options.
_OTHER_WORDS = {
    **dict.fromkeys(("run", "run away", "run for it", "escape", "retreat", "get away"), "flee"),
    **dict.fromkeys(("give up", "give in", "yield"), "surrender"),
}


class NoOption(Refused):
    """The line is like none of the options."""


@frozen(eq=False)
class View:
    """A prompt as a player sees it."""

    kind: str
    question: str
    options: tuple[Option, ...]
    default: str | None
    takes_text: bool
    unlisted: str | None


def view_of(prompt: Prompt) -> View:
    question, options, takes_text = harmless(prompt.worded()), options_of(prompt), bool(prompt.read)
    return View(prompt.kind, question, options, prompt.default, takes_text, prompt.unlisted)


def tidied(typed: str) -> str:
    """A line with its words as they were typed, since it may be a part of the story."""
    if len(typed) > LONGEST_LINE:
        raise Refused(f"That line is over {LONGEST_LINE:,} characters. Shorten it.")
    line = normalize("NFC", one_line(harmless(typed))).strip().strip(_UNSEEN).strip()
    return line if plain(line) else ""


def answer_for(view: View, line: str, commands: Collection[str], way_out: str = "help") -> str:
    """What a line that is not a command answers."""
    if not line and view.default is not None:
        return view.default
    if view.takes_text and not (view.kind == ASK and exactly(view.options, line)):
        return line if view.kind in (ASK, CHOICE) else plain(line)
    if not line:
        raise Refused(f"Type an option's number or a few of its words, or {way_out}.")
    if option := exactly(view.options, line):
        return option.id
    if view.unlisted and comparable(line) == view.unlisted:
        return view.unlisted
    if view.kind == ACTION:
        deed = re.sub("^i ", "", comparable(line).rstrip(".!"))
        usual = [each for each in view.options if each.id == view.default]
        if option := exactly(view.options, deed) or opening_words(usual, deed or line):
            return option.id
    return by_words(view.options, line, commands, way_out).id


def exactly(options: Sequence[Option], line: str) -> Option | None:
    """The option with this label, id or number."""
    typed = comparable(line)
    number = re.fullmatch(r"[(\[#]?([0-9]{1,9})[.)\]]?", typed)
    tests: tuple[Callable[[Option], bool], ...] = (
        lambda option: option.text == line,
        lambda option: option.id == line,
        lambda option: comparable(option.text) == typed,
        lambda option: fold(comparable(option.id)) == fold(typed),
        lambda option: bool(number and option.number == int(number[1])),
    )
    for test in tests if line else ():
        if len(found := _open_first(filter(test, options))) == 1:
            return found[0]
    return None


def opening_words(options: Sequence[Option], line: str) -> Option | None:
    """The one option whose text begins with these very words."""
    typed = _bare_words(line)
    found = [option for option in options if _bare_words(option.text)[: len(typed)] == typed]
    return found[0] if len(found) == 1 else None


def by_words(
    options: Sequence[Option], line: str, commands: Collection[str], way_out: str
) -> Option:
    """The one option that these words fit best. A slip is never acted on, only suggested."""
    is_number = plain(line).isdecimal()
    ways = (_same, _whole_words) if is_number else _WAYS_TO_FIT
    for fits, words in product(ways, (_words, _bare_words)) if _words(line) else ():
        found = _open_first(option for option in options if fits(words(line), option, words))
        if len(found) == 1:
            return found[0]
        if found:
            either = listed([f"{option.number} ({option.text})" for option in found], "or")
            raise Refused(f'"{line}" could mean {either}. Type its number.')
    if same := [option for option in options if option.id == _OTHER_WORDS.get(comparable(line))]:
        return same[0]
    if is_number and options:
        raise Refused(f"There is no option {line}. {_choose_from(options, way_out)}")
    known = {word for each in options for word in _all_words(each, _bare_words) if len(word) > 3}
    near = nearest(unaccented(line), sorted({*known, *commands}), at_least=72)
    hint = f'Did you mean "{near}"?' if near else _choose_from(options, way_out)
    raise NoOption(f'"{line}" is not an option or a command. {hint}')


def _open_first(options: Iterable[Option]) -> list[Option]:
    found = list(options)
    return [option for option in found if not option.locked] or found


def _choose_from(options: Sequence[Option], way_out: str) -> str:
    if not options:
        return "Type help for the commands."
    numbers = sorted(option.number for option in options)
    span = f"a number from {numbers[0]} to {numbers[-1]}" if len(numbers) > 1 else numbers[0]
    return f"Type {span}, or {way_out}."


def _words(text: str) -> list[str]:
    return words_in(comparable(text).replace("'", ""))


def _bare_words(text: str) -> list[str]:
    return _words(unaccented(comparable(text)))


def _all_words(option: Option, words: Splitter) -> list[str]:
    """An apostrophe joins, as in "don't", and parts, as in "l'épée"."""
    text = comparable(f"{option.text} {option.id}")
    return words(text) + [part for part in words(text.replace("'", " ")) if part != "s"]


def _same(typed: list[str], option: Option, words: Splitter) -> bool:
    return typed == words(option.text)


def _whole_words(typed: list[str], option: Option, words: Splitter) -> bool:
    """One letter or digit is likelier a slip than a word."""
    return len("".join(typed)) > 1 and set(typed) <= set(_all_words(option, words))


def _starts_of_words(typed: list[str], option: Option, words: Splitter) -> bool:
    own = _all_words(option, words)
    starts = all(any(word.startswith(start) for word in own) for start in typed)
    return len("".join(typed)) > 1 and starts


def _unspaced(typed: list[str], option: Option, words: Splitter) -> bool:
    """For languages that put no spaces between words."""
    text = "".join(words(option.text))
    return all(not unaccented(part).isascii() and part in text for part in typed)


_WAYS_TO_FIT = (_same, _whole_words, _starts_of_words, _unspaced)
