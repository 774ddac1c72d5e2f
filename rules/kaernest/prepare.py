"""Before the roll: Effort and prepared flashbacks, each bought as one advantage."""

from functools import partial

from rules.dice import percent
from rules.kaernest.character import Game
from rules.kaernest.effort import spend
from rules.kaernest.forecast import forecast, outline
from rules.kaernest.terms import Check, Terms, assess, with_advantages
from rules.prompts import Option, Preview, Procedure, Prompt
from rules.world import Prepared, Stakes

ROLL = "roll"
EFFORT = "effort"


def prepare(game: Game, check: Check, terms: Terms, stakes: Stakes) -> Procedure[Terms]:
    """Offer advantages until the player rolls, or none that is left could better the dice."""
    bought: dict[str, str] = {}
    while True:
        flashbacks = {flashback.id: flashback for flashback in stakes.prepared()}
        prices = {}
        if check.effort and EFFORT not in bought:
            prices[EFFORT] = game.rulebook.effort.advantage_price
        prices |= {flashback.id: flashback.effort for flashback in flashbacks.values()}
        useful = [option for option in prices if _could_help(game, terms, prices, option)]
        if not useful:
            return terms

        alone = "a bonus die" if not terms.penalty else "cancels the penalty die"
        if terms.one_more is terms.die:
            enough = with_advantages(terms, *["This"] * terms.rules.protection)
            alone = f"no use alone, but with another spend {percent(forecast(enough).odds or 0)}"
        options = [Option(ROLL, "Roll")]
        for option in useful:
            text = "Put Effort into it" if option == EFFORT else flashback_text(flashbacks[option])
            options.append(Option(option, text, note=f"{prices[option]} Effort; {alone}"))
        answer = yield Prompt("prepare", options, partial(_preview, terms), outline(terms), ROLL)
        if answer == ROLL:
            return terms

        if answer == EFFORT:
            spend(game, prices[EFFORT], "for an advantage")
            bought[answer] = "Effort"
        else:
            yield from recall(game, flashbacks[answer])
            bought[answer] = flashbacks[answer].text
        # Assessed again, because a flashback's effects may have changed the terms.
        terms = with_advantages(assess(game, check), *bought.values())


def recall(game: Game, flashback: Prepared) -> Procedure[None]:
    spend(game, flashback.effort, "for a flashback")
    yield from flashback.recall()


def flashback_text(flashback: Prepared) -> str:
    return f"Flashback: {flashback.text}"


def _could_help(game: Game, terms: Terms, prices: dict[str, int], option: str) -> bool:
    """Whether this, with as many of the others as the hero can pay for, changes the dice."""
    others = sorted(price for other, price in prices.items() if other != option)
    effort, advantages = game.hero.effort, 0
    for price in (prices[option], *others):
        effort -= price
        if effort < 0:
            break
        advantages += 1
    return terms.die_with(advantages) is not terms.die


def _preview(terms: Terms, _: Game, option: str) -> Preview:
    preview = forecast(terms if option == ROLL else with_advantages(terms, "This"))
    return Preview(odds=preview.odds, detail=preview.detail)
