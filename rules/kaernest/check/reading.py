"""A roll that has been made: what it comes to, the sum that is shown, and the answer to `why`."""

from collections.abc import Iterable
from functools import lru_cache

from attrs import field, frozen

from rules.caches import MANY
from rules.dice import Faces, arithmetic
from rules.events import LONGEST_SUM, Event, Record, Voice, Words, explained
from rules.kaernest.check import degrees
from rules.kaernest.check.degrees import BONUS, PLAIN
from rules.kaernest.check.forecast import chances, circumstances, dice_rule, headline, spare_rule
from rules.kaernest.check.terms import Terms
from rules.names import does, listed, sentence, title
from rules.rolls import CRITICAL_FAILURE, CRITICAL_SUCCESS, FAILURE, PARTIAL, PASSES, Result, Roll


@frozen(eq=False)
class Reading:
    """The dice on the table, and what they come to."""

    terms: Terms
    faces: Faces
    their_faces: Faces
    pushed: int  # what Effort added after the roll, before the cap
    margin: int
    miss: int
    birth_double: bool
    degree: Result  # before any bargain or major disadvantage

    def record(self) -> Record:
        terms = self.terms
        return {
            "hero": not terms.roller,
            "skill": terms.asked.skill,
            "attribute": terms.asked.attribute,
            "bonus": terms.bonus,
            "target": terms.target,
            "die": terms.die,
            "major": bool(terms.major),
            "faces": self.faces,
            "their_faces": self.their_faces,
            "pushed": self.pushed,
            "margin": self.margin,
            "degree": self.degree,
        }


def read_dice(terms: Terms, faces: Faces, their_faces: Faces, pushed: int) -> Reading:
    flat = degrees.capped(terms.rules, terms.modifier + pushed)
    total = sum(degrees.kept(faces, terms.die)) + terms.score + terms.rank + flat
    margin = total - terms.target
    if terms.other:
        margin -= sum(degrees.kept(their_faces, terms.other.die))
    miss = degrees.miss(margin, terms.ties_lose)
    birth_double = degrees.is_birth_double(faces, terms.die, terms.birth_month)
    degree = degrees.degree(terms.rules, margin, terms.ties_lose, birth_double)
    return Reading(terms, faces, their_faces, pushed, margin, miss, birth_double, degree)


@frozen(eq=False)
class Rolled(Event):
    """The dice fell, or Effort or a flashback changed what they come to."""

    kind = "rolled"
    roll: Reading
    first: bool = False

    def words(self) -> Iterable[Words]:
        yield Words(Voice.ROLL, _at_a_glance(self.roll))

    def why(self) -> list[Words]:
        return explained(headline(self.roll.terms), _steps(self.roll))

    def as_roll(self) -> Roll | None:
        if not self.first:
            return None
        roll, terms = self.roll, self.roll.terms
        skill, odds = terms.asked.skill or terms.asked.attribute, chances(terms).success
        facts = roll.degree, roll.degree in PASSES, odds, (), skill
        return Roll(*facts, roll.faces, roll.their_faces, terms.roller)

    def record(self) -> Record:
        return {
            "event": self.kind,
            **self.roll.record(),
            "first": self.first,
            "odds": chances(self.roll.terms).success,
        }


@frozen(eq=False)
class Resolved(Event):
    """The check is over."""

    kind = "resolved"
    result: Result
    bought: bool
    roll: Reading = field(eq=False)
    first: Reading = field(eq=False)  # as the dice fell, before any bargain

    def as_roll(self) -> None:
        return None

    @property
    def summary(self) -> Roll:
        return _summary(self)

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
            if self.result is FAILURE and 0 < roll.terms.reach < roll.miss:
                text += f": only a miss by {roll.terms.reach} or less has a price"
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
        return explained(headline(self.roll.terms), [*steps, f"Result: {self.result.spoken}."])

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


