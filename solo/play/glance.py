"""What a face may keep in view beside the story, as frozen, plain data."""

from attrs import frozen

from rules.inventory import item_name, several
from rules.names import capitalised, title
from solo.play import sheet
from solo.play.commands import COMMANDS, commands_for
from solo.play.playthrough import Playthrough
from solo.play.saving.slots import About
from solo.script.prose import harmless, label
from solo.story.state import State


@frozen
class Clock:
    name: str
    now: int
    size: int
    text: str


@frozen
class Foe:
    name: str
    range: str
    out: str | None  # how they left the fight
    conditions: tuple[str, ...]
    hurt: float  # from 0 to 1


@frozen
class Achievement:
    name: str
    text: str
    earned: bool


@frozen
class Command:
    name: str
    help: str


@frozen
class Save:
    name: str
    progress: str
    updated: str  # ISO 8601
    playing: bool


@frozen(kw_only=True)
class Glance:
    hero: str
    turn: int
    has_dice: bool
    status: tuple[str, ...]  # without the clocks
    clocks: tuple[Clock, ...]
    items: tuple[str, ...]
    facts: tuple[str, ...]
    foes: tuple[Foe, ...]
    endings: tuple[str, ...]  # the titles of those found in any game
    endings_in_all: int
    achievements: tuple[Achievement, ...]
    commands: tuple[Command, ...]  # those that the rules and the adventure add
    saves: tuple[Save, ...]


def glance(game: Playthrough) -> Glance:
    state, earned = game.story.state, game.achievements()
    hero, (found, in_all) = state.hero, sheet.endings(state, game.marks())
    return Glance(
        hero=harmless(hero.name) if state.begun else "",
        turn=About.of(game.slot).turn,
        has_dice=state.ruleset.has_dice,
        status=tuple(map(harmless, sheet.status(state, with_clocks=False))),
        clocks=tuple(
            Clock(harmless(capitalised(rule.name)), now, rule.size, harmless(rule.text))
            for rule, now in sheet.clocks_in_view(state)
        ),
        items=tuple(harmless(several(item_name(state, id), n)) for id, n in hero.items.items()),
        facts=tuple(harmless(sheet.aside(state, state.facts[fact].text)) for fact in hero.facts),
        foes=_foes(state),
        endings=tuple(
            harmless((scene.title and label(scene.title.fixed)) or title(scene.id))
            for scene in found
        ),
        endings_in_all=in_all,
        achievements=tuple(
            Achievement(harmless(each.name), harmless(each.text), name in earned)
            for name, each in state.achievements.items()
            if name in earned or not each.hidden
        ),
        commands=tuple(
            Command(name, harmless(each.help))
            for name, each in commands_for(game).items()
            if name not in COMMANDS
        ),
        saves=tuple(
            Save(
                harmless(slot.name),
                harmless(About.of(slot).progress),
                slot.updated,
                slot.name == game.slot.name,
            )
            for slot in game.slots()
        ),
    )


def _foes(state: State) -> tuple[Foe, ...]:
    return tuple(
        Foe(
            harmless(capitalised(foe.sheet.name)),
            foe.range,
            foe.out and str(foe.out),
            tuple(harmless(title(each)) for each in foe.sheet.suffering()),
            foe.sheet.hurt(state.rulebook),
        )
        for foe in (state.field.foes_seen() if state.field else ())
    )
