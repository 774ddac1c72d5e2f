"""The odds of a check once Effort and a bargain are counted."""

from collections.abc import Iterator

from rules.kaernest.check.assess import Check, assess
from rules.kaernest.check.bargain import dearest_miss, most_push
from rules.kaernest.check.costs import market_for
from rules.kaernest.check.forecast import chances
from rules.kaernest.check.odds import margins
from rules.kaernest.check.reading import Reading, read_dice
from rules.kaernest.check.terms import Terms, with_advantages
from rules.kaernest.hero.character import Game
from rules.kaernest.rulebook import Rulebook
from rules.odds_options import Prospects
from rules.rolls import FAILURE, PASSES
from rules.world import Stakes


def check_prospects(game: Game, check: Check, stakes: Stakes) -> Prospects:
    terms = assess(game, check)
    return prospects(game.rulebook, terms, game.hero.effort, market_for(game, stakes, terms).worth)


def prospects(rulebook: Rulebook, terms: Terms, effort: int, worth: int | None) -> Prospects:
    """`worth` is all that the hero could offer, or None for one who can pay any price."""

    def bargaining(terms: Terms, effort: int) -> float:
        return _chance(rulebook, terms, effort, dearest_miss(rulebook, terms, worth))

    helped, left, price = terms, effort, rulebook.effort.advantage_price
    if terms.asked.takes_effort and price <= effort:
        helped, left = with_advantages(terms, "Effort"), effort - price
    return Prospects(
        odds_at_cost=bargaining(terms, 0),
        odds_spending_before=chances(helped).success,
        odds_spending_after=_chance(rulebook, terms, effort, for_sale=0),
        odds_at_best=max(bargaining(terms, effort), bargaining(helped, left)),
    )


def readings(terms: Terms) -> Iterator[tuple[Reading, int]]:
    """One of each kind of roll that the rules tell apart, and the ways in which it can fall."""
    their_die = terms.other.die if terms.other else None
    for each in margins(terms.rules, terms.die, their_die, terms.birth_month):
        yield read_dice(terms, each.faces, each.their_faces, 0), each.ways


def _chance(rulebook: Rulebook, terms: Terms, effort: int, for_sale: int) -> float:
    """Of success by the dice, or of a miss that `effort` can push to within `for_sale`."""
    passed = rolls = 0
    for roll, ways in readings(terms):
        saved = roll.degree is FAILURE and roll.miss - most_push(rulebook, roll, effort) <= for_sale
        passed += ways * (roll.degree in PASSES or saved)
        rolls += ways
    return passed / rolls
