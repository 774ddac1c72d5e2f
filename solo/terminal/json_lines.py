"""The JSON face: one line out at the start, and one for each line in."""

import json
from typing import Any

from rules.events import Voice
from rules.sheet import Sheet
from solo.play.commands import Reply
from solo.play.playthrough import Playthrough
from solo.play.view import Shown
from solo.script.prose import harmless
from solo.story.state import State
from solo.terminal.stdin import read_line


class JsonFace:
    def __init__(self, game: Playthrough) -> None:
        self._game = game

    def show(self, reply: Reply) -> None:
        print(json.dumps(json_line(self._game, reply)), flush=True)

    def read(self, _interrupt: object = None) -> str:
        return read_line()


def json_line(game: Playthrough, reply: Reply) -> dict[str, Any]:
    view, state = game.view, game.story.state
    said = [words.text for words in reply.words if words.voice is not Voice.ANSWER]
    if reply.moved and view.question:
        said.append(view.question)
    return {
        "prompt": view.kind,
        "scene": state.scene.id if state.begun else None,
        "text": harmless("\n\n".join(said)),
        "options": [_option(option) for option in view.options],
        "default": view.default,
        "vars": dict(state.vars),
        "clocks": {name: state.ticks.get(name, 0) for name in state.clocks},
        "hero": _hero(state) if state.begun else None,
        "foes": _foes(state),
        "ending": state.ending,
        "error": reply.error,
    }


def _option(option: Shown) -> dict[str, Any]:
    optional = {"odds": option.odds, "locked": option.locked, "note": option.note or None}
    given = {key: value for key, value in optional.items() if value is not None}
    return {"id": option.id, "text": option.text, **given}


def _hero(state: State) -> dict[str, Any]:
    return _sheet(state, state.hero) | {
        "costs": list(state.hero.costs),
        "party": list(state.hero.party),
    }


def _foes(state: State) -> list[dict[str, Any]]:
    field = state.field
    return [
        {
            "id": foe.id,
            "range": field.band(field.hero, foe),
            "out": foe.out,
            **_sheet(state, foe.sheet),
        }
        for foe in (field.fighters if field else ())
        if not foe.friendly
    ]


def _sheet(state: State, sheet: Sheet) -> dict[str, Any]:
    return {
        "name": sheet.name,
        "items": [name for name, count in sheet.items.items() for _ in range(count)],
        "conditions": list(sheet.conditions),
        "coin": sheet.coin,
        "xp": sheet.xp,
        **state.ruleset.summary(sheet),
    }