@lru_cache(MANY)
def _summary(resolved: Resolved) -> Roll:
    roll, first, terms = resolved.roll, resolved.first, resolved.first.terms
    features = {
        terms.die.value: True,
        "major": terms.major,
        "protected": terms.minor and terms.die is BONUS,
        "opposed": terms.other,
        "group": terms.asked.group > 1,
        "birth_month": first.birth_double,
        "pushed": roll.pushed > 0,
        "third_die": roll.terms.die is not terms.die,
    }
    present = tuple(name for name in features if features[name])
    return Roll(resolved.result, first.degree in PASSES, chances(terms).success, present)


def _steps(roll: Reading) -> list[str]:
    terms, rules = roll.terms, roll.terms.rules
    steps = [*circumstances(terms), dice_rule(terms), *spare_rule(terms)]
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


def _at_a_glance(roll: Reading) -> str:
    """The sum in one line. If that is long, the bonus is one number, as `odds` gives it."""
    terms = roll.terms
    target = terms.target
    if terms.other:
        target += sum(degrees.kept(roll.their_faces, terms.other.die))
    named = terms.target_name and (terms.other or len(terms.target_parts) == 1)
    against = f", against {target}" + (f" ({terms.target_name})" if named else "")
    die = "" if terms.die is PLAIN else f", {terms.die} die"
    as_one = [(terms.bonus, terms.name)]
    counting = [part for part in _bonuses(terms) if part[0]]
    forms = (_bonuses(terms), die), (counting, die), (as_one, die), (as_one, "")
    lines = [_own_sum(roll, *form) + against for form in forms]
    return next((line for line in lines if len(line) <= LONGEST_SUM), lines[-1])


def _bonuses(terms: Terms) -> list[tuple[int, str]]:
    parts = []
    if terms.score or not terms.asked.skill:
        parts.append((terms.score, title(terms.asked.attribute)))
    if terms.asked.skill:
        parts.append((terms.rank, terms.rank_name))
    if modifier := degrees.capped(terms.rules, terms.modifier):
        parts.append((modifier, "modifier"))
    return parts


def _own_sum(roll: Reading, parts: list[tuple[int, str]], die: str = "") -> str:
    terms = roll.terms
    if roll.pushed:
        flat = degrees.capped(terms.rules, terms.modifier + roll.pushed)
        parts = [*parts, (flat - degrees.capped(terms.rules, terms.modifier), "Effort")]
    whose = f" for {terms.roller}" if terms.roller else ""
    return f"Roll{whose}{die}: {arithmetic(degrees.kept(roll.faces, terms.die), parts)}"


def _sums(roll: Reading) -> list[str]:
    terms = roll.terms
    mine = _own_sum(roll, _bonuses(terms))
    if terms.other:
        theirs = arithmetic(degrees.kept(roll.their_faces, terms.other.die), terms.target_parts)
        return [mine, f"Against {terms.target_name}: {theirs}"]
    if len(terms.target_parts) > 1:
        source = " + ".join(
            f"{amount} {name or 'difficulty'}" for amount, name in terms.target_parts
        )
    else:
        source = terms.target_name
    return [f"{mine}, against {terms.target}" + (f" ({source})" if source else "")]


def _dropped(roll: Reading) -> list[str]:
    terms, lines = roll.terms, []
    sides = [(terms.roller, terms.die, roll.faces)]
    sides += [(terms.other.name, terms.other.die, roll.their_faces)] if terms.other else []
    for who, die, faces in sides:
        if die is not PLAIN:
            rolled = does(who, f"roll {listed([str(face) for face in faces])}")
            dropped = min(faces) if die is BONUS else max(faces)
            lines.append(f"With a {die} die {rolled}, dropping the {dropped}.")
    return lines


def _natural(roll: Reading) -> Result:
    return degrees.degree(roll.terms.rules, roll.margin, roll.terms.ties_lose, birth_double=False)
