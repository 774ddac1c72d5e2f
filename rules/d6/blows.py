"""One attack in a fight: the ways to make it, the opposed roll, and the damage."""

from collections.abc import Iterable, Iterator, Sequence

from attrs import define, field

from rules.d6 import techniques, vitals
from rules.d6.check import push, pushing
from rules.d6.outlook import Outlook, armor_of, damage_of, outlook
from rules.d6.pool import Kinds, Test, helps, kinds_of
from rules.d6.reactions import react
from rules.d6.roll import Rolled, roll
from rules.d6.skirmish import Combatant, Footing, Skirmish, shortfall
from rules.d6.tables import Gear
from rules.events import Adjusted, Event, Ruled, Voice, Words
from rules.fight_events import Did, Exchanged, Moved, Out, bookmark
from rules.names import does, sentence
from rules.prompts import Procedure
from rules.rolls import CRITICAL_FAILURE, CRITICAL_SUCCESS, PARTIAL

WORTH_OF_FELLING = 3  # to sensible play, in points of damage


@define(eq=False)
class Blow:
    skirmish: Skirmish
    attacker: Combatant
    target: Combatant
    weapon: Gear
    known: techniques.Known | None = None  # a Special Move or a spell that goes into it
    pushed: bool = False

    @property
    def steps(self) -> int:
        return shortfall(self.attacker, self.weapon, self.target)

    @property
    def damage(self) -> int:
        return self.known.rule.damage * self.known.rank if self.known else 0

    def unopposed(self) -> Test:
        game = self.skirmish.game
        pool = self.skirmish.attack_pool(self.attacker, self.weapon, self.target)
        pool = pool.plus(self.known.extra) if self.known else pool
        pool = pool.plus(pushing(game)) if self.pushed else pool
        return Test(game.rulebook.roll, pool, game.rulebook.roll.tn)

    def expected(self) -> Test:
        """Against a defence, if the target can make one."""
        if self.skirmish.reaction_price(self.target) is None:
            return self.unopposed()
        return self.unopposed()._replace(against=self.skirmish.defence_pool(self.target))

    def outlook(self) -> Outlook:
        return outlook(self.skirmish.game, self.expected(), self.target.sheet, self.damage)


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


@define(eq=False)
class Traded(Exchanged):
    """`You cut at the hound, 4 to 1: 4 damage.`"""

    rolled: Rolled
    damage: int | None  # None for a miss
    leaves: Sequence[str] = ()  # how it leaves the target

    def outcome(self) -> tuple[str, Sequence[str]]:
        rolled = self.rolled
        own = sum(face >= rolled.test.tn for face in rolled.faces)
        score = f"{own} to {own - rolled.net}" if rolled.test.against else f"{own} unopposed"
        effects = ["a critical"] if rolled.result is CRITICAL_SUCCESS else []
        left = [f" (Health {each.now})" for each in self.covers if isinstance(each, Adjusted)]
        effects.append("a miss" if self.damage is None else f"{self.damage} damage{''.join(left)}")
        if rolled.result in (PARTIAL, CRITICAL_FAILURE):
            effects.append(f"{'but' if rolled.net > 0 else 'and'} left {Footing.OFF_GUARD}")
        return score, [*effects, *self.leaves]


def blows(skirmish: Skirmish, attacker: Combatant, target: Combatant, steps: int) -> Iterator[Blow]:
    """The plain attack and then each technique's, that reach with no more than so many steps."""
    game = skirmish.game
    weapon = skirmish.weapon_for(attacker, target)
    if weapon := weapon or (skirmish.weapon_for(attacker, target, steps) if steps else None):
        yield Blow(skirmish, attacker, target, weapon)
    for known in techniques.usable(game, attacker.sheet):
        if attack := known.rule.attack:
            if attack.reach and shortfall(attacker, attack, target) <= steps:
                yield Blow(skirmish, attacker, target, attack, known)
        elif weapon and helps(known.rule.helps, _kinds(skirmish, weapon)):
            yield Blow(skirmish, attacker, target, weapon, known)


