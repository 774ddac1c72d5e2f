"""Reading the merged tables of things, and laying them over the rulebook's."""

import json
import keyword
import re
from collections.abc import Callable, Iterable, Mapping
from operator import attrgetter
from types import MappingProxyType
from typing import TypeVar

from attrs import define, evolve, field

from rules.names import fold, title
from rules.ruleset import AnyRuleset
from rules.schema import Code, Flaw, KeyPath
from rules.sheet import Drive, Item, Profile
from solo.adventure.choices import WrittenCost
from solo.adventure.clocks import Clock
from solo.adventure.lore import COMMANDS, Achievement, Fact, Screen
from solo.adventure.manuscript import Manuscript
from solo.adventure.model import NO_EXTRAS, Adventure, Header, OwnEntry
from solo.adventure.problems import Problem
from solo.adventure.rounds import Round, rounds_in
from solo.adventure.scenes import Scene
from solo.adventure.tables import Table
from solo.loading.cross_checks import check_includes, check_places, check_snippets
from solo.loading.house_rules import differences, left_out, read_rulebook
from solo.loading.merge import THINGS, Entry, Merged, value_of, with_defaults
from solo.loading.reader import Reader
from solo.loading.toml.documents import Toml
from solo.script.text import Text

T = TypeVar("T")

# The tables of things that are simply read, and whose keys are the same under any rules.
_PLAIN_TABLES: Mapping[str, type] = {
    "drive": Drive,
    "cost": WrittenCost,
    "clock": Clock,
    "table": Table,
    "text": Text,
    "fact": Fact,
    "achievement": Achievement,
    "command": Screen,
}
_SHOWN_BY_NAME = ("hero", "person", "foe", "item", "clock")
_NAMED = (*_SHOWN_BY_NAME, "table", "achievement")  # each is called by its id, if it has no name
_RESERVED = {*keyword.kwlist, "true", "false", "hero", "end"}
_CONDITION = re.compile(r"\{\s*if\s", re.IGNORECASE)
_ONLY_DESCRIBE = {"name", "text", "was"}  # of an item's keys


def declared_tables(ruleset: AnyRuleset) -> dict[str, type]:
    """What each table of things is read as, but for [vars]."""
    declares = ruleset.declares
    return {
        "hero": declares.hero,
        "foe": declares.foe,
        "person": declares.foe,
        "item": declares.item,
        **_PLAIN_TABLES,
        "scene": Scene,
        **{table: declared for table, (_, declared) in declares.extends.items()},
    }


