"""The deeds that the hero has the actions for, each with the questions that it leads to."""

from collections.abc import Callable, Iterator
from functools import lru_cache, partial

from attrs import define

from rules.fight import FARTHEST, Act, choose_target
from rules.kaernest import gifts, rest
from rules.kaernest.effort import spend
from rules.kaernest.fight import deeds
from rules.kaernest.fight.exchange import Blow, exchange
from rules.kaernest.fight.field import Combatant, Melee
from rules.kaernest.fight.strike import choose_condition, conditions_for
from rules.kaernest.forecast import forecast
from rules.kaernest.tables import Gear
from rules.names import capitalised, title
from rules.prompts import Option, Preview, Procedure, Prompt


@define(eq=False)
class Deed:
    option: Option
    do: Act
    blow: Blow | None = None  # the attack whose odds it shows


def on_offer(melee: Melee, hero: Combatant) -> Iterator[Deed]:
    yield from _attacks(melee, hero)
    yield from _special_attacks(melee, hero)
    yield from _moves(melee, hero)
    prices, game = melee.game.rulebook.fight.deeds, melee.game
    if hero.actions >= prices.help and (friends := deeds.helpable(melee, hero)):
        deed = partial(_with_one, friends, "Help whom?", partial(deeds.help_friend, melee, hero))
        yield Deed(_option("help", "Help an ally", prices.help), deed)
    for name in deeds.shakeable(melee, hero) if hero.actions >= prices.shake else ():
        option = _option(f"shake:{name}", f"Shake off {title(name)}", prices.shake)
        yield Deed(option, partial(deeds.shake, melee, hero, name))
    price = 0 if hero.free_actions else 1
    if hero.sheet.strain and not rest.cannot_breathe(game):
        breathe = partial(_freely, hero, partial(rest.breathe, game))
        yield Deed(_option("breathe", "Breathe", price), breathe)
    if len(melee.weapons(hero)) > 1:
        change = partial(_freely, hero, partial(_change_weapon, melee))
        yield Deed(_option("weapon", "Change weapon", price), change)


def _attacks(melee: Melee, hero: Combatant) -> Iterator[Deed]:
    game, foes = melee.game, melee.field.opponents(hero)
    price, effort = game.rulebook.fight.deeds.attack, game.rulebook.effort.advantage_price
    if not melee.can_attack(hero, price):
        return
    blows = [Blow(hero, foe, weapon) for foe in foes if (weapon := melee.weapon_for(hero, foe))]
    for blow in blows:
        name = f"attack:{blow.defender.id}" if len(foes) > 1 else "attack"
        option = _option(name, f"Attack {blow.defender.who}", price, brief=False)
        yield Deed(option, partial(deeds.attack, melee, blow, price), blow)
    helped = [blow for blow in blows if game.hero.effort >= effort and _effort_helps(melee, blow)]
    if pressed := [Blow(hero, blow.defender, blow.weapon, ("Effort",)) for blow in helped]:
        pay = partial(spend, game, effort, "for an advantage")
        option = _option("effort", f"Attack with {effort} Effort", price, brief=False)
        yield Deed(option, partial(_attack_one, melee, pressed, price, pay), pressed[0])
    if trades := [blow for blow in blows if conditions_for(melee, blow)]:
        option = _option("hinder", "Attack to hinder", price)
        yield Deed(option, partial(_attack_one, melee, trades, price, trade=True))


def _special_attacks(melee: Melee, hero: Combatant) -> Iterator[Deed]:
    game, rules = melee.game, melee.game.rulebook.fight
    yield from _special(melee, "mental", "Attack the mind", rules.mental, rules.deeds.mental, None)
    for name in gifts.usable(game) if hero.sheet.gifts or hero.sheet.items else ():
        gift = game.rulebook.gifts[name]
        if gift.attack:
            text = f"{gifts.name_of(game.rulebook, name)}, for {gift.burn} Burn"
            pay = partial(gifts.use, game, name)
            yield from _special(melee, f"cast:{name}", text, gift.attack, rules.deeds.cast, pay)


