"""What the careful bot sees at a prompt: the facts that may matter, in any ruleset."""

from collections.abc import Iterable, Iterator
from copy import deepcopy
from functools import lru_cache
from typing import TypeAlias

from attrs import Factory, define, fields

from rules.autopilot import AUTO
from rules.bargain import WITHDRAW
from rules.prompts import CHOICE, Option, Prompt
from solo.playtest.bots.stakes import Stakes
from solo.playtest.bots.watching import Did, Log, unseen, watch
from solo.story.state import State

Fact: TypeAlias = tuple[str, int, int]  # a name, its number now, and its usual number

MOST_FOLLOWED = 300  # variables and counts, since each is looked at for every answer
_ONLY_WORDS = ("name", "costs", "costs_told", "flashbacks", "own_drives")  # on a sheet


@define(eq=False)
class Sight:
    """It follows what the story has been seen to read, and how the hero has changed."""

    read: dict[str, None] = Factory(dict)  # variables and counts, in the order of first reading
    usual: dict[str, object] = Factory(dict)  # the first sheet that was seen
    stakes: Stakes = Factory(Stakes)

    def watch(self, state: State, log: Log) -> None:
        """At each prompt of a practice game."""
        watch(state, log)
        if not self.usual:
            names = [each.name for each in fields(type(state.hero)) if each.name not in _ONLY_WORDS]
            self.usual = {name: deepcopy(getattr(state.hero, name)) for name in names}

    def follow(self, log: Log) -> None:
        """After such a game."""
        for did, name in log:
            if did is Did.READ and len(self.read) < MOST_FOLLOWED:
                self.read[name] = None

    def of_story(self, state: State, names: Iterable[str]) -> list[Fact]:
        """What the writer keeps count of, which is the likeliest to matter."""
        facts = [(f"clock {name}", ticks, 0) for name, ticks in state.ticks.items() if ticks]
        first = state.adventure.vars
        for name in filter(first.__contains__, names):
            if (now := unseen(state.vars, name, 0)) != first[name]:
                facts += _changes(name, now, first[name])
        return facts

    def of_the_rest(self, state: State, names: Iterable[str]) -> list[Fact]:
        facts: list[Fact] = []
        for name, usual in self.usual.items():
            if (now := getattr(state.hero, name)) != usual:
                facts += _changes(f"hero.{name}", now, usual)
        counted = filter(state.counts.__contains__, names)
        facts += [(f"count {name}", unseen(state.counts, name, 0), 0) for name in counted]
        facts += [(f"rung {name}", 1, 0) for name in state.rung]
        facts += [(f"spent {name}", 1, 0) for name in state.spent]
        facts += [(f"within {call.scene.id}", 1, 0) for call in state.calls[-3:]]
        if state.field:
            facts += [(name, number, 0) for name, number in state.field.facts().items()]
        return facts


def of_prompt(prompt: Prompt, state: State) -> list[Fact]:
    kind = prompt.kind
    facts = [(f"{kind} {name}", number, 0) for name, number in (prompt.facts or {}).items()]
    if state.field:
        facts.append((f"{kind} in a fight", 1, 0))
    elif prompt.default and (odds := odds_of(prompt, prompt.default)) is not None:
        facts.append((f"{kind} odds", round(10 * odds), 5))
    return facts


def odds_of(prompt: Prompt, option: str) -> float | None:
    preview = prompt.preview(option) if prompt.preview else None
    return preview.odds if preview else None


def open_answers(prompt: Prompt, options: Iterable[Option]) -> list[str]:
    """`auto` only leaves the answer to the rules, and a withdrawn offer only asks again."""
    answers = [option.id for option in options if not option.locked]
    if prompt.kind == CHOICE:
        return answers
    return [answer for answer in answers if answer not in (AUTO.id, WITHDRAW.id)] or answers


def marks(facts: Iterable[Fact]) -> list[str]:
    """The levels that each number has passed, so that what is learned of 4 bears on 5."""
    return [mark for fact in facts for mark in _levels_passed(*fact)]


@lru_cache(maxsize=20_000)
def _levels_passed(name: str, now: int, usual: int) -> tuple[str, ...]:
    """Every step at first, and then ever longer ones."""
    sign, level, passed = "+" if now > usual else "-", 1, []
    while level <= min(abs(now - usual), 10**6):
        passed.append(f"{name}{sign}{level}")
        level += 1 + level // 12
    return tuple(passed)


def _changes(name: str, now: object, usual: object) -> Iterator[Fact]:
    """How some plain data differs from its usual self."""
    if isinstance(now, int) or (now is None and isinstance(usual, int)):
        yield name, now or 0, usual if isinstance(usual, int) else 0
    elif isinstance(now, dict | list) or isinstance(usual, dict | list):
        parts, usual_parts = _parts(now), _parts(usual)
        for key in usual_parts | parts:
            if (part := parts.get(key)) != (usual_part := usual_parts.get(key)):
                yield from _changes(f"{name}.{key}", part, usual_part)
    else:
        yield f"{name}={now}", 1, 0


def _parts(whole: object) -> dict[object, object]:
    if isinstance(whole, list):
        return dict(
            (each, 1) if isinstance(each, str) else (number, each)
            for number, each in enumerate(whole)
        )
    return whole if isinstance(whole, dict) else {}
