"""A check as a writer gives it, and its terms for this hero at this moment."""

from collections.abc import Callable, Iterable, Mapping
from functools import lru_cache
from typing import Annotated

from attrs import frozen

from rules import people
from rules.caches import MANY
from rules.kaernest.check.degrees import capped
from rules.kaernest.check.terms import (
    Other,
    Parts,
    Situation,
    Terms,
    bears_on,
    other,
    situation,
    terms_for,
)
from rules.kaernest.hero import gifts, intrigue
from rules.kaernest.hero.character import Character, Game, active
from rules.kaernest.rulebook import Rulebook
from rules.kaernest.tables import Anyone, Attribute, ConditionId, Gift, GiftId, GroupSize, Skill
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
    as_declared,
    holding,
    ref,
)
from rules.sheet import Profile


@frozen(kw_only=True, eq=False)
class Opponent:
    SHORT = {str: "foe"}

    foe: CharacterId
    skill: Skill | None = None


@frozen(kw_only=True, eq=False)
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
    toward: CharacterId | None = None
    gift: GiftId | None = None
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


def assess(game: Game, check: Check, cast: tuple[str, ...] = ()) -> Terms:
    """`cast` is the Gifts that the hero has chosen to use on it."""
    rulebook, against = game.rulebook, check.against
    advantages = holding(game, check.advantages) if check.advantages else ()
    minor = holding(game, check.minor) if check.minor else ()
    if check.help and _can_be_helped_by(game, check.help):
        advantages += (f"Help from {game.profile(check.help).name}",)
    if attribute_of(rulebook, check) == rulebook.standing.attribute:
        feelings = [intrigue.with_person(game, person, check.skill) for person in _people(check)]
        for good, bad in feelings + ([intrigue.with_crowd(game)] if check.group > 1 else []):
            advantages, minor = (*advantages, *good), (*minor, *bad)
    asked = _situation(
        rulebook,
        check,
        game.profile(against.foe) if isinstance(against, Opponent) else None,
        advantages,
        minor,
        holding(game, check.major) if check.major else (),
        holding(game, check.penalty) if check.penalty else (),
        _modifiers(game, check) if check.modifier else (),
        cast,
    )
    return terms_for(game, game.hero, asked)


def gate(rulebook: Rulebook, check: Check) -> Callable[[Game], str | None] | None:
    """What is past mortal reach takes a permission, however good the hero's numbers are."""
    supernatural = _difficulty(rulebook, check) > rulebook.roll.mortal_limit
    crowd = check.group > rulebook.groups.largest

    def barred(game: Game) -> str | None:
        if check.gift and (reason := gifts.cannot_use(game, check.gift)):
            return reason
        if check.permission and check.permission(game):
            return None
        names = (*gifts.held(game, game.hero).passive, *filter(None, [check.gift]))
        held = [game.rulebook.gifts[name] for name in names]
        if supernatural and not any(_permits(rulebook, gift, check) for gift in held):
            return "No mortal could do this without some special power."
        famous = game.hero.renown >= rulebook.standing.renown_commands_at
        if crowd and not famous and not any(gift.permits_crowds for gift in held):
            return "There are too many to sway without some hold over them."
        return None

    return barred if supernatural or crowd or check.gift else None


def could_pass(rulebook: Rulebook, hero: Character, check: Check) -> bool:
    """Gifts and opponents can change too much to be sure of, so with those the answer is yes."""
    enchanted = any(rulebook.items[item].gifts for item in hero.items)
    if hero.gifts or enchanted or check.gift or check.against is not None:
        return True
    rules, difficulty = rulebook.roll, _difficulty(rulebook, check)
    if difficulty > rules.mortal_limit and not check.permission:
        return False
    flat = rulebook.effort.most_pushes * rulebook.effort.push_adds if check.effort else 0
    if isinstance(check.modifier, int):
        flat += check.modifier
    elif check.modifier:
        flat = rules.modifier_cap
    score = hero.attributes.get(attribute_of(rulebook, check), 0)
    bonus = score + hero.skills.get(check.skill or "", 0) + capped(rules, flat)
    lead = bonus - difficulty - rulebook.groups.adds(check.group)
    lucky = hero.birth_month and rules.dice * hero.birth_month + lead > -rules.critical_margin
    return bool(lucky) or rules.dice * rules.sides + lead + rules.near_miss >= 0


def _permits(rulebook: Rulebook, gift: Gift, check: Check) -> bool:
    return bears_on(rulebook, gift.permits, check.skill, attribute_of(rulebook, check))


@lru_cache(MANY)
def _situation(
    rulebook: Rulebook,
    check: Check,
    them: Profile | None,
    advantages: tuple[str, ...],
    minor: tuple[str, ...],
    major: tuple[str, ...],
    penalty: tuple[str, ...],
    modifiers: Parts,
    cast: tuple[str, ...],
) -> Situation:
    name = title(check.difficulty) if isinstance(check.difficulty, str) else ""
    parts: Parts = () if check.difficulty is None else ((_difficulty(rulebook, check), name),)
    if check.group > 1:
        parts += ((rulebook.groups.adds(check.group), f"for a group of {check.group}"),)
    return situation(
        skill=check.skill,
        attribute=attribute_of(rulebook, check),
        difficulty=parts,
        other=_other_side(rulebook, check, them),
        group=check.group,
        advantages=advantages,
        minor=minor,
        major=major,
        penalty=penalty,
        modifiers=modifiers,
        gifts=(check.gift, *cast) if check.gift else cast,
        people=_people(check),
        takes_effort=check.effort,
        condition=check.condition,
    )


def attribute_of(rulebook: Rulebook, check: Check) -> str:
    return check.attribute or rulebook.skills[check.skill or ""]


def _people(check: Check) -> tuple[str, ...]:
    """Whom it concerns."""
    person = check.toward or (check.against.foe if isinstance(check.against, Opponent) else None)
    return (person,) if person else ()


def _modifiers(game: Game, check: Check) -> tuple[tuple[int, str], ...]:
    listed = check.modifier
    if not isinstance(listed, tuple):
        listed = (Modifier(text="", amount=listed),)
    holds = [each for each in listed if each.if_ is None or each.if_(game)]
    amounts = [(m.amount if isinstance(m.amount, int) else m.amount(game), m.text) for m in holds]
    return tuple(pair for pair in amounts if pair[0])


def _difficulty(rulebook: Rulebook, check: Check) -> int:
    named = check.difficulty
    return rulebook.difficulties[named] if isinstance(named, str) else named or 0


def _other_side(rulebook: Rulebook, check: Check, them: Profile | None) -> Other | None:
    against = check.against
    if isinstance(against, int):
        return other("the other side", ((against, "bonus"),))
    if against is None or them is None:
        return None
    them, skill = as_declared(them, Anyone), against.skill or check.skill
    attribute = rulebook.skills[against.skill] if against.skill else attribute_of(rulebook, check)
    bonuses = [(them.attributes.get(attribute, 0), title(attribute))]
    if skill:
        bonuses.append((them.skills.get(skill, 0), title(skill)))
    return other(them.name, tuple(bonuses))


def _can_be_helped_by(game: Game, person: str) -> bool:
    barred = any(rule.bars_help for _, rule in active(game, game.hero))
    return people.along(game, person) and not barred
