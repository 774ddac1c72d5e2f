"""The hero's turn: the deeds on offer, and doing the one that is chosen."""

from collections.abc import Callable, Iterator
from functools import lru_cache, partial
from operator import attrgetter

from rules.autopilot import AUTO
from rules.classes import mutable
from rules.fight import ACTION, END, FARTHEST, SURRENDER, Act, Out, choose_target
from rules.kaernest import gifts, rest
from rules.kaernest.character import Game
from rules.kaernest.display import condition_of
from rules.kaernest.effort import spend
from rules.kaernest.fight import deeds
from rules.kaernest.fight.field import Combatant, Melee
from rules.kaernest.fight.strike import Blow, choose_condition, conditions_for, exchange
from rules.kaernest.forecast import forecast
from rules.kaernest.tables import Gear
from rules.names import counted, sentence, title
from rules.prompts import Option, Preview, Procedure, Prompt


@mutable
class Deed:
    option: Option
    do: Act
    blow: Blow | None = None  # the attack whose odds it shows


def heros_turn(melee: Melee) -> Procedure[None]:
    hero = melee.field.hero
    while hero.actions > 0 and not melee.field.end:
        offered = {deed.option.id: deed for deed in _deeds(melee, hero)}
        options = sorted([deed.option for deed in offered.values()], key=attrgetter("brief"))
        options += END, SURRENDER, AUTO
        default = next((name for name in offered if name.startswith(("attack", "advance"))), END.id)
        if pinned := [
            name for name in offered if name.startswith("shake") and not melee.can_move(hero)
        ]:
            default = default if default.startswith("attack") else pinned[0]
        preview, survey = partial(_preview, melee, offered), partial(_survey, melee)
        answer = yield Prompt(
            ACTION, options, preview, survey, default, advice=_advice(melee, offered, default)
        )
        if answer == END.id:
            return
        if answer == SURRENDER.id:
            melee.field.remove(hero, Out.YIELDED)
        else:
            yield from offered[answer].do() or ()


def _deeds(melee: Melee, hero: Combatant) -> Iterator[Deed]:
    yield from _attacks(melee, hero)
    yield from _moves(melee, hero)
    prices, game = melee.game.rulebook.fight.deeds, melee.game
    if hero.actions >= prices.help and (friends := deeds.helpable(melee, hero)):
        help_one = partial(deeds.help_friend, melee, hero)
        yield Deed(
            _option("help", "Help an ally", prices.help),
            partial(_with_one, friends, "Help whom?", help_one),
        )
    for name in deeds.shakeable(melee, hero) if hero.actions >= prices.shake else ():
        option = _option(f"shake:{name}", f"Shake off {title(name)}", prices.shake)
        yield Deed(option, partial(deeds.shake, melee, hero, name))
    free = 0 if hero.free_actions else 1
    if hero.sheet.strain and not rest.cannot_breathe(game):
        yield Deed(
            _option("breathe", "Breathe", free), partial(_freely, hero, partial(rest.breathe, game))
        )
    if len(melee.weapons(hero)) > 1:
        yield Deed(
            _option("weapon", "Change weapon", free),
            partial(_freely, hero, partial(_change_weapon, melee)),
        )


def _attacks(melee: Melee, hero: Combatant) -> Iterator[Deed]:
    game, foes = melee.game, melee.field.opponents(hero)
    rules, price = game.rulebook.fight, game.rulebook.fight.deeds.attack
    blows = [Blow(hero, foe, weapon) for foe in foes if (weapon := melee.weapon_for(hero, foe))]
    if blows and melee.can_attack(hero, price):
        for blow in blows:
            name = f"attack:{blow.defender.id}" if len(foes) > 1 else "attack"
            option = _option(name, f"Attack {blow.defender.who}", price, brief=False)
            yield Deed(option, partial(deeds.attack, melee, blow, price), blow)
        effort = game.rulebook.effort.advantage_price
        if game.hero.effort >= effort and (
            pressed := [
                Blow(hero, b.defender, b.weapon, ("Effort",))
                for b in blows
                if _effort_helps(melee, b)
            ]
        ):
            pay = partial(spend, game, effort, "for an advantage")
            option = _option("effort", f"Attack with {effort} Effort", price, brief=False)
            yield Deed(option, partial(_attack_one, melee, pressed, price, pay), pressed[0])
        if trades := [blow for blow in blows if conditions_for(melee, blow)]:
            option = _option("hinder", "Attack to hinder", price)
            yield Deed(option, partial(_attack_one, melee, trades, price, trade=True))
    yield from _special(melee, "mental", "Attack the mind", rules.mental, rules.deeds.mental, None)
    for name in gifts.usable(game) if game.hero.gifts or game.hero.items else ():
        if spell := game.rulebook.gifts[name].attack:
            text = (
                f"{gifts.name_of(game.rulebook, name)}, for {game.rulebook.gifts[name].burn} Burn"
            )
            yield from _special(
                melee, f"cast:{name}", text, spell, rules.deeds.cast, partial(gifts.use, game, name)
            )


