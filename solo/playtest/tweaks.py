"""Changing the heroes: one number, item or Gift for a sweep, or one upgrade to be priced."""

from collections import Counter
from collections.abc import Iterator, Mapping
from types import UnionType
from typing import Union, get_args, get_origin

from attrs import evolve, frozen

from rules.builder import Workshop, at_random
from rules.dice import Dice
from rules.names import fold
from rules.schema import Ref
from rules.sheet import Profile
from solo.adventure.keys import keys_of
from solo.adventure.model import Adventure
from solo.loading.load import read_value
from solo.loading.toml.documents import Toml
from solo.script.scope import Flaws, unknown_name
from solo.story.errors import WrongOptions


@frozen
class Entry:
    """Something on a hero's sheet that can be swept."""

    name: str
    table: str = ""  # the key that holds it, if any
    has_rank: bool = True
    is_listed: bool = False  # a hero has it or not, as with an item


def entries(adventure: Adventure) -> Iterator[Entry]:
    sheet: type = adventure.ruleset.declares.hero
    for key, declared in keys_of(sheet).items():
        annotation = declared.annotation
        forms = get_args(annotation) if get_origin(annotation) in (Union, UnionType) else ()
        holders = {get_origin(form): get_args(form) for form in forms or [annotation]}
        ranked, listed = holders.get(Mapping) or holders.get(dict), holders.get(tuple)
        if held := ranked or listed:
            kinds = [k for mark in get_args(held[0]) if isinstance(mark, Ref) for k in mark.kinds]
            for name in (name for kind in kinds for name in adventure.scope.ids(kind)):
                yield Entry(name, key, bool(ranked), bool(listed))
        elif any(int in (form, *get_args(form)) for form in forms or [annotation]):
            yield Entry(key)


def entry_called(adventure: Adventure, key: str) -> Entry:
    """`key` is such as `hero.coin`, `hero.stealth` or, in full, `hero.skills.stealth`."""
    table, _, name = fold(key).removeprefix("hero.").rpartition(".")
    known = [each for each in entries(adventure) if table in ("", each.table, each.table[:-1])]
    found = [each for each in known if fold(each.name) == name]
    if not found:
        names = [each.name for each in known]
        raise WrongOptions(unknown_name("number, item or Gift of a hero's", name, names).message)
    if len(found) > 1:
        ways = " or ".join(f"hero.{each.table}.{name}" for each in found)
        raise WrongOptions(f'"{name}" could be several things. Write {ways}.')
    return found[0]


def with_hero_tweak(adventure: Adventure, entry: Entry, value: int) -> Adventure:
    if not adventure.heroes:
        raise WrongOptions("Give a hero to vary, with --hero.")
    tweak = _with_thing if entry.is_listed else _with_number
    heroes = {name: tweak(adventure, hero, entry, value) for name, hero in adventure.heroes.items()}
    return evolve(adventure, heroes=heroes)


def with_upgrade(adventure: Adventure, upgrade: str) -> Adventure:
    """A hero who cannot take it stays as they are."""

    def upgraded(hero: Profile) -> Profile:
        offered = adventure.ruleset.upgrades(adventure.rulebook, hero)
        return next((each.hero for each in offered if each.id == upgrade), hero)

    return evolve(adventure, heroes={key: upgraded(hero) for key, hero in adventure.heroes.items()})


def with_drawn_heroes(adventure: Adventure, count: int, seed: int) -> Adventure:
    """With heroes whom the dice have made, in place of its own."""
    heroes = {}
    for number in range(count):
        shop = Workshop(adventure.rulebook, Dice(seed + number), adventure.drives, [])
        try:
            next(at_random(adventure.ruleset.build_hero(shop)))
        except StopIteration as built:
            hero = _read(adventure, built.value)
            if hero is None:
                raise WrongOptions("The house rules made an illegal hero. Give --hero.") from None
            heroes[f"random_{number + 1}"] = evolve(hero, name=f"Random hero {number + 1}")
    return evolve(adventure, heroes=heroes)


def _with_number(adventure: Adventure, hero: Profile, entry: Entry, value: int) -> Profile:
    name, table = entry.name, entry.table
    change: Toml = {table: {name: value}} if table else {name: value}
    trial = _read(adventure, {"name": "", **change})
    if trial is None or any(adventure.ruleset.flaws(adventure.rulebook, trial, False)):
        raise WrongOptions(f"A hero's {name} cannot be {value}.")
    return evolve(hero, **({table: getattr(hero, table) | change[table]} if table else change))


def _with_thing(adventure: Adventure, hero: Profile, entry: Entry, count: int) -> Profile:
    """`count` is how many they carry, or its rank."""
    name, table = entry.name, entry.table
    if not 0 <= count <= 100 or (
        entry.has_rank and not _read(adventure, {"name": "", table: {name: count}})
    ):
        raise WrongOptions(f"A hero's {name} cannot be {count}.")
    held = Counter(getattr(hero, table))
    held[name] = count
    change: Toml = {table: dict(+held) if entry.has_rank else tuple(held.elements())}
    changed = evolve(hero, **change)
    for flaw in adventure.ruleset.flaws(adventure.rulebook, changed, False):
        if flaw.path[:1] == (table,):
            raise WrongOptions(f"{hero.name} cannot be given that. {flaw.message}")
    return changed


def _read(adventure: Adventure, table: Toml) -> Profile | None:
    try:
        hero: Profile = read_value(adventure, adventure.ruleset.declares.hero, table)
    except Flaws:
        return None
    return hero
