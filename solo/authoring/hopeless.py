"""Warnings of conditions that can never be true, and checks that can never be passed."""

import re
from collections import defaultdict
from collections.abc import Iterator
from functools import cache
from math import inf

from rules.names import fold
from rules.schema import Code
from solo.adventure.model import Adventure
from solo.adventure.problems import Finding
from solo.adventure.scenes import Checked
from solo.authoring.possible import Possible
from solo.graph.edges import (
    trials,
)


def never_true(adventure: Adventure) -> Iterator[Finding]:
    manuscript, scenes = adventure.manuscript, adventure.scenes
    variables = {name: first for name, first in adventure.vars.items() if first is not None}
    possible = Possible(variables, _always_zero(adventure))
    for kind, name in adventure.scope.names.used:
        if kind == "text variable":  # filled in by an ask
            possible.anything(name)
    times: defaultdict[str, float] = defaultdict(float)
    for source, path in manuscript.effects:
        in_choice = len(path) > 4 and path[1] == "scene" and path[3] == "choice"
        scene = scenes.get(path[2]) if in_choice else None
        times[source] += 1 if scene and scene.choice[path[4]].once else inf
    for source, count in times.items():
        possible.learn(source, count)
    is_never_true = cache(possible.never_true)
    for source, path, offset in manuscript.conditions:
        if is_never_true(source):
            message = f"`{source.strip()}` can never be true: nothing in the adventure makes it so."
            yield Finding(Code.NEVER_TRUE, message, path, offset)


def _always_zero(adventure: Adventure) -> Iterator[tuple[str, str]]:
    """Items that no hero can come by, people who never join, and clocks that never move."""
    effects = fold(" ".join({source for source, _ in adventure.manuscript.effects}))
    sheets = [*adventure.heroes.values(), *adventure.characters.values()]
    if all(sheets) and not adventure.header.custom_heroes:
        carried = {item for sheet in sheets for item in sheet.items}
        for name in adventure.items:
            if name not in carried and not _calls(effects, "give", name):
                yield "has", fold(name)
    for name in adventure.characters:
        if not _calls(effects, "join", name):
            yield "along", fold(name)
    for name, clock in adventure.clocks.items():
        if clock and not clock.stake and not _calls(effects, "tick", name):
            yield "clock", fold(name)


def _calls(folded_effects: str, function: str, thing: str) -> bool:
    call = rf"""{function}_*\(_*['"]_*{re.escape(fold(thing))}_*['"]"""
    return bool(re.search(call, folded_effects))


def impossible(adventure: Adventure) -> Iterator[Finding]:
    """Silent if a hero could be other than the writer's, or could grow."""
    effects = " ".join({source for source, _ in adventure.manuscript.effects}).lower()
    if "xp" in effects or "learn" in effects or adventure.header.custom_heroes:
        return
    ruleset, rulebook = adventure.ruleset, adventure.rulebook
    sheets = [ruleset.new_sheet(rulebook, hero) for hero in adventure.heroes.values()]
    for sheet in sheets:
        sheet.items |= {name: 1 for kind, name in adventure.manuscript.things if kind == "item"}

    @cache
    def passable(check: Checked) -> bool:
        return any(sheet.xp or ruleset.could_pass(rulebook, sheet, check.terms) for sheet in sheets)

    for trial in trials(adventure):
        if trial.check and not passable(trial.check):
            message = "No hero can pass this check, whatever they roll or spend. Make it easier."
            yield Finding(Code.IMPOSSIBLE_CHECK, message, (*trial.origin, "check"))
