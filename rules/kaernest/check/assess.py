"""A check as a writer gives it, and its terms for this hero at this moment."""

from collections.abc import Callable, Iterable, Mapping
from functools import lru_cache
from typing import Annotated, TypeAlias

from attrs import frozen

from rules.caches import MANY
from rules.kaernest.check.degrees import capped, spare
from rules.kaernest.check.forecast import as_other
from rules.kaernest.check.terms import (
    Parts,
    Situation,
    Terms,
    adding,
    bears_on,
    facing,
    other,
    situation,
    terms_for,
)
from rules.kaernest.hero import gifts, intrigue, rituals
from rules.kaernest.hero.character import Character, Game, active
from rules.kaernest.rulebook import Rulebook
from rules.kaernest.tables import Attribute, ConditionId, Gift, GiftId, GroupSize, Skill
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
    holding,
    ref,
)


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


# What the state of the game adds to a Situation, for one key of a check.
_Step: TypeAlias = Callable[[Game, Check, Situation], Situation]


def assess(game: Game, check: Check, cast: tuple[str, ...] = ()) -> Terms:
    """`cast` is the Gifts that the hero has chosen to use on it."""
    asked, steps = _as_written(game.rulebook, check)
    for step in steps:
        asked = step(game, check, asked)
    if cast:
        asked = adding(asked, gifts=cast)
        if _joined not in steps and any(game.rulebook.gifts[gift].is_ritual for gift in cast):
            asked = _joined(game, check, asked)
    return terms_for(game, game.hero, asked)


def is_ritual(rulebook: Rulebook, check: Check) -> bool:
    return check.skill == rulebook.ritual.skill or ritual_called_for(rulebook, check) is not None


def needs_company(rulebook: Rulebook, check: Check) -> bool:
    by_skill = check.skill == rulebook.ritual.skill and not rulebook.ritual.skill_alone
    return by_skill or ritual_called_for(rulebook, check) is not None


def ritual_called_for(rulebook: Rulebook, check: Check) -> str | None:
    return check.gift if check.gift and rulebook.gifts[check.gift].is_ritual else None


def gate(rulebook: Rulebook, check: Check) -> Callable[[Game], str | None] | None:
    """Magic, and what is past mortal reach, take more than good numbers."""
    supernatural = _difficulty(rulebook, check) > rulebook.roll.mortal_limit
    crowd = check.group > rulebook.groups.largest
    closed = bool(gifts.openers(rulebook, check.skill))
    bare_ritual = needs_company(rulebook, check) and not ritual_called_for(rulebook, check)

    def barred(game: Game) -> str | None:
        if check.gift and (reason := gifts.cannot_use(game, check.gift)):
            return reason
        if check.permission and check.permission(game):
            return None
        if closed and (reason := gifts.cannot_roll(game, check.skill)):
            return reason
        if bare_ritual and (reason := rituals.too_few(game, None, "A ritual")):
            return reason
        names = (*gifts.held(game, game.hero).passive, *filter(None, [check.gift]))
        held = [game.rulebook.gifts[name] for name in names]
        if supernatural and not any(_permits(rulebook, gift, check) for gift in held):
            return "No mortal could do this without some special power."
        famous = game.hero.renown >= rulebook.standing.renown_commands_at
        if crowd and not famous and not any(gift.permits_crowds for gift in held):
            return "There are too many to sway without some hold over them."
        return None

    return barred if supernatural or crowd or closed or bare_ritual or check.gift else None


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
    if is_ritual(rulebook, check):  # companions add to it
        flat = rules.modifier_cap
    score = hero.attributes.get(_attribute(rulebook, check), 0)
    rank = hero.skills.get(check.skill or "", 0)
    bonus = score + rank + capped(rules, flat)
    lead = bonus - difficulty - rulebook.groups.adds(check.group)
    lucky = hero.birth_month and rules.dice * hero.birth_month + lead > -rules.critical_margin
    # Poised, Effort, a flashback of the hero's own, and what the check itself names.
    advantages = 1 + check.effort + (rank >= rulebook.flashback.rank) * rulebook.flashback.after
    advantages += len(check.advantages) + bool(check.help)
    is_swayed = (
        check.toward
        or check.group > 1
        or any(c.advantage and not c.one_check for c in rulebook.conditions.values())
    )
    reach = rules.near_miss + spare(rules, advantages + rules.most_spare * bool(is_swayed), False)
    return bool(lucky) or rules.dice * rules.sides + lead + reach >= 0


