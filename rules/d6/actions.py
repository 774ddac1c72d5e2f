"""What the hero can do in a turn of a fight: the attacks, and crossing the range bands."""

from collections.abc import Callable, Iterator
from functools import partial

from attrs import define

from rules.d6 import techniques, vitals
from rules.d6.blows import (
    Combatant,
    Skirmish,
    attack_test,
    likely_damage,
    reaches,
    reaction_price,
    strike,
    weapon_for,
)
from rules.d6.check import PUSH, can_push, push, pushing
from rules.d6.pool import Test, gather
from rules.d6.roll import roll
from rules.d6.tables import Gear
from rules.fight import FARTHEST, CommonAction, Out, choose_target
from rules.prompts import Option, Procedure
from rules.rolls import PASSES


@define(eq=False)
class Action(CommonAction):
    test: Test | None = None
    is_move: bool = False  # which leaves the attack still to be made
    damage: Callable[[], float] | None = None  # that an attack is likely to do
    stamina: int = 0  # the price of a Special Move or a spell


def attacks(skirmish: Skirmish) -> Iterator[Action]:
    game, field, hero = skirmish.game, skirmish.field, skirmish.field.hero
    rules, foes = game.rulebook.stamina, field.opponents(hero)
    armed = {foe: weapon for foe in foes if (weapon := weapon_for(game, hero, foe))}

    def test(foe: Combatant, weapon: Gear) -> Test:
        return attack_test(game, hero, weapon, foe, defended=reaction_price(game, foe) is not None)

    for foe, weapon in armed.items():
        name = f"attack:{foe.id}" if len(foes) > 1 else "attack"
        option = Option(name, f"Attack {foe.who}", note=weapon.name)
        blow, plain = partial(strike, skirmish, hero, weapon, foe), test(foe, weapon)
        yield Action(option, blow, plain, damage=partial(likely_damage, game, plain, foe))
    if pushable := {foe: gear for foe, gear in armed.items() if can_push(game, gear.attribute)}:
        price = vitals.price_of(game.hero, rules.push_price)
        option = Option(PUSH, "Push yourself, and attack", note=price)
        pushed = test(*next(iter(pushable.items()))).plus(pushing(game))
        yield Action(option, partial(_pushed_attack, skirmish, pushable), pushed)
    for known in techniques.usable(game):
        attack = known.rule.attack
        if attack and (reached := [foe for foe in foes if reaches(hero, attack, foe)]):
            special = partial(_special_attack, skirmish, known, attack, reached)
            boosted = test(reached[0], attack).plus(known.extra)
            more = known.rule.damage * known.rank
            damage = partial(likely_damage, game, boosted, reached[0], more)
            option = known.option(game)
            yield Action(option, special, boosted, damage=damage, stamina=known.rule.stamina)
    for remedy in techniques.remedies(game):
        yield Action(remedy.option(game, remedy.rule.text), partial(techniques.mend, game, remedy))


def moves(skirmish: Skirmish) -> Iterator[Action]:
    field, hero = skirmish.field, skirmish.field.hero
    foes = field.opponents(hero)
    if apart := next((foe for foe in foes if hero.distance(foe)), None):
        option = Option("advance", f"Advance on {apart.who}")
        yield Action(option, partial(field.move, hero, apart, 1), is_move=True)
        if test := _movement_test(skirmish, hero.distance(apart)):
            option = Option("dash", f"Dash to {apart.who}")
            yield Action(option, partial(_dash, skirmish, test, apart), test, is_move=True)
    if hero.distance(foes[0]) < FARTHEST:
        option = Option("withdraw", "Withdraw", brief=True)
        yield Action(option, partial(field.move, hero, foes[0], -1), is_move=True)
    if field.stakes.can_flee:
        test = _movement_test(skirmish, FARTHEST + 1 - hero.distance(foes[0]))
        yield Action(Option("flee", "Flee", brief=True), partial(_flee, skirmish, test), test)


def _movement_test(skirmish: Skirmish, bands: int) -> Test | None:
    """One band needs no roll."""
    game, rules = skirmish.game, skirmish.game.rulebook.fight
    if bands < 2 or not rules.distances:
        return None
    distance = rules.distances[min(bands - 2, len(rules.distances) - 1)]
    pool = gather(game, game.hero, rules.movement.attribute, rules.movement.foundation)
    tn = min(distance.tn + rules.terrain[skirmish.terms.terrain], game.rulebook.roll.sides)
    return Test(game.rulebook.roll, pool, tn, distance.successes)


def _dash(skirmish: Skirmish, test: Test, foe: Combatant) -> Procedure[None]:
    field = skirmish.field
    made_it = (yield from roll(skirmish.game, test, told=True)).result in PASSES
    field.move(field.hero, foe, field.hero.distance(foe) if made_it else 1)


def _flee(skirmish: Skirmish, test: Test | None) -> Procedure[None]:
    field = skirmish.field
    if test is None or (yield from roll(skirmish.game, test, told=True)).result in PASSES:
        field.remove(field.hero, Out.FLED)
    else:
        field.move(field.hero, field.opponents(field.hero)[0], -1)


def _pushed_attack(skirmish: Skirmish, armed: dict[Combatant, Gear]) -> Procedure[None]:
    game, field = skirmish.game, skirmish.field
    foe = yield from choose_target(list(armed), "At whom?")
    yield from strike(skirmish, field.hero, armed[foe], foe, pushing(game), pay=partial(push, game))


def _special_attack(
    skirmish: Skirmish, known: techniques.Known, attack: Gear, reached: list[Combatant]
) -> Procedure[None]:
    foe = yield from choose_target(reached, "At whom?")
    damage, pay = known.rule.damage * known.rank, partial(known.use, skirmish.game)
    yield from strike(skirmish, skirmish.field.hero, attack, foe, known.extra, damage, pay)
