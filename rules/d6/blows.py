"""One attack in a fight: the defender's Reaction, the opposed roll, and the damage."""

from collections.abc import Callable, Iterable

from attrs import define, field

from rules.d6 import vitals
from rules.d6.character import Character, Game
from rules.d6.pool import Extra, Pool, Test, gather
from rules.d6.roll import roll
from rules.d6.tables import BANDS, Gear
from rules.events import Event, Voice, Words
from rules.fight import Battlefield, Fighter, Out
from rules.fight_terms import FightTerms
from rules.names import does, sentence
from rules.prompts import Facts, Option, Preview, Procedure, Prompt

LIKELY_NET = 8  # the most net successes that advice reckons with


@define(kw_only=True, eq=False)
class Combatant(Fighter):
    sheet: Character
    reactions: int = 0  # made since their last turn

    def facts(self) -> Facts:
        return {"reactions": self.reactions, "health": self.sheet.health}


@define(eq=False)
class Skirmish:
    game: Game
    terms: FightTerms
    field: Battlefield[Combatant]


@define(eq=False)
class Struck(Event):
    kind = "struck"
    who: str = field(eq=False)
    base: int
    net: int
    armor: int
    damage: int

    def words(self) -> Iterable[Words]:
        armor = f" - {self.armor} Armor" if self.armor else ""
        floor = ", at least 0" if self.base + self.net < self.armor else ""
        takes = sentence(does(self.who, f"take {self.damage} damage"))
        yield Words(Voice.ROLL, f"A hit: {self.base} + {self.net} net{armor}{floor}. {takes}")


def weapon_for(game: Game, attacker: Combatant, target: Combatant) -> Gear | None:
    """The one that reaches and gives the most dice."""

    def dice(weapon: Gear) -> int:
        return attack_pool(game, attacker, weapon, target).dice

    to_hand = [
        *(game.rulebook.items[item] for item in attacker.sheet.items),
        game.rulebook.fight.unarmed,
    ]
    reaching = [gear for gear in to_hand if reaches(attacker, gear, target)]
    return reaching[0] if len(reaching) == 1 else max(reaching, key=dice, default=None)


def reaches(attacker: Combatant, weapon: Gear, target: Combatant) -> bool:
    return weapon.reach is not None and attacker.distance(target) <= BANDS.index(weapon.reach)


def attack_pool(game: Game, attacker: Combatant, weapon: Gear, target: Combatant) -> Pool:
    foundation = weapon.foundation or game.rulebook.fight.foundation
    pool = gather(game, attacker.sheet, weapon.attribute, foundation, weapon.specialization)
    shooting = weapon.reach in BANDS[2:] and not attacker.distance(target)
    return pool.plus(Extra(-1, "too close to aim")) if shooting else pool


def attack_test(
    game: Game, attacker: Combatant, weapon: Gear, target: Combatant, *, defended: bool
) -> Test:
    rules, against = game.rulebook.fight, None
    if defended:
        shield = max([game.rulebook.items[item].shield for item in target.sheet.items], default=0)
        defence = gather(game, target.sheet, rules.defence, rules.foundation)
        against = defence._replace(shield=shield)
    pool = attack_pool(game, attacker, weapon, target)
    return Test(game.rulebook.roll, pool, game.rulebook.roll.tn, against=against)


def reaction_price(game: Game, defender: Combatant) -> int | None:
    """The Stamina that their next Reaction costs, or None if they cannot make it."""
    prices, sheet = game.rulebook.stamina.reactions, defender.sheet
    if sheet.unconscious or defender.reactions >= len(prices):
        return None
    price = prices[defender.reactions]
    affordable = vitals.can_pay(sheet, price) if sheet is game.hero else price <= sheet.stamina
    return price if affordable else None


def strike(
    skirmish: Skirmish,
    attacker: Combatant,
    weapon: Gear,
    target: Combatant,
    extra: Extra | None = None,
    damage: int = 0,
    pay: Callable[[], None] | None = None,
) -> Procedure[None]:
    """More dice and damage are paid for after the pool is gathered, so Exhaustion spares it."""
    game, field = skirmish.game, skirmish.field
    defence = attack_test(game, attacker, weapon, target, defended=True)
    test = defence._replace(against=None)
    if pay:
        pay()
    armed = weapon.name and weapon is not game.rulebook.fight.unarmed
    wielding = f" with {weapon.name}" if armed else ""
    field.tell(attacker, f"{weapon.verb} {target.who or 'you'}{wielding}")
    if (yield from _reacts(game, target, test, defence)):
        test = defence
    net = (yield from roll(game, test.plus(extra) if extra else test)).net
    if net < 1:
        field.tell(attacker, "miss")
        return
    base = game.rulebook.fight.base_damage + damage
    armor = armor_of(game, target.sheet)
    dealt = damage_of(base, net, armor)
    game.events.append(Struck(target.who, base, net, armor, dealt))
    if target is field.hero:
        if game.in_past and dealt >= target.sheet.health:
            field.remove(target, Out.DOWN)
        vitals.hit(game, dealt)
        return
    target.sheet.health = max(0, target.sheet.health - dealt)
    if not target.sheet.health:
        field.remove(target, Out.DOWN)


def damage_of(base: int, net: int, armor: int) -> int:
    return max(0, base + net - armor)


def likely_damage(game: Game, test: Test, target: Combatant, more: int = 0) -> float:
    """On average, counting none beyond the Health that the target has left."""
    base = game.rulebook.fight.base_damage + more - armor_of(game, target.sheet)
    average, before = 0.0, 0
    for net in range(1, LIKELY_NET + 1):
        dealt = max(0, min(base + net, target.sheet.health))
        if dealt > before:
            average += (dealt - before) * test._replace(needed=net).chance
        before = dealt
    return average


def armor_of(game: Game, wearer: Character) -> int:
    """The sheet's own Armor, or the best that is carried."""
    return max([wearer.armor, *(game.rulebook.items[item].armor for item in wearer.items)])


def _reacts(game: Game, defender: Combatant, undefended: Test, defended: Test) -> Procedure[bool]:
    price = reaction_price(game, defender)
    if price is None:
        return False
    if defender.sheet is not game.hero:
        defender.sheet.stamina -= price
    elif price:
        tests = {"defend": defended, "take": undefended}
        options = [
            Option("defend", "Defend", note=vitals.price_of(game.hero, price)),
            Option("take", "Save your strength"),
        ]
        advice = "defend" if price < game.hero.stamina else "take"
        question = "You have had your free Reaction this round."

        def preview(option: str) -> Preview:
            return Preview(odds=1 - tests[option].chance)

        answer = yield Prompt("reaction", options, preview, question, "defend", advice=advice)
        if answer == "take":
            return False
        vitals.pay(game, price, "to react")
    defender.reactions += 1
    return True
