"""The format: the `[adventure]` table, and the whole that is loaded. See `rules.schema`."""

from collections.abc import Callable, Iterable, Mapping, Sequence
from typing import Annotated, Any

from attrs import Factory, frozen

from rules.installed import DEFAULT
from rules.ruleset import Ruleset
from rules.schema import Code, Flaw, ref
from rules.sheet import Drive, Item, Profile
from solo.adventure.outcomes import (
    Clock,
    SceneId,
    WrittenCost,
)
from solo.adventure.scenes import (
    Scene,
)
from solo.adventure.tables import Table
from solo.loading.manuscript import Manuscript
from solo.script.scope import Scope


@frozen(kw_only=True, eq=False)
class Header:
    """The `[adventure]` table."""

    id: str
    title: str
    start: SceneId
    rules: Annotated[str, ref("ruleset")] = DEFAULT
    format: int = 1
    author: str = ""
    blurb: str = ""
    was_vars: dict[Annotated[str, ref("variable")], tuple[str, ...]] = Factory(dict)
    custom_heroes: bool = False
    taken_out: SceneId | None = None

    def flaws(self) -> Iterable[Flaw]:
        for key in ("id", "title"):
            if not getattr(self, key):
                yield Flaw(Code.WRONG_TYPE, f"An adventure's {key} cannot be empty.", key)
        if self.format != 1:
            message = "This version of Solo reads format 1. A later format needs a newer Solo."
            yield Flaw(Code.WRONG_TYPE, message, "format")


@frozen(kw_only=True, eq=False)
class Adventure:
    header: Header
    ruleset: Ruleset
    rulebook: Any
    vars: Mapping[str, int | bool | str]
    heroes: Mapping[str, Profile]
    brought_hero: str | None  # the one from a player's own file
    read: Callable[[Any, object], Any]  # a declared table that is made in play. Raises Flaws
    characters: Mapping[str, Profile]  # foes and people
    items: Mapping[str, Item]
    drives: Mapping[str, Drive]
    costs: Mapping[str, WrittenCost]
    clocks: Mapping[str, Clock]
    tables: Mapping[str, Table]
    scenes: Mapping[str, Scene]
    tagged: Mapping[str, Sequence[Scene]]
    renames: Mapping[str, tuple[str, str, str]]  # each kind, old id and new id, folded
    house_rules: Mapping[str, Any]  # each key that differs from the printed rulebook
    scope: Scope
    manuscript: Manuscript
    stages: dict[str, Any] = Factory(dict)  # the loop's memory of the scenes that it has played
