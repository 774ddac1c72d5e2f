"""A fight: the hero's turn, and a foe's."""

from functools import partial

from attrs import evolve

from rules.autopilot import AUTO
from rules.d6 import vitals
from rules.d6.blows import Combatant, strike, weapon_for
from rules.d6.character import Game
from rules.d6.deeds import Deed, Skirmish, attacks, moves
from rules.d6.display import condition_of
from rules.d6.pool import forecast
from rules.d6.tables import BANDS
from rules.fight import (
    ACTION,
    END,
    SURRENDER,
    Out,
    muster,
    run_fight,
)
from rules.fight_terms import FightEnd, FightTerms
from rules.prompts import Preview, Procedure, Prompt
from rules.world import Stakes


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
        yield from _heros_turn(skirmish)


def _act_by_tactics(skirmish: Skirmish, fighter: Combatant) -> Procedure[None]:
    game, field = skirmish.game, skirmish.field
    if field.breaks(fighter):
        return
    tactic = game.rulebook.tactics[fighter.profile.tactics]
    target = field.target_for(fighter, field.opponents(fighter), weakest=tactic.picks_weakest)
    if tactic.keeps_away and not fighter.distance(target):
        field.move(fighter, target, -1)
    elif weapon_for(game, fighter, target) is None:
        field.move(fighter, target, 1)
    if weapon := weapon_for(game, fighter, target):
        yield from strike(field, fighter, weapon, target)


def _heros_turn(skirmish: Skirmish) -> Procedure[None]:
    """A move and then an attack. The attack ends the turn."""
    field, moved = skirmish.field, False
    while not field.end:
        deeds = [*attacks(skirmish), *(() if moved else moves(skirmish))]
        offered = {deed.option.id: deed for deed in deeds}
        options = [*(deed.option for deed in deeds), END, SURRENDER, AUTO]
        default = next((name for name in offered if name.startswith(("attack", "advance"))), END.id)
        heading = "You can attack." if moved else "You can move, then attack."
        survey = partial(field.survey, heading, partial(_facts, skirmish))
        preview, advice = partial(_preview, offered), _advice(skirmish, offered, default)
        answer = yield Prompt(ACTION, options, preview, survey, default, advice=advice)
        if answer == SURRENDER.id:
            field.remove(field.hero, Out.YIELDED)
        if answer not in offered:
            return
        yield from offered[answer].do() or ()
        if not offered[answer].is_move:
            return
        moved = True


def _advice(skirmish: Skirmish, offered: dict[str, Deed], default: str) -> str:
    """At 0 Health, heal or get out. Otherwise attack with a spell, or make the routine move."""
    spells = [name for name in offered if name.startswith("spell:")]
    if skirmish.game.hero.health:
        return next((name for name in spells if offered[name].test), default)
    way_out = "flee" if "flee" in offered else SURRENDER.id
    return next((name for name in spells if not offered[name].test), way_out)


def _preview(offered: dict[str, Deed], option: str) -> Preview | None:
    test = offered[option].test if option in offered else None
    return evolve(forecast(test), note="") if test else None


def _facts(skirmish: Skirmish, other: Combatant) -> list[str]:
    return condition_of(skirmish.game, other.sheet, ["health"])
