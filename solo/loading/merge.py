"""Merging an adventure's files into one set of tables, before anything in them is checked."""

from collections.abc import Iterable
from typing import Any, TypeAlias

from attrs import Factory, define, evolve, frozen

from rules.names import fold
from rules.schema import Code, Flaw, KeyPath
from solo.adventure.model import SavedSource, Source
from solo.loading.advice import unknown_table
from solo.loading.toml.documents import Document, Toml

# Tables whose keys are ids, and what each of those is called in a message.
THINGS = {
    "vars": "variable",
    "hero": "hero",
    "foe": "foe",
    "person": "person",
    "item": "item",
    "drive": "drive",
    "cost": "shared cost",
    "clock": "clock",
    "table": "table",
    "text": "snippet",
    "fact": "fact",
    "achievement": "achievement",
    "command": "command",
    "scene": "scene",
}
# A check may be against a foe or a person, and {name} shows a variable or a snippet.
_SHARE_IDS = {"person": "foe", "text": "vars"}
HEADER, HOUSE_RULES = "adventure", "house_rules"


@frozen(eq=False)
class Entry:
    value: Any
    path: KeyPath


@frozen(eq=False)
class Layer(Entry):
    """One file's house rules."""

    is_saved: bool = False  # then nobody can mend it, and it must outlast the writer's edits
    only_adds: bool = False  # a hero's file brings what the hero needs, and changes no rule


Entries: TypeAlias = dict[str, Entry]


@define(eq=False)
class Merged:
    """Every table of every file, still as plain TOML."""

    own_tables: list[str]  # those that the ruleset adds, such as `gift`
    header: Entry | None = None
    things: dict[str, Entries] = Factory(
        lambda self: {table: {} for table in (*THINGS, *self.own_tables)}, takes_self=True
    )
    brought_hero: str | None = None
    house_rules: list[Layer] = Factory(list)
    flaws: list[Flaw] = Factory(list)
    brought: dict[str, Source] = Factory(dict)  # the player's files, by name
    _first: dict[tuple[str, ...], KeyPath] = Factory(dict)

    def add(self, document: Document, allowed: tuple[str, ...] = ()) -> None:
        allowed = allowed or (HEADER, *self.things, HOUSE_RULES)
        for key, value in document.tables.items():
            table, path = fold(key), (document.source.name, key)
            if table not in allowed:
                self._unknown(key, value, path, allowed)
            elif not isinstance(value, dict):
                has_ids = table in self.things and table not in ("vars", "text")
                example = f"[{table}.some_id]" if has_ids else f"[{table}]"
                message = f"{key} must be a table. Write its header as {example}."
                self.flaws.append(Flaw(Code.WRONG_TYPE, message, path))
            elif table == HOUSE_RULES:
                self.house_rules.append(
                    Layer(value, path, isinstance(document.source, SavedSource))
                )
                for keys in leaves(value):
                    self._is_new((table, *map(fold, keys)), (*path, *keys), "This house rule")
            elif table == HEADER:
                if self._is_new((table,), path, "[adventure]"):
                    self.header = Entry(value, path)
            else:
                self._add_things(table, value, path)

    def bring(self, document: Document, needed: str, others: list[str]) -> None:
        """A player's file: its house rules and hero win; other things yield to the writer's."""
        own = Merged(self.own_tables)
        own.add(document, allowed=(needed, *others))
        count = len(own.things["hero"] if needed == "hero" else own.house_rules)
        if needed != "table" and count != 1 and not document.problems:
            table = "one [hero.ID]" if needed == "hero" else f"a [{needed}]"
            message = f"This file needs {table} table."
            self.flaws.append(Flaw(Code.MISSING_KEY, message, (document.source.name,)))
        self.brought[document.source.name] = document.source
        self.flaws += own.flaws
        self.house_rules += [evolve(each, only_adds=needed == "hero") for each in own.house_rules]
        for table, things in own.things.items():
            written = self.spellings(table) if things else {}
            for name, entry in things.items():
                if table == "hero":
                    self.brought_hero = written.get(fold(name), name)
                    self.things[table][self.brought_hero] = entry
                elif fold(name) not in written or table == "table":
                    self.things[table][written.get(fold(name), name)] = entry

    def spellings(self, table: str) -> dict[str, str]:
        """Each id in a table, by its folded form and by any that it had before a rename."""
        things, found = self.things.get(table, {}), dict[str, str]()
        for name, entry in things.items():
            was = value_of(entry.value, "was")
            for old in was if isinstance(was, list) else [was]:
                found |= {fold(old): name} if isinstance(old, str) else {}
        return found | {fold(name): name for name in things}

    def follow_edits(self, file: str, kinds: Iterable[str], name: str) -> str | None:
        """For a name in a player's file that the adventure lacks: its new id, if it has one."""
        renamed = (self.spellings(kind).get(fold(name)) for kind in kinds if file in self.brought)
        return next(filter(None, renamed), None)

    def is_saved(self, file: str) -> bool:
        return isinstance(self.brought.get(file), SavedSource)

    def _add_things(self, table: str, things: Toml, path: KeyPath) -> None:
        among = _SHARE_IDS.get(table, table)
        noun = THINGS.get(table, table)
        for name, value in things.items():
            where = (*path, name)
            if self._is_new((among, fold(name)), where, f'The {noun} "{name}"'):
                self.things[table][name] = Entry(value, where)

    def _is_new(self, key: tuple[str, ...], path: KeyPath, what: str) -> bool:
        first = self._first.setdefault(key, path)
        if first is not path:
            message = f"{what} is defined twice."
            self.flaws.append(Flaw(Code.DUPLICATE, message, path, first=first))
        return first is path

    def _unknown(self, key: str, value: object, path: KeyPath, allowed: tuple[str, ...]) -> None:
        if isinstance(value, dict | list):
            message = f"[{key}] is not a table here. {unknown_table(key, allowed)}"
        else:
            message = f'"{key}" is not inside any table.'
            message += f" Put it below a header such as [{allowed[0]}]."
        self.flaws.append(Flaw(Code.UNKNOWN_KEY, message.rstrip(), path))


def value_of(table: object, key: str) -> Any:
    """A key of a table, in any letter case."""
    if not isinstance(table, dict):
        return None
    if key in table:
        return table[key]
    for name in table:
        if fold(name) == key:
            return table[name]
    return None


def part(table: object, key: str) -> Toml:
    value = value_of(table, key)
    return value if isinstance(value, dict) else {}


def with_defaults(table: object, defaults: Toml) -> object:
    if not isinstance(table, dict):
        return table
    given = set(map(fold, table))
    return {key: value for key, value in defaults.items() if key not in given} | table


def leaves(table: Toml) -> dict[tuple[str, ...], Any]:
    """Each value that is not a table, by its keys."""
    found: dict[tuple[str, ...], Any] = {}
    pending: list[tuple[tuple[str, ...], Toml]] = [((), table)]
    while pending:
        above, inner = pending.pop()
        for key, value in inner.items():
            if isinstance(value, dict):
                pending.append(((*above, key), value))
            else:
                found[*above, key] = value
    return found
