"""The hero's turn: the actions on offer, with their odds and the sensible answer."""

from collections.abc import Callable, Iterator
from functools import lru_cache, partial

from attrs import evolve

from rules.caches import SOME
from rules.fight_turn import END, Act, Action, Offer, aim, choose_target
from rules.kaernest.check.forecast import forecast
from rules.kaernest.fight import actions
from rules.kaernest.fight.assault import Assault, assaults, best_of, special_assaults
from rules.kaernest.fight.melee import Combatant, Melee
from rules.kaernest.hero import recovery
from rules.kaernest.hero.display import condition_of
from rules.names import capitalised, counted, title
from rules.prompts import Option, Preview, Procedure, Prompt
from rules.world import WrittenAction


def offer(melee: Melee) -> Offer[Action] | None:
    hero = melee.field.hero
    if hero.actions <= 0:
        return None
    plain = assaults(melee)
    special = list(special_assaults(melee, [each for each in plain if each.in_time]))
    attacks = {each.id: each for each in plain if each.in_time} | {
        aimed[0].id: aimed[0] for aimed in special
    }
    listed = [
        *(_attack([each]) for each in plain if each.in_time),
        *(_attack(aimed) for aimed in special),
        *_written(melee, hero),
        *_moves(melee, hero, far_off=not any(each.in_time for each in plain)),
        *_other_deeds(melee, hero),
    ]
    offered = {action.option.id: action for action in listed}
    far_off = [each for each in plain if not each.in_time and "advance" in offered][:1]
    rank = partial(_routine, melee, offered, [*attacks.values(), *far_off])
    return Offer(offered, partial(_survey, melee), rank)


def _attack(aimed: list[Assault]) -> Action:
    """One way to attack, at any of these targets."""
    first = aimed[0]
    option = _option(first.id, first.text, first.price, brief=first.hinders)
    by_target = {each.blow.defender: each for each in aimed}
    return Action(option, partial(aim, by_target, Assault.preview, Assault.make), first.preview)


def _written(melee: Melee, hero: Combatant) -> Iterator[Action]:
    def take(action: WrittenAction, price: int) -> Procedure[None]:
        hero.actions -= price
        return action.take()

    for action in melee.field.stakes.actions():
        if (price := min(action.actions, melee.game.rulebook.fight.actions)) <= hero.actions:
            option = evolve(_option(action.id, action.text, price, False), locked=action.locked)
            yield Action(option, partial(take, action, price), action.preview, not price)


def _moves(melee: Melee, hero: Combatant, *, far_off: bool) -> Iterator[Action]:
    field, prices = melee.field, melee.game.rulebook.fight.deeds
    foes, can_move, price = field.opponents(hero), melee.can_move(hero), melee.step_price
    if can_move and hero.actions >= price:
        places = {foe.position: foe for foe in reversed(foes) if hero.distance(foe)}
        if apart := list(reversed(places.values())):  # the first foe at each, the nearest first
            most = hero.actions // price if far_off and not field.stepwise else 1
            bands = max(1, min(most, melee.steps_to(hero, apart[0])))
            advance = partial(_with_one, apart, "Toward whom?", partial(_advance, melee, bands))
            option = _option("advance", "Advance", price * bands, brief=not far_off)
            yield Action(option, advance, partial(_ends_at, melee, apart[0], bands))
        if field.can_withdraw(hero, foes[0]):
            withdraw = partial(actions.step, melee, hero, foes[0], -1)
            option = _option("withdraw", "Withdraw", price)
            yield Action(option, withdraw, partial(_ends_at, melee, foes[0], -1))
    loose = [foe for foe in foes if not hero.distance(foe) and foe not in hero.engaged]
    if loose and hero.actions >= prices.engage:
        hold = partial(actions.engage, melee, hero)
        engage = partial(_with_one, field.targets(loose), "Engage whom?", hold)
        yield Action(_option("engage", "Engage", prices.engage), engage, _noting("pins you both"))
    if hero.held_by and hero.actions >= prices.disengage:
        option = _option("disengage", "Break away", prices.disengage)
        yield Action(option, partial(actions.disengage, melee, hero), _noting("they may strike"))
    if field.stakes.can_flee and can_move and hero.actions >= prices.flee:
        flee, chance = partial(actions.flee, melee), partial(_chance_to_flee, melee)
        yield Action(_option("flee", "Flee", prices.flee), flee, chance)


