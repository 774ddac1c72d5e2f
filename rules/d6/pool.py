"""A pool of dice: what it is made of, what it must do, and its odds."""

from collections.abc import Mapping
from functools import lru_cache
from operator import itemgetter
from typing import NamedTuple

from rules.caches import SOME
from rules.d6 import outcomes
from rules.d6.character import Character, Game
from rules.d6.rulebook import RollRules, Rulebook
from rules.d6.tables import Rolls
from rules.dice import percent
from rules.events import details
from rules.names import sentence, title
from rules.prompts import Bearing, Preview
from rules.rolls import FAILURE, PASSES, Result
from rules.world import who

Parts = tuple[tuple[int, str], ...]  # dice, each lot with its reason
Kinds = set[str | None]  # each name by which a rule can say that it bears on a roll
_DICE = itemgetter(0)


class Extra(NamedTuple):
    """More dice, or fewer."""

    dice: int
    reason: str
    features: tuple[str, ...] = ()


class Pool(NamedTuple):
    roller: str  # empty for the hero
    skill: str  # the id of what is rolled
    parts: Parts
    features: tuple[str, ...] = ()  # the rules in it that a playtest watches
    shield: int = 0
    scores: int = 0  # how many of the first parts are the roller's own

    @property
    def dice(self) -> int:
        return sum(map(_DICE, self.parts))

    def plus(self, extra: Extra) -> "Pool":
        parts, features = (*self.parts, (extra.dice, extra.reason)), self.features + extra.features
        return Pool(self.roller, self.skill, parts, features, self.shield, self.scores)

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

    def plus(self, extra: Extra) -> "Test":
        return Test(self.rules, self.pool.plus(extra), self.tn, self.needed, self.against)

    @property
    def odds(self) -> Mapping[Result, float]:
        theirs = (self.against.dice, self.against.shield) if self.against else ()
        return outcomes.odds(self.rules, self.pool.dice, self.tn, self.needed, *theirs)

    @property
    def chance(self) -> float:
        return sum(map(self.odds.__getitem__, PASSES))

    def chance_within(self, short: int) -> float:
        """Of success, or of a plain failure that is no more than so many successes short."""
        further = self._replace(needed=self.needed - short).odds[FAILURE]
        return self.chance + (self.odds[FAILURE] - further)

    def outline(self) -> str:
        return f"{self}. Your pool is {self.pool}."

    def __str__(self) -> str:
        text = f"{title(self.pool.skill)} {_dice(self.rules, self.pool)} at {self.tn}+"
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
    kinds = kinds_of(rulebook, attribute, foundation, specialization)
    if specialization and _fits(rulebook, foundation, specialization):
        parts.append((roller.specializations.get(specialization, 0), title(specialization)))
    scores = len(parts)
    for name, rank in roller.gifts.items():
        gift = rulebook.gifts[name]
        if helps(gift.helps, kinds):
            parts.append((gift.dice * rank, gift.name or title(name)))
    for name in roller.suffering() if roller.conditions else ():
        rule = rulebook.conditions[name]
        parts.append((helps(rule.advantage, kinds) - helps(rule.hinders, kinds), title(name)))
    pool = Pool(who(game, roller), foundation or attribute, tuple(parts), (), 0, scores)
    if "physical" in kinds and not (roller is game.hero and game.in_past):
        if not roller.stamina:
            pool = pool.plus(Extra(-rulebook.stamina.exhausted_dice, "Exhausted", ("exhausted",)))
        if not roller.health:
            pool = pool.plus(Extra(-rulebook.critical.lost_dice, "critical"))
    return pool


def kinds_of(
    rulebook: Rulebook, attribute: str, foundation: str | None, specialization: str | None
) -> Kinds:
    fits = specialization and _fits(rulebook, foundation, specialization)
    return {rulebook.attributes[attribute], attribute, foundation, specialization if fits else None}


def _fits(rulebook: Rulebook, foundation: str | None, specialization: str) -> bool:
    """It does, unless it belongs under some other Foundation."""
    return not foundation or rulebook.specializations.get(specialization, foundation) == foundation


def misfit(rulebook: Rulebook, foundation: str | None, specialization: str | None) -> str | None:
    """Why this Specialization adds nothing."""
    if not foundation or not specialization or _fits(rulebook, foundation, specialization):
        return None
    own = title(rulebook.specializations[specialization])
    return f"{title(specialization)} comes under {own}, so it adds nothing to {title(foundation)}."


def helps(rolls: Rolls, kinds: Kinds) -> bool:
    return not kinds.isdisjoint(rolls)


@lru_cache(SOME)
def forecast(test: Test) -> Preview:
    chances = [f"{result.spoken} {percent(test.odds[result])}" for result in reversed(Result)]
    lines = [*makeup(test), sentence(", ".join(chances))]
    others = test.pool.parts[test.pool.scores :]
    bearing = Bearing(
        title(test.pool.skill),
        tuple(reason for dice, reason in others if dice > 0),
        tuple(reason for dice, reason in others if dice < 0),
    )
    return Preview(str(test), test.chance, details(lines), bearing=bearing)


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
