"""A check from start to end: prepare, roll, bargain, and bear the result."""

from functools import lru_cache

from rules import conditions
from rules.caches import MANY
from rules.conditions import Cause
from rules.dice import Faces
from rules.kaernest.check.assess import Check, assess
from rules.kaernest.check.bargain import Wagers, bargain
from rules.kaernest.check.degrees import PLAIN, against_major, under_major
from rules.kaernest.check.prepare import affordable, prepare
from rules.kaernest.check.reading import Reading, Resolved, Rolled, read_dice
from rules.kaernest.check.terms import Other, Terms
from rules.kaernest.hero import gifts
from rules.kaernest.hero.character import Character, Game
from rules.kaernest.tables import PHYSICAL
from rules.prompts import Procedure
from rules.rolls import CRITICAL_FAILURE, CRITICAL_SUCCESS, FAILURE, PARTIAL, SUCCESS
from rules.world import Stakes


def make_check(game: Game, check: Check, stakes: Stakes) -> Procedure[Resolved]:
    if check.gift:
        gifts.use(game, check.gift)
    terms = assess(game, check)
    if spends := affordable(game, check, terms, stakes):
        return _roll_after(prepare(game, check, terms, spends, stakes), game, stakes)
    return make_roll(game, game.hero, terms, stakes)


def _roll_after(preparing: Procedure[Terms], game: Game, stakes: Stakes) -> Procedure[Resolved]:
    return (yield from make_roll(game, game.hero, (yield from preparing), stakes))


def make_roll(
    game: Game, roller: Character, terms: Terms, stakes: Stakes, wager: Wagers | None = None
) -> Procedure[Resolved]:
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
        conditions.use_up(game, roller, condition)

    first = rolled.roll
    if first.degree is FAILURE and roller is game.hero and _may_bargain(game, first, stakes, wager):
        roll, bought = yield from bargain(game, first, throw, stakes, wager)
        if bought or roll is not first:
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


def _may_bargain(game: Game, roll: Reading, stakes: Stakes, wager: Wagers | None) -> bool:
    """To keep the pace, a fight stops only for a near miss that is worth buying."""
    if roll.miss <= roll.terms.reach:
        return wager is None or wager(roll) is not None
    return game.field is None and bool(game.hero.effort or stakes.prepared())


@lru_cache(MANY)
def _as_they_fell(
    terms: Terms, faces: Faces, theirs: Faces, partial_up_to: int | None
) -> tuple[Rolled, Resolved]:
    """The roll, and its result unless a bargain changes it."""
    roll = read_dice(terms, faces, theirs, 0)
    return Rolled(roll, first=True), _resolve(roll, roll, False, partial_up_to)


@lru_cache(MANY)
def _resolve(first: Reading, roll: Reading, bought: bool, partial_up_to: int | None) -> Resolved:
    result, other = SUCCESS if bought else roll.degree, roll.terms.other
    if roll.terms.major:
        result = under_major(result)
    if other and other.major:
        result = against_major(result)
    resolved = Resolved(result, bought, roll, first)
    if result is SUCCESS and partial_up_to is not None and resolved.margin <= partial_up_to:
        return Resolved(PARTIAL, bought, roll, first)
    return resolved
