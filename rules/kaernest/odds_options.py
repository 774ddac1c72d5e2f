"""`solo odds kaernest`."""

from attrs import asdict

from rules.kaernest.check.degrees import BONUS, PENALTY, PLAIN, Die
from rules.kaernest.check.forecast import chances
from rules.kaernest.check.odds import average
from rules.kaernest.check.prospects import prospects
from rules.kaernest.check.terms import Terms, other, situation
from rules.kaernest.fight.odds import impacts
from rules.kaernest.rulebook import Rulebook
from rules.kaernest.tables import PHYSICAL
from rules.odds_options import BLOW, Answer, Asked, OddsOption, is_blow, number
from rules.prompts import Refused
from rules.rolls import PARTIAL, Result

ODDS_OPTIONS = {
    "bonus": OddsOption("attribute plus skill."),
    "difficulty": OddsOption("a number or a name."),
    "against": OddsOption("the other side's bonus, for an opposed check."),
    "die": OddsOption("bonus or penalty."),
    "birth_month": OddsOption("1 to 12."),
    "spare": OddsOption("advantages that the bonus die did not need."),
    "major": OddsOption("under a major disadvantage.", is_flag=True),
    "effort": OddsOption("count a bargain, and this much Effort to spend (0 for none)."),
    BLOW: OddsOption("the spread of an attack's Impact.", is_flag=True),
    "force": OddsOption("a blow's Force in all."),
    "mitigation": OddsOption("the Endurance or Resolve of whoever is struck."),
}


def answer(rulebook: Rulebook, asked: Asked) -> Answer:
    if is_blow(asked, ("force", "mitigation"), but=("difficulty", "effort")):
        if "against" not in asked:
            raise Refused("A blow needs --against, as in: --bonus 5 --against 3 --force 6")
        force, mitigation = (
            number(asked, key, -1000, 1000) or 0 for key in ("force", "mitigation")
        )
        return impacts(rulebook, _terms(rulebook, asked), force, mitigation)
    terms = _terms(rulebook, asked)
    die, found = terms.die, chances(terms)
    shares = {result.value: found.of(result) for result in Result if result is not PARTIAL}
    shares["near_miss"] = found.near_miss
    mean, plain = average(rulebook.roll, die), average(rulebook.roll, PLAIN)
    worth = f": a {die} die is worth {mean - plain:+.2f}" if die is not PLAIN else ""
    if (effort := number(asked, "effort", 0, 1000)) is not None:
        shares |= asdict(prospects(rulebook, terms, effort, worth=None))
    return shares, [f"The dice average {mean:.2f}{worth}."]


def _terms(rulebook: Rulebook, asked: Asked) -> Terms:
    """A roll with nobody behind it."""
    difficulty = number(asked, "difficulty", -1000, 1000, rulebook.difficulties)
    against = number(asked, "against", -1000, 1000)
    if (difficulty is None) == (against is None):
        raise Refused("Give --difficulty or --against, as in: --bonus 6 --difficulty 18")
    if (die := str(asked.get("die", PLAIN))) not in list(Die):
        raise Refused(f"--die takes bonus, penalty or plain, not {die}.")
    if (spare := number(asked, "spare", 0, 100) or 0) and die != BONUS:
        raise Refused("--spare goes with --die bonus.")
    them = None if against is None else other("the other side", ((against, ""),))
    target = () if difficulty is None else ((difficulty, ""),)
    return Terms(
        rules=rulebook.roll,
        asked=situation(skill=None, attribute="", difficulty=target, other=them),
        roller="",
        rank=0,
        rank_name="",
        score=number(asked, "bonus", -1000, 1000) or 0,
        track=PHYSICAL,
        birth_month=number(asked, "birth_month", 1, 12),
        modifiers=(),
        advantages=("Given",) * (1 + spare) if die == BONUS else (),
        minor=(),
        major=("Given",) if asked.get("major") else (),
        penalty=("Given",) if die == PENALTY else (),
        uses_up=(),
        spells=(),
    )
