"""Kaernest's closed sets, and the tables that both a writer and the rulebook can hold."""

from enum import StrEnum
from typing import Annotated

from attrs import Factory, frozen

from rules.fight_terms import Combative, FightTerms
from rules.schema import Amount, Between, ItemId, Positive, Reason, Score, ref
from rules.sheet import Item, Profile

Attribute = Annotated[str, ref("attribute")]
Skill = Annotated[str, ref("skill")]
ConditionId = Annotated[str, ref("condition")]
GiftId = Annotated[str, ref("gift")]
Level = Annotated[str, ref("level of harm")]
Band = Annotated[str, ref("range")]
Rolls = tuple[Annotated[str, ref("track", "attribute", "skill")], ...]
GroupSize = Annotated[int, Between(1, 10**9)]

LEVELS = ("minor", "light", "moderate", "serious", "critical")  # Impact 1 to 5
BANDS = ("close", "near", "far", "distant")


class Track(StrEnum):
    PHYSICAL = "physical"
    MENTAL = "mental"


PHYSICAL, MENTAL = Track


Total = Annotated[int, Between(0, 10**15)]


class Uses(StrEnum):
    """The skill that adds to a weapon's Force."""

    BRAWN = "brawn"
    PRECISION = "precision"
    EITHER = "either"
    NEITHER = "neither"


@frozen(kw_only=True, eq=False)
class Gear(Item):
    """An item. One with a `force` is a weapon."""

    name: str = ""
    armour: Annotated[str, ref("kind of armour")] | None = None
    shield: Amount = 0
    force: Score | None = None
    skill: Skill = "melee"
    uses: Uses = Uses.NEITHER
    reach: Band | None = None  # left out, it is far for shooting and close for the rest
    track: Track = Track.PHYSICAL
    criticals: tuple[ConditionId, ...] = ("exposed",)
    verb: str = "strike at"
    gifts: tuple[GiftId, ...] = ()


class GiftKind(StrEnum):
    TALENT = "talent"
    SPELL = "spell"
    SPECIES = "species"
    RITUAL = "ritual"
    ENCHANTMENT = "enchantment"
    LEGACY = "legacy"


@frozen(kw_only=True, eq=False)
class Gift:
    name: str = ""
    text: str = ""
    kind: GiftKind = GiftKind.TALENT
    # Who may have it.
    cost: Amount = 2
    species: tuple[Annotated[str, ref("species")], ...] = ()
    needs: tuple[GiftId, ...] = ()
    # What using it takes. With neither, it is always at work.
    burn: Amount = 0
    participants: Positive | None = None
    # What it grants: dice, permissions and numbers.
    advantage: Rolls = ()
    opens: tuple[Skill, ...] = ()  # nobody can roll these without a Gift that opens them
    permits: Rolls = ()
    permits_crowds: bool = False
    shield_training: bool = False
    criticals: tuple[ConditionId, ...] = ()
    attack: Gear | None = None
    modifies: Rolls = ()
    modifier: Score = 0
    force: Score = 0

    @property
    def is_ritual(self) -> bool:
        return self.kind is GiftKind.RITUAL

    @property
    def passive(self) -> bool:
        alone = self.participants == 1 if self.participants else not self.is_ritual
        return not self.burn and alone


@frozen(kw_only=True, eq=False)
class Species:
    name: str = ""
    text: str = ""
    learns_any_magic: bool = False


@frozen(kw_only=True, eq=False)
class Background:
    name: str = ""
    text: str = ""
    skills: dict[Skill, Amount] = Factory(dict)
    favours: tuple[Attribute, ...] = ()
    items: tuple[ItemId, ...] = ()
    coin: Amount = 0


@frozen(kw_only=True, eq=False)
class Anyone(Profile):
    attributes: dict[Attribute, Score] = Factory(dict)
    skills: dict[Skill, Score] = Factory(dict)
    gifts: tuple[GiftId, ...] = ()
    species: str = "human"
    background: str = ""


@frozen(kw_only=True, eq=False)
class Foe(Anyone, Combative):
    minion: bool = False
    heard_at: Amount | None = None  # the Renown at which they have heard of the hero


@frozen(kw_only=True, eq=False)
class Hero(Anyone):
    birth_month: Annotated[int, Between(1, 12)] | None = None
    effort: Amount | None = None
    xp: Total = 0
    xp_spent: Total = 0
    legacy_spent: Total = 0
    reputation: Score = 0
    renown: Total = 0
    point_buy: bool | None = None  # whether to hold the sheet to the rules of creation


@frozen(kw_only=True, eq=False)
class Fight(FightTerms):
    minor: tuple[Reason, ...] = ()
    overflow: bool = False
    loot: bool = False
