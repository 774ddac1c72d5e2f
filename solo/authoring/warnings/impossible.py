"""Warnings of checks that no hero can pass, and of sheets and items that cannot work."""

from collections.abc import Iterator, Mapping
from functools import cache

from attrs import evolve

from rules.names import fold
from rules.ruleset import Cast
from rules.schema import Code, Flaw
from rules.sheet import Sheet
from solo.adventure.choices import Checked
from solo.adventure.model import Adventure
from solo.authoring.warnings.never_true import always_zero
from solo.graph.edges import trials

_TOO_HARD = Flaw(
    Code.IMPOSSIBLE_CHECK,
    "No hero can pass this check, whatever they roll or spend. Make it easier.",
)


def impossible(adventure: Adventure) -> Iterator[Flaw]:
    """Checks that no hero can pass, and whatever else the rules are certain will not work."""
    ruleset, rulebook = adventure.ruleset, adventure.rulebook
    never = {name for function, name in always_zero(adventure) if function == "along"}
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
