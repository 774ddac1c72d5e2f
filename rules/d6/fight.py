"""A fight: the hero's turn, a foe's turn, and crossing the range bands."""

from collections.abc import Iterator
from functools import partial

from attrs import evolve

from rules.autopilot import AUTO
from rules.classes import mutable
from rules.d6 import techniques, vitals
from rules.d6.blows import Combatant, attack_test, reaches, reaction_price, strike, weapon_for
from rules.d6.character import Game
from rules.d6.check import PUSH, can_push, push
from rules.d6.display import condition_of
from rules.d6.pool import Test, forecast, gather, roll
from rules.d6.tables import BANDS, Gear
from rules.fight import (
    ACTION,
    END,
    FARTHEST,
    SURRENDER,
    Act,
    Field,
    Out,
    choose_target,
    muster,
    run_fight,
)
from rules.fight_terms import FightEnd, FightTerms
from rules.prompts import Option, Preview, Procedure, Prompt
from rules.ruleset import PASSES
from rules.world import Stakes


@mutable
class Deed:
    option: Option
    do: Act
    test: Test | None = None
    is_move: bool = False  # which leaves the attack still to be made


@mutable
class Skirmish:
    game: Game
    terms: FightTerms
    field: Field[Combatant]


def fight(game: Game, terms: FightTerms, stakes: Stakes) -> Procedure[FightEnd]:
    """The hero acts first. One who ends it at 0 Health makes their Death Saves there and then."""
    skirmish = Skirmish(game, terms, muster(game, terms, stakes, BANDS, Combatant))
    rounds = game.rulebook.fight.most_rounds
    end = yield from run_fight(skirmish.field, None, partial(_turn, skirmish), rounds)
    return end if (yield from vitals.survives(game)) else FightEnd.DEFEAT


def _turn(skirmish: Skirmish, fighter: Combatant) -> Procedure[None]:
    game, field = skirmish.game, skirmish.field
    fighter.reactions = 0
    if fighter is not field.hero:
        yield from _act_by_tactics(skirmish, fighter)
        return
    if not game.hero.health and not game.hero.dead:
        yield from vitals.death_save(game)
    if game.hero.dead:
        field.remove(fighter, Out.DOWN)
    elif not game.hero.unconscious:
        yield from _heros_turn(skirmish)


def _act_by_tactics(skirmish: Skirmish, fighter: Combatant) -> Procedure[None]:
    game, field = skirmish.game, skirmish.field
    if field.breaks(fighter):
        return
    tactic = game.rulebook.tactics[fighter.profile.tactics]
    target = field.target_for(fighter, field.opponents(fighter), weakest=tactic.picks_weakest)
    if tactic.keeps_away and not fighter.distance(target):
        field.move(fighter, target, -1)
    elif weapon_for(game, fighter, target) is None:
        field.move(fighter, target, 1)
    if weapon := weapon_for(game, fighter, target):
        yield from strike(field, fighter, weapon, target)


def _heros_turn(skirmish: Skirmish) -> Procedure[None]:
    """A move and then an attack. The attack ends the turn."""
    field, moved = skirmish.field, False
    while not field.end:
        deeds = [*_attacks(skirmish), *(() if moved else _moves(skirmish))]
        offered = {deed.option.id: deed for deed in deeds}
        options = [*(deed.option for deed in deeds), END, SURRENDER, AUTO]
        default = next((name for name in offered if name.startswith(("attack", "advance"))), END.id)
        survey = partial(
            field.survey,
            "You can attack." if moved else "You can move, then attack.",
            partial(_facts, skirmish),
        )
        advice = _advice(skirmish, offered, default)
        answer = yield Prompt(
            ACTION, options, partial(_preview, offered), survey, default, advice=advice
        )
        if answer == SURRENDER.id:
            field.remove(field.hero, Out.YIELDED)
        if answer not in offered:
            return
        yield from offered[answer].do() or ()
        if not offered[answer].is_move:
            return
        moved = True