def _special(
    melee: Melee, name: str, text: str, weapon: Gear, price: int, pay: Act | None
) -> Iterator[Deed]:
    hero = melee.field.hero
    foes = melee.field.opponents(hero) if melee.can_attack(hero, price) else []
    if blows := [Blow(hero, foe, weapon) for foe in foes if melee.reaches(hero, weapon, foe)]:
        option = _option(name, text, price, brief=False)
        yield Deed(option, partial(_attack_one, melee, blows, price, pay), blows[0])


def _moves(melee: Melee, hero: Combatant) -> Iterator[Deed]:
    prices, foes = melee.game.rulebook.fight.deeds, melee.field.opponents(hero)
    can_move, price = melee.can_move(hero), melee.step_price
    if can_move and hero.actions >= price:
        places = {foe.position: foe for foe in reversed(foes) if hero.distance(foe)}
        if apart := list(reversed(places.values())):  # the first foe at each, the nearest first
            advance = partial(deeds.step, melee, hero, bands=1)
            option = _option("advance", "Advance", price, brief=not hero.distance(foes[0]))
            yield Deed(option, partial(_with_one, apart, "Toward whom?", advance))
        if hero.distance(foes[0]) < FARTHEST:
            withdraw = partial(deeds.step, melee, hero, foes[0], -1)
            yield Deed(_option("withdraw", "Withdraw", price), withdraw)
    loose = [foe for foe in foes if not hero.distance(foe) and foe not in hero.engaged]
    if loose and hero.actions >= prices.engage:
        engage = partial(_with_one, loose, "Engage whom?", partial(deeds.engage, melee, hero))
        yield Deed(_option("engage", "Engage", prices.engage), engage)
    if hero.held_by and hero.actions >= prices.disengage:
        option = _option("disengage", "Break away", prices.disengage)
        yield Deed(option, partial(deeds.disengage, melee, hero))
    if melee.field.stakes.can_flee and can_move and hero.actions >= prices.flee:
        yield Deed(_option("flee", "Flee", prices.flee), partial(deeds.flee, melee))


@lru_cache(maxsize=1024)
def _option(name: str, text: str, price: int, brief: bool = True) -> Option:
    return Option(name, text, note={0: "free", 1: ""}.get(price, f"{price} actions"), brief=brief)


def _effort_helps(melee: Melee, blow: Blow) -> bool:
    terms, _ = exchange(melee, blow)
    return terms.one_more is not terms.die


def _with_one(
    others: list[Combatant], question: str, deed: Callable[[Combatant], None]
) -> Procedure[None]:
    deed((yield from choose_target(others, question)))


def _attack_one(
    melee: Melee, blows: list[Blow], price: int, pay: Act | None = None, *, trade: bool = False
) -> Procedure[None]:
    by_id = {blow.defender.id: blow for blow in blows}

    def preview(foe: str) -> Preview:
        return forecast(exchange(melee, by_id[foe])[0])

    target = yield from choose_target([blow.defender for blow in blows], "At whom?", preview)
    blow = by_id[target.id]
    if trade:
        blow.trade = yield from choose_condition(melee, blow, "hinder")
    if pay:
        pay()
    yield from deeds.attack(melee, blow, price)


def _freely(hero: Combatant, deed: Act) -> Procedure[None] | None:
    if hero.free_actions:
        hero.free_actions -= 1
    else:
        hero.actions -= 1
    return deed()


def _change_weapon(melee: Melee) -> Procedure[None]:
    hero, items = melee.field.hero, melee.game.rulebook.items
    weapons = {item: items[item] for item in hero.sheet.items if items[item].force is not None}
    weapons["unarmed"] = melee.game.rulebook.fight.unarmed
    options = []
    for name, gear in weapons.items():
        force = sum(amount for amount, _ in melee.force(hero.sheet, gear))
        note = f"{title(gear.skill)}, Force {force}"
        options.append(Option(name, capitalised(gear.name), note=note))
    answer = yield Prompt("weapon", options, question="Fight with what?", default=options[0].id)
    hero.weapon = weapons[answer]
