"""Harm: Strain, armour, and the boxes of the two tracks."""

from collections.abc import Iterable

from attrs import define, field

from rules.events import Event, Ruled, Voice, Words
from rules.kaernest.character import Game
from rules.kaernest.conditions import Cause, gain
from rules.kaernest.rulebook import LEVELS, Armour, Track
from rules.names import listed, sentence
from rules.prompts import Fault, Option, Procedure, Prompt
from rules.world import TakenOut


@define
class Harmed(Event):
    kind = "harmed"
    track: Track
    impact: int
    levels: list[int]  # of each box marked; 0 is minor

    def words(self) -> Iterable[Words]:
        yield Words(Voice.LOSS, f"Impact {self.impact}: you take {named(self.track, self.levels)}.")


@define
class Strained(Event):
    kind = "strained"
    change: int
    now: int

    def words(self) -> Iterable[Words]:
        voice = Voice.LOSS if self.change > 0 else Voice.GAIN
        yield Words(voice, f"{self.change:+} Strain (now {self.now})")


@define
class Absorbed(Event):
    kind = "absorbed"
    item: str
    impact: int
    broke: bool
    name: str = field(eq=False)

    def words(self) -> Iterable[Words]:
        text = f"{self.name} absorbs {self.impact} Impact{', and breaks' if self.broke else ''}"
        yield Words(Voice.LOSS if self.broke else Voice.GAIN, sentence(text))


def wound(game: Game, impact: int) -> Procedure[None]:
    _not_negative("wound", impact)
    if impact and not game.paying:  # armour cannot soften a price that was agreed
        impact = yield from offer_armour(game, impact)
    yield from take_harm(game, Track.PHYSICAL, impact)


def trauma(game: Game, impact: int) -> Procedure[None]:
    _not_negative("trauma", impact)
    yield from take_harm(game, Track.MENTAL, impact)


def take_harm(game: Game, track: Track, impact: int) -> Procedure[None]:
    hero, rulebook = game.hero, game.rulebook
    if impact == 0:
        if hero.strain < rulebook.harm.strain_boxes:
            mark_strain(game)
            return
        game.events.append(Ruled("You have no room for more Strain, so this one tells."))
        impact = 1
    free = hero.free(rulebook, track)
    levels = yield from _choose_boxes(track, free, impact)
    taken_out = len(levels) in (0, sum(free))
    if taken_out and game.in_past:
        game.events.append(Ruled("That would have finished you, but you lived to remember it."))
        return
    if not levels:
        game.events.append(Ruled(f"Impact {impact} is more than you have boxes left to take."))
        raise TakenOut
    for level in levels:
        hero.marked(track)[level] += 1
    game.events.append(Harmed(track, impact, levels))
    clear_strain(game)
    if condition := rulebook.harm.track(track).conditions.get(LEVELS[max(levels)]):
        gain(game, condition, Cause.HARM)
    if taken_out:
        game.events.append(Ruled("That was your last box."))
        raise TakenOut


def take_out(game: Game) -> None:
    if not game.in_past:
        raise TakenOut


def mark_strain(game: Game) -> None:
    game.hero.strain += 1
    game.hero.held_strain += game.paying
    game.events.append(Strained(1, game.hero.strain))


def clear_strain(game: Game, most: int | None = None) -> None:
    """Clear Strain, but never what was taken as a cost."""
    hero = game.hero
    cleared = hero.strain - hero.held_strain
    if most is not None:
        cleared = min(cleared, most)
    if cleared:
        hero.strain -= cleared
        game.events.append(Strained(-cleared, hero.strain))


def sound_armour(game: Game) -> tuple[str, Armour] | None:
    """The best unbroken armour that the hero has, and its item's id."""
    worn = [
        (item, game.rulebook.armour[kind])
        for item in game.hero.items
        if (kind := game.items[item].armour)
        and game.hero.armour_uses.get(item, 0) <= game.rulebook.armour[kind].safe_uses
    ]
    return max(worn, key=lambda pair: pair[1].absorbs, default=None)


def offer_armour(game: Game, impact: int) -> Procedure[int]:
    """Let the wearer spend a use of their armour, and give the Impact that is left."""
    hero, worn = game.hero, sound_armour(game)
    if worn is None:
        return impact
    item, armour = worn
    name, uses = game.items[item].name, hero.armour_uses.get(item, 0)
    left, breaks = max(0, impact - armour.absorbs), uses == armour.safe_uses
    if not hero.always_absorbs:
        wear = (
            "this breaks it" if breaks else f"safe uses left after: {armour.safe_uses - uses - 1}"
        )
        options = [
            Option("absorb", f"Let {name} take it", note=f"Impact {left}; {wear}"),
            Option("take", "Take it yourself", note=f"Impact {impact}"),
            Option("always", "Use armour now and always, without asking"),
        ]
        question = f"Impact {impact} is coming at you."
        answer = yield Prompt("armour", options, question=question, default="absorb")
        if answer == "take":
            return impact
        hero.always_absorbs = answer == "always"
    hero.armour_uses[item] = uses + 1
    game.events.append(Absorbed(item, impact - left, breaks, name))
    return left


def named(track: Track, levels: list[int]) -> str:
    """Boxes in words: `a light wound and 2 minor wounds`."""
    noun = "wound" if track is Track.PHYSICAL else "trauma"
    counts = {LEVELS[level]: levels.count(level) for level in levels}
    return listed([f"a {k} {noun}" if n == 1 else f"{n} {k} {noun}s" for k, n in counts.items()])


def _choose_boxes(track: Track, free: tuple[int, ...], impact: int) -> Procedure[list[int]]:
    """The levels of the boxes that absorb `impact`, or none if it cannot be absorbed."""
    boxes = [level for level, count in enumerate(free) for _ in range(count)]
    if impact - 1 in boxes:
        return [impact - 1]
    higher = [level for level in boxes if level >= impact][:1]
    lower = [level for level in reversed(boxes) if level < impact][:impact]
    if len(lower) < impact:
        return higher
    if not higher:
        return lower
    options = [
        Option("higher", f"Take {named(track, higher)}"),
        Option("lower", f"Take {named(track, lower)}"),
    ]
    question = f"You have no {LEVELS[impact - 1]} box free. How do you bear Impact {impact}?"
    answer = yield Prompt("absorb", options, question=question, default="higher")
    return higher if answer == "higher" else lower


def _not_negative(effect: str, impact: int) -> None:
    if impact < 0:
        raise Fault(f"{effect}() was given an Impact of {impact}, and needs 0 or more")
