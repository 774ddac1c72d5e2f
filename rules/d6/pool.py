"""A pool of dice: what it is made of, what it must do, and its odds."""

from functools import lru_cache
from operator import itemgetter
from typing import NamedTuple

from rules.d6 import outcomes
from rules.d6.character import Character, Game
from rules.d6.rulebook import RollRules
from rules.d6.tables import Rolls
from rules.dice import percent
from rules.events import Voice, Words
from rules.names import sentence, title
from rules.prompts import Preview
from rules.rolls import PASSES, Result
from rules.world import who

Parts = tuple[tuple[int, str], ...]  # dice, each lot with its reason
_DICE = itemgetter(0)


class Pool(NamedTuple):
    roller: str  # empty for the hero
    name: str
    parts: Parts
    shield: int = 0

    @property
    def dice(self) -> int:
        return sum(map(_DICE, self.parts))

    def plus(self, dice: int, reason: str) -> "Pool":
        return Pool(self.roller, self.name, (*self.parts, (dice, reason)), self.shield)

    def __str__(self) -> str:
        lots = [f"{'-' if n < 0 else '+'} {abs(n)} {reason}" for n, reason in self.parts if n]
        return " ".join(lots).removeprefix("+ ") or "nothing"


class Test(NamedTuple):
    """A pool and what it must do."""

    rules: RollRules
    pool: Pool
    tn: int
    needed: int = 1
    against: Pool | None = None

    def plus(self, dice: int, reason: str) -> "Test":
        return Test(self.rules, self.pool.plus(dice, reason), self.tn, self.needed, self.against)

    @property
    def odds(self) -> dict[Result, float]:
        theirs = (self.against.dice, self.against.shield) if self.against else ()
        return outcomes.odds(self.rules, self.pool.dice, self.tn, self.needed, *theirs)

    @property
    def chance(self) -> float:
        return sum(map(self.odds.__getitem__, PASSES))

    def __str__(self) -> str:
        text = f"{self.pool.name} {_dice(self.rules, self.pool)} at {self.tn}+"
        if self.needed > 1:
            text += f", needing {self.needed}"
        if self.against:
            text += f", against {self.against.roller or 'your'} {_dice(self.rules, self.against)}"
        return text


def gather(
    game: Game,
    roller: Character,
    attribute: str,
    foundation: str | None = None,
    specialization: str | None = None,
) -> Pool:
    """Attribute, Foundation and Specialization, with what the roller's own state adds or takes."""
    rulebook = game.rulebook
    parts = [(roller.score(attribute), title(attribute))]
    if foundation:
        parts.append((roller.foundations.get(foundation, 0), title(foundation)))
    if specialization:
        parts.append((roller.specializations.get(specialization, 0), title(specialization)))
    kinds = {attribute, foundation, specialization, rulebook.attributes[attribute]}
    for name, rank in roller.gifts.items():
        gift = rulebook.gifts[name]
        if helps(gift.helps, kinds):
            parts.append((gift.dice * rank, gift.name or title(name)))
    for name in roller.suffering() if roller.conditions else ():
        rule = rulebook.conditions[name]
        parts.append((helps(rule.advantage, kinds) - helps(rule.hinders, kinds), title(name)))
    if "physical" in kinds and not (roller is game.hero and game.in_past):
        parts += [] if roller.stamina else [(-rulebook.stamina.exhausted_dice, "Exhausted")]
        parts += [] if roller.health else [(-rulebook.critical.lost_dice, "critical")]
    return Pool(who(game, roller), title(foundation or attribute), tuple(parts))


def helps(rolls: Rolls, kinds: set[str | None]) -> bool:
    return not kinds.isdisjoint(rolls)


@lru_cache(maxsize=4096)
def forecast(test: Test) -> Preview:
    chances = [f"{result.spoken} {percent(odds)}" for result, odds in reversed(test.odds.items())]
    lines = [*makeup(test), sentence(", ".join(chances))]
    return Preview(str(test), test.chance, [Words(Voice.DETAIL, line) for line in lines])


def makeup(test: Test) -> list[str]:
    lines = []
    for pool in filter(None, (test.pool, test.against)):
        whose = f"the pool of {pool.roller}" if pool.roller else "your pool"
        weak = ": it rolls one die, which cannot succeed critically" if pool.dice < 1 else ""
        lines.append(sentence(f"{whose} is {pool} = {pool.dice}{weak}"))
    explodes = f", and each {test.rules.sides} adds a die" if test.rules.explode else ""
    cancel = " The other side's successes cancel one each." if test.against else ""
    return [*lines, f"A die succeeds on {test.tn} or more{explodes}.{cancel}"]


def _dice(rules: RollRules, pool: Pool) -> str:
    return f"{outcomes.size(rules, pool.dice)}d{rules.sides}"