def _other_deeds(melee: Melee, hero: Combatant) -> Iterator[Action]:
    prices, game = melee.game.rulebook.fight.deeds, melee.game
    if hero.actions >= prices.help and (friends := actions.helpable(melee, hero)):
        helping = partial(
            _with_one, friends, "Help whom?", partial(actions.help_friend, melee, hero)
        )
        yield Action(_option("help", "Help an ally", prices.help), helping, _noting("an advantage"))
    for name in actions.shakeable(melee, hero) if hero.actions >= prices.shake else ():
        option = _option(f"shake:{name}", f"Shake off {title(name)}", prices.shake)
        yield Action(option, partial(actions.shake, melee, hero, name))
    price = 0 if hero.free_actions else 1
    if hero.sheet.strain and not recovery.cannot_breathe(game):
        breathe = partial(_freely, hero, partial(recovery.breathe, game))
        yield Action(_option("breathe", "Breathe", price), breathe, _noting("Effort clears Strain"))
    if len(melee.weapons(hero)) > 1:
        change = partial(_freely, hero, partial(_change_weapon, melee))
        yield Action(_option("weapon", "Change weapon", price), change)


@lru_cache(SOME)
def _option(name: str, text: str, price: int, brief: bool = True) -> Option:
    return Option(name, text, note={0: "free", 1: ""}.get(price, f"{price} actions"), brief=brief)


def _noting(note: str) -> Callable[[], Preview]:
    return partial(Preview, note)


def _advance(melee: Melee, bands: int, foe: Combatant) -> None:
    for _ in range(min(bands, melee.field.hero.distance(foe))):
        actions.step(melee, melee.field.hero, foe, 1)


def _ends_at(melee: Melee, foe: Combatant, bands: int) -> Preview:
    return Preview(f"to {melee.field.bands[melee.field.hero.distance(foe) - bands]}")


def _chance_to_flee(melee: Melee) -> Preview:
    terms = actions.chase(melee)
    return evolve(forecast(terms), note="") if terms else Preview("no roll")


def _with_one(
    others: list[Combatant], question: str, action: Callable[[Combatant], None]
) -> Procedure[None]:
    action((yield from choose_target(others, question)))


def _freely(hero: Combatant, action: Act) -> Procedure[None] | None:
    if hero.free_actions:
        hero.free_actions -= 1
    else:
        hero.actions -= 1
    return action()


def _change_weapon(melee: Melee) -> Procedure[None]:
    hero, items = melee.field.hero, melee.game.rulebook.items
    to_hand = melee.weapons(hero)
    weapons = {item: items[item] for item in hero.sheet.items if items[item] in to_hand}
    weapons["unarmed"] = melee.game.rulebook.fight.unarmed
    options = []
    for name, gear in weapons.items():
        force = sum(amount for amount, _ in melee.force(hero.sheet, gear))
        note = f"{title(gear.skill)}, Force {force}"
        options.append(Option(name, capitalised(gear.name), note=note))
    answer = yield Prompt("weapon", options, question="Fight with what?", default=options[0].id)
    hero.weapon = weapons[answer]


def _routine(melee: Melee, offered: dict[str, Action], attacks: list[Assault]) -> tuple[str, str]:
    """What Enter does, which spends nothing, and what `auto` does, which may take Burn."""
    hero = melee.field.hero
    get_up = None
    if not hero.held_by and not melee.can_move(hero):
        get_up = next((name for name in offered if name.startswith("shake")), None)

    def answer(attack: Assault | None) -> str:
        if attack is None:
            return get_up or END.id
        return attack.id if attack.in_time else "advance"

    sensible = [each for each in attacks if not each.effort and not each.hinders]
    free = [each for each in sensible if not each.blow.gift]
    routine = best_of(free)
    best = routine if len(free) == len(sensible) else best_of(sensible)
    too_close = best and melee.shoots(best.blow.weapon) and not hero.distance(best.blow.defender)
    if too_close and "withdraw" in offered and hero.actions > melee.step_price:
        return answer(routine), "withdraw"
    return answer(routine), get_up or answer(best)


def _survey(melee: Melee) -> str:
    field, hero = melee.field, melee.field.hero

    def facts(other: Combatant) -> list[str]:
        engaged = ["engaged"] if other in hero.engaged else []
        return engaged + condition_of(melee.game, other.sheet)

    heading = f"You have {counted(hero.actions, 'action')}."
    return field.survey(heading, facts)
