"""`solo odds kaernest`."""

from rules.kaernest.check.degrees import PLAIN, Die
from rules.kaernest.check.odds import average, odds
from rules.kaernest.rulebook import Rulebook
from rules.odds_options import Asked, Chances, OddsOption, number
from rules.prompts import Refused
from rules.rolls import PARTIAL, Result

ODDS_OPTIONS = {
    "bonus": OddsOption("attribute plus skill."),
    "difficulty": OddsOption("a number or a name."),
    "against": OddsOption("the other side's bonus, for an opposed check."),
    "die": OddsOption("bonus or penalty."),
    "birth_month": OddsOption("1 to 12."),
    "major": OddsOption("under a major disadvantage.", is_flag=True),
}


def answer(rulebook: Rulebook, asked: Asked) -> Chances:
    difficulty = number(asked, "difficulty", -1000, 1000, rulebook.difficulties)
    against = number(asked, "against", -1000, 1000)
    if (difficulty is None) == (against is None):
        raise Refused("Give --difficulty or --against, as in: --bonus 6 --difficulty 18")
    if (named := str(asked.get("die", PLAIN))) not in list(Die):
        raise Refused(f"--die takes bonus, penalty or plain, not {named}.")
    die, opposed = Die(named), against is not None
    found = odds(
        rulebook.roll,
        (number(asked, "bonus", -1000, 1000) or 0) - (difficulty or against or 0),
        die=die,
        their_die=PLAIN if opposed else None,
        ties_lose=opposed,
        birth_month=number(asked, "birth_month", 1, 12),
        major=bool(asked.get("major")),
    )
    chances = {result.value: found.of(result) for result in Result if result is not PARTIAL}
    mean, plain = average(rulebook.roll, die), average(rulebook.roll, PLAIN)
    worth = f": a {die} die is worth {mean - plain:+.2f}" if die is not PLAIN else ""
    return chances | {"near_miss": found.near_miss}, [f"The dice average {mean:.2f}{worth}."]
