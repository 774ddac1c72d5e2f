"""What a game is started with, and keeps to its end."""

from typing import Any

from attrs import asdict, evolve, frozen

from rules.dice import Dice
from solo.adventure.sources import Source

SETUP = "setup"  # its section in a checkpoint


@frozen(kw_only=True)
class Setup:
    seed: int
    rolls: tuple[int, ...] = ()
    hero: str | None = None
    ironman: bool = False
    real_dice: bool = False  # the one thing here that may change on resuming
    house_rules: Source | None = None

    def dice(self) -> Dice:
        return Dice(self.seed, self.rolls, real=self.real_dice)

    def record(self) -> dict[str, Any]:
        return asdict(self) | {"rolls": list(self.rolls)}

    @staticmethod
    def from_record(record: dict[str, Any]) -> "Setup":
        house_rules = record["house_rules"] and Source(**record["house_rules"])
        return evolve(Setup(**record), rolls=tuple(record["rolls"]), house_rules=house_rules)
