"""A text, and making the function that shows it from a parsed template."""

from collections.abc import Callable, Generator, Mapping, Sequence
from typing import Protocol, TypeVar

from attrs import Factory, define, frozen

from rules.dice import Dice
from rules.prompts import Procedure
from solo.script import prose
from solo.script.limits import LARGEST_NUMBER, LONGEST_TEXT, short_enough
from solo.script.runtime import Compiled, Python

T = TypeVar("T")

_LONGEST_NUMBER = len(str(-LARGEST_NUMBER))
_LONGEST_NOTHING = len(prose.SPACED + prose.NOTHING + prose.SPACED)


@frozen(eq=False)
class Text:
    source: str  # as it was written
    show: Callable[[object], str]  # gives marked prose for a game
    fixed: str = ""  # what it always shows, if it has no braces
    conditions: tuple[tuple[str, int], ...] = ()  # each as written, with its offset
    values: tuple[str, ...] = ()  # each expression that it shows, as written
    varies: bool = False  # from one visit to the next
    snippets: tuple[str, ...] = ()  # each that it uses, as often as it does


@frozen
class Rolling:
    """Marks a text that may roll dice. What it shows has to be `settled`."""


def settled(shown: T | Procedure[T]) -> Procedure[T]:
    """A value, or a Procedure that comes to one."""
    return (yield from shown) if isinstance(shown, Generator) else shown


class _Writer(Python):
    def __init__(self, *, may_roll: bool) -> None:
        super().__init__()
        self.may_roll = may_roll

    def call(self, function: object, *more: object) -> str:
        call = f"{self.bind(function)}({', '.join(['game', *map(self.bind, more)])})"
        return f"(yield from {self.bind(settled)}({call}))" if self.may_roll else call


class Visit(Protocol):
    """What varying text needs of the game."""

    place: str
    dice: Dice
    snippets: Mapping[str, Text]

    def count(self, key: str) -> int: ...

    def first_name(self, place: str) -> str: ...


@define(eq=False)
class Value:
    """`{alarm}`"""

    value: Compiled
    gives: type | None
    capital: bool = False

    def code(self, python: _Writer) -> str:
        value = python.call(self.value)
        if self.gives is bool:
            value = f"'true' if {value} else 'false'"
        elif self.gives is str:
            value = f"{python.bind(_inline)}({value})"
        return f"{python.bind(prose.with_capital)}({value})" if self.capital else value

    def longest(self) -> int:
        return LONGEST_TEXT if self.gives is str else _LONGEST_NUMBER


@define(eq=False)
class Snippet:
    """`{weather}`, where that is a text of its own"""

    name: str
    capital: bool

    def code(self, python: _Writer) -> str:
        shown = python.call(_snippet, self.name)
        return f"{python.bind(prose.with_capital)}({shown})" if self.capital else shown

    def longest(self) -> int:
        return LONGEST_TEXT


@define(eq=False)
class Branches:
    """`{if}…{elif}…{else}…{end}`: what each shows, and its condition."""

    runs: list["Run"] = Factory(list)
    conditions: list[Compiled | None] = Factory(list)

    def code(self, python: _Writer) -> str:
        code, nothing = "", _nothing(self.runs)
        for condition, run in zip(self.conditions, self.runs, strict=True):
            code += f"{python.call(condition)} and " if condition else ""
            if run.holes:  # no run is empty, since each holds a TAG mark
                code += f"{python.call(run.compiled(may_roll=python.may_roll))} or "
            else:
                shown = run.literals[0] if run.literals[0].strip(prose.TAG) else nothing
                code += f"{python.bind(shown)} or "
        return code + python.bind(nothing)

    def longest(self) -> int:
        return max([run.longest() for run in self.runs]) + _LONGEST_NOTHING


@define(eq=False)
class Variation:
    """`{cycle a|b}`, `{sequence a|b}`, `{random a|b}` or `{shuffle a|b}`"""

    kind: str
    salt: str  # tells one {random} from another in the same place
    runs: list["Run"] = Factory(list)

    def code(self, python: _Writer) -> str:
        variants = tuple(run.compiled(may_roll=python.may_roll) for run in self.runs)
        shown = python.call(_varied, self.kind, self.salt, variants)
        return f"{shown} or {python.bind(_nothing(self.runs))}"

    def longest(self) -> int:
        return max([run.longest() for run in self.runs]) + _LONGEST_NOTHING


# Each gives its Python, and the most that it can show.
Hole = Value | Snippet | Branches | Variation


@define(eq=False)
class Run:
    """Literal text with holes: there is always one more literal than there are holes."""

    literals: list[str]
    holes: list[Hole] = Factory(list)

    def longest(self) -> int:
        return sum(map(len, self.literals)) + sum([hole.longest() for hole in self.holes])

    def compiled(self, *, may_roll: bool) -> Callable[[object], str]:
        python = _Writer(may_roll=may_roll)
        lines, pieces = [], [python.bind(self.literals[0])]
        for number, hole in enumerate(self.holes):
            lines.append(f"hole{number} = {hole.code(python)}")
            pieces += f"hole{number}", python.bind(self.literals[number + 1])
        if self.longest() > LONGEST_TEXT:
            return python.define([*lines, f"return {python.bind(_joined)}({', '.join(pieces)})"])
        return python.define([*lines, "return f'{" + "}{".join(pieces) + "}'"])


def fixed_text(source: str, shown: str) -> Text:
    return Text(source, lambda _: shown, shown)


def _varied(game: Visit, kind: str, salt: str, variants: Sequence[Callable[[object], str]]) -> str:
    """It depends only on the visit, so looking again changes nothing and shifts no roll."""
    visit, count = max(0, game.count(game.place) - 1), len(variants)
    if kind == "random":
        visit = game.dice.pick(f"text:{game.first_name(game.place)}:{visit}:{salt}", count)
    elif kind == "shuffle":
        visit = _shuffled(game, salt, count, visit // count)[visit % count]
    return variants[min(visit, count - 1) if kind == "sequence" else visit % count](game)


def _shuffled(game: Visit, salt: str, count: int, lap: int) -> list[int]:
    """No lap begins as the one before it ended, so two variants can only alternate."""

    def drawn(lap: int) -> list[int]:
        throw = f"text:{game.first_name(game.place)}:{lap}:{salt}"
        return sorted(range(count), key=lambda each: game.dice.pick(f"{throw}:{each}", 1 << 60))

    if count < 3:
        return drawn(0)
    order = drawn(lap)
    if lap and order[0] == drawn(lap - 1)[-1]:
        order[0], order[1] = order[1], order[0]
    return order


def _snippet(game: Visit, name: str) -> str:
    return game.snippets[name].show(game).strip("\n") or prose.NOTHING


def _inline(value: str) -> str:
    """A value may not part paragraphs."""
    return (prose.one_line(value) if "\n" in value else value) or prose.NOTHING


def _nothing(hidden: list[Run]) -> str:
    """The marks for a tag that shows none of these."""
    first = any(run.literals[0].lstrip(prose.TAG)[:1].isspace() for run in hidden)
    last = any(run.literals[-1].rstrip(prose.TAG)[-1:].isspace() for run in hidden)
    return prose.SPACED * first + prose.NOTHING + prose.SPACED * last


def _joined(*pieces: object) -> str:
    text = ""
    for piece in pieces:
        text = short_enough(f"{text}{piece}")
    return text
