"""The hero's sheet, in words and as JSON."""

from typing import Any

from rules import people
from rules.events import Voice, Words
from rules.inventory import several
from rules.names import title
from rules.sheet import Sheet
from solo.adventure import clocks
from solo.story.state import State


def describe_hero(state: State) -> list[Words]:
    hero = state.hero
    items = [(state.items[name], count) for name, count in hero.items.items()]
    lines = [f"Carrying: {', '.join(several(item.name, n) for item, n in items) or 'nothing'}"]
    lines += [f"  {item.name}: {item.text}" for item, _ in items if item.text]
    lines += [
        f"{title(state.drives[name].kind)}: {state.drives[name].text}" for name in hero.drives
    ]
    lines += [f"{title(drive['kind'])}: {drive['text']}" for drive in hero.own_drives]
    lines += [*people.describe(state), *clocks.readings(state)]
    lines += [f"Cost paid: {several(text, count)}" for text, count in hero.costs.items()]
    shared = [Words(Voice.DETAIL, line) for line in lines]
    return [Words(Voice.HEADING, hero.name), *state.ruleset.describe(state), *shared]


def status(state: State) -> list[str]:
    """The facts for the status bar."""
    if not state.begun:
        return []
    return [
        *state.ruleset.status(state),
        *clocks.readings(state),
        *["In a flashback"] * state.in_past,
    ]


def hero_json(state: State) -> dict[str, Any]:
    return _sheet_json(state, state.hero) | {
        "costs": list(state.hero.costs),
        "party": list(state.hero.party),
    }


def foes_json(state: State) -> list[dict[str, Any]]:
    field = state.field
    return [
        {
            "id": foe.id,
            "range": field.band(field.hero, foe),
            "out": foe.out,
            **_sheet_json(state, foe.sheet),
        }
        for foe in (field.fighters if field else ())
        if not foe.friendly
    ]


def _sheet_json(state: State, sheet: Sheet) -> dict[str, Any]:
    return {
        "name": sheet.name,
        "items": [name for name, count in sheet.items.items() for _ in range(count)],
        "conditions": list(sheet.conditions),
        "coin": sheet.coin,
        "xp": sheet.xp,
        **state.ruleset.summary(sheet),
    }
