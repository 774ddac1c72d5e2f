"""Health, Stamina and Mana: spending them, losing them, and getting them back."""

from collections.abc import Iterable

from attrs import define

from rules import conditions
from rules.d6.character import Character, Game
from rules.d6.pool import Pool, Test, gather
from rules.d6.roll import roll
from rules.events import Event, Rested, Ruled, Told, Voice, Words
from rules.prompts import Fault, Procedure
from rules.rolls import CRITICAL_FAILURE, CRITICAL_SUCCESS, FAILURE, SUCCESS, Result
from rules.world import TakenOut, adjust


@define(eq=False)
class DeathSave(Event):
    kind = "death_save"
    result: Result

    def words(self) -> Iterable[Words]:
        text = {
            CRITICAL_FAILURE: "A critical failure. You die.",
            FAILURE: "A failure. You are unconscious, and bleeding.",
            SUCCESS: "A success. You hold on.",
            CRITICAL_SUCCESS: "A critical success. You come round.",
        }.get(self.result, "A partial success. Nothing changes.")
        yield Words(Voice.LOSS if self.result in (FAILURE, CRITICAL_FAILURE) else Voice.GAIN, text)


def set_pool(game: Game, pool: str, to: int, cause: str = "") -> None:
    hero = game.hero
    was_exhausted = not hero.stamina
    adjust(game, pool.title(), pool, max(0, min(to, hero.most(game.rulebook, pool))), cause)
    if not hero.stamina and not was_exhausted:
        lost = game.rulebook.stamina.exhausted_dice
        loss = f", and physical rolls lose {'a die' if lost == 1 else f'{lost} dice'}"
        game.events.append(Ruled(f"You are Exhausted: you cannot Push{loss if lost else ''}."))


def can_pay(character: Character, stamina: int) -> bool:
    """Health makes up for missing Stamina, but nobody chooses to pay their last."""
    return stamina <= character.stamina or stamina - character.stamina < character.health


def price_of(character: Character, stamina: int) -> str:
    missing = stamina - character.stamina
    if missing <= 0:
        return f"{stamina} Stamina"
    if character.stamina:
        return f"{character.stamina} Stamina and {missing} Health"
    return f"{missing} Health"


def pay(game: Game, stamina: int, purpose: str) -> None:
    hero, missing = game.hero, stamina - game.hero.stamina
    set_pool(game, "stamina", hero.stamina - stamina, purpose)
    if missing > 0:
        set_pool(game, "health", hero.health - missing, "for want of Stamina")


def hit(game: Game, damage: int) -> None:
    hero = game.hero
    if not damage or hero.dead:
        return
    if not hero.health:
        hero.unconscious = True
        game.events.append(Ruled("You were at 0 Health already. You are knocked out."))
        _bleed(game)
        return
    set_pool(game, "health", max(hero.health - damage, game.in_past))  # you lived to remember it
    if not hero.health:
        hero.death_dice = hero.score(game.rulebook.critical.death_dice)
        game.events.append(Ruled("You are in critical condition, and must make Death Saves."))


def damage(game: Game, amount: int) -> Procedure[None]:
    """Harm that the story deals. Outside a fight, Death Saves are made at once."""
    hit(game, _not_negative("damage", amount))
    if not (yield from survives(game)):
        raise TakenOut


def survives(game: Game) -> Procedure[bool]:
    while not game.hero.health and not game.hero.dead:
        yield from death_save(game)
    return not game.hero.dead


def death_save(game: Game) -> Procedure[None]:
    """It takes no penalty."""
    hero, rules = game.hero, game.rulebook.critical
    game.events.append(Told("", "make a Death Save"))
    pool = Pool("", "death_save", ((hero.death_dice, "Death dice"),))
    result = (yield from roll(game, Test(game.rulebook.roll, pool, rules.tn))).result
    game.events.append(DeathSave(result))
    if result is CRITICAL_FAILURE:
        hero.dead = True
    elif result is FAILURE:
        hero.unconscious = True
        _bleed(game)
    elif result is SUCCESS:
        hero.death_dice = min(hero.death_dice + 1, hero.score(rules.death_dice))
    elif result is CRITICAL_SUCCESS:
        heal(game, rules.wakes_with)


def heal(game: Game, amount: int) -> None:
    """Any healing ends Bleed and wakes the hero. Only the writer's can reach one who is dead."""
    hero = game.hero
    if _not_negative("heal", amount):
        if hero.dead:
            game.events.append(Ruled("You are brought back to life."))
        set_pool(game, "health", hero.health + amount)
        hero.bleed, hero.death_dice, hero.unconscious, hero.dead = 0, 0, False, False


def must_live(game: Game) -> None:
    """The story has come to something that only the living can do."""
    if game.hero.dead:
        game.events.append(Ruled("You are dead, and nothing has brought you back."))
        raise conditions.Dead


def rest(game: Game, length: str) -> Procedure[None]:
    hero, skill = game.hero, game.rulebook.rest.healer
    restored = hero.score(game.rulebook.rest.attribute)
    if hero.dead:
        game.events.append(Ruled("Rest does nothing for the dead."))
        return
    game.events.append(Rested(length))
    if length == "short":
        set_pool(game, "stamina", hero.stamina + restored)
        return
    for pool in ("stamina", "mana"):
        set_pool(game, pool, hero.most(game.rulebook, pool))
    heal(game, restored)
    healers = [hero, *map(game.character, hero.party)]
    healer = max(healers, key=lambda each: each.foundations.get(skill, 0))
    if healer.foundations.get(skill) and hero.health < hero.most(game.rulebook, "health"):
        game.events.append(Told(healer.name if healer is not hero else "", "see to the wounds"))
        rules = game.rulebook.roll
        dice = gather(game, healer, game.rulebook.foundations[skill], skill)
        rolled = yield from roll(game, Test(rules, dice, rules.tn))
        heal(game, rolled.net)
    conditions.sleep_off(game, full=True)


def _bleed(game: Game) -> None:
    hero = game.hero
    hero.bleed += 1
    loses_die = hero.bleed % game.rulebook.critical.bleed_step == 0 and hero.death_dice > 1
    hero.death_dice -= loses_die
    loss = ", and you lose a Death die" if loses_die else ""
    game.events.append(Ruled(f"Bleed is {hero.bleed}{loss}."))


def _not_negative(effect: str, amount: int) -> int:
    if amount < 0:
        raise Fault(f"{effect}() was given {amount}, and needs 0 or more")
    return amount
