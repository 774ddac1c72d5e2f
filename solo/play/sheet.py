"""The hero in words: the sheet, the status bar, and what the game has cost them."""

from rules import people
from rules.events import Voice, Words
from rules.inventory import several
from rules.names import counted, fold, sentence, title
from rules.sheet import Drive, Sheet
from solo.adventure import clocks
from solo.story.state import State


def describe_hero(state: State) -> list[Words]:
    hero = state.hero
    items = [(state.rulebook.items[name], count) for name, count in hero.items.items()]
    lines = [f"Carrying: {', '.join(several(item.name, n) for item, n in items) or 'nothing'}"]
    lines += [f"  {item.name}: {item.text}" for item, _ in items if item.text]
    drives = [state.drives[name] for name in hero.drives] + [
        Drive(**own) for own in hero.own_drives
    ]
    lines += [f"{title(drive.kind)}: {drive.text}" for drive in drives]
    lines += [*people.describe(state), *clocks.readings(state, explained=True)]
    lines += [f"Flashback: {line}" for line in hero.flashbacks]
    lines += [f"Cost paid: {told}" for told in _costs_told(hero)]
    shared = [Words(Voice.DETAIL, line) for line in lines]
    return [Words(Voice.HEADING, hero.name), *state.ruleset.describe(state), *shared]


def status(state: State) -> list[str]:
    """The facts for the status bar."""
    if not state.begun:
        return []
    past = ["In a flashback"] if state.in_past else []
    return [*state.ruleset.status(state), *clocks.readings(state), *past]


def as_data(state: State, sheet: Sheet) -> dict[str, object]:
    """Anyone's sheet, for JSON."""
    return {
        "name": sheet.name,
        "items": [name for name, count in sheet.items.items() for _ in range(count)],
        "conditions": list(sheet.conditions),
        "coin": sheet.coin,
        "xp": sheet.xp,
        **state.ruleset.summary(sheet),
    }


def what_it_cost(state: State) -> list[Words]:
    """The last words of a story that has ended."""
    hero = state.hero
    if not (state.ending and hero.costs):
        return []
    told = [
        line if text in hero.costs_told else f"You agreed to this: {line}"
        for text, line in zip(hero.costs, _costs_told(hero), strict=True)
    ]
    return [Words(Voice.PROSE, " ".join(["This is what it cost you.", *told]))]


def endings_found(state: State, found: set[str]) -> list[Words]:
    """How many of the endings are among `found`."""
    endings = [scene for scene in state.adventure.scenes.values() if scene.ending]
    count = sum(not found.isdisjoint([scene.place, *map(fold, scene.was)]) for scene in endings)
    return [Words(Voice.NOTICE, f"You have found {count} of {counted(len(endings), 'ending')}.")]


def _costs_told(hero: Sheet) -> list[str]:
    told = []
    for text, times in hero.costs.items():
        once = sentence(hero.costs_told.get(text, text))
        again = {1: "", 2: " That happened twice."}.get(times, f" That happened {times} times.")
        told.append(once + again)
    return told
