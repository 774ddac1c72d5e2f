"""Changing one of the heroes' numbers, for a sweep."""

from collections.abc import Mapping
from typing import get_args, get_origin

from attrs import evolve

from rules.names import fold
from solo.adventure.keys import keys_of
from solo.adventure.model import Adventure
from solo.loading.load import read_value
from solo.loading.toml.documents import Toml
from solo.script.scope import Flaws, unknown_name
from solo.story.errors import WrongOptions


def with_hero_tweak(adventure: Adventure, key: str, value: int) -> Adventure:
    """`key` is a number on the sheet: `coin`, `stealth` or, in full, `skills.stealth`."""
    places = _numbers(adventure)
    name = fold(key.rpartition(".")[2])
    if name not in places:
        raise WrongOptions(unknown_name("number on a hero's sheet", name, places).message)
    if not adventure.heroes:
        raise WrongOptions("Give a hero to vary, with --hero.")
    table = places[name]
    change: Toml = {table: {name: value}} if table else {name: value}
    try:
        trial = read_value(adventure, adventure.ruleset.declares.hero, {"name": "", **change})
    except Flaws:
        trial = None
    if trial is None or any(adventure.ruleset.flaws(adventure.rulebook, trial, False)):
        raise WrongOptions(f"A hero's {name} cannot be {value}.")
    heroes = {
        each: evolve(hero, **({table: getattr(hero, table) | change[table]} if table else change))
        for each, hero in adventure.heroes.items()
    }
    return evolve(adventure, heroes=heroes)


def _numbers(adventure: Adventure) -> dict[str, str]:
    """Each name that can be swept, with the table of the sheet that holds it, if any."""
    places: dict[str, str] = {}
    sheet: type = adventure.ruleset.declares.hero
    for key, declared in keys_of(sheet).items():
        if get_origin(declared.annotation) in (dict, Mapping):
            [kind] = get_args(get_args(declared.annotation)[0])[1].kinds
            places |= dict.fromkeys(adventure.scope.ids(kind), key)
        elif "int" in repr(declared.annotation):
            places[key] = ""
    return places
