"""The tables that both a writer and the rulebook can hold: items, techniques, heroes and foes."""

from enum import StrEnum
from typing import Annotated

from attrs import Factory, frozen

from rules.fight_terms import Combative, FightTerms
from rules.schema import Amount, Between, Reason, ref
from rules.sheet import Item, Profile

Attribute = Annotated[str, ref("attribute")]
Foundation = Annotated[str, ref("foundation")]
Specialization = Annotated[str, ref("specialization")]
Rolls = tuple[Annotated[str, ref("track", "attribute", "foundation", "specialization")], ...]
Rank = Annotated[int, Between(0, 20)]
Target = Annotated[int, Between(2, 12)]
MoveId = Annotated[str, ref("move")]
SpellId = Annotated[str, ref("spell")]
GiftId = Annotated[str, ref("gift")]

BANDS = ("engaged", "near", "far", "distant")


class GiftKind(StrEnum):
    OPEN = "open"
    FIXED = "fixed"


@frozen(kw_only=True, eq=False)
class Gear(Item):
    """An item. One with a `reach` is a weapon."""

    name: str = ""
    armor: Rank = 0
    shield: Rank = 0
    reach: Annotated[str, ref("range")] | None = None
    attribute: Attribute = "brawn"
    foundation: Foundation | None = None  # left out, it is Combat
    specialization: Specialization | None = None
    verb: str = "strike at"


@frozen(kw_only=True, eq=False)
class Technique:
    """A Special Move, a spell or a Fixed Gift. `dice`, `damage` and `heals` are for each rank."""

    name: str = ""
    text: str = ""
    stamina: Amount = 0
    mana: Amount = 0
    helps: Rolls = ()
    dice: Rank = 0
    attack: Gear | None = None
    damage: Rank = 0
    heals: Rank = 0


@frozen(kw_only=True, eq=False)
class Anyone(Profile):
    attributes: dict[Attribute, Annotated[int, Between(1, 20)]] = Factory(dict)
    foundations: dict[Foundation, Rank] = Factory(dict)
    specializations: dict[Specialization, Rank] = Factory(dict)
    armor: Rank = 0
    gift: GiftKind | None = None
    ancestry: str = ""
    homeland: str = ""
    background: str = ""
    # Each is a list of ids at rank 1, or a table of ids and ranks.
    moves: tuple[MoveId, ...] | dict[MoveId, Rank] = ()
    spells: tuple[SpellId, ...] | dict[SpellId, Rank] = ()
    gifts: tuple[GiftId, ...] | dict[GiftId, Rank] = ()


@frozen(kw_only=True, eq=False)
class Foe(Anyone, Combative):
    """A foe or a person."""


@frozen(kw_only=True, eq=False)
class Hero(Anyone):
    xp: Annotated[int, Between(0, 10**15)] = 0
    revelations: Annotated[int, Between(0, 10**15)] = 0
    point_buy: bool | None = None  # whether to hold the sheet to the rules of creation


@frozen(kw_only=True, eq=False)
class Fight(FightTerms):
    disadvantages: tuple[Reason, ...] = ()
