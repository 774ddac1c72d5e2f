"""A fight: the hero's turn, and a foe's."""

from functools import partial

from attrs import evolve

from rules.d6 import vitals
from rules.d6.actions import Action, attacks, moves
from rules.d6.blows import Combatant, Skirmish, strike, weapon_for
from rules.d6.character import Game
from rules.d6.display import condition_of
from rules.d6.pool import forecast
from rules.d6.tables import BANDS, Foe
from rules.fight import END, SURRENDER, Offer, Out, heros_turn, muster, run_fight
from rules.fight_terms import FightEnd, FightTerms
from rules.prompts import Preview, Procedure
from rules.schema import as_declared
from rules.world import Stakes

WORTH_ITS_PRICE = 1.1  # times the damage of a plain attack, for `auto` to use a move or a spell


def fight(game: Game, terms: FightTerms, stakes: Stakes) -> Procedure[FightEnd]:
    """The hero acts first. One who ends it at 0 Health makes their Death Saves there and then."""
    skirmish = Skirmish(game, terms, muster(game, terms, stakes, BANDS, Combatant))
    rounds = game.rulebook.fight.most_rounds
    end = yield from run_fight(skirmish.field, None, partial(_turn, skirmish), rounds)
    return end if (yield from vitals.survives(game)) else FightEnd.DEFEAT


def _turn(skirmish: Skirmish, fighter: Combatant) -> Procedure[None]:
    game, field = skirmish.game, skirmish.field
    fighter.reactions = 0
    if fighter is not field.hero:
        yield from _act_by_tactics(skirmish, fighter)
        return
    if not game.hero.health and not game.hero.dead:
        yield from vitals.death_save(game)
    if game.hero.dead:
        field.remove(fighter, Out.DOWN)
    elif not game.hero.unconscious:
        yield from heros_turn(field, partial(_offer, skirmish))


def _act_by_tactics(skirmish: Skirmish, fighter: Combatant) -> Procedure[None]:
    game, field = skirmish.game, skirmish.field
    foe = as_declared(fighter.profile, Foe)
    if field.breaks(fighter, foe.morale):
        return
    tactic = game.rulebook.tactics[foe.tactics]
    target = field.target_for(fighter, field.opponents(fighter), weakest=tactic.picks_weakest)
    if tactic.keeps_away and not fighter.distance(target):
        field.move(fighter, target, -1)
    elif weapon_for(game, fighter, target) is None:
        field.move(fighter, target, 1)
    if weapon := weapon_for(game, fighter, target):
        yield from strike(skirmish, fighter, weapon, target)


def _offer(skirmish: Skirmish, last: Action | None) -> Offer[Action] | None:
    """A move and then an attack. The attack ends the turn."""
    if last and not last.is_move:
        return None
    offered = {
        each.option.id: each for each in (*attacks(skirmish), *(() if last else moves(skirmish)))
    }
    default = next((name for name in offered if name.startswith(("attack", "advance"))), END.id)
    heading = "You can attack." if last else "You can move, then attack."
    survey = partial(skirmish.field.survey, heading, partial(_facts, skirmish))
    advice = _advice(skirmish, offered, default)
    return Offer(offered, partial(_preview, offered), survey, default, advice)


def _advice(skirmish: Skirmish, offered: dict[str, Action], default: str) -> str:
    """At 0 Health, heal or get out. Otherwise make the routine move, unless a technique pays."""
    hero = skirmish.game.hero
    known = {name: each for name, each in offered.items() if name.startswith(("move:", "spell:"))}
    if not hero.health:
        way_out = "flee" if "flee" in offered else SURRENDER.id
        return next((name for name in known if not known[name].test), way_out)
    damages = {
        name: action.damage()
        for name, action in known.items()
        if action.damage and (not action.stamina or action.stamina < hero.stamina)
    }
    if not damages:
        return default
    best, routine = max(damages, key=damages.__getitem__), offered.get(default)
    usual = routine.damage() if routine and routine.damage else 0
    return best if damages[best] > WORTH_ITS_PRICE * usual else default


def _preview(offered: dict[str, Action], option: str) -> Preview | None:
    test = offered[option].test if option in offered else None
    return evolve(forecast(test), note="") if test else None


def _facts(skirmish: Skirmish, other: Combatant) -> list[str]:
    return condition_of(skirmish.game, other.sheet, ["health"])
