"""`solo odds d6`."""

from rules.d6.outcomes import odds
from rules.d6.rulebook import Rulebook
from rules.odds_options import Asked, Chances, OddsOption, number
from rules.prompts import Refused

ODDS_OPTIONS = {
    "dice": OddsOption("the size of the pool."),
    "tn": OddsOption("the target number, or its name."),
    "successes": OddsOption("how many are needed."),
    "against": OddsOption("the other side's dice."),
}


def answer(rulebook: Rulebook, asked: Asked) -> Chances:
    rules = rulebook.roll
    dice = number(asked, "dice", -rules.most_dice, rules.most_dice)
    if dice is None:
        raise Refused("Give --dice, as in: --dice 6 --tn 4")
    tn = number(asked, "tn", 2, rules.sides, rulebook.difficulties) or rules.tn
    needed = number(asked, "successes", 1, 1000) or 1
    found = odds(rules, dice, tn, needed, number(asked, "against", 0, rules.most_dice))
    return {result.value: chance for result, chance in found.items()}, []
