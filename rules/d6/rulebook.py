"""The shape of rulebook.toml, which house rules must keep."""

from typing import Annotated

from attrs import frozen

from rules.d6.tables import Attribute, Foe, Foundation, Gear, Rank, Rolls, Target, Technique
from rules.rulebook import CommonRulebook
from rules.schema import Amount, Between, ItemId, Positive, Weight, ref


@frozen(kw_only=True, eq=False)
class RollRules:
    sides: Annotated[int, Between(4, 12)]
    tn: Target
    explode: bool
    most_dice: Annotated[int, Between(1, 100)]  # exact odds grow with the cube of this


@frozen(kw_only=True, eq=False)
class PoolRules:
    multiplier: Positive
    health: Attribute
    stamina: Attribute
    mana: Attribute


@frozen(kw_only=True, eq=False)
class StaminaRules:
    push_price: Amount
    push_dice: Rank
    flashback_price: Amount
    reactions: tuple[Amount, ...]
    exhausted_dice: Rank


@frozen(kw_only=True, eq=False)
class BargainRules:
    price: Annotated[int, Between(1, 10)]
    wear: Amount
    kinds: tuple[Annotated[str, ref("kind of cost")], ...]
    stamina: Positive
    stamina_weight: Weight
    health: Positive
    health_weight: Weight
    coin_weight: Weight
    coin_percent: Annotated[int, Between(0, 100)]
    coin_least: Positive


@frozen(kw_only=True, eq=False)
class Condition:
    text: str
    hinders: Rolls = ()
    advantage: Rolls = ()
    takes_out: bool = False
    weight: Weight = 0


@frozen(kw_only=True, eq=False)
class Movement:
    attribute: Attribute
    foundation: Foundation


@frozen(kw_only=True, eq=False)
class Distance:
    tn: Target
    successes: Positive


@frozen(kw_only=True, eq=False)
class FightRules:
    most_rounds: Positive
    foundation: Foundation
    defence: Attribute
    base_damage: Amount
    unarmed: Gear
    movement: Movement
    distances: tuple[Distance, ...]
    terrain: dict[str, Rank]


@frozen(kw_only=True, eq=False)
class Tactic:
    text: str
    picks_weakest: bool = False
    keeps_away: bool = False


@frozen(kw_only=True, eq=False)
class CriticalRules:
    lost_dice: Rank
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
    difficulties: dict[str, Target]
    attributes: dict[str, Annotated[str, ref("track")]]
    foundations: dict[str, Attribute]
    specializations: dict[str, Foundation]
    pools: PoolRules
    stamina: StaminaRules
    bargain: BargainRules
    conditions: dict[str, Condition]
    fight: FightRules
    tactics: dict[str, Tactic]
    critical: CriticalRules
    creation: CreationRules
    advancement: AdvancementRules
    origins: dict[str, tuple[str, ...]]
    kits: dict[str, tuple[ItemId, ...]]
    items: dict[str, Gear]
    moves: dict[str, Technique]
    spells: dict[str, Technique]
    gifts: dict[str, Technique]
    foes: dict[str, Foe]