@define(eq=False)
class Builder:
    reader: Reader
    merged: Merged
    ruleset: AnyRuleset
    own_rules: tuple[OwnEntry, ...]
    _doubts: list[Flaw] = field(factory=list, init=False)
    _live_names: dict[tuple[str, str], Text] = field(factory=dict, init=False)

    def adventure(self, header: Header, printed: Entry) -> Adventure | None:
        """None if the rulebook lacks something that the rest would be free to name."""
        reader, declares = self.reader, self.ruleset.declares
        layers, own = self.merged.house_rules, self.own_rules
        rulebook, in_force = read_rulebook(reader, declares.rulebook, printed, layers, own)
        if any(left_out(own, in_force)):
            return None
        # A rulebook's item keeps the keys that a writer leaves out. Other things start afresh.
        items = self._table("item", in_force.get("items"))
        added = {
            key: _over(getattr(rulebook, key), self._table(table))
            for table, (key, _) in declares.extends.items()
        }
        rulebook = reader.rulebook = evolve(rulebook, items=_over(rulebook.items, items), **added)

        heroes = self._table("hero")
        others = self._table("foe") | self._table("person")
        if all(all(table.values()) for table in added.values()):
            self._check_legality(heroes | others, custom=bool(header and header.custom_heroes))
        if not heroes and not (header and header.custom_heroes):
            heroes = {"hero": reader.read(declares.hero, {"name": "You"}, printed.path)}
        scenes = self._table("scene")
        check_includes(scenes, reader)
        variables = self.merged.things["vars"]
        read = {key: MappingProxyType(self._table(key)) for key in _PLAIN_TABLES}
        fulls = (clock.full for clock in read["clock"].values() if clock)
        rounds = list(rounds_in([*scenes.values(), *read["cost"].values(), *fulls]))
        check_places(scenes, rounds, reader)
        check_snippets(read["text"], self.merged.things["text"], reader)
        self._check_commands()
        renames = _renames(
            header,
            scenes,
            rounds,
            {"item": items, "hero": heroes, "person": others, "fact": read["fact"]},
        )
        return Adventure(
            header=header,
            ruleset=self.ruleset,
            rulebook=evolve(
                rulebook, items=self._weighed(rulebook.items, in_force.get("items", {}))
            ),
            vars=MappingProxyType(
                {name: self._variable(name, variables[name]) for name in variables}
            ),
            heroes=MappingProxyType(heroes),
            brought_hero=self.merged.brought_hero,
            characters=_over(rulebook.foes, others),
            drives=read["drive"],
            costs=read["cost"],
            clocks=read["clock"],
            tables=read["table"],
            snippets=read["text"],
            facts=read["fact"],
            achievements=read["achievement"],
            commands=MappingProxyType({fold(name): each for name, each in read["command"].items()}),
            names=MappingProxyType(self._live_names),
            scenes=MappingProxyType(scenes),
            rounds=MappingProxyType({each.place: each for each in rounds}),
            tagged=_by_tag(scenes),
            renames=MappingProxyType(renames),
            house_rules=json.dumps(differences(printed.value, in_force) if layers else {}),
            own_rules=own,
            scope=reader.scope,
            named=frozenset(reader.names.used),
            sides=reader.names.sides,
            manuscript=Manuscript(),
            sources=(),
            extras=NO_EXTRAS,
        )

    def manuscript(self, locate: Callable[[Iterable[Flaw]], list[Problem]]) -> Manuscript:
        things = {
            (kind, name): entry.path
            for table, kind in THINGS.items()
            for name, entry in self.merged.things[table].items()
        }
        return Manuscript(
            tuple(self.reader.scripts), MappingProxyType(things), locate, tuple(self._doubts)
        )

    def _table(self, table: str, defaults: Toml | None = None) -> Toml:
        declared, read = declared_tables(self.ruleset)[table], {}
        for name, entry in self.merged.things.get(table, {}).items():
            self.reader.check_id(name, entry.path)
            value = entry.value
            if table in _NAMED:
                spelled = (
                    title(name)
                    if table in ("hero", "person", "achievement")
                    else name.replace("_", " ")
                )
                printed = defaults.get(fold(name), {}) if defaults else {}
                value = with_defaults(value, {"name": spelled, **printed})
                if table in _SHOWN_BY_NAME:
                    value = self._with_plain_name(table, name, value, entry.path, spelled)
            read[name] = self.reader.read(declared, value, entry.path)
            if table == "scene" and isinstance(value, dict):
                value.clear()  # so that a long adventure is never in memory twice
        return read

    def _with_plain_name(
        self, table: str, thing: str, value: object, path: KeyPath, spelled: str
    ) -> object:
        """A name with tags is worked out in play. Where there is no game, the id stands for it."""
        name = value_of(value, "name")
        if not (isinstance(value, dict) and isinstance(name, str) and "{" in name):
            return value
        if path[0] in self.merged.brought:  # a player's own words
            return value
        key = next(key for key in value if fold(key) == "name")
        kind = "person" if table == "foe" else table
        findings, before = self.reader.findings, len(self.reader.findings)
        if text := self.reader.read(Text, name, (*path, key)):
            self._live_names[kind, thing] = text
            return value | {key: spelled}
        if _CONDITION.search(name):
            return value
        for flaw in findings[before:]:  # other braces may be meant as they are
            message = f"Players will see this name as it is, braces and all. {flaw.message}"
            self._doubts.append(evolve(flaw, code=Code.FOREIGN_MARKUP, message=message))
        del findings[before:]
        return value

    def _check_commands(self) -> None:
        for name, entry in self.merged.things["command"].items():
            if fold(name) in (*COMMANDS, *self.ruleset.commands):
                message = f'Solo has a command "{name}" of its own. Give yours another name.'
                self.reader.note(Code.DUPLICATE, message, entry.path)
            elif not name.isalnum():
                self.reader.note(Code.SYNTAX, "A command's name is one word.", entry.path)

    def _weighed(self, items: Mapping[str, Item], printed: Toml) -> Mapping[str, Item]:
        """An item that does nothing, that nothing reads and that has no weight is worth nothing."""
        written = {fold(name): each.value for name, each in self.merged.things["item"].items()}
        read = {fold(name) for kind, name in self.reader.names.read if kind == "item"}

        def is_idle(name: str) -> bool:
            keys = {*printed.get(name, ()), *written.get(name, ())}
            return name not in read and keys <= _ONLY_DESCRIBE

        return MappingProxyType(
            {
                name: evolve(item, weight=0) if item and is_idle(fold(name)) else item
                for name, item in items.items()
            }
        )

    def _check_legality(self, profiles: Mapping[str, Profile | None], *, custom: bool) -> None:
        things = self.merged.things
        for name, entry in (things["hero"] | things["foe"] | things["person"]).items():
            if (profile := profiles[name]) and not self.merged.is_saved(entry.path[0]):
                brought = custom and name == self.merged.brought_hero
                flaws = self.ruleset.flaws(self.reader.rulebook, profile, brought)
                self.reader.note_flaws(flaws, entry.path)

    def _variable(self, name: str, entry: Entry) -> int | bool | str:
        if not name.isidentifier():
            message = "A variable's name is letters, digits and _, and does not start with a digit."
            self.reader.note(Code.SYNTAX, message, entry.path)
        elif name in _RESERVED or name.lower() in _RESERVED:
            message = f'"{name}" has a meaning of its own in expressions.'
            message += " Give the variable another name."
            self.reader.note(Code.SYNTAX, message, entry.path)
        value: int | bool | str = self.reader.read(int | bool | str, entry.value, entry.path)
        return entry.value if isinstance(value, str) else value  # text keeps its spaces


