"""What a game says back: frozen, plain data, with nothing in it that a terminal would obey."""

import re
from collections.abc import Iterable, Iterator, Mapping, Sequence
from itertools import count
from types import MappingProxyType
from typing import Any

from attrs import asdict, frozen

from rules import prompts
from rules.bargain import BARGAIN, COUNTER
from rules.dice import percent
from rules.events import Voice, Words
from rules.names import sentence
from rules.prompts import Bearing, Boost
from rules.rolls import Roll
from solo.script.prose import END_SOFT, END_STRONG, SOFT, STRONG, harmless

_MARK = re.compile(f"([{SOFT}{END_SOFT}{STRONG}{END_STRONG}])")


@frozen
class Span:
    """A run of text with one emphasis."""

    text: str
    soft: bool = False
    strong: bool = False


@frozen
class Passage:
    """Some paragraphs in one voice. A blank line parts them, and any other line break is meant."""

    voice: Voice
    spans: tuple[Span, ...]

    @property
    def text(self) -> str:
        return "".join(span.text for span in self.spans)


@frozen
class Option:
    number: int
    id: str
    text: str
    locked: str | None  # the reason
    note: str
    odds: float | None  # from the dice alone
    detail: tuple[Passage, ...]  # how those odds come about
    brief: bool  # one of many lesser options, which a face may set side by side
    odds_at_cost: float | None = None  # of success, or of a miss that has a price
    risk: str = ""  # what failure would mean
    boost: Boost | None = None  # what a + after its number buys
    weight: int | None = None  # of a cost, in a bargain
    terms: str = ""  # the part of `note` that names the roll, which a menu leaves to `odds`
    bearing: Bearing | None = None  # what it says in place of that

    @property
    def has_price(self) -> bool:
        """Whether buying a near miss would better the odds that a player reads."""
        if self.odds is None or self.odds_at_cost is None:
            return False
        return percent(self.odds) != percent(self.odds_at_cost)

    @property
    def chance(self) -> str:
        """The odds as a player reads them, if it has any."""
        plain = "" if self.odds is None else percent(self.odds)
        return f"{plain} ({percent(self.odds_at_cost or 0)} at a cost)" if self.has_price else plain

    @property
    def facts(self) -> list[str]:
        """What a menu shows after the label, with what most bears on the choice first."""
        if self.locked:
            return [f"Locked: {self.locked}"]
        notes = [note for note in self.note.split("; ") if note != self.terms]
        skill, *circumstances = self.circumstances or [""]
        facts = [self.chance, skill, *self.stakes, "; ".join(notes), *circumstances]
        return [*filter(None, facts)]

    @property
    def circumstances(self) -> list[str]:
        """What is rolled, then what helps and what hinders: where earlier choices show."""
        if not (bearing := self.bearing):
            return []
        sides = ("Helps", bearing.helps), ("Hinders", bearing.hinders)
        return [bearing.skill, *(f"{side}: {'; '.join(own)}" for side, own in sides if own)]

    @property
    def stakes(self) -> list[str]:
        """What failure risks, and what a boost would buy."""
        facts = [f"Risk: {self.risk}"] if self.risk else []
        if boost := self.boost:
            same = boost.odds == self.odds and boost.at_cost is not None
            gain = f"{percent(boost.at_cost or 0)} at a cost" if same else percent(boost.odds)
            facts.append(f"{self.number}+ for {boost.price}: {gain}")
        return facts

    def spoken(self, *, is_default: bool = False) -> str:
        """As one run of sentences, for a screen reader."""
        text = f"{self.text} (Enter)" if is_default else self.text
        facts = [f"Chance {fact}" if fact == self.chance else fact for fact in self.facts]
        return " ".join(map(sentence, [text, *facts])) if facts else text


@frozen
class Image:
    file: str  # within the adventure's folder
    alt: str


@frozen
class Offer:
    """How a bargain stands."""

    price: int  # what the whole offer must weigh
    costs: tuple[tuple[str, int], ...]  # what is in it so far, each with its weight


