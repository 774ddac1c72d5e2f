"""What a game is started with, and keeps to its end."""

from typing import Any

from attrs import asdict, evolve, frozen

from rules.dice import Dice
from solo.loading.load import NO_EXTRAS, Extras
from solo.loading.sources import SavedSource
from solo.story.heroes import hero_now
from solo.story.state import State
from solo.story.story import Story

SETUP = "setup"  # its section in a checkpoint


@frozen(kw_only=True, eq=False)
class Setup:
    seed: int
    rolls: tuple[int, ...] = ()
    hero: str | None = None
    at: str | None = None  # the first scene, for a writer
    tinkering: bool = False  # with the debug commands
    table: bool = False  # free play, with no adventure
    ironman: bool = False
    real_dice: bool = False
    extras: Extras = NO_EXTRAS

    def dice(self) -> Dice:
        return Dice(self.seed, self.rolls, real=self.real_dice)

    def story(self, state: State) -> Story:
        state.debugging = self.tinkering
        hero = state.adventure.brought_hero or hero_now(state.adventure, self.hero)
        if self.table:
            from solo.table.loop import narrate_table

            return Story(state, hero, narrator=narrate_table)
        return Story(state, hero, self.at)

    def record(self) -> dict[str, Any]:
        return asdict(self) | {"rolls": list(self.rolls)}

    @staticmethod
    def from_record(record: dict[str, Any]) -> "Setup":
        extras = Extras(
            **{key: file and SavedSource(**file) for key, file in record["extras"].items()}
        )
        return evolve(Setup(**record), rolls=tuple(record["rolls"]), extras=extras)
