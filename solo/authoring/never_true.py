"""Warnings of conditions that can never be true, and of checks and sheets that cannot work."""

import re
from collections import defaultdict
from collections.abc import Iterator, Mapping
from functools import cache
from math import inf

from attrs import evolve

from rules.names import fold
from rules.ruleset import Cast
from rules.schema import Code, Flaw
from rules.sheet import Sheet
from solo.adventure.choices import Checked
from solo.adventure.model import Adventure
from solo.authoring.possible import Possible
from solo.graph.edges import trials

_CALL = re.compile(r"""(give|join|tick)_*\(_*(['"])(.*?)\2""")  # in folded effects
_TOO_HARD = Flaw(
    Code.IMPOSSIBLE_CHECK,
    "No hero can pass this check, whatever they roll or spend. Make it easier.",
)


def possible_in(adventure: Adventure) -> Possible:
    manuscript, scenes = adventure.manuscript, adventure.scenes
    variables = {name: first for name, first in adventure.vars.items() if first is not None}
    possible = Possible(variables, _always_zero(adventure))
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
        possible.learn(source, count)
    return possible


def never_true(adventure: Adventure, possible: Possible) -> Iterator[Flaw]:
    is_never_true = cache(possible.never_true)
    for source, path, offset in adventure.manuscript.conditions:
        if is_never_true(source):
            message = f"`{source.strip()}` can never be true: nothing in the adventure makes it so."
            yield Flaw(Code.NEVER_TRUE, message, path, offset)


def _always_zero(adventure: Adventure) -> Iterator[tuple[str, str]]:
    """Items that no hero can come by, people who never join, and clocks that never move."""
    effects = fold(" ".join({source for source, _ in adventure.manuscript.effects}))
    calls = {(function, thing.strip("_")) for function, _, thing in _CALL.findall(effects)}

    def is_called(function: str, thing: str) -> bool:
        return (function, fold(thing).strip("_")) in calls

    sheets = [*adventure.heroes.values(), *adventure.characters.values()]
    if all(sheets) and not adventure.header.custom_heroes:
        carried = {item for sheet in sheets for item in sheet.items}
        for name in adventure.rulebook.items:
            if name not in carried and not is_called("give", name):
                yield "has", fold(name)
    for name in adventure.characters:
        if not is_called("join", name):
            yield "along", fold(name)
    for name, clock in adventure.clocks.items():
        if clock and not clock.stake and not is_called("tick", name):
            yield "clock", fold(name)


def impossible(adventure: Adventure) -> Iterator[Flaw]:
    """Checks that no hero can pass, and whatever else the rules are certain will not work."""
    ruleset, rulebook = adventure.ruleset, adventure.rulebook
    never = {name for function, name in _always_zero(adventure) if function == "along"}
    joining = [each for name, each in adventure.characters.items() if fold(name) not in never]
    cast = Cast(_heroes(adventure), [ruleset.new_sheet(rulebook, each) for each in joining])

    @cache
    def of_check(check: Checked) -> list[Flaw]:
        found = list(ruleset.warnings(rulebook, check.terms, cast))
        if found or cast.heroes is None:
            return found
        if any(hero.xp or ruleset.could_pass(rulebook, hero, check.terms) for hero in cast.heroes):
            return []
        return [_TOO_HARD]

    for trial in trials(adventure):
        for flaw in of_check(trial.check) if trial.check else ():
            if not (trial.prepared and flaw is _TOO_HARD):  # a flashback may bring it within reach
                yield evolve(flaw, path=(*trial.origin, "check", *flaw.path))
    shelves: dict[str, Mapping[str, object]] = {"hero": adventure.heroes, "item": rulebook.items}
    for (kind, name), path in adventure.manuscript.things.items():
        for flaw in (
            ruleset.warnings(rulebook, shelves[kind][name], cast) if kind in shelves else ()
        ):
            yield evolve(flaw, path=(*path, *flaw.path))


def _heroes(adventure: Adventure) -> list[Sheet] | None:
    """Each with every item. None if a hero could be other than the writer's, or could grow."""
    effects = " ".join({source for source, _ in adventure.manuscript.effects}).lower()
    if "xp" in effects or "learn" in effects or adventure.header.custom_heroes:
        return None
    ruleset, rulebook = adventure.ruleset, adventure.rulebook
    sheets = [ruleset.new_sheet(rulebook, hero) for hero in adventure.heroes.values()]
    # Of items that differ only in their words, one does as well as all.
    written = [name for kind, name in adventure.manuscript.things if kind == "item"]
    unlike = {
        repr(evolve(adventure.rulebook.items[name], name="", text="", was=())): name
        for name in written
    }
    for sheet in sheets:
        sheet.items |= dict.fromkeys(unlike.values(), 1)
    return sheets
