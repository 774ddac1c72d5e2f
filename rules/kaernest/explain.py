"""A roll that has been made, in words: the sum that is shown, and the answer to `why`."""

from collections.abc import Iterable
from functools import lru_cache
from typing import Any

from attrs import define, field

from rules import rolls
from rules.dice import arithmetic
from rules.events import Event, Voice, Words, explained
from rules.kaernest import degrees
from rules.kaernest.degrees import BONUS, PLAIN
from rules.kaernest.forecast import chances, circumstances, dice_rule, headline
from rules.kaernest.roll import Roll
from rules.kaernest.terms import Terms
from rules.names import does, listed, sentence, title
from rules.rolls import CRITICAL_FAILURE, CRITICAL_SUCCESS, PARTIAL, PASSES, Result
from rules.ruleset import Summary
from rules.sharing import shared


@define(eq=False)
class Rolled(Event):
    """The dice fell, or Effort or a flashback changed what they come to."""

    kind = "rolled"
    roll: Roll
    first: bool = False

    def words(self) -> Iterable[Words]:
        roll = self.roll
        if self.first and (reasons := circumstances(roll.terms)):
            yield Words(Voice.ROLL, " ".join(reasons))
        for line in ([] if roll.pushed else _dropped(roll)) + _sums(roll):
            yield Words(Voice.ROLL, line)

    def why(self) -> list[Words]:
        return _why(self.roll, _steps(self.roll))

    def as_roll(self) -> rolls.Roll | None:
        roll, terms = self.roll, self.roll.terms
        skill, odds = terms.asked.skill or terms.asked.attribute, chances(terms).success
        facts = roll.degree, roll.degree in PASSES, odds, (), skill
        return (
            rolls.Roll(*facts, roll.faces, roll.their_faces, terms.roller) if self.first else None
        )

    def record(self) -> dict[str, Any]:
        return {
            "event": self.kind,
            **self.roll.record(),
            "first": self.first,
            "odds": chances(self.roll.terms).success,
        }


@define(eq=False)
class Resolved(Event):
    """The check is over."""

    kind = "resolved"
    result: Result
    bought: bool
    roll: Roll = field(eq=False)
    first: Roll = field(eq=False)  # as the dice fell, before any bargain
    _summary: Summary | None = field(eq=False, default=None)

    def as_roll(self) -> None:
        return None

    @property
    def summary(self) -> Summary:
        if self._summary is None:
            roll, first = self.roll, self.first
            by_dice, third_die = first.degree in PASSES, roll.terms.die is not first.terms.die
            facts = by_dice, first.birth_double, roll.pushed > 0, third_die
            self._summary = _summary(first.terms, self.result, *facts)
        return self._summary

    def words(self) -> Iterable[Words]:
        roll, text = self.roll, self.result.spoken
        if self.bought:
            text += ", at a cost"
        elif roll.birth_double and _natural(roll) is not roll.degree:
            text += ": doubles of your birth month lift it a step"
        elif roll.miss > 0 and not roll.margin:
            text += ": a tie goes to the other side"
        elif roll.miss > 0:
            text += f", {roll.miss} short"
        else:
            text += f", by {roll.margin}" if roll.margin else ", with nothing to spare"
        if self._worsened():
            text += "; the major disadvantage makes it a step worse"
        yield Words(Voice.GAIN if self.succeeded else Voice.LOSS, sentence(text))

    def why(self) -> list[Words]:
        steps = _steps(self.roll)
        if self.bought:
            steps.append("You paid a cost, which turns a near miss into a success by 0.")
        if self._worsened():
            steps.append(
                f"A major disadvantage turns a {self.roll.degree.spoken} "
                f"into a {degrees.under_major(self.roll.degree).spoken}."
            )
        elif self.roll.terms.major:
            steps.append("A major disadvantage leaves this result as it is.")
        if (other := self.roll.terms.other) and other.major:
            steps.append(f"The major disadvantage of {other.name} makes their result a step worse.")
        if self.result is PARTIAL:
            steps.append("So narrow a success moves a group only in part.")
        if self.result in (CRITICAL_SUCCESS, CRITICAL_FAILURE):
            steps.append("A critical result brings a Condition.")
        return _why(self.roll, [*steps, f"Result: {self.result.spoken}."])

    @property
    def margin(self) -> int:
        """A success that was bought, or won by birth month, has none."""
        return 0 if self.roll.miss > 0 and self.succeeded else self.roll.margin

    @property
    def succeeded(self) -> bool:
        return self.result in PASSES

    def _worsened(self) -> bool:
        degree, major = self.roll.degree, self.roll.terms.major
        return bool(major) and not self.bought and degrees.under_major(degree) != degree