def _over(printed: Mapping[str, T], written: Mapping[str, T]) -> Mapping[str, T]:
    """The rulebook's things and the writer's. One that is redefined keeps both spellings."""
    by_fold = {fold(name): thing for name, thing in written.items()}
    kept = {name: by_fold.get(name, thing) for name, thing in printed.items()}
    return MappingProxyType(kept | dict(written))


def _by_tag(scenes: Mapping[str, Scene]) -> Mapping[str, tuple[Scene, ...]]:
    tagged: dict[str, list[Scene]] = {}
    for scene in filter(None, scenes.values()):
        for tag in {fold(tag) for tag in scene.tags}:
            tagged.setdefault(tag, []).append(scene)
    return MappingProxyType({tag: tuple(own) for tag, own in tagged.items()})


def _renames(
    header: Header | None,
    scenes: Mapping[str, Scene],
    rounds: Iterable[Round],
    things: Mapping[str, Mapping[str, Item | Profile | Fact | Scene]],
) -> dict[str, tuple[str, str, str]]:
    found = []
    for kind, own in {**things, "scene": scenes}.items():
        found += [(kind, old, name) for name, thing in own.items() if thing for old in thing.was]
    sets = [(each.place, each.choice) for each in scenes.values() if each]
    for place, choices in sets + [(each.place, each.route.choice) for each in rounds]:
        for choice in filter(attrgetter("was"), choices.values()):
            found += [(f"choice of {place}", old, choice.id) for old in choice.was]
    for name, was in header.was_vars.items() if header else ():
        found += [("variable", old, name) for old in was]
    return {
        f"{kind}: {fold(old)} > {fold(new)}": (kind, fold(old), fold(new))
        for kind, old, new in found
    }
