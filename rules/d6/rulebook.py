"""The shape of rulebook.toml, which house rules must keep."""

from collections.abc import Iterable, Mapping
from typing import Annotated

from attrs import frozen

from rules.d6.tables import (
    Attribute,
    Foe,
    Foundation,
    Gear,
    Rank,
    Rolls,
    Target,
    Technique,
)
from rules.fight_terms import Pacing
from rules.rulebook import CommonBargainRules, CommonCondition, CommonRulebook, PeopleRules
from rules.schema import Amount, Between, Code, Flaw, ItemId, Positive, Weight, ref


@frozen(kw_only=True, eq=False)
class RollRules:
    sides: Annotated[int, Between(4, 12)]
    tn: Target
    explode: bool
    most_dice: Annotated[int, Between(1, 100)]  # exact odds grow with the cube of this


@frozen(kw_only=True, eq=False)
class PoolRules:
    multiplier: Positive
    shared: Attribute
    health: Attribute
    stamina: Attribute
    mana: Attribute


@frozen(kw_only=True, eq=False)
class StaminaRules:
    push_price: Amount
    push_dice: Rank
    flashback_price: Amount
    flashback_dice: Rank
    reactions: tuple[Amount, ...]
    exhausted_dice: Rank


@frozen(kw_only=True, eq=False)
class RestRules:
    attribute: Attribute
    healer: Foundation


@frozen(kw_only=True, eq=False)
class SwayRules(PeopleRules):
    sways: Rolls


@frozen(kw_only=True, eq=False)
class BargainRules(CommonBargainRules):
    price: Annotated[int, Between(1, 10)]
    near_miss: Amount
    miss_price: Annotated[int, Between(1, 10)]
    stamina: Positive
    stamina_weight: Weight
    health: Positive
    health_weight: Weight


@frozen(kw_only=True, eq=False)
class Condition(CommonCondition):
    hinders: Rolls = ()
    advantage: Rolls = ()


@frozen(kw_only=True, eq=False)
class Movement:
    attribute: Attribute
    foundation: Foundation


@frozen(kw_only=True, eq=False)
class Distance:
    tn: Target
    successes: Positive


@frozen(kw_only=True, eq=False)
class FightRules(Pacing):
    foundation: Foundation
    defence: Attribute
    base_damage: Amount
    critical_dice: Rank
    danger: Amount
    unarmed: Gear
    movement: Movement
    distances: tuple[Distance, ...]
    terrain: Mapping[str, Rank]


@frozen(kw_only=True, eq=False)
class Tactic:
    text: str
    picks_weakest: bool = False
    keeps_away: bool = False


@frozen(kw_only=True, eq=False)
class CriticalRules:
    lost_dice: Rank
    death_dice: Attribute
    tn: Target
    bleed_step: Positive
    wakes_with: Positive


@frozen(kw_only=True, eq=False)
class CreationRules:
    dice: Annotated[int, Between(4, 20)]
    sides: Annotated[int, Between(4, 20)]
    reroll_up_to: Annotated[int, Between(0, 14)]  # so that a reroll always ends
    foundations: tuple[Rank, ...]
    specializations: Rank
    moves: Rank
    spells: Rank


@frozen(kw_only=True, eq=False)
class AdvancementRules:
    foundation: Positive
    specialization: Positive
    technique: Positive
    most_rank: Rank


@frozen(kw_only=True, eq=False)
class Rulebook(CommonRulebook):
    xp_per_drive: Amount
    roll: RollRules
    difficulties: Mapping[str, Target]
    attributes: Mapping[str, Annotated[str, ref("track")]]
    foundations: Mapping[str, Attribute]
    specializations: Mapping[str, Foundation]
    pools: PoolRules
    stamina: StaminaRules
    rest: RestRules
    bargain: BargainRules
    people: SwayRules
    conditions: Mapping[str, Condition]
    fight: FightRules
    tactics: Mapping[str, Tactic]
    critical: CriticalRules
    creation: CreationRules
    advancement: AdvancementRules
    origins: Mapping[Annotated[str, ref("origin")], tuple[str, ...]]
    kits: Mapping[str, tuple[ItemId, ...]]
    items: Mapping[str, Gear]
    moves: Mapping[str, Technique]
    spells: Mapping[str, Technique]
    gifts: Mapping[str, Technique]
    foes: Mapping[str, Foe]

    def flaws(self) -> Iterable[Flaw]:
        if (count := len(self.attributes)) > self.creation.dice:
            message = f"A new hero takes a die for each attribute. Set creation.dice to {count}."
            yield Flaw(Code.WRONG_TYPE, message, "attributes")
