"""A Kaernest character: as a writer gives one, and as one stands in play."""

from collections import Counter
from functools import lru_cache
from typing import Annotated, TypeAlias

from attrs import Factory, define, frozen

from rules.kaernest.rulebook import LEVELS, PHYSICAL, Attribute, Rulebook, Skill, Track
from rules.schema import Amount, Between, Score
from rules.sheet import Profile, Sheet
from rules.world import World

Purse = Annotated[int, Between(0, 10**15)]


@frozen(kw_only=True)
class Foe(Profile):
    attributes: dict[Attribute, Score] = Factory(dict)
    skills: dict[Skill, Score] = Factory(dict)
    coin: Purse = 0


@frozen(kw_only=True)
class Hero(Foe):
    birth_month: Annotated[int, Between(1, 12)] | None = None
    effort: Amount | None = None


@define(kw_only=True)
class Character(Sheet):
    attributes: dict[str, int] = Factory(dict)
    skills: dict[str, int] = Factory(dict)
    birth_month: int | None = None
    effort: int = 0
    coin: int = 0
    xp: int = 0
    strain: int = 0
    held_strain: int = 0  # of that Strain, how much was taken as a cost
    wounds: list[int] = Factory(lambda: [0] * len(LEVELS))  # boxes marked at each level
    trauma: list[int] = Factory(lambda: [0] * len(LEVELS))
    armour_uses: dict[str, int] = Factory(dict)
    always_absorbs: bool = False

    def marked(self, track: Track) -> list[int]:
        return self.wounds if track is PHYSICAL else self.trauma

    def boxes(self, rulebook: Rulebook, track: Track) -> tuple[int, ...]:
        rows = rulebook.harm.boxes
        score = self.attributes.get(rulebook.harm.track(track).attribute, 0)
        return rows[max(0, min(score, len(rows) - 1))]

    def free(self, rulebook: Rulebook, track: Track) -> tuple[int, ...]:
        return _unmarked(self.boxes(rulebook, track), *self.marked(track))


Game: TypeAlias = World[Character, Rulebook]


def new_character(rulebook: Rulebook, profile: Foe) -> Character:
    character = Character(
        name=profile.name,
        items=dict(Counter(profile.items)),
        drives=list(dict.fromkeys(profile.drives)),
        attributes=dict(profile.attributes),
        skills=dict(profile.skills),
        coin=profile.coin,
    )
    if isinstance(profile, Hero):
        effort = rulebook.effort.start if profile.effort is None else profile.effort
        character.effort = min(effort, rulebook.effort.most)
        character.birth_month = profile.birth_month
    return character


@lru_cache(maxsize=4096)
def _unmarked(boxes: tuple[int, ...], *marked: int) -> tuple[int, ...]:
    return tuple(max(0, count - used) for count, used in zip(boxes, marked, strict=True))
