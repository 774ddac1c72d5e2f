"""Warnings of conditions that can never be true."""

from collections import defaultdict
from collections.abc import Iterator
from functools import cache
from math import inf

from rules.names import fold
from rules.schema import Code, Flaw
from solo.adventure.model import Adventure
from solo.authoring.warnings.possible import Possible
from solo.script.effects import Effects


def possible_in(adventure: Adventure) -> Possible:
    manuscript, scenes = adventure.manuscript, adventure.scenes
    variables = {name: first for name, first in adventure.vars.items() if first is not None}
    possible = Possible(variables, always_zero(adventure))
    for kind, name in adventure.named:
        if kind == "text variable":  # filled in by an ask
            possible.anything(name)
    times: defaultdict[str, float] = defaultdict(float)
    for source, path in manuscript.effects:
        in_choice = len(path) > 4 and path[1] == "scene" and path[3] == "choice"
        scene = scenes.get(path[2]) if in_choice else None
        times[source] += (
            1
            if scene and scene.choice[path[4]].once and {"choice", "action"}.isdisjoint(path[5:])
            else inf
        )
    for source, count in times.items():
        possible.learn(manuscript.statements[source], count)
    return possible


def never_true(adventure: Adventure, possible: Possible) -> Iterator[Flaw]:
    is_never_true = cache(possible.never_true)
    for source, path, offset in adventure.manuscript.conditions:
        if is_never_true(source):
            message = f"`{source.strip()}` can never be true: nothing in the adventure makes it so."
            yield Flaw(Code.NEVER_TRUE, message, path, offset)


def always_zero(adventure: Adventure) -> Iterator[tuple[str, str]]:
    """Items that no hero can come by, people who never join, and clocks that never move."""
    effects = {
        each.compiled for each in adventure.manuscript.scripts if type(each.compiled) is Effects
    }
    calls = {(function, fold(thing)) for each in effects for function, thing in each.calls}
    sheets = [*adventure.heroes.values(), *adventure.characters.values()]
    if all(sheets) and not adventure.header.custom_heroes:
        carried = {item for sheet in sheets for item in sheet.items}
        for name in adventure.rulebook.items:
            if name not in carried and ("give", fold(name)) not in calls:
                yield "has", fold(name)
    for name in adventure.characters:
        if ("join", fold(name)) not in calls:
            yield "along", fold(name)
    for name, clock in adventure.clocks.items():
        if clock and not clock.stake and ("tick", fold(name)) not in calls:
            yield "clock", fold(name)