def _special(
    melee: Melee, name: str, text: str, weapon: Gear, price: int, pay: Act | None
) -> Iterator[Deed]:
    hero = melee.field.hero
    blows = [
        Blow(hero, foe, weapon)
        for foe in melee.field.opponents(hero)
        if melee.reaches(hero, weapon, foe)
    ]
    if blows and melee.can_attack(hero, price):
        option = _option(name, text, price, brief=False)
        yield Deed(option, partial(_attack_one, melee, blows, price, pay), blows[0])


def _moves(melee: Melee, hero: Combatant) -> Iterator[Deed]:
    prices, foes = melee.game.rulebook.fight.deeds, melee.field.opponents(hero)
    can_move, price = melee.can_move(hero), melee.step_price
    if can_move and hero.actions >= price:
        if apart := list({f.position: f for f in reversed(foes) if hero.distance(f)}.values())[
            ::-1
        ]:
            advance = partial(deeds.step, melee, hero, bands=1)
            option = _option("advance", "Advance", price, brief=not hero.distance(foes[0]))
            yield Deed(option, partial(_with_one, apart, "Toward whom?", advance))
        if hero.distance(foes[0]) < FARTHEST:
            yield Deed(
                _option("withdraw", "Withdraw", price),
                partial(deeds.step, melee, hero, foes[0], -1),
            )
    if hero.actions >= prices.engage and (
        loose := [f for f in foes if not hero.distance(f) and f not in hero.engaged]
    ):
        engage = partial(deeds.engage, melee, hero)
        yield Deed(
            _option("engage", "Engage", prices.engage),
            partial(_with_one, loose, "Engage whom?", engage),
        )
    if hero.held_by and hero.actions >= prices.disengage:
        yield Deed(
            _option("disengage", "Break away", prices.disengage),
            partial(deeds.disengage, melee, hero),
        )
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

    def preview(_: Game, foe: str) -> Preview:
        return forecast(exchange(melee, by_id[foe])[0])

    blow = by_id[
        (yield from choose_target([blow.defender for blow in blows], "At whom?", preview)).id
    ]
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
    hero, items = melee.field.hero, melee.game.items
    weapons = {item: items[item] for item in hero.sheet.items if items[item].force is not None}
    weapons["unarmed"] = melee.game.rulebook.fight.unarmed
    options = [
        Option(
            name,
            sentence(gear.name)[:-1],
            note=f"{title(gear.skill)}, Force {sum(n for n, _ in melee.force(hero.sheet, gear))}",
        )
        for name, gear in weapons.items()
    ]
    hero.weapon = weapons[
        (yield Prompt("weapon", options, question="Fight with what?", default=options[0].id))
    ]


def _advice(melee: Melee, offered: dict[str, Deed], default: str) -> str:
    """Get up, then make whichever attack is likeliest to land for its actions."""
    hero = melee.field.hero
    if not hero.held_by and not melee.can_move(hero):
        return next((name for name in offered if name.startswith("shake")), default)
    skills = hero.sheet.skills
    attacks = {name: deed.blow for name, deed in offered.items() if deed.blow and name != "effort"}
    best = max(
        attacks,
        key=lambda name: (
            skills.get(attacks[name].weapon.skill, 0) - 2 * (not name.startswith("attack"))
        ),
        default=None,
    )
    if best is None or (
        best == "mental"
        and default == "advance"
        and skills.get("melee", 0) >= skills.get(attacks[best].weapon.skill, 0)
    ):
        return default
    awkward = attacks[best].weapon.skill == "ranged" and not hero.distance(attacks[best].defender)
    return (
        "withdraw"
        if awkward and "withdraw" in offered and hero.actions > melee.step_price
        else best
    )


def _preview(melee: Melee, offered: dict[str, Deed], _: Game, option: str) -> Preview | None:
    if option == "flee":
        terms = deeds.chase(melee)
        return Preview(odds=forecast(terms).odds, detail=forecast(terms).detail) if terms else None
    blow = offered[option].blow if option in offered else None
    if blow is None:
        return None
    found = forecast(exchange(melee, blow)[0])
    return Preview(
        blow.weapon.name if option.startswith("attack") else "", found.odds, found.detail
    )


def _survey(melee: Melee) -> str:
    hero = melee.field.hero

    def facts(other: Combatant) -> list[str]:
        return [
            *(["engaged"] if other in hero.engaged else []),
            *condition_of(melee.game, other.sheet),
        ]

    return melee.field.survey(f"You have {counted(hero.actions, 'action')}.", facts)
