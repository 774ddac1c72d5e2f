"""Prompts: how a rule stops to let the player decide."""

from collections.abc import Callable, Generator, Mapping, Sequence
from typing import TypeAlias, TypeVar

from attrs import define, frozen

from rules.events import Words

T = TypeVar("T")

# What a player could read in the words, as numbers by name, for a bot.
Facts: TypeAlias = Mapping[str, int]

# An answer to propose. If it is slow to work out, a function that is called only when asked for.
Suggestion: TypeAlias = str | Callable[[], str] | None

# The kinds of prompt that every game has. A ruleset adds its own.
CHOICE = "choice"
ASK = "ask"
HERO = "hero"
DICE = "dice"
ENDED = "ended"
PREPARE = "prepare"  # before a roll; its default is to roll

LONGEST_LINE = 2000  # characters in a typed answer: a long paragraph


class Refused(Exception):
    """An answer that cannot be taken. Nothing has changed, and the message says why."""


class Fault(Exception):
    """The story cannot go on from here. The game is left half changed and must be restored."""

    def __init__(self, message: str, kind: str = "error") -> None:
        super().__init__(message)
        self.kind = kind  # error, stuck or endless


FAULTS = (Fault, ZeroDivisionError)  # all that a writer's expression can raise


@frozen(eq=False)
class Option:
    id: str
    text: str
    locked: str | None = None
    note: str = ""
    brief: bool = False  # one of many lesser options, which a face may set side by side
    weight: int | None = None  # of a cost, in a bargain


@frozen
class Boost:
    """The plain way to better a roll, which a person can buy in the line that chooses the roll."""

    id: str  # of its option at the PREPARE prompt
    price: str
    odds: float
    at_cost: float | None = None


@frozen
class Bearing:
    """What is rolled, and the circumstances that count for it and against it, by name."""

    skill: str
    helps: tuple[str, ...] = ()
    hinders: tuple[str, ...] = ()


@frozen(eq=False)
class Preview:
    """What taking an option would mean. Working it out is left until somebody asks."""

    note: str = ""
    odds: float | None = None
    detail: Sequence[Words] = ()
    at_cost: float | None = None  # the chance of success, or of a miss that has a price
    needs_written_cost: bool = False  # a miss has a price only where the writer names one
    risk: str = ""  # what failure would mean
    boost: Boost | None = None
    terms: str = ""  # the part of `note` that names the roll, if `detail` does so too
    bearing: Bearing | None = None  # what a menu says in place of that


@define(eq=False)
class Prompt:
    """A question that takes an option's id or, if it has `read`, a line of text."""

    kind: str
    options: Sequence[Option] = ()
    preview: Callable[[str], Preview | None] | None = None  # of an option
    question: str | Callable[[], str] = ""
    _default: Suggestion = None
    read: Callable[[str], str] | None = None  # tidies the line, or raises Refused
    _advice: Suggestion = None  # what a sensible player would answer, where that is not the default
    unlisted: str | None = None  # an answer that is taken although it is not an option
    facts: Facts | None = None  # what bears on the answer, but is on no sheet
    offered: Sequence[Option] = ()  # what the player has put into an offer so far

    @property
    def default(self) -> str | None:
        return self._default() if callable(self._default) else self._default

    @property
    def advice(self) -> str | None:
        return self._advice() if callable(self._advice) else self._advice

    @property
    def advised(self) -> str | None:
        """The advice, or else the default."""
        return self.advice or self.default

    @property
    def suggests(self) -> bool:
        """Whether it has advice or a default, without working either out."""
        return bool(self._advice or self._default)

    def worded(self) -> str:
        return self.question if isinstance(self.question, str) else self.question()


# A rule that may stop for the player: it yields a prompt and is sent the answer.
Procedure: TypeAlias = Generator[Prompt, str, T]


def ask(question: str, suggestions: Sequence[Option] = ()) -> Prompt:
    """A prompt for one line in the player's own words, or else a suggestion's id."""
    default = suggestions[0].id if suggestions else None
    return Prompt(ASK, suggestions, question=question, default=default, read=some_words)


def relay(procedure: Procedure[T], answer_for: Callable[[Prompt], Procedure[str]]) -> Procedure[T]:
    """Run `procedure` through `answer_for`, which may answer a prompt itself or pass it on."""
    try:
        prompt = next(procedure)
        while True:
            prompt = procedure.send((yield from answer_for(prompt)))
    except StopIteration as done:
        result: T = done.value
        return result


def some_words(line: str) -> str:
    if not line:
        raise Refused("Type a few words.")
    return line
