"""What every game's character sheet has: a name, belongings, drives, Conditions and costs paid."""

from typing import Annotated

from attrs import Factory, define, frozen

from rules.schema import DriveId, ItemId, Weight, ref


@frozen(kw_only=True, eq=False)
class Item:
    """An `[item.ID]` table. A ruleset adds its own keys."""

    name: str
    text: str = ""
    weight: Weight = 1
    keep: bool = False


@frozen(kw_only=True)
class Drive:
    """A `[drive.ID]` table."""

    kind: Annotated[str, ref("kind of drive")]
    text: str


@frozen(kw_only=True)
class Profile:
    """A hero, foe or person as the writer gave them. A ruleset adds its own keys."""

    name: str
    text: str = ""
    items: tuple[ItemId, ...] = ()
    drives: tuple[DriveId, ...] = ()


@define(kw_only=True)
class Sheet:
    """A character in play. Every field is plain data, because a save holds it as it is."""

    name: str
    items: dict[str, int] = Factory(dict)
    drives: list[str] = Factory(list)
    conditions: dict[str, list[str]] = Factory(dict)  # each with what caused it
    dormant: list[str] = Factory(list)  # the present's Conditions, during a flashback
    costs: dict[str, int] = Factory(dict)  # each cost paid, in words, and how often
    paid_since_rest: dict[str, int] = Factory(dict)  # by kind of cost

    def suffers(self, condition: str) -> bool:
        return condition in self.conditions and condition not in self.dormant

    def suffering(self) -> tuple[str, ...]:
        """The Conditions that apply now."""
        if self.dormant:
            return tuple(filter(self.suffers, self.conditions))
        return tuple(self.conditions)
