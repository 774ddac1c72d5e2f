"""A d6 fighter, and the pools and weapons that both the player and the foes act on."""

from enum import StrEnum

from attrs import Factory, define

from rules.d6 import techniques
from rules.d6.character import Character, Game
from rules.d6.check import can_push
from rules.d6.pool import Extra, Pool, gather
from rules.d6.tables import BANDS, Fight, Gear
from rules.fight import Battlefield, Fighter
from rules.names import fold
from rules.prompts import Facts
from rules.schema import holding


class Footing(StrEnum):
    """What a critical or partial result leaves behind, until the next roll that it bears on."""

    REELING = "reeling"  # fewer dice to attack
    CHARGING = "charging"  # more
    OFF_GUARD = "off guard"  # fewer to defend


class Guard(StrEnum):
    """How the hero meets a blow. Each value is the id of its option."""

    DEFEND = "defend"
    PUSH = "push"
    TAKE = "take"


@define(kw_only=True, eq=False)
class Combatant(Fighter):
    sheet: Character
    footing: set[Footing] = Factory(set)
    guard: Guard | None = None  # once the player has chosen one
    warned_at: int = 0  # their Health when last asked about a blow that could fell them
    # Since the start of their last turn.
    reactions: int = 0
    moved: bool = False
    acted: bool = False
    pushed: bool = False

    def facts(self) -> Facts:
        own = {"reactions": self.reactions, "health": self.sheet.health, "moved": self.moved}
        return (
            own | dict.fromkeys(sorted(self.footing), 1) | {f"guard {self.guard}": bool(self.guard)}
        )


@define(eq=False)
class Skirmish:
    """One fight."""

    game: Game
    terms: Fight
    field: Battlefield[Combatant]

    def weapons(self, fighter: Combatant) -> list[Gear]:
        carried = [self.game.rulebook.items[item] for item in fighter.sheet.items]
        return [*(gear for gear in carried if gear.reach), self.game.rulebook.fight.unarmed]

    def steps_to(self, fighter: Combatant, target: Combatant) -> int:
        """The bands to cross before some weapon reaches."""
        return min([shortfall(fighter, gear, target) for gear in self.weapons(fighter)])

    def weapon_for(self, fighter: Combatant, target: Combatant, steps: int = 0) -> Gear | None:
        """The one that reaches, after so many steps, and gives the most dice."""

        def dice(weapon: Gear) -> int:
            return self.attack_pool(fighter, weapon, target).dice

        reaching = [g for g in self.weapons(fighter) if shortfall(fighter, g, target) <= steps]
        return reaching[0] if len(reaching) == 1 else max(reaching, key=dice, default=None)

    def attack_pool(self, attacker: Combatant, weapon: Gear, target: Combatant) -> Pool:
        rules = self.game.rulebook.fight
        foundation = weapon.foundation or rules.foundation
        pool = self.pool(attacker, weapon.attribute, foundation, weapon.specialization)
        if weapon.reach in BANDS[2:] and not attacker.distance(target):
            pool = pool.plus(Extra(-1, "too close to aim"))
        for footing, sign in ((Footing.REELING, -1), (Footing.CHARGING, 1)):
            if footing in attacker.footing:
                pool = pool.plus(Extra(sign * rules.critical_dice, footing.value))
        return pool

    def defence_pool(self, defender: Combatant) -> Pool:
        rules, items = self.game.rulebook.fight, self.game.rulebook.items
        pool = self.pool(defender, rules.defence, rules.foundation)
        if Footing.OFF_GUARD in defender.footing:
            pool = pool.plus(Extra(-rules.critical_dice, Footing.OFF_GUARD.value))
        shield = max([items[item].shield for item in defender.sheet.items], default=0)
        return pool._replace(shield=shield) if shield else pool

    def pool(
        self, roller: Combatant, attribute: str, foundation: str, specialization: str | None = None
    ) -> Pool:
        """With what the writer says of this fight, if it is the hero who rolls."""
        game, terms = self.game, self.terms
        pool = gather(game, roller.sheet, attribute, foundation, specialization)
        if roller is self.field.hero and (terms.advantages or terms.disadvantages):
            for dice, reasons in ((1, terms.advantages), (-1, terms.disadvantages)):
                for text in {fold(text): text for text in holding(game, reasons)}.values():
                    pool = pool.plus(Extra(dice, text))
        return pool

    def reaction_price(self, defender: Combatant) -> int | None:
        """The Stamina that their next Reaction costs, or None if they cannot make it."""
        prices, sheet = self.game.rulebook.stamina.reactions, defender.sheet
        if sheet.unconscious or defender.reactions >= len(prices):
            return None
        price = prices[defender.reactions]
        return price if techniques.affords(self.game, sheet, price) else None

    def can_push(self, attribute: str) -> bool:
        """The hero can, once in a round."""
        return not self.field.hero.pushed and can_push(self.game, attribute)


def shortfall(attacker: Combatant, weapon: Gear, target: Combatant) -> int:
    """The bands by which it fails to reach."""
    return max(0, attacker.distance(target) - BANDS.index(weapon.reach or BANDS[0]))
