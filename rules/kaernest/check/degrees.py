"""From faces to a degree of success. Real rolls and exact odds both go through this."""

from collections.abc import Sequence
from enum import StrEnum

from rules.kaernest.rulebook import RollRules
from rules.rolls import CRITICAL_FAILURE, CRITICAL_SUCCESS, FAILURE, SUCCESS, Result


class Die(StrEnum):
    PENALTY = "penalty"
    PLAIN = "plain"
    BONUS = "bonus"


PENALTY, PLAIN, BONUS = Die

_ONE_STEP_UP = {
    CRITICAL_FAILURE: FAILURE,
    FAILURE: SUCCESS,
    SUCCESS: CRITICAL_SUCCESS,
    CRITICAL_SUCCESS: CRITICAL_SUCCESS,
}
_UNDER_MAJOR = {CRITICAL_SUCCESS: SUCCESS, FAILURE: CRITICAL_FAILURE}
_AGAINST_MAJOR = {CRITICAL_FAILURE: FAILURE, SUCCESS: CRITICAL_SUCCESS}


def earns_bonus(rules: RollRules, advantages: int, minor: bool) -> bool:
    return advantages >= (rules.protection if minor else 1)


def extra_die(rules: RollRules, advantages: int, minor: bool, penalty: bool) -> Die:
    """There is never more than one extra die, and a bonus and a penalty cancel."""
    if earns_bonus(rules, advantages, minor):
        return PLAIN if penalty else BONUS
    return PENALTY if penalty else PLAIN


def spare(rules: RollRules, advantages: int, minor: bool) -> int:
    """Those that the bonus die did not need. With no bargains, they have nothing to do."""
    over = advantages - (rules.protection if minor else 1)
    return max(0, min(over, rules.most_spare)) if rules.near_miss else 0


def kept(faces: Sequence[int], die: Die) -> Sequence[int]:
    if die is PLAIN:
        return faces
    rest = list(faces)
    rest.remove(min(faces) if die is BONUS else max(faces))
    return rest


def capped(rules: RollRules, modifier: int) -> int:
    cap = rules.modifier_cap
    return cap if modifier > cap else -cap if modifier < -cap else modifier


def miss(margin: int, ties_lose: bool) -> int:
    """The points short of succeeding."""
    return ties_lose - margin


def is_birth_double(faces: Sequence[int], die: Die, birth_month: int | None) -> bool:
    return die is PLAIN and faces.count(birth_month) == len(faces)


def degree(rules: RollRules, margin: int, ties_lose: bool, birth_double: bool) -> Result:
    """The degree that the dice give, before any bargain or major disadvantage."""
    if miss(margin, ties_lose) <= 0:
        result = CRITICAL_SUCCESS if margin >= rules.critical_margin else SUCCESS
    else:
        result = CRITICAL_FAILURE if margin <= -rules.critical_margin else FAILURE
    return _ONE_STEP_UP[result] if birth_double else result


def under_major(result: Result) -> Result:
    return _UNDER_MAJOR.get(result, result)


def against_major(result: Result) -> Result:
    """The same rule when it is the other side that has the disadvantage, seen from this side."""
    return _AGAINST_MAJOR.get(result, result)