def _attacks(skirmish: Skirmish) -> Iterator[Deed]:
    game, field, hero = skirmish.game, skirmish.field, skirmish.field.hero
    foes = field.opponents(hero)
    armed = {foe: weapon for foe in foes if (weapon := weapon_for(game, hero, foe))}

    def test(foe: Combatant, weapon: Gear) -> Test:
        return attack_test(game, hero, weapon, foe, defended=reaction_price(game, foe) is not None)

    for foe, weapon in armed.items():
        option = Option(
            f"attack:{foe.id}" if len(foes) > 1 else "attack", f"Attack {foe.who}", note=weapon.name
        )
        yield Deed(option, partial(strike, field, hero, weapon, foe), test(foe, weapon))
    if pushable := {
        foe: weapon for foe, weapon in armed.items() if can_push(game, weapon.attribute)
    }:
        rules = game.rulebook.stamina
        option = Option(
            PUSH, "Push yourself, and attack", note=vitals.price_of(game.hero, rules.push_price)
        )
        yield Deed(
            option,
            partial(_pushed_attack, skirmish, pushable),
            test(*next(iter(pushable.items()))).plus(rules.push_dice, "Push"),
        )
    for known in techniques.usable(game):
        if (attack := known.rule.attack) and (
            reached := [foe for foe in foes if reaches(hero, attack, foe)]
        ):
            dice = known.rule.dice * known.rank, known.name
            yield Deed(
                known.option(game),
                partial(_special_attack, skirmish, known, attack, reached),
                test(reached[0], attack).plus(*dice),
            )
    for remedy in techniques.remedies(game):
        yield Deed(remedy.option(game, remedy.rule.text), partial(techniques.mend, game, remedy))


def _moves(skirmish: Skirmish) -> Iterator[Deed]:
    field, hero = skirmish.field, skirmish.field.hero
    foes = field.opponents(hero)
    if apart := next((foe for foe in foes if hero.distance(foe)), None):
        yield Deed(
            Option("advance", f"Advance on {apart.who}"),
            partial(field.move, hero, apart, 1),
            is_move=True,
        )
        if test := _movement_test(skirmish, hero.distance(apart)):
            yield Deed(
                Option("dash", f"Dash to {apart.who}"),
                partial(_dash, skirmish, test, apart),
                test,
                is_move=True,
            )
    if hero.distance(foes[0]) < FARTHEST:
        yield Deed(
            Option("withdraw", "Withdraw", brief=True),
            partial(field.move, hero, foes[0], -1),
            is_move=True,
        )
    if field.stakes.can_flee:
        test = _movement_test(skirmish, FARTHEST + 1 - hero.distance(foes[0]))
        yield Deed(Option("flee", "Flee", brief=True), partial(_flee, skirmish, test), test)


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
    yield from strike(
        field,
        field.hero,
        armed[foe],
        foe,
        (game.rulebook.stamina.push_dice, "Push"),
        pay=partial(push, game),
    )


def _special_attack(
    skirmish: Skirmish, known: techniques.Known, attack: Gear, reached: list[Combatant]
) -> Procedure[None]:
    field, rule = skirmish.field, known.rule
    foe = yield from choose_target(reached, "At whom?")
    yield from strike(
        field,
        field.hero,
        attack,
        foe,
        (rule.dice * known.rank, known.name),
        rule.damage * known.rank,
        partial(known.use, skirmish.game),
    )


def _advice(skirmish: Skirmish, offered: dict[str, Deed], default: str) -> str:
    """At 0 Health, heal or get out.

    Otherwise use a spell if there is one, and else the routine move.
    """
    spells = [name for name in offered if name.startswith("spell:")]
    if skirmish.game.hero.health:
        return next((name for name in spells if offered[name].test), default)
    return next(
        (name for name in spells if not offered[name].test),
        "flee" if "flee" in offered else SURRENDER.id,
    )


def _preview(offered: dict[str, Deed], _: Game, option: str) -> Preview | None:
    test = offered[option].test if option in offered else None
    return evolve(forecast(test), note="") if test else None


def _facts(skirmish: Skirmish, other: Combatant) -> list[str]:
    return condition_of(skirmish.game, other.sheet, ["health"])
