"""Meeting a blow. The hero keeps to a guard, and is asked only when it matters."""

from functools import partial

from rules.d6 import vitals
from rules.d6.check import push, pushing
from rules.d6.outlook import outlook
from rules.d6.pool import Test
from rules.d6.skirmish import Combatant, Footing, Guard, Skirmish
from rules.dice import percent
from rules.prompts import Option, Preview, Procedure, Prompt

GUARDS = {
    Guard.DEFEND: Option("defend", "Defend", note="pay for Reactions while Stamina is to spare"),
    Guard.PUSH: Option("push", "Defend hard", note="that, and Push once a round"),
    Guard.TAKE: Option("take", "Save your strength", note="only the free Reaction"),
}


def choose_guard(skirmish: Skirmish) -> Procedure[None]:
    hero, question = skirmish.field.hero, "How do you meet their blows?"
    default = (hero.guard or Guard.DEFEND).value
    hero.guard = Guard((yield Prompt("guard", [*GUARDS.values()], None, question, default)))


def react(skirmish: Skirmish, defender: Combatant, attack: Test, damage: int) -> Procedure[Test]:
    """The attack with whatever defence it meets, which is paid for here."""
    game, price = skirmish.game, skirmish.reaction_price(defender)
    if price is None:
        return attack
    defence = skirmish.defence_pool(defender)
    defended = attack._replace(against=defence)
    if defender is skirmish.field.hero:
        ways = {Guard.DEFEND: (defended, price)}
        pushed = price + game.rulebook.stamina.push_price
        if skirmish.can_push(game.rulebook.fight.defence) and vitals.can_pay(game.hero, pushed):
            ways[Guard.PUSH] = attack._replace(against=defence.plus(pushing(game))), pushed
        if price:
            ways[Guard.TAKE] = attack, 0
        way = yield from _heros_way(skirmish, ways, damage)
        if way is Guard.TAKE:
            return attack
        vitals.pay(game, price, "to react")
        if way is Guard.PUSH:
            defender.pushed = True
            push(game)
        defended = ways[way][0]
    else:
        defender.sheet.stamina -= price
    defender.reactions += 1
    defender.footing.discard(Footing.OFF_GUARD)
    return defended


def _heros_way(
    skirmish: Skirmish, ways: dict[Guard, tuple[Test, int]], damage: int
) -> Procedure[Guard]:
    """Asked at the first Reaction with a price, and at a dangerous blow once after each hurt."""
    game, hero = skirmish.game, skirmish.field.hero
    spare = [way for way, (_, price) in ways.items() if not price or price < game.hero.stamina]
    usual = next(way for way in (hero.guard, Guard.DEFEND, Guard.TAKE) if way and way in spare)

    def risk(way: Guard) -> float:
        return outlook(game, ways[way][0], game.hero, damage).fells

    unsettled = Guard.TAKE in ways and (hero.guard is None or skirmish.field.stepwise)
    safer = [way for way in ways if ways[usual][1] < ways[way][1] <= game.hero.stamina]
    at_risk = bool(safer) and game.hero.health not in (0, hero.warned_at)
    at_risk = at_risk and 100 * risk(usual) >= game.rulebook.fight.danger
    if not unsettled and not at_risk:
        return usual

    texts = {**{way: own.text for way, own in GUARDS.items()}, Guard.PUSH: "Defend, and Push"}
    options = [
        Option(way.value, texts[way], note=vitals.price_of(game.hero, price) if price else "")
        for way, (_, price) in ways.items()
    ]
    question = "This blow could fell you." if at_risk else "You have had your free Reaction."
    if hero.guard is None and unsettled and not skirmish.field.stepwise:
        question += " You will keep to your answer while you have Stamina to spare."
    advice = min(safer, key=risk) if at_risk else usual
    preview = partial(_preview, skirmish, ways, damage)
    prompt = Prompt("reaction", options, preview, question, usual.value, advice=advice.value)
    way = Guard((yield prompt))
    if at_risk:
        hero.warned_at = game.hero.health
    if hero.guard is None and unsettled:
        hero.guard = way
    return way


def _preview(
    skirmish: Skirmish, ways: dict[Guard, tuple[Test, int]], damage: int, option: str
) -> Preview:
    test, _ = ways[Guard(option)]
    found = outlook(skirmish.game, test, skirmish.game.hero, damage)
    fells = f", {percent(found.fells)} to fell you" if found.fells >= 0.01 else ""
    return Preview(f"else {found.spread.likely} damage{fells}", 1 - test.chance)
