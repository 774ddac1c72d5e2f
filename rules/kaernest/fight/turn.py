"""The hero's turn: the actions on offer, with their odds and the sensible answer."""

from collections.abc import Callable, Iterator
from functools import lru_cache, partial
from operator import attrgetter

from attrs import define, evolve

from rules.caches import SOME
from rules.fight import END, FARTHEST, Act, CommonAction, Offer, choose_target
from rules.kaernest.check.forecast import chances, forecast
from rules.kaernest.fight import actions
from rules.kaernest.fight.melee import Combatant, Melee
from rules.kaernest.fight.strike import Blow, choose_condition, conditions_for, exchange
from rules.kaernest.hero import gifts, recovery
from rules.kaernest.hero.display import condition_of
from rules.kaernest.hero.effort import spend
from rules.kaernest.tables import Gear
from rules.names import capitalised, counted, title
from rules.prompts import Option, Preview, Procedure, Prompt


@define(eq=False)
class Action(CommonAction):
    blow: Blow | None = None  # the attack whose odds it shows


def offer(melee: Melee, _last: Action | None) -> Offer[Action] | None:
    hero = melee.field.hero
    if hero.actions <= 0:
        return None
    in_order = sorted(_on_offer(melee, hero), key=attrgetter("option.brief"))
    offered = {action.option.id: action for action in in_order}
    default = _routine(melee, offered)
    preview, survey = partial(_preview, melee, offered), partial(_survey, melee)
    return Offer(offered, preview, survey, default, _advice(melee, offered, default))


def _on_offer(melee: Melee, hero: Combatant) -> Iterator[Action]:
    yield from _attacks(melee, hero)
    yield from _special_attacks(melee, hero)
    yield from _moves(melee, hero)
    prices, game = melee.game.rulebook.fight.deeds, melee.game
    if hero.actions >= prices.help and (friends := actions.helpable(melee, hero)):
        helping = partial(actions.help_friend, melee, hero)
        action = partial(_with_one, friends, "Help whom?", helping)
        yield Action(_option("help", "Help an ally", prices.help), action)
    for name in actions.shakeable(melee, hero) if hero.actions >= prices.shake else ():
        option = _option(f"shake:{name}", f"Shake off {title(name)}", prices.shake)
        yield Action(option, partial(actions.shake, melee, hero, name))
    price = 0 if hero.free_actions else 1
    if hero.sheet.strain and not recovery.cannot_breathe(game):
        breathe = partial(_freely, hero, partial(recovery.breathe, game))
        yield Action(_option("breathe", "Breathe", price), breathe)
    if len(melee.weapons(hero)) > 1:
        change = partial(_freely, hero, partial(_change_weapon, melee))
        yield Action(_option("weapon", "Change weapon", price), change)


def _attacks(melee: Melee, hero: Combatant) -> Iterator[Action]:
    game, foes = melee.game, melee.field.opponents(hero)
    price, effort = game.rulebook.fight.deeds.attack, game.rulebook.effort.advantage_price
    if not melee.can_attack(hero, price):
        return
    blows = [Blow(hero, foe, weapon) for foe in foes if (weapon := melee.weapon_for(hero, foe))]
    for blow in blows:
        name = f"attack:{blow.defender.id}" if len(foes) > 1 else "attack"
        option = _option(name, f"Attack {blow.defender.who}", price, brief=False)
        yield Action(option, partial(actions.attack, melee, blow, price), blow)
    helped = [blow for blow in blows if game.hero.effort >= effort and _effort_helps(melee, blow)]
    if pressed := [Blow(hero, blow.defender, blow.weapon, ("Effort",)) for blow in helped]:
        pay = partial(spend, game, effort, "for an advantage")
        option = _option("effort", f"Attack with {effort} Effort", price, brief=False)
        yield Action(option, partial(_attack_one, melee, pressed, price, pay), pressed[0])
    if trades := [blow for blow in blows if conditions_for(melee, blow)]:
        option = _option("hinder", "Attack to hinder", price)
        yield Action(option, partial(_attack_one, melee, trades, price, trade=True))


def _special_attacks(melee: Melee, hero: Combatant) -> Iterator[Action]:
    game, rules = melee.game, melee.game.rulebook.fight
    yield from _special(melee, "mental", "Attack the mind", rules.mental, rules.deeds.mental, None)
    for name in gifts.usable(game):
        gift = game.rulebook.gifts[name]
        if gift.attack:
            text = f"{gifts.name_of(game.rulebook, name)}, for {gift.burn} Burn"
            pay = partial(gifts.use, game, name)
            yield from _special(melee, f"cast:{name}", text, gift.attack, rules.deeds.cast, pay)


def _special(
    melee: Melee, name: str, text: str, weapon: Gear, price: int, pay: Act | None
) -> Iterator[Action]:
    hero = melee.field.hero
    foes = melee.field.opponents(hero) if melee.can_attack(hero, price) else []
    if blows := [Blow(hero, foe, weapon) for foe in foes if melee.reaches(hero, weapon, foe)]:
        option = _option(name, text, price, brief=False)
        yield Action(option, partial(_attack_one, melee, blows, price, pay), blows[0])


