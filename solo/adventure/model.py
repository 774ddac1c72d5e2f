"""The format: the `[adventure]` table, and the whole that is loaded. See `rules.schema`."""

import re
from collections.abc import Iterable, Mapping, Sequence
from typing import Annotated

from attrs import frozen

from rules.installed import DEFAULT
from rules.names import nearest
from rules.rulebook import CommonRulebook
from rules.ruleset import AnyRuleset
from rules.schema import Code, Flaw, KeyPath, Test, ref
from rules.sheet import Drive, Profile
from solo.adventure.choices import EMPTY, WrittenCost
from solo.adventure.clocks import Clock
from solo.adventure.lore import Achievement, Fact, Screen
from solo.adventure.manuscript import Manuscript
from solo.adventure.pictures import Picture
from solo.adventure.rounds import Round
from solo.adventure.scenes import Scene
from solo.adventure.tables import Table
from solo.adventure.ways import SceneId
from solo.script.scope import Scope
from solo.script.text import Text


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
    was_vars: Mapping[Annotated[str, ref("variable")], tuple[str, ...]] = EMPTY
    custom_heroes: bool = False
    taken_out: SceneId | None = None
    language: str = "en"
    cover: Picture | None = None
    status: tuple[Text, ...] = ()
    always: tuple[Test, ...] = ()  # for the deep check and the bots; play never reads them

    def flaws(self) -> Iterable[Flaw]:
        for key in ("id", "title"):
            if not getattr(self, key):
                yield Flaw(Code.WRONG_TYPE, f"An adventure's {key} cannot be empty.", key)
        if not re.fullmatch(r"[A-Za-z]{2,3}(-[A-Za-z0-9]{1,8})*", self.language):
            message = 'A language is given by its code, such as "en", "pt-BR" or "ar".'
            yield Flaw(Code.WRONG_TYPE, message, "language")
        if self.format != 1:
            message = "This version of Solo reads format 1. A later format needs a newer Solo."
            yield Flaw(Code.WRONG_TYPE, message, "format")


@frozen
class Source:
    """A file's name and text."""

    name: str
    text: str


class SavedSource(Source):
    """A player's file as a save holds it. Nobody can mend it there, so edits must not break it."""

    __slots__ = ()


@frozen
class Extras:
    """Files that a player brings to an adventure."""

    house_rules: Source | None = None
    hero: Source | None = None
    more_rules: Source | None = None  # laid over the house rules, for a comparison
    tables: Source | None = None  # for free play


NO_EXTRAS = Extras()


@frozen(eq=False)
class OwnEntry:
    """A thing that house rules add to one of the rulebook's lists, such as a skill."""

    table: tuple[str, ...]  # the list's keys in the rulebook
    name: str
    path: KeyPath
    others: tuple[str, ...]  # what the list had before that file
    kinds: tuple[str, ...] = ()  # of name, by which a script can refer to it

    def may_have_meant(self) -> str:
        near = nearest(self.name, self.others)
        return f'Did you mean "{near}"?' if near else ""


@frozen(kw_only=True, eq=False, repr=False)
class Adventure:
    """A story with its rules. Nothing in it changes, so any number of games can share it."""

    header: Header
    ruleset: AnyRuleset
    rulebook: CommonRulebook
    vars: Mapping[str, int | bool | str]
    heroes: Mapping[str, Profile]
    brought_hero: str | None  # the one from a player's own file
    characters: Mapping[str, Profile]  # foes and people
    drives: Mapping[str, Drive]
    costs: Mapping[str, WrittenCost]
    clocks: Mapping[str, Clock]
    tables: Mapping[str, Table]
    snippets: Mapping[str, Text]
    facts: Mapping[str, Fact]
    achievements: Mapping[str, Achievement]
    commands: Mapping[str, Screen]
    names: Mapping[tuple[str, str], Text]  # by kind and id, those that have tags
    scenes: Mapping[str, Scene]
    rounds: Mapping[str, Round]  # by place
    tagged: Mapping[str, Sequence[Scene]]
    renames: Mapping[str, tuple[str, str, str]]  # each kind, old id and new id, folded
    house_rules: str  # as JSON, each key that differs from the printed rulebook
    own_rules: tuple[OwnEntry, ...]
    scope: Scope
    named: frozenset[tuple[str, str]]  # each kind and id that anything refers to
    sides: int  # of the largest die that an effect rolls
    manuscript: Manuscript
    sources: tuple[Source, ...]
    extras: Extras
    location: str = ""  # a name by which it can be loaded again from any folder

    def pictures(self) -> list[Picture]:
        images = (scene.image for scene in self.scenes.values() if scene)
        return [*filter(None, [self.header.cover, *images])]

    def __repr__(self) -> str:
        return f"<Adventure {self.header.id!r}>"