def _permits(rulebook: Rulebook, gift: Gift, check: Check) -> bool:
    return bears_on(rulebook, gift.permits, check.skill, _attribute(rulebook, check))


@lru_cache(MANY)
def _as_written(rulebook: Rulebook, check: Check) -> tuple[Situation, tuple[_Step, ...]]:
    """What is always so for this check, and just those steps that it has."""
    name = title(check.difficulty) if isinstance(check.difficulty, str) else ""
    parts: Parts = () if check.difficulty is None else ((_difficulty(rulebook, check), name),)
    if check.group > 1:
        parts += ((rulebook.groups.adds(check.group), f"for a group of {check.group}"),)
    foe = check.against.foe if isinstance(check.against, Opponent) else None
    attribute, dealings = _attribute(rulebook, check), rulebook.bargain.dealings
    asked = situation(
        skill=check.skill,
        attribute=attribute,
        difficulty=parts,
        group=check.group,
        gifts=(check.gift,) if check.gift else (),
        people=tuple(filter(None, [check.toward or foe])),
        dealing=bool(check.toward) or bears_on(rulebook, dealings, check.skill, attribute),
        takes_effort=check.effort,
        condition=check.condition,
    )
    steps = {
        _opposed: check.against is not None,
        _reasoned: check.advantages or check.minor or check.major or check.penalty,
        _helped: check.help,
        _joined: is_ritual(rulebook, check),
        _swayed: asked.attribute == rulebook.standing.attribute,
        _modified: check.modifier,
    }
    return asked, tuple(step for step, applies in steps.items() if applies)


def _attribute(rulebook: Rulebook, check: Check) -> str:
    return check.attribute or rulebook.skills[check.skill or ""]


def _difficulty(rulebook: Rulebook, check: Check) -> int:
    named = check.difficulty
    return rulebook.difficulties[named] if isinstance(named, str) else named or 0


def _opposed(game: Game, check: Check, asked: Situation) -> Situation:
    against = check.against
    if not isinstance(against, Opponent):
        return facing(asked, other("the other side", ((against, "bonus"),)))
    attribute = game.rulebook.skills[against.skill] if against.skill else asked.attribute
    theirs = situation(skill=against.skill or check.skill, attribute=attribute)
    return facing(asked, as_other(terms_for(game, game.character(against.foe), theirs), False))


def _reasoned(game: Game, check: Check, asked: Situation) -> Situation:
    return adding(
        asked,
        advantages=holding(game, check.advantages),
        minor=holding(game, check.minor),
        major=holding(game, check.major),
        penalty=holding(game, check.penalty),
    )


def _helped(game: Game, check: Check, asked: Situation) -> Situation:
    if check.help not in game.hero.party or _past_help(game):
        return asked
    return adding(asked, advantages=(f"Help from {game.profile(check.help).name}",))


def _joined(game: Game, check: Check, asked: Situation) -> Situation:
    return asked if _past_help(game) else adding(asked, modifiers=rituals.support(game))


def _past_help(game: Game) -> bool:
    return any(rule.bars_help for _, rule in active(game, game.hero))


def _swayed(game: Game, check: Check, asked: Situation) -> Situation:
    feelings = [intrigue.with_person(game, person, check.skill) for person in asked.people]
    if check.group > 1:
        feelings.append(intrigue.with_crowd(game))
    elif game.hero.reputation:
        feelings += [intrigue.by_repute(game, person) for person in asked.people]
    for good, bad in feelings:
        asked = adding(asked, advantages=tuple(good), minor=tuple(bad))
    return asked


def _modified(game: Game, check: Check, asked: Situation) -> Situation:
    listed = check.modifier
    if not isinstance(listed, tuple):
        listed = (Modifier(text="", amount=listed),)
    holds = [each for each in listed if each.if_ is None or each.if_(game)]
    amounts = [(m.amount if isinstance(m.amount, int) else m.amount(game), m.text) for m in holds]
    return adding(asked, modifiers=tuple(pair for pair in amounts if pair[0]))