def best_of(ways: Sequence[Blow]) -> Blow | None:
    """The one that does most, counting a fall as so much more. Of equals, the first."""

    def worth(blow: Blow) -> float:
        found = blow.outlook()
        return found.mean + WORTH_OF_FELLING * found.fells

    return max(ways, key=worth) if ways[1:] else next(iter(ways), None)


def strike(blow: Blow) -> Procedure[None]:
    """More dice and damage are paid for after the pool is gathered, so Exhaustion spares it."""
    skirmish, attacker, target, weapon = blow.skirmish, blow.attacker, blow.target, blow.weapon
    game, field, test = skirmish.game, skirmish.field, blow.unopposed()
    attacker.acted = True
    attacker.footing -= {Footing.REELING, Footing.CHARGING}
    if blow.known:
        use(skirmish, attacker, blow.known)
    if blow.pushed:
        attacker.pushed = True
        push(game)
    if blow.steps:
        field.move(attacker, target, blow.steps)
    start = bookmark(game, attacker.who)
    deed = f"{weapon.verb} {target.who or 'you'}"
    armed = weapon.name and weapon is not game.rulebook.fight.unarmed
    game.events.append(swing := Did(attacker.who, f"{deed} with {weapon.name}" if armed else deed))
    rolled = yield from roll(game, (yield from react(skirmish, target, test, blow.damage)))
    covers: list[Event] = [each for each in start.since(game) if isinstance(each, Moved)]
    covers += [swing] if field.stepwise else [swing, rolled]
    if rolled.result in (PARTIAL, CRITICAL_FAILURE):
        attacker.footing.add(Footing.OFF_GUARD)
    if rolled.net < 1:
        game.events.append(Traded(covers, attacker.who, deed, Voice.ROLL, rolled, None))
        return
    landing, was_down = bookmark(game), not target.sheet.health
    dealt, felled = _land(blow, rolled)
    told = (Struck, Adjusted, Ruled) if was_down and dealt else (Struck, Adjusted)
    covers += [each for each in landing.since(game) if isinstance(each, told)]
    leaves = [f"now {Footing.REELING}"] if rolled.result is CRITICAL_SUCCESS and not felled else []
    if Ruled in told:
        leaves = [f"knocked out (Bleed is {target.sheet.bleed})"]
    voice = Voice.LOSS if target is field.hero else Voice.ROLL
    game.events.append(Traded(covers, attacker.who, deed, voice, rolled, dealt, leaves))
    if felled:
        field.remove(target, Out.DOWN)
    field.landed(attacker, target)


def use(skirmish: Skirmish, user: Combatant, known: techniques.Known) -> None:
    if user is skirmish.field.hero:
        known.use(skirmish.game)
        return
    user.sheet.mana -= known.rule.mana
    user.sheet.stamina -= known.rule.stamina
    skirmish.field.tell(user, f"use {known.name}")


def _land(blow: Blow, rolled: Rolled) -> tuple[int, bool]:
    """The damage, and whether it puts the target out of the fight."""
    game, target, rules = blow.skirmish.game, blow.target, blow.skirmish.game.rulebook.fight
    base, armor = rules.base_damage + blow.damage, armor_of(game, target.sheet)
    dealt = damage_of(base, rolled.net, armor)
    game.events.append(Struck(target.who, base, rolled.net, armor, dealt))
    if rolled.result is CRITICAL_SUCCESS:
        target.footing.add(Footing.REELING)
    if target is blow.skirmish.field.hero:
        felled = game.in_past and dealt >= target.sheet.health
        vitals.hit(game, dealt)
        return dealt, felled
    target.sheet.health = max(0, target.sheet.health - dealt)
    return dealt, not target.sheet.health


def _kinds(skirmish: Skirmish, weapon: Gear) -> Kinds:
    rulebook = skirmish.game.rulebook
    foundation = weapon.foundation or rulebook.fight.foundation
    return kinds_of(rulebook, weapon.attribute, foundation, weapon.specialization)
