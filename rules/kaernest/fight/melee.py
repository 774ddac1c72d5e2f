"""A Kaernest fighter, and the facts about one that both the player and the foes act on."""

from collections.abc import Sequence

from attrs import Factory, define

from rules.fight import Battlefield, Fighter
from rules.kaernest.check.terms import Situation, adding
from rules.kaernest.hero import gifts
from rules.kaernest.hero.character import Character, Game, active
from rules.kaernest.tables import BANDS, PHYSICAL, Fight, Gear, Uses
from rules.prompts import Facts
from rules.schema import holding


@define(kw_only=True, eq=False)
class Combatant(Fighter):
    sheet: Character
    actions: int = 0
    free_actions: int = 0
    attacks: int = 0  # made this turn
    owed: int = 0  # actions to be lost from the next turn
    helper: str | None = None  # who has set up their next attack
    weapon: Gear | None = None  # one that the player chose
    engaged: "list[Combatant]" = Factory(list)

    @property
    def held_by(self) -> "list[Combatant]":
        return [other for other in self.engaged if not other.out]

    def facts(self) -> Facts:
        return {
            "actions": self.actions,
            "attacks": self.attacks,
            "engaged": len(self.held_by),
            "helped": self.helper is not None,
            "strain": self.sheet.strain,
            f"holds {self.weapon and self.weapon.name}": self.weapon is not None,
        }


@define(eq=False)
class Melee:
    """One fight."""

    game: Game
    terms: Fight
    field: Battlefield[Combatant]

    @property
    def step_price(self) -> int:
        return self.game.rulebook.fight.terrain[self.terms.terrain]

    def can_move(self, fighter: Combatant) -> bool:
        conditions = active(self.game, fighter.sheet)
        return not fighter.held_by and not any(rule.bars_moving for _, rule in conditions)

    def can_attack(self, fighter: Combatant, price: int) -> bool:
        cap = self.game.rulebook.attacks_per_turn
        return fighter.actions >= price and (not cap or fighter.attacks < cap)

    def weapons(self, fighter: Combatant) -> list[Gear]:
        """Bare hands come last."""
        carried = [self.game.rulebook.items[item] for item in fighter.sheet.items]
        weapons = [gear for gear in carried if gear.force is not None]
        if fighter is self.field.hero:
            weapons = [gear for gear in weapons if not gifts.cannot_roll(self.game, gear.skill)]
        return [*weapons, self.game.rulebook.fight.unarmed]

    def shoots(self, weapon: Gear) -> bool:
        return weapon.skill in self.game.rulebook.fight.shooting

    def reach(self, weapon: Gear) -> int:
        return BANDS.index(weapon.reach or ("far" if self.shoots(weapon) else "close"))

    def reaches(self, fighter: Combatant, weapon: Gear, target: Combatant, steps: int = 0) -> bool:
        """Whoever is engaged can attack only those they are engaged with, and cannot shoot."""
        if held := fighter.held_by:
            return target in held and not self.shoots(weapon)
        return fighter.distance(target) - steps <= self.reach(weapon)

    def steps_to(self, fighter: Combatant, target: Combatant) -> int:
        """The bands to cross before some weapon reaches."""
        distance = fighter.distance(target)
        return distance and max(0, distance - max(map(self.reach, self.weapons(fighter))))

    def weapon_for(self, fighter: Combatant, target: Combatant, steps: int = 0) -> Gear | None:
        """The chosen weapon if it reaches, or else the one that skill and Force make best."""
        to_hand = self.weapons(fighter)
        reaching = [gear for gear in to_hand if self.reaches(fighter, gear, target, steps)]
        if fighter.weapon in reaching:
            return fighter.weapon
        skills, hands = fighter.sheet.skills, self.game.rulebook.fight.unarmed
        ranks = [skills.get(gear.skill, 0) for gear in reaching[:-1] if not self.shoots(gear)]
        if hands in reaching and ranks and max(ranks) >= skills.get(hands.skill, 0):
            reaching.remove(hands)  # only a better brawler than swordsman leaves the sword alone
        if len(reaching) < 2:
            return reaching[0] if reaching else None
        close = fighter.distance(target) == steps

        def worth(gear: Gear) -> int:
            awkward = close and self.shoots(gear)
            rank = fighter.sheet.skills.get(gear.skill, 0) - 3 * awkward  # a penalty die's worth
            return 2 * rank + sum(amount for amount, _ in self.force(fighter.sheet, gear))

        return max(reaching, key=worth)

    def usable(self, fighter: Combatant) -> Sequence[str]:
        """The Gifts that they could call on now. A foe or an ally works no ritual."""
        game, sheet = self.game, fighter.sheet
        if fighter is self.field.hero:
            return gifts.usable(game)
        if not (active_gifts := gifts.held(game, sheet).active):
            return ()
        spare, rules = gifts.burn_limit(game, sheet) - sheet.burn, game.rulebook.gifts
        alone = [g for g in active_gifts if not rules[g].is_ritual and not rules[g].participants]
        return [gift for gift in alone if rules[gift].burn <= spare]

    def call_on(self, fighter: Combatant, gift: str) -> None:
        if fighter is self.field.hero:
            gifts.use(self.game, gift)
        else:
            fighter.sheet.burn += self.game.rulebook.gifts[gift].burn
            self.field.tell(fighter, f"call on {gifts.name_of(self.game.rulebook, gift)}")

    def circumstances(self, fighter: Combatant, asked: Situation) -> Situation:
        """With what the writer says of this fight, if it is the hero who rolls."""
        terms = self.terms
        if fighter is not self.field.hero or not (terms.advantages or terms.minor):
            return asked
        good, bad = holding(self.game, terms.advantages), holding(self.game, terms.minor)
        return adding(asked, advantages=good, minor=bad)

    def force(self, attacker: Character, weapon: Gear) -> list[tuple[int, str]]:
        """Vigor or Will, the weapon, Brawn or Precision but never both, and any Gift."""
        rulebook = self.game.rulebook
        attribute = rulebook.harm.track(weapon.track).attribute
        if weapon.skill in rulebook.fight.casting:
            attribute = rulebook.skills[weapon.skill]
        allowed = (Uses.BRAWN, Uses.PRECISION) if weapon.uses is Uses.EITHER else (weapon.uses,)
        knack = max(allowed, key=lambda skill: attacker.skills.get(skill, 0))
        parts = [
            (attacker.attributes.get(attribute, 0), attribute.title()),
            (weapon.force or 0, "weapon"),
            (max(0, attacker.skills.get(knack, 0)), knack.title()),
        ]
        for name in gifts.empowering(rulebook, attacker, weapon):
            parts.append((rulebook.gifts[name].force, gifts.name_of(rulebook, name)))
        return [part for part in parts if part[0]]

    def criticals(self, attacker: Character, weapon: Gear) -> list[str]:
        """The weapon's list of Conditions, with any that a Gift adds."""
        held = gifts.held(self.game, attacker).passive if weapon.track is PHYSICAL else ()
        added = [name for gift in held for name in self.game.rulebook.gifts[gift].criticals]
        return list(dict.fromkeys([*weapon.criticals, *added]))