@lru_cache(maxsize=1 << 14)
def _summary(
    terms: Terms, result: Result, by_dice: bool, birth_double: bool, pushed: bool, third_die: bool
) -> Summary:
    features = {
        terms.die.value: True,
        "major": terms.major,
        "protected": terms.minor and terms.die is BONUS,
        "opposed": terms.other,
        "group": terms.asked.group > 1,
        "birth_month": birth_double,
        "pushed": pushed,
        "third_die": third_die,
    }
    present = tuple(name for name in features if features[name])
    return shared(Summary(result, by_dice, chances(terms).success, present))


def _why(roll: Roll, steps: list[str]) -> list[Words]:
    return explained(headline(roll.terms), steps)


def _steps(roll: Roll) -> list[str]:
    terms, rules = roll.terms, roll.terms.rules
    steps = [*circumstances(terms), dice_rule(terms)]
    steps += _dropped(roll)
    flat = terms.modifier + roll.pushed
    if flat != degrees.capped(rules, flat):
        cap = rules.modifier_cap
        steps.append(f"Flat modifiers come to {flat:+}, and are cut to {cap} either way.")
    steps += map(sentence, _sums(roll))
    if terms.other:
        rule = "The higher total wins, and a tie goes to the defender"
    else:
        rule = "A total that meets the difficulty succeeds"
    steps.append(
        f"{rule}. The margin is {roll.margin:+}, and {rules.critical_margin} either way is "
        f"critical, so this is a {_natural(roll).spoken}."
    )
    if roll.birth_double:
        steps.append(
            f"Doubles of your birth month, {terms.birth_month}, on plain dice lift a result one "
            f"step: a {roll.degree.spoken}."
        )
    return steps


def _sums(roll: Roll) -> list[str]:
    terms = roll.terms
    parts = []
    if terms.score or not terms.asked.skill:
        parts.append((terms.score, title(terms.asked.attribute)))
    if terms.asked.skill:
        parts.append((terms.rank, terms.rank_name))
    modifier = degrees.capped(terms.rules, terms.modifier)
    if modifier:
        parts.append((modifier, "modifier"))
    if roll.pushed:
        flat = degrees.capped(terms.rules, terms.modifier + roll.pushed)
        parts.append((flat - modifier, "Effort"))
    whose = f" for {terms.roller}" if terms.roller else ""
    mine = f"Roll{whose}: {arithmetic(degrees.kept(roll.faces, roll.terms.die), parts)}"
    if terms.other:
        theirs = arithmetic(degrees.kept(roll.their_faces, terms.other.die), terms.target_parts)
        return [mine, f"Against {terms.target_name}: {theirs}"]
    if len(terms.target_parts) > 1:
        source = " + ".join(f"{amount} {name}" for amount, name in terms.target_parts)
    else:
        source = terms.target_name
    return [f"{mine}, against {terms.target}" + (f" ({source})" if source else "")]


def _dropped(roll: Roll) -> list[str]:
    terms, lines = roll.terms, []
    sides = [(terms.roller, terms.die, roll.faces)]
    sides += [(terms.other.name, terms.other.die, roll.their_faces)] if terms.other else []
    for who, die, faces in sides:
        if die is not PLAIN:
            rolled = does(who, f"roll {listed([str(face) for face in faces])}")
            dropped = min(faces) if die is BONUS else max(faces)
            lines.append(f"With a {die} die {rolled}, dropping the {dropped}.")
    return lines


def _natural(roll: Roll) -> Result:
    return degrees.degree(roll.terms.rules, roll.margin, roll.terms.ties_lose, birth_double=False)
