"""A check from start to end: prepare, roll, bargain, and bear the result."""

from functools import cache, lru_cache

from rules import conditions
from rules.conditions import ANY_CAUSE, Cause
from rules.dice import Faces
from rules.kaernest import gifts
from rules.kaernest.assess import Check, assess
from rules.kaernest.bargain import bargain
from rules.kaernest.character import Character, Game
from rules.kaernest.degrees import PLAIN, against_major, under_major
from rules.kaernest.explain import Resolved, Rolled
from rules.kaernest.kinds import PHYSICAL
from rules.kaernest.prepare import prepare
from rules.kaernest.roll import Roll, read_dice
from rules.kaernest.terms import Other, Terms
from rules.prompts import Procedure
from rules.rolls import CRITICAL_FAILURE, CRITICAL_SUCCESS, FAILURE, PARTIAL, SUCCESS
from rules.world import Stakes

MOST_REMEMBERED = 30_000  # rolls


def make_check(game: Game, check: Check, stakes: Stakes) -> Procedure[Resolved]:
    hero = game.hero
    can_spend = hero.effort >= game.rulebook.effort.advantage_price
    if can_spend or hero.gifts or hero.items or stakes.prepared():
        return _prepare_and_roll(game, check, stakes)
    return make_roll(game, hero, assess(game, check), stakes)  # there is nothing to spend


def _prepare_and_roll(game: Game, check: Check, stakes: Stakes) -> Procedure[Resolved]:
    if check.gift:
        gifts.use(game, check.gift)
    terms = yield from prepare(game, check, assess(game, check), stakes)
    return (yield from make_roll(game, game.hero, terms, stakes))


def make_roll(game: Game, roller: Character, terms: Terms, stakes: Stakes) -> Procedure[Resolved]:
    """Roll, let the hero bargain over a failure, and settle the degree. Blows come here too."""
    throw = game.throw("check")
    theirs: Faces = ()
    if terms.other is None:
        faces = yield from game.dice.roll(throw, terms.dice, terms.rules.sides, terms.purpose)
    else:
        faces, theirs = yield from _roll_both(game, terms, terms.other, throw)
    asked = terms.asked
    narrow = game.rulebook.groups.partial_margin if asked.group > 1 and stakes.has_partial else None
    rolled, resolved = _as_they_fell(terms, faces, theirs, narrow)
    game.events.append(rolled)
    for condition in terms.uses_up:
        conditions.end(game, roller, condition, ANY_CAUSE)

    first = rolled.roll
    if first.degree is FAILURE and roller is game.hero and _may_bargain(game, first, stakes):
        roll, bought = yield from bargain(game, first, throw, stakes)
        resolved = _resolve(first, roll, bought, narrow)
    if not asked.blow:
        game.events.append(resolved)
        if resolved.result is CRITICAL_SUCCESS:
            _gain(game, game.rulebook.criticals.success)
        elif resolved.result is CRITICAL_FAILURE:
            _gain(game, asked.condition or fumble(game, terms))
    return resolved


def fumble(game: Game, terms: Terms) -> str:
    """The Condition that a critical failure usually brings."""
    rules = game.rulebook.criticals
    return rules.physical_failure if terms.track is PHYSICAL else rules.mental_failure


def _gain(game: Game, condition: str) -> None:
    if conditions.gain(game, game.hero, condition, Cause.CRITICAL):
        conditions.take_out(game)


def _roll_both(
    game: Game, terms: Terms, other: Other, throw: str
) -> Procedure[tuple[Faces, Faces]]:
    """The attacker rolls first.

    The other side's dice are numbered after the roller's extra die, so that it never shifts them.
    """
    rules, count = terms.rules, terms.rules.dice + (other.die is not PLAIN)
    own = game.dice.roll(throw, terms.dice, rules.sides, terms.purpose)
    theirs = game.dice.roll(throw, count, rules.sides, f"for {other.name}", rules.dice + 1)
    if other.attacks:
        their_faces = yield from theirs
        return (yield from own), their_faces
    return (yield from own), (yield from theirs)


def _may_bargain(game: Game, roll: Roll, stakes: Stakes) -> bool:
    """To keep the pace, a fight stops only for a near miss."""
    if roll.miss <= roll.terms.rules.near_miss:
        return True
    return game.field is None and bool(game.hero.effort or stakes.prepared())


@cache
def _as_they_fell(
    terms: Terms, faces: Faces, theirs: Faces, partial_up_to: int | None
) -> tuple[Rolled, Resolved]:
    """The roll, and its result unless a bargain changes it."""
    if _as_they_fell.cache_info().currsize > MOST_REMEMBERED:
        _as_they_fell.cache_clear()  # keeping them in order of use would slow every roll
    roll = read_dice(terms, faces, theirs, 0)
    return Rolled(roll, first=True), _resolve(roll, roll, False, partial_up_to)


@lru_cache(maxsize=4096)
def _resolve(first: Roll, roll: Roll, bought: bool, partial_up_to: int | None) -> Resolved:
    result, other = SUCCESS if bought else roll.degree, roll.terms.other
    if roll.terms.major:
        result = under_major(result)
    if other and other.major:
        result = against_major(result)
    resolved = Resolved(result, bought, roll, first)
    if result is SUCCESS and partial_up_to is not None and resolved.margin <= partial_up_to:
        resolved.result = PARTIAL
    return resolved
