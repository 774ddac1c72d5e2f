"""Crossing more than one range band in a turn of a fight: dashing, and fleeing."""

from rules.d6.blows import blows, strike
from rules.d6.check import push, pushing
from rules.d6.pool import Test
from rules.d6.roll import Rolled, roll
from rules.d6.skirmish import Combatant, Footing, Skirmish
from rules.fight import FARTHEST
from rules.fight_events import Out
from rules.prompts import Procedure
from rules.rolls import CRITICAL_FAILURE, CRITICAL_SUCCESS, FAILURE, PARTIAL, PASSES

_DASHES = {
    CRITICAL_FAILURE: "stumble on the way to",
    FAILURE: "labour toward",
    PARTIAL: "blunder up to",
    CRITICAL_SUCCESS: "charge",
}


def movement_test(
    skirmish: Skirmish, mover: Combatant, bands: int, *, pushed: bool = False
) -> Test | None:
    """One band needs no roll."""
    game, rules = skirmish.game, skirmish.game.rulebook.fight
    if bands < 2 or not rules.distances:
        return None
    distance = rules.distances[min(bands - 2, len(rules.distances) - 1)]
    pool = skirmish.pool(mover, rules.movement.attribute, rules.movement.foundation)
    tn = min(distance.tn + rules.terrain[skirmish.terms.terrain], game.rulebook.roll.sides)
    test = Test(game.rulebook.roll, pool, tn, distance.successes)
    return test.plus(pushing(game)) if pushed else test


def bands_to_flee(skirmish: Skirmish) -> int:
    hero = skirmish.field.hero
    return FARTHEST + 1 - hero.distance(skirmish.field.opponents(hero)[0])


def step(skirmish: Skirmish, mover: Combatant, other: Combatant, bands: int) -> None:
    mover.moved = True
    skirmish.field.move(mover, other, bands)


def dash(
    skirmish: Skirmish, mover: Combatant, other: Combatant, bands: int, *, pushed: bool = False
) -> Procedure[None]:
    rolled = yield from _run(skirmish, mover, bands, pushed)
    if rolled is None:
        step(skirmish, mover, other, 1)
        return
    footing = {PARTIAL: Footing.OFF_GUARD, CRITICAL_SUCCESS: Footing.CHARGING}.get(rolled.result)
    mover.footing.update([footing] if footing else [])
    crossed = {CRITICAL_FAILURE: 0, FAILURE: 1}.get(rolled.result, bands)
    covers = () if skirmish.field.stepwise else (rolled,)
    skirmish.field.move(mover, other, crossed, _DASHES.get(rolled.result, "dash at"), *covers)


def flee(skirmish: Skirmish, *, pushed: bool = False) -> Procedure[None]:
    field, hero = skirmish.field, skirmish.field.hero
    nearest = field.opponents(hero)[0]
    hero.acted = True
    field.tell(hero, "run for it")
    rolled = yield from _run(skirmish, hero, bands_to_flee(skirmish), pushed)
    if rolled is None or rolled.result in PASSES:
        parting = next(blows(skirmish, nearest, hero, 1), None)
        if rolled and rolled.result is PARTIAL and parting:
            field.tell(hero, "are not quite quick enough")
            yield from strike(parting)
        if not hero.out:
            field.remove(hero, Out.FLED)
    elif rolled.result is CRITICAL_FAILURE:
        hero.footing.add(Footing.OFF_GUARD)
        field.tell(hero, f"stumble, and are {Footing.OFF_GUARD}")
    elif field.can_withdraw(hero, nearest):
        field.move(hero, nearest, -1)
    else:
        field.tell(hero, "find no way out")


def _run(
    skirmish: Skirmish, mover: Combatant, bands: int, pushed: bool
) -> Procedure[Rolled | None]:
    test, mover.moved = movement_test(skirmish, mover, bands, pushed=pushed), True
    if test is None:
        return None
    if pushed:
        mover.pushed = True
        push(skirmish.game)
    return (yield from roll(skirmish.game, test))
