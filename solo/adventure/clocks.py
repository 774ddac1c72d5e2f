"""Clocks in play: ticking them, and offering a tick in a bargain."""

from collections.abc import Iterable, Mapping
from functools import lru_cache, partial
from typing import Protocol

from attrs import define, field

from rules.events import Event, Voice, Words
from rules.names import capitalised
from rules.world import AnyWorld, Cost
from solo.adventure.outcomes import Clock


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
    name: str = field(eq=False)

    def words(self) -> Iterable[Words]:
        yield Words(Voice.ROLL, f"{capitalised(self.name)}: {self.now} of {self.size}")


def reading(game: Timed, clock: str) -> int:
    return game.ticks.get(clock, 0)


def tick(game: Timed, clock: str, count: int = 1) -> None:
    rule = game.clocks[clock]
    now = max(0, min(reading(game, clock) + count, rule.size))
    if now != reading(game, clock):
        game.ticks[clock] = now
        game.events.append(Ticked(clock, now, rule.size, rule.name))
    if now == rule.size and count > 0 and clock not in game.rung:
        game.rung.append(clock)
        game.ringing.append(clock)


def reset(game: Timed, clock: str) -> None:
    tick(game, clock, -reading(game, clock))
    game.rung = [other for other in game.rung if other != clock]


def at_stake(game: Timed) -> tuple[Cost, ...]:
    """A clock that has filled already has nothing left to lose."""
    return tuple(
        _ticking(name, rule, reading(game, name), game.rulebook.clock_weight)
        for name, rule in game.clocks.items()
        if rule.stake and name not in game.rung
    )


def readings(game: Timed) -> list[str]:
    """Each clock that has started, for the status bar and the sheet."""
    started = [(game.clocks[name], now) for name, now in game.ticks.items() if now]
    return [f"{capitalised(rule.name)} {now}/{rule.size}" for rule, now in started]


@lru_cache(maxsize=4096)  # so that the market is known again; a game has far fewer readings
def _ticking(clock: str, rule: Clock, now: int, weight: int) -> Cost:
    note = "this fills it" if now + 1 >= rule.size else f"to {now + 1} of {rule.size}"
    pay = partial(tick, clock=clock)
    return Cost(f"clock:{clock}", "clock", f"Lose time: tick {rule.name}", weight, pay, note)
