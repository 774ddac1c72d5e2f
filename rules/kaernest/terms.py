"""A check as a writer gives it, and its terms for this hero at this moment."""

from collections.abc import Callable, Iterable, Mapping
from functools import lru_cache
from typing import Annotated

from attrs import evolve, frozen

from rules.kaernest.character import Game
from rules.kaernest.conditions import active
from rules.kaernest.degrees import Die, capped, extra_die
from rules.kaernest.rulebook import (
    Attribute,
    Condition,
    ConditionId,
    GroupSize,
    RollRules,
    Rolls,
    Rulebook,
    Skill,
    Track,
)
from rules.names import title
from rules.schema import (
    CharacterId,
    Code,
    Flaw,
    Number,
    PersonId,
    Reason,
    Score,
    Test,
    derived,
    ref,
)


@frozen(kw_only=True)
class Opponent:
    SHORT = {str: "foe"}

    foe: CharacterId
    skill: Skill | None = None


@frozen(kw_only=True)
class Modifier:
    text: str
    amount: Score | Number
    if_: Test | None = None


@frozen(kw_only=True, eq=False)
class Check:
    skill: Skill | None = None
    attribute: Attribute | None = None
    difficulty: Score | Annotated[str, ref("difficulty")] | None = None
    against: Score | Opponent | None = None
    advantages: tuple[Reason, ...] = ()
    minor: tuple[Reason, ...] = ()
    major: tuple[Reason, ...] = ()
    penalty: tuple[Reason, ...] = ()
    modifier: Score | Number | tuple[Modifier, ...] = ()
    group: GroupSize = 1
    permission: Test | None = None
    help: PersonId | None = None
    effort: bool = True
    condition: ConditionId | None = None
    # Whether it has a Situation at all.
    varies: bool = derived(
        lambda c: (
            any([c.advantages, c.minor, c.major, c.penalty, c.modifier, c.help])
            or c.difficulty is None
        )
    )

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


@frozen
class Other:
    """Whoever stands against the hero, and what they add to their dice."""

    name: str
    bonuses: tuple[tuple[int, str], ...]


@frozen
class Situation:
    """The parts of a check that the story decides afresh each time."""

    advantages: tuple[str, ...] = ()
    minor: tuple[str, ...] = ()
    major: tuple[str, ...] = ()
    penalty: tuple[str, ...] = ()
    modifiers: tuple[tuple[int, str], ...] = ()
    other: Other | None = None


@frozen(eq=False, kw_only=True)
class Terms:
    """All that is settled before the dice fall. Equal checks share one, so it keys the caches."""

    rules: RollRules
    skill: str | None
    rank: int
    attribute: str
    score: int
    track: Track
    birth_month: int | None
    modifiers: tuple[tuple[int, str], ...]
    group: int
    opposed: bool
    target_name: str  # the difficulty's name, or the other side's
    target_parts: tuple[tuple[int, str], ...]  # the difficulty, or the other side's bonuses
    advantages: tuple[str, ...]
    minor: tuple[str, ...]
    major: tuple[str, ...]
    penalty: tuple[str, ...]
    uses_up: tuple[str, ...]  # Conditions that last for one check
    modifier: int = derived(lambda terms: sum(amount for amount, _ in terms.modifiers))
    target: int = derived(lambda terms: sum(amount for amount, _ in terms.target_parts))
    bonus: int = derived(lambda t: t.score + t.rank + capped(t.rules, t.modifier))
    die: Die = derived(lambda terms: terms.die_with(0))
    dice: int = derived(lambda terms: terms.rules.dice + (terms.die is not Die.PLAIN))
    one_more: Die = derived(lambda terms: terms.die_with(1))  # with one more advantage

    def die_with(self, more_advantages: int) -> Die:
        advantages = len(self.advantages) + more_advantages
        return extra_die(self.rules, advantages, bool(self.minor), bool(self.penalty))

    @property
    def name(self) -> str:
        return title(self.skill or self.attribute)


def assess(game: Game, check: Check) -> Terms:
    hero, rulebook, skill = game.hero, game.rulebook, check.skill or ""
    attribute = check.attribute or rulebook.skills[skill]
    return _terms(
        rulebook,
        check,
        attribute,
        hero.attributes.get(attribute, 0),
        hero.skills.get(skill, 0),
        hero.birth_month,
        hero.suffering() if hero.conditions else (),
        _situation(game, check, attribute) if check.varies else None,
    )


