"""Clocks: their keys, ticking them, and offering a tick in a bargain."""

from collections.abc import Iterable, Mapping
from functools import lru_cache, partial
from typing import Protocol

from attrs import define, evolve, field, frozen

from rules.events import Event, Risk, Voice, Words
from rules.names import capitalised, sentence
from rules.schema import Code, Flaw, Positive
from rules.world import AnyWorld, Cost
from solo.adventure.choices import NO_CALL, Outcome, calls_a_scene


@frozen(kw_only=True, eq=False)
class Clock:
    name: str
    size: Positive
    full: Outcome | None = None
    stake: bool = False
    text: str = ""
    hidden: bool = False

    def flaws(self) -> Iterable[Flaw]:
        if self.full and calls_a_scene(self.full):
            yield Flaw(Code.UNKNOWN_KEY, f"A clock {NO_CALL}", "full")
        if self.hidden and self.stake:
            message = "A hidden clock cannot be offered in a bargain. Remove hidden or stake."
            yield Flaw(Code.DUPLICATE, message, "stake")


class Timed(AnyWorld, Protocol):
    """What clocks need of the story's state."""

    clocks: Mapping[str, Clock]
    ticks: dict[str, int]
    rung: list[str]  # clocks that have filled since they were last reset
    ringing: list[str]  # of those, the ones whose `full` has yet to run


@define(eq=False)
class Ticked(Event):
    kind = "ticked"
    clock: str
    now: int
    size: int
    rule: Clock = field(eq=False)
    was: int = field(eq=False)

    def words(self) -> Iterable[Words]:
        if not self.rule.hidden:
            line = f"{capitalised(self.rule.name)}: {self.now} of {self.size}"
            line += f", down from {self.was}" if self.now < self.was else ""
            counts = f". {sentence(self.rule.text)}" if self.rule.text and not self.was else ""
            yield Words(Voice.ROLL, line + counts)

    def risk(self) -> Risk | None:
        name, ticks = capitalised(self.rule.name), self.now - self.was
        exactly = f"{name} fills" if self.now == self.size else f"+{ticks} {name}"
        return Risk(f"more {name}", exactly) if ticks > 0 and not self.rule.hidden else None


def reading(game: Timed, clock: str) -> int:
    return game.ticks.get(clock, 0)


def tick(game: Timed, clock: str, count: int = 1) -> None:
    rule = _named(game, clock)
    now = max(0, min(reading(game, clock) + count, rule.size))
    if now != reading(game, clock):
        game.events.append(Ticked(clock, now, rule.size, rule, reading(game, clock)))
        game.ticks[clock] = now
    if now == rule.size and count > 0 and clock not in game.rung:
        game.rung.append(clock)
        game.ringing.append(clock)


def reset(game: Timed, clock: str) -> None:
    tick(game, clock, -reading(game, clock))
    game.rung = [other for other in game.rung if other != clock]


def at_stake(game: Timed) -> tuple[Cost, ...]:
    """A clock that has filled already has nothing left to lose."""
    return tuple(
        _ticking(name, _named(game, name), reading(game, name), game.rulebook.clock_weight)
        for name, rule in game.clocks.items()
        if rule.stake and name not in game.rung
    )


def started(game: Timed) -> dict[str, tuple[Clock, int]]:
    """By id, each clock that the player can see, with its reading."""
    return {
        name: (rule, now)
        for name, now in game.ticks.items()
        if now and not (rule := _named(game, name)).hidden
    }


@lru_cache(maxsize=4096)  # so that the market is known again; a game has far fewer readings
def _ticking(clock: str, rule: Clock, now: int, weight: int) -> Cost:
    name = capitalised(rule.name)
    note = f"{name} fills" if now + 1 >= rule.size else f"{name} goes to {now + 1} of {rule.size}"
    pay = partial(tick, clock=clock)
    text, told = f"Let {name} gain on you", f"You let {name} gain on you."
    return Cost(f"clock:{clock}", "clock", text, weight, pay, note, told=told)


def _named(game: Timed, clock: str) -> Clock:
    rule = game.clocks[clock]
    name = game.name_of("clock", clock, rule.name)
    return rule if name is rule.name else evolve(rule, name=name)
