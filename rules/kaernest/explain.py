"""A roll that has been made, in words: the sum that is shown, and the answer to `why`."""

from collections.abc import Iterable
from typing import Any

from attrs import define, field

from rules.dice import arithmetic
from rules.events import Event, Voice, Words
from rules.kaernest import degrees
from rules.kaernest.degrees import (
    BONUS,
    CRITICAL_FAILURE,
    CRITICAL_SUCCESS,
    PARTIAL,
    PLAIN,
    SUCCESS,
)
from rules.kaernest.forecast import circumstances, dice_rule, headline
from rules.kaernest.roll import Roll
from rules.names import listed, sentence, title
from rules.ruleset import Result


@define
class Rolled(Event):
    """The dice fell, or Effort or a flashback changed what they come to."""

    kind = "rolled"
    roll: Roll
    first: bool = False

    def words(self) -> Iterable[Words]:
        roll = self.roll
        if self.first and (reasons := circumstances(roll.terms)):
            yield Words(Voice.ROLL, " ".join(reasons))
        if roll.terms.die is not PLAIN and not roll.pushed:
            yield Words(Voice.ROLL, _dropped(roll))
        for line in _sums(roll):
            yield Words(Voice.ROLL, line)

    def why(self) -> list[Words]:
        return _why(self.roll, _steps(self.roll))

    def record(self) -> dict[str, Any]:
        return {"event": self.kind, **self.roll.record()}


@define
class Resolved(Event):
    """The check is over."""

    kind = "resolved"
    result: Result
    bought: bool
    roll: Roll = field(eq=False)

    def words(self) -> Iterable[Words]:
        roll, text = self.roll, _name(self.result)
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
        good = self.result in (PARTIAL, SUCCESS, CRITICAL_SUCCESS)
        yield Words(Voice.GAIN if good else Voice.LOSS, sentence(text))

    def why(self) -> list[Words]:
        steps = _steps(self.roll)
        if self.bought:
            steps.append("You paid a cost, which turns a near miss into a success by 0.")
        if self._worsened():
            steps.append(
                f"A major disadvantage turns a {_name(self.roll.degree)} "
                f"into a {_name(degrees.under_major(self.roll.degree))}."
            )
        elif self.roll.terms.major:
            steps.append("A major disadvantage leaves this result as it is.")
        if self.result is PARTIAL:
            steps.append("So narrow a success moves a group only in part.")
        if self.result in (CRITICAL_SUCCESS, CRITICAL_FAILURE):
            steps.append("A critical result brings a Condition.")
        return _why(self.roll, [*steps, f"Result: {_name(self.result)}."])

    def _worsened(self) -> bool:
        degree = self.roll.degree
        return (
            bool(self.roll.terms.major)
            and not self.bought
            and degrees.under_major(degree) != degree
        )


def _why(roll: Roll, steps: list[str]) -> list[Words]:
    lines = [Words(Voice.DETAIL, f"{number}. {step}") for number, step in enumerate(steps, 1)]
    return [Words(Voice.HEADING, f"Why: {headline(roll.terms)}"), *lines]


def _steps(roll: Roll) -> list[str]:
    terms, rules = roll.terms, roll.terms.rules
    steps = [*circumstances(terms), dice_rule(terms)]
    if roll.terms.die is not PLAIN:
        steps.append(_dropped(roll))
    flat = terms.modifier + roll.pushed
    if flat != degrees.capped(rules, flat):
        steps.append(
            f"Flat modifiers come to {flat:+}, and are cut to {rules.modifier_cap} either way."
        )
    steps += map(sentence, _sums(roll))
    if terms.opposed:
        rule = "The higher total wins, and a tie goes to the other side"
    else:
        rule = "A total that meets the difficulty succeeds"
    steps.append(
        f"{rule}. The margin is {roll.margin:+}, and {rules.critical_margin} either way is "
        f"critical, so this is a {_name(_natural(roll))}."
    )
    if roll.birth_double:
        steps.append(
            f"Doubles of your birth month, {terms.birth_month}, on plain dice lift a result one "
            f"step: a {_name(roll.degree)}."
        )
    return steps


def _sums(roll: Roll) -> list[str]:
    terms = roll.terms
    parts = [(terms.score, title(terms.attribute))] if terms.score or not terms.skill else []
    if terms.skill:
        parts.append((terms.rank, title(terms.skill)))
    modifier = degrees.capped(terms.rules, terms.modifier)
    if modifier:
        parts.append((modifier, "modifier"))
    if roll.pushed:
        flat = degrees.capped(terms.rules, terms.modifier + roll.pushed)
        parts.append((flat - modifier, "Effort"))
    mine = f"Roll: {arithmetic(degrees.kept(roll.faces, roll.terms.die), parts)}"
    if terms.opposed:
        theirs = arithmetic(roll.their_faces, terms.target_parts)
        return [mine, f"Against {terms.target_name}: {theirs}"]
    if len(terms.target_parts) > 1:
        source = " + ".join(f"{amount} {name}" for amount, name in terms.target_parts)
    else:
        source = terms.target_name
    return [f"{mine}, against {terms.target}" + (f" ({source})" if source else "")]


def _dropped(roll: Roll) -> str:
    dropped = min(roll.faces) if roll.terms.die is BONUS else max(roll.faces)
    faces = listed([str(face) for face in roll.faces])
    return f"With a {roll.terms.die} die you roll {faces}, and drop the {dropped}."


def _natural(roll: Roll) -> Result:
    return degrees.degree(roll.terms.rules, roll.margin, roll.terms.opposed, birth_double=False)


def _name(result: Result) -> str:
    return "partial success" if result is PARTIAL else result.replace("_", " ")
