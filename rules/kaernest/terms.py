"""A check as a writer gives it, and its terms for this hero at this moment."""

from collections.abc import Iterable, Mapping
from typing import Annotated

from attrs import define, field, frozen

from rules.kaernest.character import Game
from rules.kaernest.conditions import active
from rules.kaernest.degrees import Die, extra_die
from rules.kaernest.rulebook import Attribute, ConditionId, GroupSize, RollRules, Skill, Track
from rules.names import title
from rules.schema import CharacterId, Code, Flaw, Number, PersonId, Reason, Score, Test, ref


@frozen(kw_only=True)
class Opponent:
    SHORT = {str: "foe"}

    foe: CharacterId
    skill: Skill | None = None


@frozen(kw_only=True)
class Check:
    skill: Skill | None = None
    attribute: Attribute | None = None
    difficulty: Score | Annotated[str, ref("difficulty")] | None = None
    against: Score | Opponent | None = None
    advantages: tuple[Reason, ...] = ()
    minor: tuple[Reason, ...] = ()
    major: tuple[Reason, ...] = ()
    penalty: tuple[Reason, ...] = ()
    modifier: Score | Number = 0
    group: GroupSize = 1
    permission: Test | None = None
    help: PersonId | None = None
    effort: bool = True
    condition: ConditionId | None = None

    @staticmethod
    def key_flaws(keys: Mapping[str, object]) -> Iterable[Flaw]:
        if "skill" not in keys and "attribute" not in keys:
            yield Flaw(Code.MISSING_KEY, 'This check needs a skill, such as skill = "athletics".')
        if "difficulty" not in keys and "against" not in keys:
            message = 'This check needs a difficulty, such as difficulty = "moderate", or against.'
            yield Flaw(Code.MISSING_KEY, message)
        elif "difficulty" in keys and "against" in keys:
            message = "A check has a difficulty or is rolled against somebody. Remove one of them."
            yield Flaw(Code.DUPLICATE, message, "against")


@define
class Terms:
    """All that is settled before the dice fall."""

    rules: RollRules = field(eq=False)
    skill: str | None
    rank: int
    attribute: str
    score: int
    track: Track
    birth_month: int | None
    modifier: int  # before the cap
    opposed: bool
    target_name: str = field(eq=False)  # the difficulty's name, or the other side's
    target_parts: tuple[tuple[int, str], ...]  # the difficulty, or the other side's bonuses
    target: int  # their sum
    advantages: tuple[str, ...] = field(eq=False)
    minor: tuple[str, ...] = field(eq=False)
    major: tuple[str, ...] = field(eq=False)
    penalty: tuple[str, ...] = field(eq=False)

    def die(self, more_advantages: int = 0) -> Die:
        advantages = len(self.advantages) + more_advantages
        return extra_die(self.rules, advantages, bool(self.minor), bool(self.penalty))

    @property
    def name(self) -> str:
        return title(self.skill or self.attribute)


def assess(game: Game, check: Check) -> Terms:
    hero, rulebook, skill = game.hero, game.rulebook, check.skill
    attribute = check.attribute or rulebook.skills[skill or ""]
    target_name, target_parts, target = _target(game, check, attribute)
    terms = Terms(
        rulebook.roll,
        skill,
        hero.skills.get(skill or "", 0),
        attribute,
        hero.attributes.get(attribute, 0),
        rulebook.attributes[attribute],
        hero.birth_month,
        check.modifier if isinstance(check.modifier, int) else check.modifier(game),
        check.against is not None,
        target_name,
        target_parts,
        target,
        _holding(game, check.advantages) if check.advantages else (),
        _holding(game, check.minor) if check.minor else (),
        _holding(game, check.major) if check.major else (),
        _holding(game, check.penalty) if check.penalty else (),
    )
    if check.group > 1:
        adds = rulebook.groups.adds(check.group)
        terms.target_parts += ((adds, f"for a group of {check.group}"),)
        terms.target += adds
    if check.help and _can_be_helped_by(game, check.help):
        terms.advantages += (f"Help from {game.character(check.help).name}",)
    if hero.conditions:
        _add_conditions(game, terms)
    return terms


def barred(game: Game, check: Check) -> str | None:
    """What is past mortal reach takes a permission, however good the hero's numbers are."""
    rulebook, difficulty = game.rulebook, check.difficulty or 0
    if isinstance(difficulty, str):
        difficulty = rulebook.difficulties[difficulty]
    if difficulty > rulebook.roll.mortal_limit:
        reason = "No mortal could do this without some special power."
    elif check.group > rulebook.groups.largest:
        reason = "There are too many to sway without some hold over them."
    else:
        return None
    return None if check.permission and check.permission(game) else reason


def _target(
    game: Game, check: Check, attribute: str
) -> tuple[str, tuple[tuple[int, str], ...], int]:
    difficulty, against = check.difficulty, check.against
    if isinstance(difficulty, int):
        return "", ((difficulty, "difficulty"),), difficulty
    if difficulty is not None:
        number = game.rulebook.difficulties[difficulty]
        return title(difficulty), ((number, title(difficulty)),), number
    if not isinstance(against, Opponent):
        return "the other side", ((against or 0, "bonus"),), against or 0
    other, skill = game.character(against.foe), against.skill or check.skill
    if against.skill:
        attribute = game.rulebook.skills[against.skill]
    parts = [(other.attributes.get(attribute, 0), title(attribute))]
    if skill:
        parts.append((other.skills.get(skill, 0), title(skill)))
    return other.name, tuple(parts), sum(amount for amount, _ in parts)


def _holding(game: Game, reasons: tuple[Reason, ...]) -> tuple[str, ...]:
    return tuple(reason.text for reason in reasons if reason.if_ is None or reason.if_(game))


def _can_be_helped_by(game: Game, person: str) -> bool:
    return game.along(person) and not any(rule.bars_help for _, rule in active(game))


def _add_conditions(game: Game, terms: Terms) -> None:
    track, attribute = terms.track, terms.attribute
    for name, rule in active(game):
        if track in rule.advantage or attribute in rule.advantage:
            terms.advantages += (title(name),)
        if track in rule.minor or attribute in rule.minor:
            terms.minor += (title(name),)
        if track in rule.major or attribute in rule.major:
            terms.major += (title(name),)
        if track in rule.penalty or attribute in rule.penalty:
            terms.penalty += (title(name),)
