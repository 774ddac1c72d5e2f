"""Conditions: gaining them, and what ends each."""

from collections.abc import Collection, Iterable
from enum import StrEnum

from attrs import define, field

from rules.events import Event, Ruled, Voice, Words
from rules.kaernest.character import Game
from rules.kaernest.rulebook import Condition
from rules.names import title
from rules.world import TakenOut


class Cause(StrEnum):
    """What brought a Condition, which decides how long it lasts."""

    COST = "cost"
    HARM = "harm"
    CRITICAL = "critical"
    STORY = "story"


ANY_CAUSE = frozenset(Cause)


@define
class ConditionGained(Event):
    kind = "condition_gained"
    condition: str
    cause: Cause
    rule: Condition = field(eq=False)

    def words(self) -> Iterable[Words]:
        voice = Voice.GAIN if self.rule.advantage else Voice.LOSS
        yield Words(voice, f"You are {title(self.condition)}: {self.rule.text}.")


@define
class ConditionEnded(Event):
    kind = "condition_ended"
    condition: str

    def words(self) -> Iterable[Words]:
        yield Words(Voice.GAIN, f"You are no longer {title(self.condition)}.")


def active(game: Game) -> list[tuple[str, Condition]]:
    """The hero's Conditions that apply now, each with its rule."""
    return [(name, game.rulebook.conditions[name]) for name in game.hero.suffering()]


def gain(game: Game, condition: str, cause: Cause) -> None:
    hero, rule = game.hero, game.rulebook.conditions[condition]
    if rule.takes_out and game.in_past:
        return
    if not hero.suffers(condition):
        game.events.append(ConditionGained(condition, cause, rule))
    if condition in hero.dormant:
        hero.dormant.remove(condition)
    causes = hero.conditions.setdefault(condition, [])
    if cause not in causes:
        causes.append(cause)
    if rule.takes_out:
        raise TakenOut


def end(game: Game, condition: str, causes: Collection[Cause]) -> None:
    """Lift these causes of a Condition. It ends when it has none left."""
    conditions = game.hero.conditions
    conditions[condition] = [cause for cause in conditions[condition] if cause not in causes]
    if not conditions[condition]:
        del conditions[condition]
        game.events.append(ConditionEnded(condition))


def inflict(game: Game, condition: str) -> None:
    gain(game, condition, Cause.COST if game.paying else Cause.STORY)


def cure(game: Game, condition: str) -> None:
    if condition not in game.hero.conditions:
        return
    end(game, condition, {Cause.HARM, Cause.CRITICAL, Cause.STORY})
    if condition in game.hero.conditions:
        game.events.append(Ruled(f"You stay {title(condition)}: a cost lasts until a full rest."))


def lasts(causes: Collection[str]) -> str:
    """How long a Condition with these causes stays, in words."""
    if Cause.HARM in causes:
        return "until treated and fully rested" if Cause.COST in causes else "until treated"
    if Cause.COST in causes:
        return "until a full rest"
    return "until treated or fully rested" if Cause.STORY in causes else "until any rest"
