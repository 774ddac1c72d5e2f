"""A fight from start to end, and the tactics that foes and allies play by."""

from functools import partial

from rules.d6 import movement, techniques, vitals
from rules.d6.actions import offer
from rules.d6.blows import Blow, best_of, blows, strike, use
from rules.d6.character import Game
from rules.d6.skirmish import Combatant, Skirmish
from rules.d6.tables import BANDS, Fight, Foe
from rules.fight import muster, run_fight
from rules.fight_events import Out
from rules.fight_terms import FightEnd, FightTerms
from rules.fight_turn import heros_turn
from rules.prompts import Procedure
from rules.schema import as_declared
from rules.world import Stakes

HEALS_AT = 0.5  # of their Health lost, when a foe or an ally who can heal does


def fight(game: Game, table: FightTerms, stakes: Stakes) -> Procedure[FightEnd]:
    """The hero acts first. One who ends it at 0 Health makes their Death Saves there and then."""
    terms, rules = as_declared(table, Fight), game.rulebook.fight
    skirmish = Skirmish(game, terms, muster(game, terms, stakes, BANDS, Combatant, rules))
    end = yield from run_fight(skirmish.field, None, partial(_turn, skirmish), rules.most_rounds)
    return end if (yield from vitals.survives(game)) else FightEnd.DEFEAT


def _turn(skirmish: Skirmish, fighter: Combatant) -> Procedure[None]:
    game, field = skirmish.game, skirmish.field
    fighter.reactions = 0
    fighter.moved = fighter.acted = fighter.pushed = False
    if fighter is not field.hero:
        yield from _act_by_tactics(skirmish, fighter)
        return
    if not game.hero.health and not game.hero.dead:
        yield from vitals.death_save(game)
    if game.hero.dead:
        field.remove(fighter, Out.DOWN)
    elif not game.hero.unconscious:
        yield from heros_turn(field, partial(offer, skirmish))


def _act_by_tactics(skirmish: Skirmish, fighter: Combatant) -> Procedure[None]:
    field, foe = skirmish.field, as_declared(fighter.profile, Foe)
    if field.breaks(fighter, foe.morale) or _heals(skirmish, fighter):
        return
    tactic = skirmish.game.rulebook.tactics[foe.tactics]
    target = field.target_for(fighter, field.opponents(fighter), weakest=tactic.picks_weakest)
    if tactic.keeps_away and not fighter.distance(target) and field.can_withdraw(fighter, target):
        movement.step(skirmish, fighter, target, -1)
    blow = _best_blow(skirmish, fighter, target)
    if blow is None and not fighter.moved:
        yield from movement.dash(skirmish, fighter, target, skirmish.steps_to(fighter, target))
        blow = _best_blow(skirmish, fighter, target)
    if blow:
        yield from strike(blow)


def _best_blow(skirmish: Skirmish, fighter: Combatant, target: Combatant) -> Blow | None:
    ways = blows(skirmish, fighter, target, int(not fighter.moved))
    return best_of([way for way in ways if not (way.known and way.known.exhausts(fighter.sheet))])


def _heals(skirmish: Skirmish, fighter: Combatant) -> bool:
    game, sheet = skirmish.game, fighter.sheet
    remedy = next((known for known in techniques.usable(game, sheet) if known.rule.heals), None)
    if remedy is None or skirmish.field.hurt(fighter) < HEALS_AT:
        return False
    use(skirmish, fighter, remedy)
    most = sheet.most(game.rulebook, "health")
    sheet.health = min(most, sheet.health + remedy.rule.heals * remedy.rank)
    return True
