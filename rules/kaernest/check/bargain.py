"""After a failure: pushing on with Effort, a flashback, or success at a cost."""

from collections.abc import Callable, Collection
from functools import lru_cache, partial

from attrs import evolve

from rules.bargain import (
    BARGAIN,
    COUNTER,
    FAIL,
    Haggled,
    Wager,
    asking,
    if_you_fail,
    offers,
    settle,
)
from rules.caches import SOME
from rules.kaernest.check.costs import market_for
from rules.kaernest.check.degrees import capped
from rules.kaernest.check.hindsight import (
    at_best,
    flash_back,
    flashback_option,
    flashbacks_for,
    foresee,
)
from rules.kaernest.check.prepare import EFFORT
from rules.kaernest.check.reading import Reading, Rolled, read_dice
from rules.kaernest.check.terms import Terms
from rules.kaernest.hero.character import Game
from rules.kaernest.hero.effort import set_effort, spend
from rules.kaernest.rulebook import Rulebook
from rules.names import counted
from rules.prompts import Option, Preview, Procedure, Prompt
from rules.rolls import FAILURE
from rules.world import Stakes

# What hangs on a roll as it stands, or None if nothing is worth buying.
Wagers = Callable[[Reading], Wager | None]

CONCEDED = "conceded"  # in what has been spent in a scene


def bargain(
    game: Game, roll: Reading, throw: str, stakes: Stakes, wager: Wagers | None
) -> Procedure[tuple[Reading, bool]]:
    """Haggle while success is within reach. Gives the last roll, and whether it was bought."""
    opened = False
    while roll.degree is FAILURE:
        flashbacks = flashbacks_for(game, roll.terms, stakes)
        push = most_push(game.rulebook, roll, game.hero.effort)
        if not flashbacks and roll.miss - push > roll.terms.reach:
            break
        market, price = market_for(game, stakes, roll.terms), _price(game, roll)
        for_sale = dearest_miss(game.rulebook, roll.terms, market.worth)
        consolation = _concession(game) if roll.miss <= for_sale else 0
        options = [_fail_option(bool(roll.terms.major), consolation)]
        if push and roll.miss - push <= for_sale:
            options.append(_push_option(game, roll))
        for past in flashbacks.values():
            if _could_tell(game, roll, past.effort, market.worth):
                options.append(flashback_option(game, roll, past))
        if roll.miss <= for_sale:
            options += offers(market, price)
        if len(options) == 1:
            break

        if not opened:
            opened = True
            game.events.append(Haggled())
        question = partial(_question, game, roll, for_sale, stakes, wager)
        preview = partial(_preview, game, roll, flashbacks)
        advice = _advice(game, roll, push, options)
        facts = {"miss": roll.miss, "defending": roll.terms.defending}
        if roll.miss <= for_sale:
            facts |= asking(market, price)
        answer = yield Prompt(BARGAIN, options, preview, question, advice=advice, facts=facts)
        if answer == FAIL.id:
            if consolation:
                game.spent.append(CONCEDED)
                set_effort(game, game.hero.effort + consolation, "for taking the fall")
            break
        if answer == EFFORT:
            roll = _push(game, roll)
        elif answer in flashbacks:
            roll = yield from flash_back(game, roll, throw, flashbacks[answer])
        elif (yield from settle(game, stakes, market, answer, price)):
            return roll, True
    return roll, False


def dearest_miss(rulebook: Rulebook, terms: Terms, worth: int | None) -> int:
    """The largest miss whose price can be met with `worth`. None can meet any."""
    if worth is None:
        return terms.reach
    worth -= _surcharge(rulebook, terms)
    return min(terms.reach, worth + terms.spare) if worth > 0 else 0


def _concession(game: Game) -> int:
    """The Effort that taking a failure would earn. A blow is no such setback."""
    rulebook = game.rulebook
    if game.field or CONCEDED in game.spent:
        return 0
    return min(rulebook.bargain.concession, rulebook.effort.most - game.hero.effort)


@lru_cache(SOME)
def _fail_option(badly: bool, effort: int) -> Option:
    notes = ["a critical failure, under a major disadvantage"] * badly
    return evolve(FAIL, note="; ".join(notes + [f"+{effort} Effort"] * (effort > 0)))


