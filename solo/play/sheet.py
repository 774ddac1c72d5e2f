"""The hero's sheet, in words and as JSON."""

from typing import Any

from rules.events import Voice, Words
from rules.inventory import several
from rules.names import title
from solo.story.state import State


def describe_hero(state: State) -> list[Words]:
    hero = state.hero
    items = [(state.items[name], count) for name, count in hero.items.items()]
    lines = [f"Carrying: {', '.join(several(item.name, n) for item, n in items) or 'nothing'}"]
    lines += [f"  {item.name}: {item.text}" for item, _ in items if item.text]
    lines += [
        f"{title(state.drives[name].kind)}: {state.drives[name].text}" for name in hero.drives
    ]
    if state.party:
        lines.append(f"With you: {', '.join(state.character(name).name for name in state.party)}")
    lines += [f"Cost paid: {several(text, count)}" for text, count in hero.costs.items()]
    shared = [Words(Voice.DETAIL, line) for line in lines]
    return [Words(Voice.HEADING, hero.name), *state.ruleset.describe(state), *shared]


def hero_json(state: State) -> dict[str, Any]:
    hero = state.hero
    return {
        "name": hero.name,
        "items": [name for name, count in hero.items.items() for _ in range(count)],
        "conditions": list(hero.conditions),
        "costs": list(hero.costs),
        **state.ruleset.summary(hero),
    }
