"""The exact distribution of a dice expression."""

from itertools import product
from math import log2

import icepool

from rules.prompts import Refused
from solo.script.notation import MOST_EXPLOSIONS, DiceSpec, Term
from solo.script.roll import Fallen

MOST_TOTALS = 100_000
MOST_STEPS = 25_000_000  # each is one multiplication of counts, and this many take some seconds
MOST_FACES = 800  # of dice that are sorted: icepool goes one call deeper for each
_LONG_COUNT = 3000  # bits, at which a step takes twice as long


def distribution(dice: DiceSpec) -> dict[int, float]:
    """The chance of each total, from the lowest. Raises Refused if that would take too long."""
    _afford(dice)
    total: icepool.Die[int] = icepool.Die([dice.bonus])
    for term in dice.terms:
        total += _kept(term) * term.times
    rolls = total.denominator()
    return {worth * dice.times: ways / rolls for worth, ways in total.items()}


def _kept(term: Term) -> icepool.Die[int]:
    faces = product(range(1, term.sides + 1), repeat=term.digits)
    die: icepool.Die[int] = icepool.Die([*map(Fallen(term, ()).worth, faces)])
    if term.explodes:
        die = die.explode(depth=MOST_EXPLOSIONS)
    if term.keep == term.count:
        return term.count @ die
    return (die.lowest if term.keeps_lowest else die.highest)(term.count, term.keep)


def _afford(dice: DiceSpec) -> None:
    """The work is estimated first, so that nobody waits for a refusal."""
    steps, totals, span, bits = 0.0, 1, 0, 0.0
    for term in dice.terms:
        throws = term.digits + MOST_EXPLOSIONS * term.explodes
        faces = term.reach if term.explodes else term.sides**term.digits
        if 1 < term.keep < term.count and faces > MOST_FACES:
            raise Refused(
                f"The dice of {term} have too many faces to sort. The most is {MOST_FACES}."
            )
        own = faces if term.keep == 1 else term.keep * term.reach
        bits += term.count * throws * log2(term.sides)
        span += term.keep * term.reach * abs(term.times)
        steps += (_steps(term, faces) + totals * own) * (1 + bits / _LONG_COUNT)
        totals = min(totals * own, span)
    if totals > MOST_TOTALS:
        raise Refused(f"{dice} has too many totals to list. The most is about {MOST_TOTALS:,}.")
    if steps > MOST_STEPS:
        raise Refused(f"Exact odds for {dice} would take too long. Try fewer or smaller dice.")


def _steps(term: Term, faces: int) -> float:
    """The constants were fitted to timings of icepool."""
    if term.keep == 1:
        return faces * (30 + term.count)
    pairs = faces * term.reach * term.keep**2
    return pairs / 2 if term.keep == term.count else pairs * (2 + term.count / 20)
