"""A check from start to end: prepare, roll, bargain, and bear the result."""

from rules.dice import Faces
from rules.kaernest import conditions
from rules.kaernest.bargain import bargain
from rules.kaernest.character import Game
from rules.kaernest.conditions import ANY_CAUSE, Cause
from rules.kaernest.degrees import (
    CRITICAL_FAILURE,
    CRITICAL_SUCCESS,
    FAILURE,
    PARTIAL,
    PLAIN,
    SUCCESS,
    under_major,
)
from rules.kaernest.explain import Resolved, Rolled
from rules.kaernest.prepare import prepare
from rules.kaernest.roll import Roll, read_dice
from rules.kaernest.rulebook import Track
from rules.kaernest.terms import Check, Terms, assess
from rules.prompts import Procedure
from rules.ruleset import Result
from rules.world import Stakes


def make_check(game: Game, check: Check, stakes: Stakes) -> Procedure[Result]:
    throw = game.throw("check")
    terms = assess(game, check)
    if game.hero.effort or stakes.prepared():
        terms = yield from prepare(game, check, terms, stakes)
    roll = yield from roll_dice(game, terms, throw)
    for condition in terms.uses_up:
        conditions.end(game, condition, ANY_CAUSE)

    bought = False
    if roll.degree is FAILURE:
        roll, bought = yield from bargain(game, check, roll, throw, stakes)
    result = SUCCESS if bought else roll.degree
    if terms.major:
        result = under_major(result)
    if result is SUCCESS and check.group > 1 and stakes.has_partial:
        margin = 0 if roll.miss > 0 else roll.margin  # bought, or won by birth month
        if margin <= game.rulebook.groups.partial_margin:
            result = PARTIAL
    game.events.append(Resolved(result, bought, roll))

    if result is CRITICAL_SUCCESS or result is CRITICAL_FAILURE:
        conditions.gain(game, _critical_condition(game, check, terms, result), Cause.CRITICAL)
    return result


def roll_dice(game: Game, terms: Terms, throw: str) -> Procedure[Roll]:
    """The other side's dice are numbered after the hero's extra die, so it never shifts them."""
    rules, die = terms.rules, terms.die
    count = rules.dice if die is PLAIN else rules.dice + 1
    faces = yield from game.dice.roll(throw, count, rules.sides, "for your check")
    theirs: Faces = ()
    if terms.opposed:
        purpose = f"for {terms.target_name}"
        theirs = yield from game.dice.roll(throw, rules.dice, rules.sides, purpose, rules.dice + 1)
    roll = read_dice(terms, faces, theirs, 0)
    game.events.append(Rolled(roll, first=True))
    return roll


def _critical_condition(game: Game, check: Check, terms: Terms, result: Result) -> str:
    rules = game.rulebook.criticals
    if result is CRITICAL_SUCCESS:
        return rules.success
    usual = rules.physical_failure if terms.track is Track.PHYSICAL else rules.mental_failure
    return check.condition or usual
