"""The hero's ways to attack. One decision closes in, strikes, and keeps on for the whole turn."""

from collections.abc import Iterator, Sequence

from attrs import define, evolve

from rules.dice import percent
from rules.events import details
from rules.fight_turn import attack_note
from rules.kaernest.check.forecast import forecast
from rules.kaernest.fight import actions
from rules.kaernest.fight.blow import Blow, boosts, conditions_for, exchange
from rules.kaernest.fight.melee import Melee
from rules.kaernest.fight.outlook import outlook
from rules.kaernest.fight.strike import choose_condition
from rules.kaernest.hero import gifts
from rules.kaernest.hero.character import active
from rules.kaernest.hero.effort import spend
from rules.kaernest.tables import Gear
from rules.names import listed, title
from rules.prompts import Preview, Procedure


@define(eq=False)
class Assault:
    melee: Melee
    id: str  # as an option
    text: str
    blow: Blow  # the first
    price: int  # of that blow, in actions
    steps: int = 0  # bands to cross before it
    effort: int = 0
    hinders: bool = False

    @property
    def in_time(self) -> bool:
        """Whether it can be made in this turn."""
        melee = self.melee
        if self.steps and (melee.field.stepwise or not melee.can_move(self.blow.attacker)):
            return False
        return melee.can_attack(self.blow.attacker, self.price + self.steps * melee.step_price)

    def preview(self) -> Preview:
        melee, blow = self.melee, self.blow
        found, conditions = outlook(melee, blow), conditions_for(melee, blow)
        shown = evolve(forecast(found.terms), at_cost=None)  # not every miss is worth a bargain
        lines = [
            f"A hit with {blow.weapon.name or 'it'} is likely to have Impact {found.impact}.",
            f"The chance that this one blow fells {blow.defender.who} is {percent(found.fells)}.",
        ]
        detail = (*shown.detail, *details(lines))
        if self.hinders:
            return evolve(shown, note=listed([*map(title, conditions)], "or"), detail=detail)
        weapons = melee.weapons(blow.attacker)
        plan = [
            "close in" if self.steps else "",
            blow.weapon.name if weapons[2:] and blow.weapon in weapons else "",
            self._blows(),
        ]
        note = attack_note(plan, f"Impact {found.impact}", found.fells)
        return evolve(shown, note=note, detail=detail)

    def make(self) -> Procedure[None]:
        melee, blow, hero = self.melee, self.blow, self.blow.attacker
        if self.hinders:
            blow.trade = yield from choose_condition(melee, blow, "hinder")
        for _ in range(self.steps):
            actions.step(melee, hero, blow.defender, 1)
        if self.effort:
            spend(melee.game, self.effort, "for an advantage")
        troubles = _troubles(melee)
        yield from actions.attack(melee, blow, self.price)
        while not melee.field.stepwise and not melee.field.end and _troubles(melee) <= troubles:
            foes = melee.field.targets(hero.held_by or melee.field.opponents(hero))
            if blow.defender.out and (foes[1:] or foes[0].profile is not blow.defender.profile):
                return
            following = self._next_blow(
                evolve(blow, defender=foes[0]) if blow.defender.out else blow
            )
            if following is None:
                hero.actions = hero.actions if blow.defender.out else 0
                return
            blow, price = following
            yield from actions.attack(melee, blow, price)

    def _next_blow(self, last: Blow) -> tuple[Blow, int] | None:
        """A plain one, which spends nothing."""
        melee, hero, foe = self.melee, last.attacker, last.defender
        rules = melee.game.rulebook.fight
        if last.weapon is rules.mental and melee.can_attack(hero, rules.deeds.mental):
            reaches = melee.reaches(hero, rules.mental, foe)
            return (Blow(hero, foe, rules.mental), rules.deeds.mental) if reaches else None
        if melee.can_attack(hero, rules.deeds.attack) and (weapon := melee.weapon_for(hero, foe)):
            return Blow(hero, foe, weapon), rules.deeds.attack
        return None

    def _blows(self) -> str:
        """How many the turn has room for, in words."""
        melee, hero, rulebook = self.melee, self.blow.attacker, self.melee.game.rulebook
        if melee.field.stepwise or not melee.weapon_for(hero, self.blow.defender, self.steps):
            return ""
        left = hero.actions - self.price - self.steps * melee.step_price
        more = left // max(1, rulebook.fight.deeds.attack)
        if rulebook.attacks_per_turn:
            more = min(more, rulebook.attacks_per_turn - hero.attacks - 1)
        if not more:
            return ""
        if self.blow.weapon in melee.weapons(hero):
            return f"first of {more + 1}" if self.effort or self.blow.gift else f"{more + 1} blows"
        return "then a blow" if more == 1 else f"then {more} blows"


