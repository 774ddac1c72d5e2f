"""Looking up a rule. A ruleset's topics.toml has the words, and its rulebook has the numbers."""

import re
from collections.abc import Callable, Mapping
from operator import attrgetter
from pathlib import Path
from string import Formatter
from typing import TypeVar

import attrs
import tomli

from rules.events import Voice, Words
from rules.names import fold, nearest, title
from rules.prompts import Refused
from rules.rulebook import CommonRulebook

T = TypeVar("T")

_COMMON = Path(__file__).with_suffix(".toml")


class _Page(Formatter):
    def format_field(self, value: object, format_spec: str) -> str:
        return title(str(value)) if format_spec == "name" else format(value, format_spec)


def explain(
    path: Path, rulebook: CommonRulebook, lists: Mapping[str, object], topic: str
) -> list[Words]:
    """In a topic, `{effort.most}` is a key of the rulebook and `{list_of_x}` is one of `lists`.

    `{fight.defence:name}` spells an id as a player reads it.
    """
    topics = _read(path)
    topics |= {name: text for name, text in _read(_COMMON).items() if name not in topics}
    if not topic:
        return [
            Words(Voice.NOTICE, "Name a topic, or any word of the rules."),
            Words(Voice.DETAIL, ", ".join(topics)),
        ]
    values = {**attrs.asdict(rulebook, recurse=False), **lists}
    pages = {name: _Page().format(text.strip(), **values) for name, text in topics.items()}
    for name, page in pages.items():
        if fold(topic) in (name, name.removesuffix("s"), f"{name}s"):
            return _page(name, page.split("\n\n"))
    found = _search(pages, title(fold(topic)))
    if not found:
        near = nearest(topic, {*topics, *re.findall(r"\w{4,}", " ".join(pages.values()).lower())})
        hint = f'Did you mean "{near}"?' if near else f"The topics are: {', '.join(topics)}."
        raise Refused(f'The rules say nothing of "{topic}". {hint}')
    return found


def bullets(lines: Mapping[str, str]) -> str:
    return "\n".join(f"- {name}: {text}" for name, text in lines.items())


def described(things: Mapping[str, T], describe: Callable[[T], str] = attrgetter("text")) -> str:
    """A bullet for each of the rulebook's things."""
    return bullets({title(name): describe(thing) for name, thing in things.items()})


def inline(numbers: Mapping[str, object]) -> str:
    return ", ".join(f"{title(name)} {number}" for name, number in numbers.items())


def _read(path: Path) -> dict[str, str]:
    return tomli.loads(path.read_text(encoding="utf-8"))


def _search(pages: Mapping[str, str], word: str) -> list[Words]:
    """Every mention, or else those of its singular. A page that defines the word comes first."""
    defined = re.compile(rf"^- {re.escape(word)}\b", re.IGNORECASE | re.MULTILINE)
    names = sorted(pages, key=lambda name: not defined.search(pages[name]))
    for form in filter(None, (word, word.removesuffix("s"))):
        start = re.compile(rf"\b{re.escape(form)}", re.IGNORECASE)
        if found := [w for name in names for w in _page(name, _mentions(start, pages[name]))]:
            return found
    return []


def _mentions(word: re.Pattern[str], page: str) -> list[str]:
    parts = re.split(r"\n\n|\n(?=- )", page)
    return [part for part in parts if word.search(part.replace("\n", " "))]


def _page(name: str, paragraphs: list[str]) -> list[Words]:
    words = [Words(Voice.HEADING, title(name))] if paragraphs else []
    for paragraph in paragraphs:
        if paragraph.startswith("- "):
            items = paragraph.removeprefix("- ").split("\n- ")
            words += [Words(Voice.DETAIL, item.replace("\n", " ")) for item in items]
        else:
            words.append(Words(Voice.PROSE, paragraph.replace("\n", " ")))
    return words
