"""`solo odds d6`."""

from attrs import asdict

from rules.d6.odds import prospects
from rules.d6.outcomes import nets, odds
from rules.d6.outlook import damages
from rules.d6.rulebook import Rulebook
from rules.odds_options import BLOW, Answer, Asked, OddsOption, is_blow, number
from rules.prompts import Refused
from rules.rolls import PASSES

ODDS_OPTIONS = {
    "dice": OddsOption("the size of the pool."),
    "tn": OddsOption("the target number, or its name."),
    "successes": OddsOption("how many are needed."),
    "against": OddsOption("the other side's dice."),
    "push": OddsOption("count a Push too.", is_flag=True),
    BLOW: OddsOption("the spread of an attack's damage.", is_flag=True),
    "damage": OddsOption("what a move or a spell adds to a blow."),
    "armor": OddsOption("the Armor of whoever is struck."),
    "shield": OddsOption("what their shield adds to --against."),
}


def answer(rulebook: Rulebook, asked: Asked) -> Answer:
    rules = rulebook.roll
    dice = number(asked, "dice", -rules.most_dice, rules.most_dice)
    if dice is None:
        raise Refused("Give --dice, as in: --dice 6 --tn 4. For one plain die, write 1d6.")
    tn = number(asked, "tn", 2, rules.sides, rulebook.difficulties) or rules.tn
    against = number(asked, "against", 0, rules.most_dice)
    if is_blow(asked, ("damage", "armor", "shield"), but=("successes", "push")):
        damage, armor, shield = (
            number(asked, key, 0, 1000) or 0 for key in ("damage", "armor", "shield")
        )
        by_net = nets(rules, dice, tn, against, shield)
        return damages(by_net, rulebook.fight.base_damage + damage, armor)
    needed = number(asked, "successes", 1, 1000) or 1
    found = odds(rules, dice, tn, needed, against)
    chances = {result.value: chance for result, chance in found.items()}
    if "push" in asked:
        pushed = odds(rules, dice + rulebook.stamina.push_dice, tn, needed, against)
        plain, better = (sum(each[result] for result in PASSES) for each in (found, pushed))
        note = "A Push comes before the roll, and only a partial success has a cost."
        return chances | asdict(prospects(plain, better)), [note]
    return chances, []
