"""All that changes as a story is played. This is the World that rules and expressions are given."""

from collections import ChainMap
from collections.abc import Iterable, Mapping, MutableMapping
from typing import Any

from attrs import Factory, define, evolve, fields

from rules.dice import Dice
from rules.events import Event
from rules.prompts import Procedure
from rules.rulebook import CommonRulebook
from rules.ruleset import AnyRuleset
from rules.sheet import Drive, Profile, Sheet
from rules.world import Battle, Cost, Prepared, WrittenAction
from solo.adventure.clocks import Clock, at_stake
from solo.adventure.lore import Achievement, Fact
from solo.adventure.model import Adventure
from solo.adventure.rounds import Round
from solo.adventure.scenes import Ending, Scene
from solo.adventure.tables import Table
from solo.script.plurals import company
from solo.script.prose import label
from solo.script.text import Text
from solo.story.decks import Decks
from solo.story.events import Entered
from solo.story.notebook import Entry, Notebook, with_entries


@define(eq=False)
class Call:
    """A scene that is waiting for a `return`."""

    scene: Scene
    spent: list[str]
    flashback: bool
    round: Round | None = None
    answered: bool = False  # the return leads on to the `next` of the choices that made the call


@define(eq=False)
class State:
    adventure: Adventure
    known: Adventure  # the same, with whatever free play has put in the notebook
    ruleset: AnyRuleset
    rulebook: CommonRulebook
    drives: Mapping[str, Drive]
    tables: Mapping[str, Table]
    clocks: Mapping[str, Clock]
    snippets: Mapping[str, Text]
    facts: Mapping[str, Fact]
    achievements: Mapping[str, Achievement]
    decks: Decks
    dice: Dice
    vars: MutableMapping[str, int | bool | str]
    hero: Sheet
    scene: Scene
    round: Round | None = None  # the choices within it that are on offer in place of its own
    begun: bool = False  # until it is, `hero` and `scene` only hold a place
    hero_id: str | None = None  # None for a hero who was built in play
    debugging: bool = False  # whether a writer's commands are taken
    ending: Ending | None = None
    taken_out: bool = False  # the game ended that way, with no scene for it
    place: str = ""  # the scene or choice whose effects are running
    spent: list[str] = Factory(list)
    calls: list[Call] = Factory(list)
    field: Battle | None = None  # the fight in progress
    events: list[Event] = Factory(list)
    entered: Entered | None = None  # the last of those events, until the player is shown it
    notebook: Notebook = Factory(Notebook)
    ticks: dict[str, int] = Factory(dict)
    rung: list[str] = Factory(list)  # clocks that have filled since they were last reset
    ringing: list[str] = Factory(list)  # of those, the ones whose `full` has yet to run
    counts: MutableMapping[str, int] = Factory(dict)  # visits, choices, costs paid, dice thrown
    # What each renamed place was called when the game began. Dice go by that, so none is rerolled.
    first_names: Mapping[str, str] = Factory(dict)
    # A writer's effects are given nothing but the state, so these two say why they are running.
    # Each is put back when those effects end, and so no checkpoint holds it.
    paying_cost: bool = False  # what they inflict was agreed to: see `World.paying_cost`
    table_rolls: int = 0  # made so far for one row, whose text may roll on tables in its turn

    @property
    def in_past(self) -> bool:
        return any(call.flashback for call in self.calls)

    def fork(self, dice: Dice) -> "State":
        """A copy to be played on by itself. One that is made at a choice can start a Story."""
        return evolve(
            self,
            dice=dice,
            decks=Decks(self.adventure.tagged),
            hero=_copy_of_sheet(self.hero),
            calls=[evolve(call, spent=list(call.spent)) for call in self.calls],
            notebook=self.notebook.copy(),
            events=[],
            entered=None,
            **{name: _copy(getattr(self, name)) for name in _CONTAINERS},
        )

    def sketch(self, dice: Dice) -> "State":
        """A copy to try some effects on. Unlike a fork, it is as cheap late in a game as early."""
        return evolve(
            self,
            dice=dice,
            hero=_copy_of_sheet(self.hero),
            vars=ChainMap({}, self.vars),
            counts=ChainMap({}, self.counts),
            spent=list(self.spent),
            ticks=dict(self.ticks),
            rung=list(self.rung),
            ringing=[],
            events=[],
        )

    def open_notebook(self) -> None:
        """Take up all that the player has made."""
        entries, written = self.notebook.entries(), self.adventure
        self.known = with_entries(written, written, entries) if entries else written
        self.rulebook = self.known.rulebook
        own = self.notebook.clocks.items()
        self.clocks = {
            **self.adventure.clocks,
            **{key: Clock(name=name, size=size, stake=True) for key, (name, size) in own},
        }

    def take_up(self, entry: Entry) -> None:
        self.notebook.put(entry)
        self.known = with_entries(self.known, self.adventure, [entry])
        self.rulebook = self.known.rulebook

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
        return self.ruleset.new_sheet(self.rulebook, self.profile(character_id))

    def profile(self, character_id: str) -> Profile:
        profile = self.known.characters[character_id]
        name = self.name_of("person", character_id, profile.name)
        return profile if name is profile.name else evolve(profile, name=name)

    def name_of(self, kind: str, thing: str, plain: str) -> str:
        text = self.adventure.names.get((kind, thing))
        return plain if text is None else label(text.show(self))

    def company(self, names: Iterable[str]) -> str:
        return company(names)

    def stakes(self) -> "Unwritten":
        return Unwritten(self)


@define(eq=False)
class Unwritten:
    """The Stakes of a check that no writer has set."""

    state: State

    counter, has_partial, can_flee = True, False, False

    def costs(self) -> tuple[Cost, ...]:
        return ()

    def pay(self, cost: Cost) -> Procedure[None]:
        yield from ()

    def goods(self) -> tuple[Cost, ...]:
        return at_stake(self.state) if self.state.clocks else ()

    def prepared(self) -> list[Prepared]:
        return []

    def risk(self) -> str:
        return ""

    def actions(self) -> list[WrittenAction]:
        return []


def new_state(adventure: Adventure, dice: Dice) -> State:
    return State(
        adventure,
        adventure,
        adventure.ruleset,
        adventure.rulebook,
        adventure.drives,
        adventure.tables,
        adventure.clocks,
        adventure.snippets,
        adventure.facts,
        adventure.achievements,
        Decks(adventure.tagged),
        dice,
        dict(adventure.vars),
        adventure.ruleset.declares.sheet(name=""),
        adventure.scenes[adventure.header.start],
    )


_CONTAINERS = ("vars", "spent", "ticks", "rung", "ringing", "counts")


def _copy_of_sheet(sheet: Sheet) -> Sheet:
    kind = type(sheet)
    return kind(**{each.name: _copy(getattr(sheet, each.name)) for each in fields(kind)})


def _copy(value: Any) -> Any:
    """Of plain data, and several times as fast as `deepcopy`."""
    if isinstance(value, dict):
        return {
            key: _copy(each) if type(each) in (dict, list) else each for key, each in value.items()
        }
    return [*map(_copy, value)] if isinstance(value, list) else value
