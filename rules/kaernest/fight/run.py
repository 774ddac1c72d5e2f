"""A fight from initiative to the spoils."""

from functools import partial

from rules import inventory
from rules.conditions import active
from rules.fight import Out, choose_target, muster, run_fight
from rules.fight_terms import FightEnd
from rules.kaernest.character import Game
from rules.kaernest.fight.field import Combatant, Melee
from rules.kaernest.fight.tactics import act_by_tactics
from rules.kaernest.fight.turn import heros_turn
from rules.kaernest.kinds import BANDS
from rules.kaernest.tables import Fight
from rules.names import title
from rules.prompts import Option, Procedure, Prompt
from rules.world import Stakes, TakenOut


def fight(game: Game, terms: Fight, stakes: Stakes) -> Procedure[FightEnd]:
    melee = Melee(game, terms, muster(game, terms, stakes, BANDS, Combatant))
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
    is_hero = fighter is melee.field.hero
    try:
        yield from heros_turn(melee) if is_hero else act_by_tactics(melee, fighter)
    except TakenOut:  # by a Condition that came with a check, such as the roll to flee
        melee.field.remove(melee.field.hero, Out.DOWN)


def _loot(melee: Melee) -> None:
    """The coin and belongings of every foe who did not get away."""
    game = melee.game
    beaten = [f.sheet for f in melee.field.fighters if not f.friendly and f.out is not Out.FLED]
    inventory.set_coin(game, game.hero.coin + sum(foe.coin for foe in beaten))
    for foe in beaten:
        for item, count in foe.items.items():
            if not game.rulebook.items[item].keep:
                inventory.give(game, item, count)