def assaults(melee: Melee) -> list[Assault]:
    """With a weapon, on one foe of each kind, though some may be too far off for this turn."""
    field, hero, found = melee.field, melee.field.hero, []
    foes, price = field.opponents(hero), melee.game.rulebook.fight.deeds.attack
    for foe in field.targets(hero.held_by or foes):
        steps = melee.steps_to(hero, foe)
        if (steps or melee.can_attack(hero, price)) and (
            gear := melee.weapon_for(hero, foe, steps)
        ):
            name, blow = f"attack:{foe.id}" if foes[1:] else "attack", Blow(hero, foe, gear)
            found.append(Assault(melee, name, f"Attack {field.name_of(foe)}", blow, price, steps))
    return found


def special_assaults(melee: Melee, plain: Sequence[Assault]) -> Iterator[list[Assault]]:
    """Each other way to attack, at each target that it can have."""
    return filter(None, _special_assaults(melee, plain))


def best_of(attacks: Sequence[Assault]) -> Assault | None:
    """The one that does most for its actions, or of equals the first."""

    def worth(attack: Assault) -> float:
        return outlook(attack.melee, attack.blow).per(attack.price) / (1 + attack.steps / 3)

    return max(attacks, key=worth) if attacks[1:] else next(iter(attacks), None)


def _special_assaults(melee: Melee, plain: Sequence[Assault]) -> Iterator[list[Assault]]:
    game, rulebook, rules = melee.game, melee.game.rulebook, melee.game.rulebook.fight
    effort, usable = rulebook.effort.advantage_price, melee.usable(melee.field.hero)
    if game.hero.effort >= effort:
        text = f"Attack with {effort} Effort"
        helped = [each for each in plain if _effort_helps(melee, each.blow)]
        pressed = [(each, evolve(each.blow, advantages=("Effort",))) for each in helped]
        yield [
            evolve(each, id="effort", text=text, blow=blow, effort=effort) for each, blow in pressed
        ]
    yield [
        evolve(each, id="hinder", text="Attack to hinder", blow=evolve(each.blow), hinders=True)
        for each in plain
        if conditions_for(melee, each.blow)
    ]
    yield _with(melee, "mental", "Attack the mind", rules.mental, rules.deeds.mental)
    boosted = [(each, blow) for each in plain if usable for blow in boosts(melee, each.blow)]
    for name in usable:
        gift = rulebook.gifts[name]
        text = f"{gifts.name_of(rulebook, name)}, for {gift.burn} Burn"
        if gift.attack:
            yield _with(melee, f"cast:{name}", text, gift.attack, rules.deeds.cast, name)
        yield [
            evolve(each, id=f"gift:{name}", text=f"Attack with {text}", blow=blow)
            for each, blow in boosted
            if blow.gift == name
        ]


def _with(
    melee: Melee, name: str, text: str, weapon: Gear, price: int, gift: str | None = None
) -> list[Assault]:
    field, hero = melee.field, melee.field.hero
    foes = field.opponents(hero) if melee.can_attack(hero, price) else []
    reached = field.targets(foe for foe in foes if melee.reaches(hero, weapon, foe))
    return [
        Assault(melee, name, text, Blow(hero, foe, weapon, gift=gift), price) for foe in reached
    ]


def _effort_helps(melee: Melee, blow: Blow) -> bool:
    terms, _ = exchange(melee, blow)
    return terms.gains_by(1, priced=True)


def _troubles(melee: Melee) -> set[str]:
    """The hero's Conditions, but for those that help."""
    return {name for name, rule in active(melee.game, melee.game.hero) if not rule.advantage}
