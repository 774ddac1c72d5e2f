"""The shape of rulebook.toml, which house rules must keep."""

from collections.abc import Iterable
from enum import StrEnum
from typing import Annotated

from attrs import frozen

from rules.schema import Amount, Between, Code, Flaw, Score, Weight, ref
from rules.sheet import Item

Attribute = Annotated[str, ref("attribute")]
Skill = Annotated[str, ref("skill")]
ConditionId = Annotated[str, ref("condition")]
Rolls = tuple[Annotated[str, ref("track", "attribute")], ...]
Positive = Annotated[int, Between(1, 1000)]
GroupSize = Annotated[int, Between(1, 10**9)]

LEVELS = ("minor", "light", "moderate", "serious", "critical")  # Impact 1 to 5


class Track(StrEnum):
    PHYSICAL = "physical"
    MENTAL = "mental"


PHYSICAL, MENTAL = Track


@frozen(kw_only=True, eq=False)
class RollRules:
    # Exact odds go through every set of faces, which these bounds keep quick.
    dice: Annotated[int, Between(1, 4)]
    sides: Annotated[int, Between(2, 20)]
    critical_margin: Positive
    protection: Positive
    modifier_cap: Amount
    near_miss: Amount
    mortal_limit: Amount


@frozen(kw_only=True)
class GroupStep:
    least: GroupSize
    adds: Score


@frozen(kw_only=True)
class GroupRules:
    sizes: tuple[GroupStep, ...]
    largest: GroupSize
    partial_margin: Amount

    def adds(self, size: int) -> int:
        steps = [step for step in self.sizes if step.least <= size]
        return max(steps, key=lambda step: step.least).adds if steps else 0


@frozen(kw_only=True)
class CriticalRules:
    success: ConditionId
    physical_failure: ConditionId
    mental_failure: ConditionId


@frozen(kw_only=True)
class EffortRules:
    start: Amount
    most: Amount
    per_drive: Amount
    advantage_price: Amount
    push_price: Positive
    push_adds: Positive
    most_pushes: Amount
    breathe_price: Amount


@frozen(kw_only=True)
class FlashbackRules:
    price: Amount
    rank: Score
    per_scene: Amount


@frozen(kw_only=True)
class BargainRules:
    major_surcharge: Amount
    wear: Amount
    kinds: tuple[Annotated[str, ref("kind of cost")], ...]
    strain_weight: Weight
    harm_weight: Weight
    harm_impact: Annotated[int, Between(1, len(LEVELS))]
    coin_weight: Weight
    coin_percent: Annotated[int, Between(0, 100)]
    coin_least: Positive


@frozen(kw_only=True)
class TrackRules:
    attribute: Attribute
    conditions: dict[Annotated[str, ref("level of harm")], ConditionId]


@frozen(kw_only=True)
class HarmRules:
    strain_boxes: Amount
    boxes: tuple[tuple[Amount, ...], ...]
    physical: TrackRules
    mental: TrackRules

    def track(self, track: Track) -> TrackRules:
        return self.physical if track is PHYSICAL else self.mental

    def flaws(self) -> Iterable[Flaw]:
        if not self.boxes or any(len(row) != len(LEVELS) or not any(row) for row in self.boxes):
            message = "Each row of boxes needs five numbers, not all 0, such as [1, 2, 1, 0, 0]."
            yield Flaw(Code.WRONG_TYPE, message, "boxes")


@frozen(kw_only=True)
class Armour:
    absorbs: Positive
    safe_uses: Amount


@frozen(kw_only=True)
class Condition:
    text: str
    advantage: Rolls = ()
    minor: Rolls = ()
    major: Rolls = ()
    penalty: Rolls = ()
    one_check: bool = False
    bars_help: bool = False
    bars_drives: tuple[Annotated[str, ref("kind of drive")], ...] = ()
    takes_out: bool = False
    track: Track | None = None
    weight: Weight = 0


@frozen(kw_only=True, eq=False)
class Gear(Item):
    armour: Annotated[str, ref("kind of armour")] | None = None


@frozen(kw_only=True, eq=False)
class Rulebook:
    drives: tuple[Annotated[str, ref("kind of drive")], ...]
    roll: RollRules
    difficulties: dict[str, Score]
    groups: GroupRules
    attributes: dict[str, Track]
    skills: dict[str, Attribute]
    criticals: CriticalRules
    effort: EffortRules
    flashback: FlashbackRules
    bargain: BargainRules
    harm: HarmRules
    armour: dict[str, Armour]
    conditions: dict[str, Condition]
    items: dict[str, Gear]
