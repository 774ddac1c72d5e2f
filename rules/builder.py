"""What every game's hero builder shares: its kinds of question, and answering them at random."""

import re
from collections.abc import Callable, Mapping, Sequence
from functools import partial
from typing import Any, Generic, TypeAlias, TypeVar

from attrs import define

from rules.dice import Dice
from rules.events import Event
from rules.names import fold, nearest, title
from rules.prompts import ASK, Option, Procedure, Prompt, Refused, relay, some_words
from rules.sheet import Drive
from rules.world import RulebookT_co

T = TypeVar("T")
HeroTable: TypeAlias = dict[str, Any]  # a `[hero.ID]` table as it is written

DONE = Option("done", "No more")
OWN_WORDS = Option("own", "Something else, in your own words")
LONGEST_NAME = 100


@define(eq=False)
class Workshop(Generic[RulebookT_co]):
    """What a builder has to hand."""

    rulebook: RulebookT_co
    dice: Dice
    drives: Mapping[str, Drive]  # the adventure's, if the hero is being made for one
    events: list[Event]
    named: str | None = None  # the name, if it is given already
    draws: int = 0

    def draw(self, among: Sequence[T]) -> T:
        """A suggestion. It is not a roll, so it never uses listed faces or real dice."""
        self.draws += 1
        return among[self.dice.pick(f"suggestion:{self.draws}", len(among))]

    def shuffled(self, things: Sequence[T]) -> list[T]:
        left = list(things)
        return [left.pop(self.draw(range(len(left)))) for _ in things]

    def pick(
        self, kind: str, question: str, options: Sequence[Option], advice: str | None = None
    ) -> Procedure[str]:
        """One of `options`. Enter takes the first. A random hero takes `advice`, or any."""
        advice = advice or self.draw([option.id for option in options if not option.locked])
        default = next(option.id for option in options if not option.locked)
        return (yield Prompt(kind, options, question=question, default=default, advice=advice))

    def name(self) -> Procedure[str]:
        if self.named:
            return self.named
        suggested = self.draw(self.rulebook.ideas.names or ["Nobody"])
        question = f"What is your hero's name? Enter takes {suggested}."
        return (yield Prompt(ASK, question=question, default=suggested, read=_name))

    def drives_of(
        self, kinds: Sequence[str], about: Callable[[str], str] = lambda _: ""
    ) -> Procedure[list[str | dict[str, str]]]:
        """One drive of each kind: the adventure's, which its choices play, or the player's own.

        `about` says what a kind is for.
        """
        chosen: list[str | dict[str, str]] = []
        for kind in kinds:
            written = {name: d.text for name, d in self.drives.items() if d.kind == kind}
            ideas = self.rulebook.ideas.drives.get(kind, ())
            texts = written or {str(number): text for number, text in enumerate(ideas, 1)}
            options = [Option(name, text) for name, text in texts.items()]
            if not options:
                continue
            question = f"Choose your {title(kind)}. {about(kind)}".rstrip()
            first, drawn, offered = options[0].id, self.draw(options).id, [*options, OWN_WORDS]
            answer = yield Prompt("drive", offered, question=question, default=first, advice=drawn)
            if answer not in texts:
                line = yield Prompt(ASK, question=f"What is your {title(kind)}?", read=some_words)
                chosen.append({"kind": kind, "text": line})
            else:
                chosen.append(answer if written else {"kind": kind, "text": texts[answer]})
        return chosen


def ranks(
    question: str,
    names: Sequence[str],
    suggested: Mapping[str, int],
    refusal: Callable[[dict[str, int]], str | None],
) -> Procedure[dict[str, int]]:
    """Numbers for several names on one line, such as `vigor 3 wits 2`."""
    example = _as_line(suggested) or "none"
    question = f"{question}\nType each with its number, or press Enter for: {example}"
    read = partial(_read_ranks, names, refusal)
    return _parse(names, (yield Prompt("points", question=question, default=example, read=read)))


def at_random(procedure: Procedure[T]) -> Procedure[T]:
    """Answer every question of a builder by its own advice. Only real dice are asked for."""

    def answer_for(prompt: Prompt) -> Procedure[str]:
        advice = prompt.advised
        return (yield prompt) if advice is None else advice

    return relay(procedure, answer_for)


def _read_ranks(
    names: Sequence[str], refusal: Callable[[dict[str, int]], str | None], line: str
) -> str:
    chosen = _parse(names, line)
    if reason := refusal(chosen):
        raise Refused(reason)
    return _as_line(chosen) or "none"


def _parse(names: Sequence[str], line: str) -> dict[str, int]:
    chosen: dict[str, int] = {}
    rest = "" if fold(line) == "none" else line
    numbers = re.split(r"[\s,;]+", line.strip())
    if len(numbers) == len(names) and all(map(str.isdecimal, numbers)):  # in the order shown
        rest = " ".join(map(" ".join, zip(map(title, names), numbers, strict=True)))
    while rest := rest.strip(" ,;"):
        pair = re.match(r"([^\W\d]+(?: [^\W\d]+)?)[\s=:]*\+?(-?[0-9]{1,4})", rest)
        if not pair:
            raise Refused(f"Type a name and then its number, as in: {names[0]} 2 {names[-1]} 1")
        fits = [name for name in names if name.startswith(fold(pair[1]))]
        if len(fits) != 1 and fold(pair[1]) not in names:
            near = nearest(pair[1], names)
            hint = f'Did you mean "{near}"?' if near else f"Choose from {', '.join(names)}."
            raise Refused(f'"{pair[1]}" is not one of these. {hint}')
        chosen[min(fits, key=len)] = int(pair[2])
        rest = rest[pair.end() :]
    return {name: rank for name, rank in chosen.items() if rank}


def _as_line(chosen: Mapping[str, int]) -> str:
    return " ".join(f"{name} {rank}" for name, rank in chosen.items() if rank)


def _name(line: str) -> str:
    if len(line) > LONGEST_NAME:
        raise Refused(f"A name has at most {LONGEST_NAME} characters.")
    return some_words(line)