@frozen(kw_only=True)
class Reply:
    """What a line led to, and how the game stands."""

    prompt: str  # its kind
    passages: tuple[Passage, ...]
    question: str
    options: tuple[Option, ...]
    default: str | None  # the answer that an empty line gives
    takes_text: bool
    rolls: tuple[Roll, ...]  # as the dice fell, in these passages
    status: tuple[str, ...]
    title: str  # the adventure's
    scene: str | None
    vars: Mapping[str, int | bool | str]
    clocks: Mapping[str, int]
    hero: Mapping[str, Any] | None  # as in JSON
    foes: tuple[Mapping[str, Any], ...]
    ending: str | None
    facts: tuple[str, ...] = ()  # ids, in the order in which they were discovered
    achievements: tuple[str, ...] = ()  # ids, from any game
    image: Image | None = None  # the scene's
    table: Mapping[str, object] | None = None  # the campaign, in free play
    offer: Offer | None = None  # while a success has a price
    typed: str = ""  # the line, as it was read
    error: str | None = None  # why the line was not taken
    moved: bool = False  # the question and the options should be shown afresh
    quit: bool = False

    @property
    def text(self) -> str:
        """All that was said, but for the option that was chosen."""
        said = [passage.text for passage in self.passages if passage.voice is not Voice.ANSWER]
        return "\n\n".join([*said, self.question] if self.moved and self.question else said)

    def as_json(self) -> dict[str, Any]:
        """What `solo play --json` prints."""
        keys = ("prompt", "scene", "text", "options", "default", "vars", "clocks", "hero", "foes")
        more = ("status", "facts", "achievements", "image", "table", "ending", "error")
        return {key: _as_json(getattr(self, key)) for key in (*keys, *more)}


def passages(words: Iterable[Words]) -> tuple[Passage, ...]:
    return tuple(Passage(each.voice, tuple(_spans(each.text))) for each in words)


def options_of(prompt: prompts.Prompt) -> tuple[Option, ...]:
    """Numbered, and each with its odds worked out."""
    options = []
    for number, own in zip(_numbers(prompt.options), prompt.options, strict=True):
        preview = prompt.preview(own.id) if prompt.preview and not own.locked else None
        preview = preview or prompts.Preview()
        note = harmless("; ".join(filter(None, [own.note, preview.note])))
        text, detail = harmless(own.text), passages(preview.detail)
        locked = own.locked and harmless(own.locked)
        at_cost = preview.odds if preview.at_cost is None else preview.at_cost
        option = Option(
            number,
            own.id,
            text,
            locked,
            note,
            preview.odds,
            detail,
            own.brief,
            at_cost,
            harmless(preview.risk),
            preview.boost,
            own.weight,
            harmless(preview.terms),
            _harmless(preview.bearing) if preview.terms and preview.bearing else None,
        )
        options.append(option)
    return tuple(options)


def offer_of(prompt: prompts.Prompt) -> Offer | None:
    facts = prompt.facts or {}
    wanted = facts.get("wanted", facts.get("price"))
    if wanted is None or prompt.kind not in (BARGAIN, COUNTER):
        return None
    costs = tuple((harmless(each.text), each.weight or 0) for each in prompt.offered)
    return Offer(wanted + sum(weight for _, weight in costs), costs)


def unchangeable(data: Mapping[str, object]) -> Mapping[str, object]:
    return MappingProxyType({key: _unchangeable(value) for key, value in data.items()})


def _harmless(bearing: Bearing) -> Bearing:
    helps, hinders = (tuple(map(harmless, own)) for own in (bearing.helps, bearing.hinders))
    return Bearing(harmless(bearing.skill), helps, hinders)


def _unchangeable(value: object) -> object:
    if isinstance(value, dict):
        return unchangeable(value)
    return tuple(map(_unchangeable, value)) if isinstance(value, list) else value


def _as_json(value: object) -> object:
    if isinstance(value, Option):
        optional = {"odds": value.odds, "locked": value.locked, "note": value.note or None}
        given = {key: each for key, each in optional.items() if each is not None}
        stakes = {"odds_at_cost": value.odds_at_cost, "risk": value.risk or None}
        return {"id": value.id, "text": value.text, **given, **(stakes if "odds" in given else {})}
    if isinstance(value, Image):
        return asdict(value)
    if isinstance(value, Mapping):
        return {key: _as_json(each) for key, each in value.items()}
    return list(map(_as_json, value)) if isinstance(value, tuple) else value


def _spans(text: str) -> Iterator[Span]:
    soft = strong = False
    for piece in _MARK.split(text):
        if piece in (SOFT, END_SOFT):
            soft = piece == SOFT
        elif piece in (STRONG, END_STRONG):
            strong = piece == STRONG
        elif piece:
            yield Span(harmless(piece), soft, strong)


def _numbers(options: Sequence[prompts.Option]) -> list[int]:
    """An option whose id is a number gets that number, so that typing it has one meaning.

    So does one whose label is the number that another would have had.
    """
    own = {int(each.id): each.id for each in options if each.id.isdecimal() and len(each.id) < 10}
    labels = {str(number) for number in range(1, len(options) + 1)}
    for option in options:
        if option.text in labels and option.id not in own.values():
            own.setdefault(int(option.text), option.id)
    numbers = {option: number for number, option in own.items()}
    free = (number for number in count(1) if number not in own)
    return [numbers[option.id] if option.id in numbers else next(free) for option in options]
