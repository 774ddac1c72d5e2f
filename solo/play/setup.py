"""What a game is started with, and keeps to its end."""

from typing import Any

from attrs import asdict, evolve, frozen

from rules.dice import Dice
from solo.adventure.load import NO_EXTRAS, Extras
from solo.adventure.sources import Source

SETUP = "setup"  # its section in a checkpoint


@frozen(kw_only=True)
class Setup:
    seed: int
    rolls: tuple[int, ...] = ()
    hero: str | None = None
    ironman: bool = False
    real_dice: bool = False  # the one thing here that may change on resuming
    extras: Extras = NO_EXTRAS

    def dice(self) -> Dice:
        return Dice(self.seed, self.rolls, real=self.real_dice)

    def record(self) -> dict[str, Any]:
        return asdict(self) | {"rolls": list(self.rolls)}

    @staticmethod
    def from_record(record: dict[str, Any]) -> "Setup":
        extras = Extras(**{key: file and Source(**file) for key, file in record["extras"].items()})
        return evolve(Setup(**record), rolls=tuple(record["rolls"]), extras=extras)
