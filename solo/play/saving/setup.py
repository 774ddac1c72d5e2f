"""What a game is started with, and keeps to its end."""

from attrs import asdict, evolve, frozen

from rules.dice import Dice
from saves.store import Json
from solo.adventure.model import NO_EXTRAS, Extras, SavedSource
from solo.story.heroes import hero_now
from solo.story.state import State
from solo.story.story import Story
from solo.table.loop import narrate_table

SETUP = "setup"  # its section in a checkpoint


@frozen(kw_only=True, eq=False)
class Setup:
    seed: int
    rolls: tuple[int, ...] = ()
    hero: str | None = None
    at: str | None = None  # the first scene, for a writer
    tinkering: bool = False  # with the debug commands; saves hold these fields by name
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
            return Story(state, hero, narrator=narrate_table)
        return Story(state, hero, self.at)

    def record(self) -> Json:
        return asdict(self) | {"rolls": list(self.rolls)}

    @staticmethod
    def from_record(record: Json) -> "Setup":
        extras = Extras(
            **{key: file and SavedSource(**file) for key, file in record["extras"].items()}
        )
        return evolve(Setup(**record), rolls=tuple(record["rolls"]), extras=extras)
