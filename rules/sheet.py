"""What every game's character sheet has: a name, belongings, drives, Conditions and costs paid."""

from collections.abc import Mapping
from typing import Annotated, ClassVar, TypedDict

from attrs import Factory, asdict, define, frozen

from rules.schema import Between, DriveId, ItemId, Score, Weight, ref

_NO_PRICE = (
    "An item has no price. Sell it in a choice, with "
    """needs = "hero.coin >= 5" and do = ["hero.coin -= 5", "give('rope')"]."""
)


@frozen(kw_only=True, eq=False)
class Item:
    """An `[item.ID]` table. A ruleset adds its own keys."""

    HINTS = {"price": _NO_PRICE, "cost": _NO_PRICE}

    name: str
    text: str = ""
    weight: Weight = 1
    keep: bool = False
    was: tuple[str, ...] = ()


@frozen(kw_only=True, eq=False)
class Drive:
    """A `[drive.ID]` table."""

    kind: Annotated[str, ref("kind of drive")]
    text: str


@frozen(kw_only=True, eq=False)
class Profile:
    """A hero, foe or person as the writer gave them. A ruleset adds its own keys."""

    name: str
    text: str = ""
    coin: Annotated[int, Between(0, 10**15)] = 0
    items: tuple[ItemId, ...] = ()
    drives: tuple[DriveId | Drive, ...] = ()
    was: tuple[str, ...] = ()
    relationship: Score = 0  # with the hero
    tags: tuple[str, ...] = ()


@define(kw_only=True, eq=False)
class Sheet:
    """A character in play. Every field is plain data, because a save holds it as it is."""

    # Fields that play uses up, and that an edit to the hero's starting sheet leaves alone.
    SPENDABLE: ClassVar[frozenset[str]] = frozenset({"coin", "xp"})
    # Fields that hold ids which a writer may rename or remove, and the kind of each.
    REFERS_TO: ClassVar[Mapping[str, str]] = {
        "items": "item",
        "drives": "drive",
        "facts": "fact",
        **dict.fromkeys(("conditions", "dormant"), "condition"),
        **dict.fromkeys(("party", "relationships", "tags"), "person"),
    }

    name: str
    items: dict[str, int] = Factory(dict)
    drives: list[str] = Factory(list)
    own_drives: list[dict[str, str]] = Factory(list)  # in the hero's own words: kind and text
    facts: list[str] = Factory(list)  # in the order in which they were discovered
    party: list[str] = Factory(list)
    relationships: dict[str, int] = Factory(dict)  # those that have changed
    tags: dict[str, list[str]] = Factory(dict)
    xp: int = 0
    coin: int = 0
    conditions: dict[str, list[str]] = Factory(dict)  # each with what caused it
    dormant: list[str] = Factory(list)  # the present's Conditions, during a flashback
    costs: dict[str, int] = Factory(dict)  # each cost paid, in words, and how often
    costs_told: dict[str, str] = Factory(dict)  # those that have a sentence for it
    flashbacks: list[str] = Factory(list)  # the player's own
    paid_since_rest: dict[str, int] = Factory(dict)  # by kind of cost
    used_since_rest: list[str] = Factory(list)  # what may be done once between full rests

    def hurt(self, rulebook: object) -> float:
        """How much of the harm that they can take they have taken, from 0 to 1."""
        return 0

    def carry(self, rulebook: object, item: str, count: int) -> None:
        """Come to carry `count` of an item. A sheet that keeps more about one overrides this."""
        if count:
            self.items[item] = count
        else:
            del self.items[item]

    def suffers(self, condition: str) -> bool:
        return condition in self.conditions and condition not in self.dormant

    def suffering(self) -> tuple[str, ...]:
        """The Conditions that apply now."""
        if self.dormant:
            return tuple(filter(self.suffers, self.conditions))
        return tuple(self.conditions)


class Belongings(TypedDict):
    name: str
    coin: int
    items: dict[str, int]
    drives: list[str]
    own_drives: list[dict[str, str]]


def belongings(profile: Profile) -> Belongings:
    """The fields of a new Sheet that come from any Profile."""
    items: dict[str, int] = {}
    for item in profile.items:
        items[item] = items.get(item, 0) + 1
    return {
        "name": profile.name,
        "coin": profile.coin,
        "items": items,
        "drives": [drive for drive in dict.fromkeys(profile.drives) if isinstance(drive, str)],
        "own_drives": [asdict(drive) for drive in profile.drives if isinstance(drive, Drive)],
    }
