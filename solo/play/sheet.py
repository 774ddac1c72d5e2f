"""The hero in words: the sheet, the status bar, and what the game has cost them."""

from attrs import evolve

from rules import people
from rules.events import Voice, Words, details
from rules.inventory import item_name, several
from rules.names import capitalised, counted, fold, sentence, title
from rules.prompts import FAULTS
from rules.sheet import Drive, Sheet
from solo.adventure import clocks
from solo.adventure.lore import earned, told
from solo.adventure.scenes import Scene
from solo.script.prose import label
from solo.script.text import Text
from solo.story.state import State


def describe_hero(state: State) -> list[Words]:
    hero = state.hero
    items = [
        (evolve(state.rulebook.items[name], name=item_name(state, name)), count)
        for name, count in hero.items.items()
    ]
    carried = ", ".join(several(item.name, n) for item, n in items) or "nothing"
    lines = [f"Carrying: {carried}"] if state.rulebook.items or state.ruleset.has_dice else []
    lines += [f"  {item.name}: {item.text}" for item, _ in items if item.text]
    drives = [state.drives[name] for name in hero.drives] + [
        Drive(**own) for own in hero.own_drives
    ]
    lines += [f"{title(drive.kind)}: {drive.text}" for drive in drives]
    lines += people.describe(state)
    lines += [
        _reading(rule, now) + (f": {rule.text}" if rule.text else "")
        for rule, now in clocks.started(state).values()
    ]
    lines += [f"Coin: {hero.coin}"] if hero.coin and not state.ruleset.has_dice else []
    lines += ["What you know:"] if hero.facts else []
    lines += [f"- {label(state.facts[fact].text.show(state))}" for fact in hero.facts]
    lines += [f"Flashback: {line}" for line in hero.flashbacks]
    lines += [f"Cost paid: {line}" for line in _costs_told(hero)]
    shared = [Words(Voice.DETAIL, line) for line in lines]
    return [Words(Voice.HEADING, hero.name), *state.ruleset.describe(state), *shared]


def status(state: State, *, with_clocks: bool = True) -> list[str]:
    """The facts for the status bar."""
    if not state.begun:
        return []
    past = ["In a flashback"] if state.in_past else []
    written = (aside(state, text) for text in state.adventure.header.status)
    readings = [_reading(*each) for each in clocks_in_view(state)] if with_clocks else []
    return [*state.ruleset.status(state), *filter(None, written), *readings, *past]


def clocks_in_view(state: State) -> list[tuple[clocks.Clock, int]]:
    """One of the player's own leaves when it is full, or a campaign would pile them up."""
    return [
        (rule, now)
        for name, (rule, now) in clocks.started(state).items()
        if now < rule.size or name not in state.notebook.clocks
    ]


def aside(state: State, text: Text) -> str:
    """A line beside the story. A fault in it is shown there, and stops nothing."""
    try:
        return label(text.show(state))
    except FAULTS as error:
        return f"({error})"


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
    lines = [
        line if text in hero.costs_told else f"You agreed to this: {line}"
        for text, line in zip(hero.costs, _costs_told(hero), strict=True)
    ]
    return [Words(Voice.PROSE, " ".join(["This is what it cost you.", *lines]))]


def endings_found(state: State, found: set[str]) -> list[Words]:
    """How many of the endings are among `found`."""
    reached, total = endings(state, found)
    line = f"You have found {len(reached)} of {counted(total, 'ending')}."
    return [Words(Voice.NOTICE, line), *achievements(state, found)]


def endings(state: State, found: set[str]) -> tuple[list[Scene], int]:
    """Those among `found`, and how many there are in all."""
    every = [scene for scene in state.adventure.scenes.values() if scene.ending]
    reached = [each for each in every if not found.isdisjoint([each.place, *map(fold, each.was)])]
    return reached, len(every)


def achievements(state: State, found: set[str]) -> list[Words]:
    """Those of any game, then those to be earned, but for the hidden ones."""
    own, got = state.achievements, earned(state.achievements, found)
    if not own:
        return []
    lines = [f"Earned: {told(own[name])}" for name in got]
    lines += [f"Not yet: {told(own[n])}" for n in own if n not in got and not own[n].hidden]
    head = f"You have {len(got)} of {counted(len(own), 'achievement')}."
    return [Words(Voice.NOTICE, head), *details(lines)]


def _reading(clock: clocks.Clock, now: int) -> str:
    return f"{capitalised(clock.name)} {now}/{clock.size}"


def _costs_told(hero: Sheet) -> list[str]:
    lines = []
    for text, times in hero.costs.items():
        once = sentence(hero.costs_told.get(text, text))
        again = {1: "", 2: " That happened twice."}.get(times, f" That happened {times} times.")
        lines.append(once + again)
    return lines
