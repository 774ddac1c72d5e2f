"""A fight from initiative to the spoils, and the tactics that foes and allies play by."""

from functools import partial

from rules import inventory
from rules.fight import muster, run_fight
from rules.fight_events import Out
from rules.fight_terms import FightEnd, FightTerms
from rules.fight_turn import choose_target, heros_turn
from rules.kaernest.fight import actions
from rules.kaernest.fight.blow import Blow, boosts, conditions_for
from rules.kaernest.fight.melee import Combatant, Melee
from rules.kaernest.fight.outlook import outlook
from rules.kaernest.fight.turn import offer
from rules.kaernest.hero.character import Game, active
from rules.kaernest.rulebook import Tactic
from rules.kaernest.tables import BANDS, Fight, Foe
from rules.names import title
from rules.prompts import Option, Procedure, Prompt
from rules.schema import as_declared
from rules.world import Stakes


def fight(game: Game, table: FightTerms, stakes: Stakes) -> Procedure[FightEnd]:
    terms = as_declared(table, Fight)
    melee = Melee(game, terms, muster(game, terms, stakes, BANDS, Combatant, game.rulebook.fight))
    rounds = game.rulebook.fight.most_rounds
    end = yield from run_fight(melee.field, _initiative(melee), partial(_turn, melee), rounds)
    if end is FightEnd.VICTORY and terms.loot:
        _loot(melee)
    return end


def _initiative(melee: Melee) -> Procedure[None]:
    """The highest Leadership sets everyone's order, and a tie goes to the hero's side."""
    field, skill = melee.field, melee.game.rulebook.fight.initiative
    leader = max(field.fighters, key=lambda fighter: fighter.sheet.skills.get(skill, 0))
    ours = [fighter for fighter in field.fighters if fighter.friendly]
    theirs = [fighter for fighter in field.fighters if not fighter.friendly]
    if not leader.friendly:
        field.tell(leader, f"have the highest {title(skill)}, and goes first")
        field.fighters = theirs + ours
        return
    options = [Option("first", "Go first"), Option("last", "Go last")]
    if len(field.fighters) > 2:
        options.append(Option("order", "Set the whole order"))
    question = f"Your side has the highest {title(skill)}, so you set the order."
    answer = yield Prompt("initiative", options, question=question, default="first")
    if answer == "last":
        field.fighters = theirs + ours
    elif answer == "order":
        waiting, order = ours + theirs, []
        while waiting:
            order.append((yield from choose_target(waiting, "Who goes next?")))
            waiting.remove(order[-1])
        field.fighters = order


def _turn(melee: Melee, fighter: Combatant) -> Procedure[None]:
    rules = melee.game.rulebook.fight
    lost = sum(rule.lost_actions for _, rule in active(melee.game, fighter.sheet))
    fighter.actions = rules.actions - lost - fighter.owed
    fighter.free_actions, fighter.attacks, fighter.owed = rules.free_actions, 0, 0
    if fighter is melee.field.hero:
        return heros_turn(melee.field, partial(offer, melee))
    return _act_by_tactics(melee, fighter)


def _loot(melee: Melee) -> None:
    """The coin and belongings of every foe who did not get away."""
    game = melee.game
    beaten = [f.sheet for f in melee.field.fighters if not f.friendly and f.out is not Out.FLED]
    inventory.set_coin(game, game.hero.coin + sum(foe.coin for foe in beaten))
    for foe in beaten:
        for item, count in foe.items.items():
            if not game.rulebook.items[item].keep:
                inventory.give(game, item, count)


def _act_by_tactics(melee: Melee, fighter: Combatant) -> Procedure[None]:
    """The turn of a foe or an ally."""
    rulebook, foe = melee.game.rulebook, as_declared(fighter.profile, Foe)
    if melee.field.breaks(fighter, foe.morale):
        return
    tactic = rulebook.tactics[foe.tactics]
    would_help = tactic.helps and fighter.actions >= rulebook.fight.deeds.help
    if would_help and (friends := actions.helpable(melee, fighter)):
        actions.help_friend(melee, fighter, friends[0])
    acting = True
    while acting and not fighter.out and not melee.field.end:
        acting = yield from _next_action(melee, fighter, tactic)


def _next_action(melee: Melee, fighter: Combatant, tactic: Tactic) -> Procedure[bool]:
    """Do the first thing that the tactics call for and the actions allow, or give False."""
    rulebook = melee.game.rulebook
    prices, enemies = rulebook.fight.deeds, fighter.held_by or melee.field.opponents(fighter)
    target = melee.field.target_for(fighter, enemies, weakest=tactic.picks_weakest)
    close, held = fighter.distance(target) == 0, fighter.held_by
    can_step = melee.can_move(fighter) and fighter.actions >= melee.step_price
    can_withdraw = tactic.keeps_away and melee.field.can_withdraw(fighter, target)
    ways = _ways_to_attack(melee, fighter, target, tactic)
    may_attack = fighter.attacks < (tactic.attacks or 1000)
    affordable = [way for way in ways if may_attack and melee.can_attack(fighter, way[1])]
    hindrances = actions.shakeable(melee, fighter)
    pinned = [name for name in hindrances if rulebook.conditions[name].bars_moving]

    if pinned and fighter.actions >= prices.shake:
        actions.shake(melee, fighter, pinned[0])
    elif can_withdraw and held and fighter.actions >= prices.disengage + melee.step_price:
        yield from actions.disengage(melee, fighter)
    elif can_withdraw and close and can_step:
        actions.step(melee, fighter, target, -1)
    elif not ways and can_step:
        actions.step(melee, fighter, target, 1)
    elif tactic.engages and close and not held and fighter.actions >= prices.engage:
        actions.engage(melee, fighter, target)
    elif affordable:
        blow, price = affordable[0]
        if affordable[1:]:
            blow, price = max(affordable, key=lambda way: outlook(melee, way[0]).per(way[1]))
        if tactic.trades and not fighter.attacks:
            blow.trade = next(iter(conditions_for(melee, blow)), None)
        yield from actions.attack(melee, blow, price)
    elif hindrances and fighter.actions >= prices.shake:
        actions.shake(melee, fighter, hindrances[0])
    else:
        return False
    return True


def _ways_to_attack(
    melee: Melee, fighter: Combatant, target: Combatant, tactic: Tactic
) -> list[tuple[Blow, int]]:
    """Those that reach, with or without a Gift, and the actions that each takes."""
    rulebook = melee.game.rulebook
    prices, mind = rulebook.fight.deeds, rulebook.fight.mental
    weapon, price = melee.weapon_for(fighter, target), prices.attack
    if tactic.mental:
        weapon, price = mind if melee.reaches(fighter, mind, target) else None, prices.mental
    ways = [(Blow(fighter, target, weapon), price)] if weapon else []
    if usable := melee.usable(fighter):
        ways += [(blow, price) for blow in (boosts(melee, ways[0][0]) if ways else ())]
        for name in usable:
            if (spell := rulebook.gifts[name].attack) and melee.reaches(fighter, spell, target):
                ways.append((Blow(fighter, target, spell, gift=name), prices.cast))
    return ways
