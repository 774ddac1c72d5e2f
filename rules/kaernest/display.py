"""A Kaernest hero as the player sees them: the status bar, the sheet and the JSON."""

from collections.abc import Iterable
from typing import Any

from rules.events import Voice, Words
from rules.kaernest.character import Character, Game
from rules.kaernest.conditions import lasts
from rules.kaernest.rulebook import LEVELS, Track
from rules.names import title

_TRACKS = {Track.PHYSICAL: "Wounds", Track.MENTAL: "Trauma"}


def status(game: Game) -> list[str]:
    hero, rulebook = game.hero, game.rulebook
    facts = [f"Effort {hero.effort}", f"Strain {hero.strain}/{rulebook.harm.strain_boxes}"]
    for track, name in _TRACKS.items():
        if marked := sum(hero.marked(track)):
            facts.append(f"{name} {marked}/{sum(hero.boxes(rulebook, track))}")
    if not any(hero.wounds + hero.trauma):
        facts.append("Unhurt")
    facts += [title(name) for name in hero.conditions if hero.suffers(name)]
    return [*facts, f"Coin {hero.coin}"]


def describe(game: Game) -> list[Words]:
    return [Words(Voice.DETAIL, line) for line in _sheet_lines(game)]


def summary(sheet: Character) -> dict[str, Any]:
    return {
        "effort": sheet.effort,
        "coin": sheet.coin,
        "xp": sheet.xp,
        "strain": sheet.strain,
        "wounds": dict(zip(LEVELS, sheet.wounds, strict=True)),
        "trauma": dict(zip(LEVELS, sheet.trauma, strict=True)),
    }


def _sheet_lines(game: Game) -> Iterable[str]:
    hero, rulebook = game.hero, game.rulebook
    attributes = (f"{title(name)} {hero.attributes.get(name, 0)}" for name in rulebook.attributes)
    yield f"Attributes: {', '.join(attributes)}"
    skills = [f"{title(name)} {rank}" for name, rank in hero.skills.items() if rank]
    yield f"Skills: {', '.join(skills) or 'none'}"
    if hero.birth_month:
        yield f"Birth month: {hero.birth_month}"
    yield f"Effort: {hero.effort} of {rulebook.effort.most}"
    yield f"Coin: {hero.coin}"
    if hero.xp:
        yield f"XP: {hero.xp}"
    held = f" ({hero.held_strain} until a full rest)" if hero.held_strain else ""
    yield f"Strain: {hero.strain} of {rulebook.harm.strain_boxes}{held}"
    for track, name in _TRACKS.items():
        levels = zip(LEVELS, hero.marked(track), hero.boxes(rulebook, track), strict=True)
        boxes = (f"{level} {marked}/{boxes}" for level, marked, boxes in levels if boxes or marked)
        yield f"{name}: {', '.join(boxes)}"
    for name, causes in hero.conditions.items():
        rule = rulebook.conditions[name]
        until = "" if rule.one_check else f", {lasts(causes)}"
        yield f"{title(name)}: {rule.text}{until}"
    for item in hero.items:
        if kind := game.items[item].armour:
            left = rulebook.armour[kind].safe_uses - hero.armour_uses.get(item, 0)
            state = "broken" if left < 0 else f"safe uses left: {left}"
            yield f"Armour: {game.items[item].name}, {state}"
