"""Conditions: gaining them, and what ends each."""

from collections.abc import Collection, Iterable
from enum import StrEnum

from attrs import define, field

from rules.events import Event, Risk, Ruled, Voice, Words
from rules.names import does, sentence, title
from rules.rulebook import CommonCondition
from rules.schema import Function, ref
from rules.sheet import Sheet
from rules.world import AnyWorld, TakenOut, who


class Cause(StrEnum):
    """What brought a Condition, which decides how long it lasts."""

    COST = "cost"
    HARM = "harm"
    CRITICAL = "critical"  # or bought with Impact
    STORY = "story"


ANY_CAUSE = frozenset(Cause)


class Dead(TakenOut):
    """The hero cannot come round. The game is lost, whatever scene awaits one who is taken out."""


@define(eq=False)
class ConditionGained(Event):
    kind = "condition_gained"
    who: str = field(eq=False)
    condition: str
    cause: Cause
    rule: CommonCondition = field(eq=False)

    def words(self) -> Iterable[Words]:
        voice = Voice.ROLL if self.who else Voice.GAIN if self.rule.advantage else Voice.LOSS
        text = does(self.who, f"are {title(self.condition)}: {self.rule.text}")
        yield Words(voice, sentence(text))

    def risk(self) -> Risk | None:
        becoming = f"becoming {title(self.condition)}"
        is_news = not (self.who or self.rule.advantage or self.cause is Cause.HARM)
        return Risk(becoming, becoming) if is_news else None


@define(eq=False)
class ConditionEnded(Event):
    kind = "condition_ended"
    who: str = field(eq=False)
    condition: str
    used_up: bool = field(default=False, eq=False)  # by the one roll that it was said to last for

    def in_story(self) -> bool:
        return not self.used_up

    def words(self) -> Iterable[Words]:
        text = sentence(does(self.who, f"are no longer {title(self.condition)}"))
        yield Words(Voice.ROLL if self.who else Voice.GAIN, text)


def gain(world: AnyWorld, character: Sheet, condition: str, cause: Cause) -> bool:
    """Gives whether it takes them out. In a flashback, one that would is not gained."""
    rule = world.rulebook.conditions[condition]
    if rule.takes_out and character is world.hero and world.in_past:
        return True
    if not character.suffers(condition):
        world.events.append(ConditionGained(who(world, character), condition, cause, rule))
    if condition in character.dormant:
        character.dormant.remove(condition)
    causes = character.conditions.setdefault(condition, [])
    if cause not in causes:
        causes.append(cause)
    return rule.takes_out


def end(world: AnyWorld, character: Sheet, condition: str, causes: Collection[Cause]) -> None:
    """Lift these causes of a Condition. It ends when it has none left."""
    left = [cause for cause in character.conditions[condition] if cause not in causes]
    if left:
        character.conditions[condition] = left
    else:
        del character.conditions[condition]
        world.events.append(ConditionEnded(who(world, character), condition))


def use_up(world: AnyWorld, character: Sheet, condition: str) -> None:
    """End a Condition that lasts for one roll."""
    del character.conditions[condition]
    world.events.append(ConditionEnded(who(world, character), condition, used_up=True))


def take_out(world: AnyWorld) -> None:
    if not world.in_past:
        raise TakenOut


def inflict(world: AnyWorld, condition: str) -> None:
    if gain(world, world.hero, condition, Cause.COST if world.paying_cost else Cause.STORY):
        take_out(world)


def cure(world: AnyWorld, condition: str) -> None:
    if condition not in world.hero.conditions:
        return
    end(world, world.hero, condition, ANY_CAUSE - {Cause.COST})
    if condition in world.hero.conditions:
        world.events.append(Ruled(f"You stay {title(condition)}: a cost lasts until a full rest."))


def sleep_off(world: AnyWorld, *, full: bool) -> None:
    """What any rest, or a full one, does for the hero's Conditions and for what they have paid."""
    hero = world.hero
    if full:
        hero.paid_since_rest.clear()
        hero.used_since_rest.clear()
    for condition in list(hero.conditions):
        end(world, hero, condition, ANY_CAUSE - {Cause.HARM} if full else {Cause.CRITICAL})


def lasts(causes: Collection[str]) -> str:
    """How long a Condition with these causes stays, in words."""
    if Cause.HARM in causes:
        return "until treated and fully rested" if Cause.COST in causes else "until treated"
    if Cause.COST in causes:
        return "until a full rest"
    return "until treated or fully rested" if Cause.STORY in causes else "until any rest"


_CONDITION = (ref("condition"),)
FUNCTIONS = {
    "suffers": Function(
        lambda world, name: world.hero.suffers(name), _CONDITION, "suffers('shaken')", gives=bool
    ),
    "inflict": Function(inflict, _CONDITION, "inflict('shaken')"),
    "cure": Function(cure, _CONDITION, "cure('shaken')"),
    "take_out": Function(take_out, (), "take_out()", harms=True),
}