@lru_cache(maxsize=4096)
def with_advantages(terms: Terms, *reasons: str) -> Terms:
    return evolve(terms, advantages=terms.advantages + reasons)


def gate(rulebook: Rulebook, check: Check) -> Callable[[Game], str | None] | None:
    """What is past mortal reach takes a permission, however good the hero's numbers are."""
    if _difficulty(rulebook, check) > rulebook.roll.mortal_limit:
        reason = "No mortal could do this without some special power."
    elif check.group > rulebook.groups.largest:
        reason = "There are too many to sway without some hold over them."
    else:
        return None
    return lambda game: None if check.permission and check.permission(game) else reason


@lru_cache(maxsize=4096)
def _terms(
    rulebook: Rulebook,
    check: Check,
    attribute: str,
    score: int,
    rank: int,
    birth_month: int | None,
    suffering: tuple[str, ...],
    situation: Situation | None,
) -> Terms:
    situation = situation or Situation()
    track, other = rulebook.attributes[attribute], situation.other
    conditions = {name: rulebook.conditions[name] for name in suffering}

    def from_conditions(bears_on: Callable[[Condition], Rolls]) -> tuple[str, ...]:
        bearing = (
            name for name, rule in conditions.items() if {track, attribute} & {*bears_on(rule)}
        )
        return tuple(map(title, bearing))

    name = title(check.difficulty) if isinstance(check.difficulty, str) else ""
    parts = other.bonuses if other else ((_difficulty(rulebook, check), name or "difficulty"),)
    if check.group > 1:
        parts += ((rulebook.groups.adds(check.group), f"for a group of {check.group}"),)
    return Terms(
        rules=rulebook.roll,
        skill=check.skill,
        rank=rank,
        attribute=attribute,
        score=score,
        track=track,
        birth_month=birth_month,
        modifiers=situation.modifiers,
        group=check.group,
        opposed=other is not None,
        target_name=other.name if other else name,
        target_parts=parts,
        advantages=situation.advantages + from_conditions(lambda rule: rule.advantage),
        minor=situation.minor + from_conditions(lambda rule: rule.minor),
        major=situation.major + from_conditions(lambda rule: rule.major),
        penalty=situation.penalty + from_conditions(lambda rule: rule.penalty),
        uses_up=tuple(name for name, rule in conditions.items() if rule.one_check),
    )


def _situation(game: Game, check: Check, attribute: str) -> Situation:
    advantages = _holding(game, check.advantages)
    if check.help and _can_be_helped_by(game, check.help):
        advantages += (f"Help from {game.character(check.help).name}",)
    return Situation(
        advantages,
        _holding(game, check.minor),
        _holding(game, check.major),
        _holding(game, check.penalty),
        _modifiers(game, check),
        _other_side(game, check, attribute),
    )


def _modifiers(game: Game, check: Check) -> tuple[tuple[int, str], ...]:
    listed = check.modifier
    if not isinstance(listed, tuple):
        listed = (Modifier(text="modifier", amount=listed),)
    holding = [each for each in listed if each.if_ is None or each.if_(game)]
    amounts = [(m.amount if isinstance(m.amount, int) else m.amount(game), m.text) for m in holding]
    return tuple(pair for pair in amounts if pair[0])


def _difficulty(rulebook: Rulebook, check: Check) -> int:
    named = check.difficulty
    return rulebook.difficulties[named] if isinstance(named, str) else named or 0


def _other_side(game: Game, check: Check, attribute: str) -> Other | None:
    against = check.against
    if not isinstance(against, Opponent):
        return None if against is None else Other("the other side", ((against, "bonus"),))
    other, skill = game.character(against.foe), against.skill or check.skill
    if against.skill:
        attribute = game.rulebook.skills[against.skill]
    bonuses = [(other.attributes.get(attribute, 0), title(attribute))]
    if skill:
        bonuses.append((other.skills.get(skill, 0), title(skill)))
    return Other(other.name, tuple(bonuses))


def _holding(game: Game, reasons: tuple[Reason, ...]) -> tuple[str, ...]:
    if not reasons:
        return ()
    return tuple([reason.text for reason in reasons if reason.if_ is None or reason.if_(game)])


def _can_be_helped_by(game: Game, person: str) -> bool:
    return game.along(person) and not any(rule.bars_help for _, rule in active(game))
