"""Exact odds as a report: of one check, of a range of them, or of every check in an adventure."""

import re
from collections.abc import Mapping, Sequence
from itertools import product
from math import prod
from typing import Any

from rules.names import fold, title
from rules.prompts import Refused
from rules.ruleset import PASSES
from solo.adventure.model import Adventure
from solo.playtest.report import Bar, Report, Section
from solo.script.scope import unknown_name
from solo.story.chances import opening_odds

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
    blank: Adventure, given: Mapping[str, Sequence[Any]], shown: str | None
) -> tuple[Report, object]:
    """With one value for each option, every outcome.

    With more, a table of the one that is `shown`.
    """
    if prod(map(len, given.values())) > MOST_CELLS:
        raise Refused(f"That is more than {MOST_CELLS:,} checks. Ask for a smaller range.")
    cases = [dict(zip(given, case, strict=True)) for case in product(*given.values())]
    answers = [blank.ruleset.odds(blank.rulebook, case) for case in cases]
    varied = [name for name, values in given.items() if len(values) > 1]
    fixed = ", ".join(
        f"{name.replace('_', ' ')} {cases[0][name]}".removesuffix(" True")
        for name in given
        if name not in varied
    )
    if not varied:
        chances, notes = answers[0]
        rows: list[list[str | Bar]] = [
            [title(name), Bar(chance)] for name, chance in chances.items()
        ]
        rows.append(["Any success", Bar(_share(chances, None))])
        return Report(f"Exact odds: {fixed}", [Section("Outcomes", ["", ""], rows, notes)]), chances

    if shown and fold(shown) not in answers[0][0]:
        raise Refused(unknown_name("outcome", shown, answers[0][0]).message)
    across = given[varied[-1]] if len(varied) > 1 else [None]
    shares = [_share(chances, shown and fold(shown)) for chances, _ in answers]
    rows = [
        [
            ", ".join(
                str(cases[start][name]) for name in varied[: -1 if len(varied) > 1 else None]
            ),
            *(Bar(share) for share in shares[start : start + len(across)]),
        ]
        for start in range(0, len(cases), len(across))
    ]
    columns = [" \\ ".join(varied), *("" if value is None else str(value) for value in across)]
    section = Section(title(shown or "any success"), columns, rows, whole=True)
    data = [case | chances for case, (chances, _) in zip(cases, answers, strict=True)]
    return Report(f"Exact odds{fixed and ': '}{fixed}", [section]), data


def of_adventure(adventure: Adventure) -> tuple[Report, object]:
    odds, heroes = opening_odds(adventure), list(adventure.heroes)
    rows: list[list[str | Bar]] = [
        [place, *(Bar(own[hero].odds or 0) if hero in own else "" for hero in heroes)]
        for place, own in odds.items()
    ]
    note = "Each is for the dice alone, with the hero and the variables as they are at the start."
    data = [
        {"check": place, "hero": hero, "odds": each.odds, "terms": each.note}
        for place, own in odds.items()
        for hero, each in own.items()
    ]
    return Report(
        adventure.header.title, [Section("Checks", ["", *heroes], rows, [note], whole=True)]
    ), data


def _share(chances: Mapping[str, float], outcome: str | None) -> float:
    return chances[outcome] if outcome else sum(chances.get(name, 0) for name in PASSES)
