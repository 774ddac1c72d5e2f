"""A check from start to end: prepare, roll, bargain, and bear the result."""

from functools import lru_cache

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
    can_spend = game.hero.effort or stakes.prepared()  # a prepared flashback may be free
    if can_spend:
        terms = yield from prepare(game, check, terms, stakes)

    rules = terms.rules
    faces = yield from game.dice.roll(throw, terms.dice, rules.sides, "for your check")
    theirs: Faces = ()
    if terms.opposed:  # numbered after the hero's extra die, so that it never shifts them
        purpose = f"for {terms.target_name}"
        theirs = yield from game.dice.roll(throw, rules.dice, rules.sides, purpose, rules.dice + 1)
    rolled = _rolled(terms, faces, theirs)
    game.events.append(rolled)
    for condition in terms.uses_up:
        conditions.end(game, condition, ANY_CAUSE)

    roll, bought = rolled.roll, False
    if roll.degree is FAILURE and (can_spend or roll.miss <= rules.near_miss):
        roll, bought = yield from bargain(game, check, roll, throw, stakes)
    narrow = game.rulebook.groups.partial_margin if terms.group > 1 and stakes.has_partial else None
    resolved = _resolved(roll, bought, narrow)
    game.events.append(resolved)

    result = resolved.result
    if result is CRITICAL_SUCCESS or result is CRITICAL_FAILURE:
        conditions.gain(game, _critical_condition(game, check, terms, result), Cause.CRITICAL)
    return result


@lru_cache(maxsize=1 << 15)
def _rolled(terms: Terms, faces: Faces, theirs: Faces) -> Rolled:
    return Rolled(read_dice(terms, faces, theirs, 0), first=True)


@lru_cache(maxsize=1 << 15)
def _resolved(roll: Roll, bought: bool, partial_up_to: int | None) -> Resolved:
    result = SUCCESS if bought else roll.degree
    if roll.terms.major:
        result = under_major(result)
    margin = 0 if roll.miss > 0 else roll.margin  # bought, or won by birth month
    if result is SUCCESS and partial_up_to is not None and margin <= partial_up_to:
        result = PARTIAL
    return Resolved(result, bought, roll)


def _critical_condition(game: Game, check: Check, terms: Terms, result: Result) -> str:
    rules = game.rulebook.criticals
    if result is CRITICAL_SUCCESS:
        return rules.success
    usual = rules.physical_failure if terms.track is Track.PHYSICAL else rules.mental_failure
    return check.condition or usual