def _surcharge(rulebook: Rulebook, terms: Terms) -> int:
    return rulebook.bargain.major_surcharge if terms.major else 0


def _price(game: Game, roll: Reading) -> int:
    return max(1, roll.miss - roll.terms.spare) + _surcharge(game.rulebook, roll.terms)


def _could_tell(game: Game, roll: Reading, effort: int, worth: int) -> bool:
    """Whether a flashback at its best, with the Effort that is left, brings success nearer."""
    best = at_best(game, roll)
    nearer = best.miss < roll.miss or _price(game, best) < _price(game, roll)
    left = best.miss - most_push(game.rulebook, roll, game.hero.effort - effort)
    return nearer and left <= dearest_miss(game.rulebook, best.terms, worth)


def _advice(game: Game, roll: Reading, push: int, options: list[Option]) -> str:
    """Push if that is enough. In a fight pay nothing lasting; elsewhere, take what is offered."""
    if push >= roll.miss and options[1].id == EFFORT:
        return EFFORT
    advice = FAIL.id
    for option in options if game.field is None else ():
        if option.id.startswith("cost:"):
            return option.id
        if option.id != COUNTER:
            advice = option.id
    return advice


def most_push(rulebook: Rulebook, roll: Reading, effort: int) -> int:
    """How much the total could still gain from `effort`."""
    if not effort or not roll.terms.asked.takes_effort:
        return 0
    rules, now = rulebook.effort, roll.terms.modifier + roll.pushed
    pushes = min(effort // rules.push_price, rules.most_pushes - roll.pushed // rules.push_adds)
    return capped(roll.terms.rules, now + pushes * rules.push_adds) - capped(roll.terms.rules, now)


def _pushed(game: Game, roll: Reading) -> Reading:
    pushed = roll.pushed + game.rulebook.effort.push_adds
    return read_dice(roll.terms, roll.faces, roll.their_faces, pushed)


def _push_option(game: Game, roll: Reading) -> Option:
    miss = _pushed(game, roll).miss
    result = "enough to succeed" if miss <= 0 else f"leaves you {miss} short"
    if 0 < miss <= roll.terms.reach < roll.miss:
        result += ", which has a price"
    elif miss > roll.terms.reach:
        result += ", so it is only a first step"
    rules = game.rulebook.effort
    note = f"{rules.push_price} Effort; {result}"
    return Option(EFFORT, f"Push harder, for +{rules.push_adds}", note=note)


def _push(game: Game, roll: Reading) -> Reading:
    spend(game, game.rulebook.effort.push_price, "to push")
    roll = _pushed(game, roll)
    game.events.append(Rolled(roll))
    return roll


def _preview(game: Game, roll: Reading, flashbacks: Collection[str], option: str) -> Preview | None:
    return foresee(game, roll) if option in flashbacks else None


def _question(
    game: Game, roll: Reading, for_sale: int, stakes: Stakes, wager: Wagers | None
) -> str:
    prize, risk = (wager and wager(roll)) or Wager("", stakes.risk())
    question = _offer(game, roll, for_sale, prize)
    if roll.terms.asked.group > 1 and stakes.has_partial:
        question += " So narrow a success will move the group only in part."
    return question + if_you_fail(risk)


def _offer(game: Game, roll: Reading, for_sale: int, prize: str) -> str:
    terms = roll.terms
    short = f"You are {roll.miss} short" + (" of beating them" if terms.ties_lose else "")
    if roll.miss > for_sale:
        if for_sale:
            return f"{short}. Get within {for_sale} and we can talk about a price."
        return f"{short}. There is no price you could pay for this one, but it is not over yet."
    given = [counted(terms.spare, "spare advantage")] if terms.spare and roll.miss > 1 else []
    given += ["the danger"] if _surcharge(game.rulebook, terms) else []
    reasons = f", given {' and '.join(given)}" if given else ""
    have = f"{'escape' if terms.defending else 'have'} {prize or 'it'}"
    cost = f"a cost of weight {_price(game, roll)} or more"
    return f"{short}. You can {have} anyway, for {cost}{reasons}."
