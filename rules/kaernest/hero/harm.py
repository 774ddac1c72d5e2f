"""Harm: Strain, and the boxes of the two tracks."""

from collections.abc import Iterable

from attrs import define, field

from rules.conditions import Cause, gain, take_out
from rules.events import Event, Risk, Ruled, Told, Voice, Words
from rules.kaernest.hero.armour import offer_armour
from rules.kaernest.hero.character import Character, Game
from rules.kaernest.rulebook import Rulebook
from rules.kaernest.tables import LEVELS, MENTAL, PHYSICAL, Track
from rules.names import does, listed
from rules.prompts import Fault, Option, Procedure, Prompt
from rules.world import who


@define(eq=False)
class Harmed(Event):
    kind = "harmed"
    who: str = field(eq=False)
    hero: bool
    track: Track
    impact: int
    levels: list[int]  # of each box marked; 0 is minor

    def words(self) -> Iterable[Words]:
        text = f"Impact {self.impact}: {does(self.who, f'take {named(self.track, self.levels)}')}."
        yield Words(Voice.ROLL if self.who else Voice.LOSS, text)

    def risk(self) -> Risk | None:
        sort = "a wound" if self.track is PHYSICAL else "a trauma"
        return Risk(sort, named(self.track, self.levels)) if self.hero else None


@define(eq=False)
class Strained(Event):
    kind = "strained"
    who: str = field(eq=False)
    change: int
    now: int

    def words(self) -> Iterable[Words]:
        voice = Voice.ROLL if self.who else Voice.LOSS if self.change > 0 else Voice.GAIN
        whose = f" for {self.who}" if self.who else ""
        yield Words(voice, f"{self.change:+} Strain{whose} (now {self.now})")

    def risk(self) -> Risk | None:
        return Risk("Strain", "Strain") if self.change > 0 and not self.who else None


def harm_hero(game: Game, impact: int, overflow: str = "", *, track: Track) -> Procedure[None]:
    """Harm that the story deals, outside any fight."""
    if impact < 0:
        raise Fault(f"the hero was dealt an Impact of {impact}, and it must be 0 or more")
    harm = take_harm(
        game, game.hero, track, impact, overflows=bool(overflow), inner=game.paying_cost
    )
    if (yield from harm):
        take_out(game)


def take_harm(
    game: Game,
    victim: Character,
    track: Track,
    impact: int,
    *,
    overflows: bool = False,
    inner: bool = False,
) -> Procedure[bool]:
    """Gives whether it takes them out. In a flashback, the hero marks no harm that would.

    Armour is no use against `inner` harm: an overflow, or a price that was agreed.
    """
    rules, name, is_hero = game.rulebook.harm, who(game, victim), victim is game.hero
    if impact and track is PHYSICAL and not inner:
        impact = yield from offer_armour(game, victim, impact)
    if impact == 0:
        if victim.strain < rules.strain_boxes:
            mark_strain(game, victim)
            return False
        game.events.append(Told(name, "have no room for more Strain, so this one tells"))
        impact = 1

    free = victim.free(game.rulebook, track)
    levels = yield from _choose_boxes(track, free, impact, asks=is_hero)
    out = victim.minion or fills_track(free, levels)
    if out and is_hero and game.in_past:
        game.events.append(Ruled("That would have finished you, but you lived to remember it."))
        return True
    if not levels:
        game.events.append(Told(name, f"have no boxes left that could take Impact {impact}"))
        victim.felled_by.append(track.value)
        return True
    for level in levels:
        victim.marked(track)[level] += 1
    game.events.append(Harmed(name, is_hero, track, impact, levels))
    victim.held_strain = 0
    clear_strain(game, victim)
    lose_progress(victim, track)
    if not victim.minion and (condition := rules.track(track).conditions.get(LEVELS[max(levels)])):
        out = gain(game, victim, condition, Cause.HARM) or out
    if out:
        victim.felled_by.append(track.value)
    elif overflows and max(levels) >= LEVELS.index(rules.overflow_from):
        return (yield from _overflow(game, victim, track))
    return out


def _overflow(game: Game, victim: Character, track: Track) -> Procedure[bool]:
    """Where it is capped, it marks no higher box than its own, and never the last."""
    rules, other = game.rulebook.harm, MENTAL if track is PHYSICAL else PHYSICAL
    impact, free = rules.track(track).overflow, victim.free(game.rulebook, other)
    if rules.track(track).overflow_capped:
        spare = free[:impact] if sum(free) > 1 else ()
        impact = max((level + 1 for level, count in enumerate(spare) if count), default=0)
        if not impact and victim.strain >= rules.strain_boxes:
            return False
    game.events.append(Ruled("Harm that deep does not stay in one place."))
    return (yield from take_harm(game, victim, other, impact, inner=True))


def mark_strain(game: Game, victim: Character) -> None:
    victim.strain += 1
    victim.held_strain += game.paying_cost
    game.events.append(Strained(who(game, victim), 1, victim.strain))


def clear_strain(game: Game, character: Character, most: int = 1000) -> None:
    """Clear Strain, but not what is held as a cost. A wound or a full rest lets that go."""
    if cleared := min(character.strain - character.held_strain, most):
        character.strain -= cleared
        if character is game.hero:
            game.events.append(Strained("", -cleared, character.strain))


def lose_progress(character: Character, track: Track) -> None:
    """Fresh harm undoes the days spent mending that track."""
    for key in [key for key in character.mending if key.startswith(track)]:
        del character.mending[key]


def named(track: Track, levels: list[int]) -> str:
    """Boxes in words: `a light wound and 2 minor wounds`."""
    noun = "wound" if track is PHYSICAL else "trauma"
    counts = {LEVELS[level]: levels.count(level) for level in levels}
    return listed([f"a {k} {noun}" if n == 1 else f"{n} {k} {noun}s" for k, n in counts.items()])


def ways_to_bear(free: tuple[int, ...], impact: int) -> list[list[int]]:
    """The levels of boxes that could absorb `impact`: its own, or else a higher and then lower."""
    boxes = [level for level, count in enumerate(free) for _ in range(count)]
    if impact - 1 in boxes:
        return [[impact - 1]]
    higher = [level for level in boxes if level >= impact][:1]
    lower = [level for level in reversed(boxes) if level < impact][:impact]
    return [way for way, enough in ((higher, 1), (lower, impact)) if len(way) == enough]


def fills_track(free: tuple[int, ...], levels: list[int]) -> bool:
    """Whether marking these leaves no box. No levels means that the harm did not fit."""
    return len(levels) in (0, sum(free))


def box_takes_out(rulebook: Rulebook, track: Track, level: int) -> bool:
    """By the Condition that it brings."""
    condition = rulebook.harm.track(track).conditions.get(LEVELS[level])
    return bool(condition and rulebook.conditions[condition].takes_out)


def _choose_boxes(
    track: Track, free: tuple[int, ...], impact: int, *, asks: bool
) -> Procedure[list[int]]:
    """The levels of the boxes that absorb `impact`, or none if it cannot be absorbed."""
    ways = ways_to_bear(free, impact)
    if len(ways) < 2 or not asks:
        return ways[0] if ways else []
    higher, lower = ways
    options = [
        Option("higher", f"Take {named(track, higher)}"),
        Option("lower", f"Take {named(track, lower)}"),
    ]
    question = f"You have no {LEVELS[impact - 1]} box free. How do you bear Impact {impact}?"
    facts = {"impact": impact}
    answer = yield Prompt("absorb", options, question=question, default="higher", facts=facts)
    return higher if answer == "higher" else lower
