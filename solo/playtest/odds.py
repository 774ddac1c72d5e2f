"""Exact odds as a report: of one check, of a range of them, or of every check in an adventure."""

import re
from collections.abc import Mapping, Sequence
from itertools import islice, product
from math import prod

from rules.names import fold, title
from rules.prompts import Refused
from rules.rolls import PASSES
from solo.adventure.model import Adventure
from solo.playtest.report import Bar, Report, Section
from solo.script.scope import unknown_name
from solo.story.odds import opening_odds

MOST_CELLS = 2000


def values_in(text: str) -> list[int | str]:
    """`6`, `hard`, `0..8`, or several of those with commas between."""
    values: list[int | str] = []
    for part in (part.strip() for part in text.split(",")):
        if span := re.fullmatch(r"([+-]?[0-9]{1,4})(?:\.\.|-)([+-]?[0-9]{1,4})", part):
            first, last = sorted(map(int, span.groups()))
            values += range(first, last + 1)
        else:
            values.append(int(part) if re.fullmatch(r"[+-]?[0-9]{1,9}", part) else fold(part))
    return values


def asked(
    blank: Adventure, given: Mapping[str, Sequence[int | str]], shown: str | None
) -> tuple[Report, object]:
    """With one value for each option, every outcome. With more, a table of the one `shown`."""
    if prod(map(len, given.values())) > MOST_CELLS:
        raise Refused(f"That is more than {MOST_CELLS:,} checks. Ask for a smaller range.")
    cases = [dict(zip(given, case, strict=True)) for case in product(*given.values())]
    answers = [blank.ruleset.odds(blank.rulebook, case) for case in cases]
    varied = {name: values for name, values in given.items() if len(values) > 1}
    fixed = [f"{name.replace('_', ' ')} {given[name][0]}" for name in given if name not in varied]
    terms = ", ".join(term.removesuffix(" True") for term in fixed)
    heading = f"Exact odds: {terms}" if terms else "Exact odds"
    first, notes = answers[0]
    if not varied:
        rows: list[list[str | Bar]] = [[title(name), Bar(first[name])] for name in first]
        rows.append(["Any success", Bar(_share(first, None))])
        return Report(heading, [Section("Outcomes", ["", ""], rows, notes)]), first
    if shown and fold(shown) not in first:
        raise Refused(unknown_name("outcome", shown, first).message)
    bars = [Bar(_share(chances, shown and fold(shown))) for chances, _ in answers]
    data = [case | chances for case, (chances, _) in zip(cases, answers, strict=True)]
    return Report(heading, [_grid(title(shown or "any success"), varied, bars)]), data


def _grid(heading: str, varied: Mapping[str, Sequence[int | str]], bars: list[Bar]) -> Section:
    """The last of several options runs across, and the others run down."""
    down = list(varied.values())
    across = down.pop() if len(down) > 1 else [""]
    cells = iter(bars)
    rows: list[list[str | Bar]] = [
        [", ".join(map(str, case)), *islice(cells, len(across))] for case in product(*down)
    ]
    return Section(heading, [" \\ ".join(varied), *map(str, across)], rows, whole=True)


def of_adventure(adventure: Adventure) -> tuple[Report, object]:
    odds, heroes = opening_odds(adventure), list(adventure.heroes)
    rows: list[list[str | Bar]] = [
        [place, *(Bar(own[hero].odds or 0) if hero in own else "" for hero in heroes)]
        for place, own in odds.items()
    ]
    note = (
        "Each is for the dice alone, with the hero and the variables as they are at the start, "
        "but for what the scene's enter and the choice's do change."
    )
    data = [
        {"check": place, "hero": hero, "odds": each.odds, "terms": each.note}
        for place, own in odds.items()
        for hero, each in own.items()
    ]
    section = Section("Checks", ["", *heroes], rows, [note], whole=True)
    return Report(adventure.header.title, [section]), data


def _share(chances: Mapping[str, float], outcome: str | None) -> float:
    return chances[outcome] if outcome else sum(chances.get(name, 0) for name in PASSES)
