"""The JSON face: one line out at the start, and one for each line in."""

import json
from typing import Any

from rules.events import Voice
from solo.play.commands import Reply
from solo.play.playthrough import Playthrough
from solo.play.sheet import foes_json, hero_json
from solo.play.view import Shown
from solo.script.prose import harmless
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
        "hero": hero_json(state) if state.begun else None,
        "foes": foes_json(state),
        "ending": state.ending,
        "error": reply.error,
    }


def _option(option: Shown) -> dict[str, Any]:
    optional = {"odds": option.odds, "locked": option.locked, "note": option.note or None}
    given = {key: value for key, value in optional.items() if value is not None}
    return {"id": option.id, "text": option.text, **given}
