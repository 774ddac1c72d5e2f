"""All that changes as a story is played. This is the World that rules and expressions are given."""

from collections.abc import Mapping, MutableMapping
from typing import Any

from attrs import Factory, define

from rules.dice import Dice
from rules.events import Event
from rules.ruleset import Ruleset
from rules.sheet import Drive, Sheet
from rules.world import Stakes
from solo.adventure.model import Adventure
from solo.adventure.outcomes import Clock, Way
from solo.adventure.scenes import Ending, Scene, Trial
from solo.story.staging import Stage, stage_of

_NO_TRIAL = Trial(origin=("", "scene", ""))


@define(eq=False)
class Call:
    """A scene that is waiting for a `return`."""

    scene: Scene
    spent: list[str]
    flashback: bool


@define(eq=False)
class State:
    adventure: Adventure
    ruleset: Ruleset
    rulebook: Any
    items: Mapping[str, Any]
    drives: Mapping[str, Drive]
    clocks: Mapping[str, Clock]
    dice: Dice
    vars: dict[str, Any]
    hero: Sheet
    stage: Stage
    begun: bool = False  # until it is, `hero` and `stage` only hold a place
    hero_id: str | None = None  # None for a hero who was built in play
    first_sheet: dict[str, Any] | None = None
    debugging: bool = False  # whether a writer's commands are taken
    ending: Ending | None = None
    taken_out: bool = False  # the game ended that way, with no scene for it
    place: str = ""  # the scene or choice whose effects are running
    spent: list[str] = Factory(list)
    calls: list[Call] = Factory(list)
    field: Any = None
    paying: bool = False
    events: list[Event] = Factory(list)
    notebook: dict[str, Any] = Factory(dict)  # what free play has made up, as plain data
    ticks: dict[str, int] = Factory(dict)
    rung: list[str] = Factory(list)
    ringing: list[str] = Factory(list)
    summons: Way | None = None  # where a clock that has just filled leads
    diverted: Way | None = None  # where a cost that was just paid leads
    counts: MutableMapping[str, int] = Factory(dict)  # visits, choices, costs paid, dice thrown
    # What each renamed place was called when the game began. Dice go by that, so none is rerolled.
    first_names: Mapping[str, str] = Factory(dict)

    @property
    def scene(self) -> Scene:
        return self.stage.scene

    @property
    def in_past(self) -> bool:
        return any(call.flashback for call in self.calls)

    def stand_in(self, scene: Scene, spent: list[str]) -> None:
        """Be in a scene without entering it, as after a return."""
        self.stage, self.spent = stage_of(self.adventure, scene.id), spent

    def open_notebook(self) -> None:
        """Take up the clocks that the player has made."""
        own = self.notebook.get("clocks", {}).items()
        self.clocks = {
            **self.adventure.clocks,
            **{key: Clock(name=name, size=size, stake=True) for key, (name, size) in own},
        }

    def count(self, key: str) -> int:
        return self.counts.get(key, 0)

    def add_one(self, key: str) -> None:
        self.counts[key] = self.counts.get(key, 0) + 1

    def throw(self, purpose: str) -> str:
        key = f"{purpose}:{self.place}"
        attempt = self.counts[key] = self.counts.get(key, 0) + 1
        return f"{purpose}:{self.first_name(self.place)}:{attempt}"

    def first_name(self, place: str) -> str:
        return self.first_names.get(place, place)

    def character(self, character_id: str) -> Sheet:
        return self.ruleset.new_sheet(self.rulebook, self.adventure.characters[character_id])

    def profile(self, character_id: str) -> Any:
        return self.adventure.characters[character_id]

    def stakes(self) -> Stakes:
        from solo.story.checks import Attempt  # which needs this class

        return Attempt(self, _NO_TRIAL)


def new_state(adventure: Adventure, dice: Dice) -> State:
    return State(
        adventure,
        adventure.ruleset,
        adventure.rulebook,
        adventure.items,
        adventure.drives,
        adventure.clocks,
        dice,
        dict(adventure.vars),
        adventure.ruleset.declares.sheet(name=""),
        stage_of(adventure, adventure.header.start),
    )