def _moves(melee: Melee, hero: Combatant) -> Iterator[Action]:
    prices, foes = melee.game.rulebook.fight.deeds, melee.field.opponents(hero)
    can_move, price = melee.can_move(hero), melee.step_price
    if can_move and hero.actions >= price:
        places = {foe.position: foe for foe in reversed(foes) if hero.distance(foe)}
        if apart := list(reversed(places.values())):  # the first foe at each, the nearest first
            advance = partial(actions.step, melee, hero, bands=1)
            option = _option("advance", "Advance", price, brief=not hero.distance(foes[0]))
            yield Action(option, partial(_with_one, apart, "Toward whom?", advance))
        if hero.distance(foes[0]) < FARTHEST:
            withdraw = partial(actions.step, melee, hero, foes[0], -1)
            yield Action(_option("withdraw", "Withdraw", price), withdraw)
    loose = [foe for foe in foes if not hero.distance(foe) and foe not in hero.engaged]
    if loose and hero.actions >= prices.engage:
        engage = partial(_with_one, loose, "Engage whom?", partial(actions.engage, melee, hero))
        yield Action(_option("engage", "Engage", prices.engage), engage)
    if hero.held_by and hero.actions >= prices.disengage:
        option = _option("disengage", "Break away", prices.disengage)
        yield Action(option, partial(actions.disengage, melee, hero))
    if melee.field.stakes.can_flee and can_move and hero.actions >= prices.flee:
        yield Action(_option("flee", "Flee", prices.flee), partial(actions.flee, melee))


@lru_cache(SOME)
def _option(name: str, text: str, price: int, brief: bool = True) -> Option:
    return Option(name, text, note={0: "free", 1: ""}.get(price, f"{price} actions"), brief=brief)


def _effort_helps(melee: Melee, blow: Blow) -> bool:
    terms, _ = exchange(melee, blow)
    return terms.die_with(1) is not terms.die


def _with_one(
    others: list[Combatant], question: str, action: Callable[[Combatant], None]
) -> Procedure[None]:
    action((yield from choose_target(others, question)))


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
    yield from actions.attack(melee, blow, price)


def _freely(hero: Combatant, action: Act) -> Procedure[None] | None:
    if hero.free_actions:
        hero.free_actions -= 1
    else:
        hero.actions -= 1
    return action()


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


def _routine(melee: Melee, offered: dict[str, Action]) -> str:
    """What Enter does: attack, or else advance, or else get up."""
    wanted = ("attack", "advance" if melee.can_move(melee.field.hero) else "shake")
    return next((name for name in offered if name.startswith(wanted)), END.id)


def _advice(melee: Melee, offered: dict[str, Action], default: str) -> str:
    """Get up, then make the attack that is likeliest to land, or use a Gift that does more."""
    hero, skills = melee.field.hero, melee.field.hero.sheet.skills
    if not hero.held_by and not melee.can_move(hero):
        return next((name for name in offered if name.startswith("shake")), default)
    blows = {
        name: action.blow for name, action in offered.items() if action.blow and name != "effort"
    }
    if not blows:
        return default
    ranks = {name: skills.get(blow.weapon.skill, 0) for name, blow in blows.items()}
    casts = [name for name in blows if name.startswith("cast:")]
    best = max(
        [name for name in blows if name not in casts] or casts,
        key=lambda name: ranks[name] - (0 if name.startswith("attack") else 2),
    )
    if casts:
        best = max([best, *casts], key=lambda name: _yield_of(melee, name, blows[name]))
    better_close = skills.get("melee", 0) >= ranks[best] + (2 if best in casts else 0)
    if default == "advance" and better_close:
        return default
    too_close = blows[best].weapon.skill == "ranged" and not hero.distance(blows[best].defender)
    if too_close and "withdraw" in offered and hero.actions > melee.step_price:
        return "withdraw"
    return best


def _yield_of(melee: Melee, option: str, blow: Blow) -> float:
    """Roughly, the harm that an attack does for each action that it takes."""
    rulebook, weapon = melee.game.rulebook, blow.weapon
    deeds, odds = rulebook.fight.deeds, chances(exchange(melee, blow)[0]).success
    price = {"cast": deeds.cast, "mental": deeds.mental}.get(option.partition(":")[0], deeds.attack)
    force = sum(amount for amount, _ in melee.force(blow.attacker.sheet, weapon))
    mitigation = blow.defender.sheet.skills.get(rulebook.harm.track(weapon.track).mitigation, 0)
    margin = odds * rulebook.roll.sides  # better odds also mean a harder hit
    return odds * max(1, margin + force - mitigation) / max(1, price)


def _preview(melee: Melee, offered: dict[str, Action], option: str) -> Preview | None:
    blow = offered[option].blow if option in offered else None
    terms = exchange(melee, blow)[0] if blow else actions.chase(melee) if option == "flee" else None
    if terms is None:
        return None
    weapon = blow.weapon.name if blow and option.startswith("attack") else ""
    return evolve(forecast(terms), note=weapon)


def _survey(melee: Melee) -> str:
    hero = melee.field.hero

    def facts(other: Combatant) -> list[str]:
        engaged = ["engaged"] if other in hero.engaged else []
        return engaged + condition_of(melee.game, other.sheet)

    return melee.field.survey(f"You have {counted(hero.actions, 'action')}.", facts)
