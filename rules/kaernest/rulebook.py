"""The shape of rulebook.toml, which house rules must keep."""

from collections.abc import Iterable, Mapping
from typing import Annotated

from attrs import frozen

from rules.fight_terms import Pacing
from rules.kaernest.tables import (
    LEVELS,
    PHYSICAL,
    Attribute,
    Background,
    Band,
    ConditionId,
    Foe,
    Gear,
    Gift,
    GroupSize,
    Level,
    Rolls,
    Skill,
    Species,
    Track,
)
from rules.rulebook import CommonBargainRules, CommonCondition, CommonRulebook
from rules.schema import Amount, Between, Code, Flaw, Positive, Score, Weight, ref


@frozen(kw_only=True, eq=False)
class RollRules:
    # Exact odds go through every set of faces, which these bounds keep quick.
    dice: Annotated[int, Between(1, 4)]
    sides: Annotated[int, Between(2, 20)]
    critical_margin: Positive
    protection: Positive
    modifier_cap: Amount
    near_miss: Amount
    most_spare: Amount
    mortal_limit: Amount


@frozen(kw_only=True, eq=False)
class GroupStep:
    least: GroupSize
    adds: Score


@frozen(kw_only=True, eq=False)
class GroupRules:
    sizes: tuple[GroupStep, ...]
    largest: GroupSize
    partial_margin: Amount

    def adds(self, size: int) -> int:
        steps = [step for step in self.sizes if step.least <= size]
        return max(steps, key=lambda step: step.least).adds if steps else 0


@frozen(kw_only=True, eq=False)
class CriticalRules:
    success: ConditionId
    physical_failure: ConditionId
    mental_failure: ConditionId


@frozen(kw_only=True, eq=False)
class EffortRules:
    start: Amount
    most: Amount
    per_drive: Amount
    advantage_price: Amount
    push_price: Positive
    push_adds: Positive
    most_pushes: Amount
    breathe_price: Amount


@frozen(kw_only=True, eq=False)
class FlashbackRules:
    price: Amount
    rank: Score
    per_scene: Amount
    before: Amount
    after: Amount
    ideas: Mapping[Attribute, tuple[str, ...]]


@frozen(kw_only=True, eq=False)
class BargainRules(CommonBargainRules):
    major_surcharge: Amount
    concession: Amount
    strain_weight: Weight
    harm_weight: Weight
    harm_impact: Annotated[int, Between(1, len(LEVELS))]
    reputation_weight: Weight


@frozen(kw_only=True, eq=False)
class TrackRules:
    attribute: Attribute
    mitigation: Skill
    overflow: Amount
    overflow_capped: bool
    comes_round: ConditionId
    days: Mapping[Level, Positive]
    healer: Skill
    conditions: Mapping[Level, ConditionId]

    @property
    def leaves(self) -> Mapping[str, str]:
        """Each Condition that this harm can leave, with the level of box that keeps it."""
        by_box = {name: level for level, name in self.conditions.items()}
        return {**by_box, self.comes_round: by_box.get(self.comes_round, LEVELS[-1])}


@frozen(kw_only=True, eq=False)
class HarmRules:
    impact_step: Positive
    overflow_from: Level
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


@frozen(kw_only=True, eq=False)
class Armour:
    absorbs: Positive
    safe_uses: Amount

    @property
    def life(self) -> int:
        """The use after the last safe one still works, and breaks it."""
        return self.safe_uses + 1


@frozen(kw_only=True, eq=False)
class Condition(CommonCondition):
    advantage: Rolls = ()
    minor: Rolls = ()
    major: Rolls = ()
    penalty: Rolls = ()
    one_check: bool = False
    bars_help: bool = False
    bars_drives: tuple[Annotated[str, ref("kind of drive")], ...] = ()
    exposes: bool = False
    bars_moving: bool = False
    lost_actions: Amount = 0
    track: Track | None = None


@frozen(kw_only=True, eq=False)
class RecoveryRules:
    tended_pace: Positive
    untended_up_to: Level
    treat_difficulty: Score
    treat_rank: Score


@frozen(kw_only=True, eq=False)
class ActionPrices:
    attack: Positive
    mental: Positive
    cast: Positive
    engage: Positive
    disengage: Positive
    help: Positive
    shake: Positive
    flee: Positive


@frozen(kw_only=True, eq=False)
class FightRules(Pacing):
    actions: Annotated[int, Between(1, 20)]
    free_actions: Annotated[int, Between(0, 20)]
    initiative: Skill
    defence: Skill
    chase: Skill
    shooting: tuple[Skill, ...]
    casting: tuple[Skill, ...]
    escape_from: Band
    trade: Amount
    bargain_from: Amount
    opening_debt: Amount
    terrain: Mapping[str, Positive]
    deeds: ActionPrices
    unarmed: Gear
    mental: Gear


@frozen(kw_only=True, eq=False)
class Tactic:
    text: str
    attacks: Amount = 0  # in a turn; 0 is as many as it can
    engages: bool = False
    picks_weakest: bool = False
    trades: bool = False
    keeps_away: bool = False
    mental: bool = False
    helps: bool = False


@frozen(kw_only=True, eq=False)
class Tag:
    advantage: tuple[Skill, ...] = ()
    minor: tuple[Skill, ...] = ()


@frozen(kw_only=True, eq=False)
class StandingRules:
    attribute: Attribute
    most_reputation: Amount
    reputation_sways_at: Positive
    acclaim_per_renown: Positive
    heard_at: Amount
    renown_sways_at: Positive
    renown_commands_at: Positive


@frozen(kw_only=True, eq=False)
class RitualRules:
    skill: Skill
    participants: Positive
    skill_alone: bool
    rank: Score
    ranks_per_point: Positive


@frozen(kw_only=True, eq=False)
class BurnRules:
    base: Amount
    per_rest: Amount


@frozen(kw_only=True, eq=False)
class CreationRules:
    attribute_points: Amount
    attribute_cap: Amount
    skill_points: Amount
    skill_cap: Amount


@frozen(kw_only=True, eq=False)
class AdvancementRules:
    skill: Positive
    attribute: Positive
    gift: Positive
    skill_cap: Amount
    attribute_cap: Amount


@frozen(kw_only=True, eq=False)
class Rulebook(CommonRulebook):
    roll: RollRules
    difficulties: Mapping[str, Score]
    groups: GroupRules
    attributes: Mapping[str, Track]
    skills: Mapping[str, Attribute]
    criticals: CriticalRules
    effort: EffortRules
    flashback: FlashbackRules
    bargain: BargainRules
    harm: HarmRules
    armour: Mapping[str, Armour]
    conditions: Mapping[str, Condition]
    attacks_per_turn: Amount
    recovery: RecoveryRules
    fight: FightRules
    tactics: Mapping[str, Tactic]
    tags: Mapping[str, Tag]
    standing: StandingRules
    ritual: RitualRules
    burn: BurnRules
    creation: CreationRules
    advancement: AdvancementRules
    items: Mapping[str, Gear]
    species: Mapping[str, Species]
    gifts: Mapping[str, Gift]
    backgrounds: Mapping[str, Background]
    foes: Mapping[str, Foe]

    def reads_tag(self, tag: str) -> bool:
        return tag in self.tags
