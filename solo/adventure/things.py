"""Reading an outline's tables of things, and laying them over the rulebook's."""

import keyword
from collections.abc import Mapping
from typing import Any

from attrs import define, evolve

from rules.names import fold, title
from rules.ruleset import Ruleset
from rules.schema import Code
from rules.sheet import Drive
from solo.adventure.house_rules import read_rulebook
from solo.adventure.model import Adventure, Header, Scene, WrittenCost
from solo.adventure.outline import Entry, Outline, with_defaults
from solo.adventure.reader import Reader

_RESERVED = {*keyword.kwlist, "true", "false", "hero", "end"}


@define
class Things:
    reader: Reader
    outline: Outline
    ruleset: Ruleset

    def adventure(self, header: Header, printed: Entry) -> Adventure:
        reader, declares = self.reader, self.ruleset.declares
        rulebook, in_force = read_rulebook(
            reader, declares.rulebook, printed, self.outline.house_rules
        )
        # An item of the rulebook keeps the keys that a writer leaves out. Other things start
        # afresh.
        items = self._table("item", declares.item, in_force.get("items"))
        added = {
            key: _over(getattr(rulebook, key), self._table(table, declared))
            for table, (key, declared) in declares.extends.items()
        }
        rulebook = reader.rulebook = evolve(rulebook, items=_over(rulebook.items, items), **added)

        heroes = self._table("hero", declares.hero)
        others = self._table("foe", declares.foe) | self._table("person", declares.foe)
        if all(all(table.values()) for table in added.values()):
            self._check_legality(heroes | others, custom=bool(header and header.custom_heroes))
        if not heroes and not (header and header.custom_heroes):
            heroes = {"hero": declares.hero(name="You")}
        return Adventure(
            header=header,
            ruleset=self.ruleset,
            rulebook=rulebook,
            vars={
                name: self._variable(name, entry)
                for name, entry in self.outline.things["vars"].items()
            },
            heroes=heroes,
            brought_hero=self.outline.brought_hero,
            read_hero=lambda table: reader.read(declares.hero, table, ("", "hero", "new")),
            characters=_over(rulebook.foes, others),
            items=rulebook.items,
            drives=self._table("drive", Drive),
            costs=self._table("cost", WrittenCost),
            scenes=self._table("scene", Scene),
        )

    def _table(
        self, table: str, declared: type, defaults: Mapping[str, Any] | None = None
    ) -> dict[str, Any]:
        read = {}
        for name, entry in self.outline.things.get(table, {}).items():
            self.reader.check_id(name, entry.path)
            value = entry.value
            if table in ("hero", "person", "foe", "item"):
                spelled = title(name) if table in ("hero", "person") else name.replace("_", " ")
                value = with_defaults(
                    value, {"name": spelled, **(defaults or {}).get(fold(name), {})}
                )
            read[name] = self.reader.read(declared, value, entry.path)
        return read

    def _check_legality(self, profiles: Mapping[str, Any], *, custom: bool) -> None:
        things = self.outline.things
        for name, entry in (things["hero"] | things["foe"] | things["person"]).items():
            if profile := profiles[name]:
                brought = custom and name == self.outline.brought_hero
                self.reader.note_flaws(
                    self.ruleset.flaws(self.reader.rulebook, profile, brought), entry.path
                )

    def _variable(self, name: str, entry: Entry) -> Any:
        if not name.isidentifier():
            message = "A variable's name is letters, digits and _, and does not start with a digit."
            self.reader.note(Code.SYNTAX, message, entry.path)
        elif name in _RESERVED or name.lower() in _RESERVED:
            message = (
                f'"{name}" has a meaning of its own in expressions. Give the variable another name.'
            )
            self.reader.note(Code.SYNTAX, message, entry.path)
        value = self.reader.read(int | bool | str, entry.value, entry.path)
        return entry.value if isinstance(value, str) else value  # text keeps its spaces


def _over(printed: Mapping[str, Any], written: Mapping[str, Any]) -> dict[str, Any]:
    """The rulebook's things and the writer's.

    One that the writer has redefined keeps both spellings.
    """
    by_fold = {fold(name): thing for name, thing in written.items()}
    return {name: by_fold.get(name, thing) for name, thing in printed.items()} | dict(written)
